from random import Random

import pytest
from support import Trickle, example, gridhop, solved

from gridhop.classics.check.classic import Input
from gridhop.classics.solving.scanner import Scanner
from gridhop.cli.classics.table import PROBLEMS, suite_of

each_problem = pytest.mark.parametrize("name", PROBLEMS)


@each_problem
@pytest.mark.parametrize("seed", [1, 2])
def test_every_group_keeps_its_tier(name, seed):
    suite = suite_of(name)
    for group in suite.groups:
        for input in group.files(seed).values():
            assert suite.tier(input) in (group.tier, "likely"), group.name
            assert len(input.cases) <= suite.limits["max_cases"]
            read = solved(suite.solver, suite.write(input), strict=group.tier == "likely")
            assert read == (suite.expected(input), [], None)
        assert suite.tier(group.input(seed)) == group.tier


@each_problem
def test_shrinking_always_ends(name):
    suite, rng = suite_of(name), Random(1)
    for group in suite.groups:
        for case in group.input(1, 2).cases:
            seen = set()
            while smaller := [c for c in suite.simpler(case) if suite.tier(Input((c,)))]:
                case = rng.choice(smaller)
                assert case not in seen
                seen.add(case)


@each_problem
def test_list_seed_and_count(name):
    assert gridhop("gen", name, "--group", "sample").out == example(f"{name}.in")
    listed = [line.split()[:2] for line in gridhop("gen", name, "--list").out.splitlines()]
    assert listed == [[group.name, group.tier] for group in suite_of(name).groups]
    one, same, other = (gridhop("gen", name, "--seed", n, "--count", 7).out for n in (1, 1, 2))
    assert one == same != other
    assert len(gridhop("solve", name, "--json", "--strict", stdin=one).out.splitlines()) == 7
    unknown = gridhop("gen", name, "--group", "nope")
    assert unknown.returncode == 2 and "sample" in unknown.err


@each_problem
@pytest.mark.parametrize("tier", [None, "likely", "allowed"])
def test_what_is_printed_keeps_to_its_tier(name, tier):
    suite, flags = suite_of(name), ["--tier", tier] if tier else []
    with Trickle(gridhop("gen", name, *flags).stdout) as stream:
        cases = tuple(suite.solver.cases(Scanner(stream)))
    assert len(cases) <= suite.limits["max_cases"] and suite.tier(Input(cases)) == (
        tier or "likely"
    )
    assert tier is None or gridhop("gen", name, "--list", *flags).out.count(tier) == sum(
        g.tier == tier for g in suite.groups
    )


def test_out_writes_pairs_and_replaces_nothing(tmp_path):
    (tmp_path / "sample.in").write_text("mine")
    for _ in range(2):
        assert gridhop("gen", "puzzle", "--out", tmp_path).returncode == 0
    assert (tmp_path / "sample.in").read_text() == "mine"
    (tmp_path / "sample.in").unlink()
    inputs = list(tmp_path.glob("*.in"))
    assert len(inputs) == sum(len(group.files(1)) for group in suite_of("puzzle").groups)
    for path in inputs:
        answers = solved(suite_of("puzzle").solver, path.read_bytes())[0]
        assert answers.encode() == path.with_suffix(".out").read_bytes()
