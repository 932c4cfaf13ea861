"""The search, with fake programs and their fake clock."""

from itertools import count

import pytest
from classics.check.fakes import HANG, flea, names, runner_of, searched

from gridhop.classics.check.classic import Input
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.search import Search
from gridhop.classics.check.shrink import shrunk
from gridhop.flea.checking.suite import SUITE
from gridhop.flea.rules import Case
from gridhop.programs.running.run import Limits, Outcome

CHOICES = {
    "border-counts-as-white": {"white": lambda s, x, y: (x // s + y // s) % 2},
    "wrong-colour": {"white": lambda s, x, y: x % s and y % s and (x // s + y // s) % 2 == 0},
    "skips-start": {"first": 1},
    "gives-up-early": {"cap": lambda s: s},
    "wrong-shortcut": {"gives_up": lambda s, dx, dy, k: k and dx == dy},
    "cycle-ignores-colour": {"gives_up": lambda s, dx, dy, k: k and k * dx % s == k * dy % s == 0},
    "never-stops": {"cost": lambda number, lands: 0 if lands else HANG},
    "extra-output": {"prompt": "Cases? "},
    "one-case-only": {"most": 1},
}


def test_a_right_program_has_no_findings():
    search, runner = searched(flea())
    assert (names(search), search.cases, search.cut_short) == ([], 1606, [])
    assert runner.clock < 0.1


@pytest.mark.parametrize(
    "ids",
    [
        *([id] for id in CHOICES),
        ["wrong-colour", "skips-start"],
        ["wrong-colour", "never-stops"],
        ["border-counts-as-white", "gives-up-early", "skips-start"],
        ["border-counts-as-white", "cycle-ignores-colour"],
        ["skips-start", "wrong-shortcut"],
        ["extra-output", "one-case-only", "border-counts-as-white"],
        ["extra-output", "never-stops", "skips-start"],
    ],
    ids="+".join,
)
def test_mistakes_are_named_alone_and_together(ids):
    program = flea(**{key: value for id in ids for key, value in CHOICES[id].items()})
    search, _ = searched(program)
    assert sorted(names(search)) == sorted(ids)
    for finding in search.diagnoser.findings:
        output, seconds = program(finding.trial.stdin)
        assert finding.notes and (output != finding.trial.expected or seconds == HANG)


@pytest.mark.parametrize("at", [1, 4, 700])
def test_a_hang_is_a_failure_however_many_cases_it_needs(at):
    search, _ = searched(flea(cost=lambda number, _: HANG if number == at else 0))
    [finding] = search.diagnoser.findings
    assert (names(search), len(finding.trial.input.cases)) == (["likely TLE"], at)


@pytest.mark.parametrize(
    ("cost", "cause"),
    [
        (lambda _, lands: 0.02, "easy cases are slow"),
        (lambda _, lands: 0 if lands else 0.02, "never land"),
        (lambda _, lands: 0 if lands else 0.9, "never land"),
    ],
)
def test_time_that_adds_up_is_a_warning_with_a_cause(cost, cause):
    search, runner = searched(flea(cost=cost))
    [finding] = search.diagnoser.findings
    assert (finding.kind, finding.tier) == ("slowness", "allowed")
    assert cause in finding.notes[1] and runner.clock < 30


def test_slowness_hides_no_wrong_answer():
    search, _ = searched(flea(cap=lambda s: 1002, cost=lambda _, lands: 0 if lands else 0.02))
    assert names(search) == ["allowed TLE", "gives-up-early"]


def test_the_search_goes_on_past_a_finding_with_no_name():
    inner = flea(cap=lambda s: 1000)

    def program(stdin):
        output, seconds = inner(stdin)
        return output.replace("(11, 9)", "(9, 11)"), seconds

    search, _ = searched(program)
    assert sorted(names(search)) == ["gives-up-early", "likely WA"]
    [unnamed] = [finding for finding in search.diagnoser.findings if not finding.mistake]
    assert "the flea is at (11, 9), not at (9, 11)" in unnamed.notes[0]


def test_one_fixed_answer_is_not_taken_for_a_missing_loop():
    search, _ = searched(lambda _: ("The flea cannot escape from black squares.\n", 0.002))
    assert names(search) and not any(finding.mistake for finding in search.diagnoser.findings)


def test_a_failure_that_does_not_repeat_is_called_so():
    runs, right = count(), flea()
    search, _ = searched(lambda stdin: ("", 0.002) if next(runs) == 1 else right(stdin))
    [finding] = search.diagnoser.findings
    assert finding.mistake is None and finding.detail == "It did not fail in the same way again."


@pytest.mark.parametrize(("ending", "passes"), [(".\n", True), ("\n", False)])
def test_fewer_cases_are_said_to_pass_only_if_a_judge_would_accept_them(ending, passes):
    def program(stdin):
        output, seconds = flea()(stdin)
        return output.replace(".\n", ending), HANG if output.count("\n") > 3 else seconds

    notes = [note for f in searched(program)[0].diagnoser.findings for note in f.notes]
    assert ("Without the last of these 4 cases, it passes." in notes) == passes


def test_shrinking_finds_the_one_case_and_simplifies_it():
    runner = runner_of(
        flea(white=lambda s, x, y: x % s and y % s and (x // s + y // s) % 2 and s < 7)
    )
    cases = [Case(3, 1, 1, 1, 3)] * 40
    trial = runner.run(Input((*cases, Case(900, 55555, 4321, 777, 31), *cases)))
    [case] = shrunk(runner, trial, lambda other: other.fault == "wrong").input.cases
    assert case.side == 7 and sum(case) <= 18


def test_shrinking_keeps_to_its_budget_and_its_tier():
    runner = runner_of(lambda stdin: ("", 0.002 if len(stdin) < 12 else 0.1))
    runner.probe()
    trial = runner.run(Input((Case(900, 55555, 4321, 777, 31),) * 1000))
    small = shrunk(runner, trial, lambda other: len(other.input.cases) > 500)
    assert runner.clock < 2 and 500 < len(small.input.cases) < 1000
    assert runner.problem.tier(shrunk(runner, trial, lambda other: True).input) == "likely"


def test_what_was_only_slow_is_not_confirmed_as_a_hang():
    runner = runner_of(flea(cost=lambda *_: 1))
    trial = runner.probe(Case(2, 1, 1, 1, 1))
    assert trial.fault == "TLE"
    assert runner.confirmed(trial.input, lambda again: again.fault) is None
    assert runner.probe(*trial.input.cases).fault is None


def test_a_recursion_that_is_only_too_deep_is_not_called_endless():
    right = flea()

    def run_once(stdin, _limits):
        lines = [list(map(int, line.split())) for line in stdin.splitlines()]
        output, _ = right(stdin.decode())
        if "cannot" in output and any(side > 500 for side, *_ in lines):
            return Outcome(
                "RE", 1, b"", "Traceback (most recent call last):\nRecursionError", 0.002
            )
        return Outcome(None, 0, output.encode(), "", 0.002)

    search = Search(ProgramRunner(SUITE, run_once, Limits()), SUITE.mistakes)
    search.try_group("never", [Input((Case(900, 3, 3, 1, 1),))])
    assert names(search) == ["likely RE"]
