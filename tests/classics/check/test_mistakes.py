"""`check` on real programs, each of which declares what must be found."""

import json
import tomllib
from fnmatch import fnmatch
from pathlib import Path

import pytest
from support import gridhop, need_tools_for, solved, thorough_but

from gridhop.classics.export.package import edited, package_file, wrong_programs
from gridhop.cli.classics.table import PROBLEMS, suite_of

HERE = Path(__file__).parent / "programs"
VARIANTS = {
    f"{kind}/{name}": variant
    for kind, table in tomllib.loads((HERE / "variants.toml").read_text()).items()
    for name, variant in table.items()
}
WRONG = {f"{name}/{wrong.mistake}": wrong for name in PROBLEMS for wrong in wrong_programs(name)}


def assert_finds(problem, path, source, finds):
    need_tools_for(path)
    path.write_text(source)
    done = gridhop(
        "check", problem, path, "--json", "--time-limit", 1 if "TLE" in str(finds) else 5
    )
    report = json.loads(done.out)
    found = [f"{f['tier']} {f['verdict']} {f['mistake'] or '-'}" for f in report["findings"]]
    assert len(found) == len(finds) and all(map(fnmatch, found, finds)), report["findings"]
    fails = any(text.startswith("likely") for text in finds)
    assert (done.returncode, report["verdict"]) == (
        (1, found[0].split()[1]) if fails else (0, "AC")
    )
    for finding in report["findings"]:
        is_strict = finding["tier"] == "likely" or problem == "puzzle"
        answers = solved(suite_of(problem).solver, finding["input"], strict=is_strict)
        assert answers == (finding["expected"], [], None)
    return report["findings"]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_mistake_has_a_program(problem):
    ids = [mistake.id for mistake in suite_of(problem).mistakes]
    assert sorted(ids) == sorted(wrong.mistake for wrong in wrong_programs(problem))


@pytest.mark.parametrize("name", thorough_but(WRONG, list(WRONG)[::8]))
def test_known_mistakes_are_named_on_small_inputs(name, tmp_path):
    problem, wrong = name.split("/")[0], WRONG[name]
    finds = [f"{wrong.tier} {wrong.verdict} {wrong.mistake}"]
    [finding] = assert_finds(problem, tmp_path / "wrong.c", wrong.source, finds)
    if wrong.mistake == "many-cases":  # These programs have room for 100.
        assert finding["expected"].count({"flea": "\n", "puzzle": "#"}[problem]) == 101
    else:
        assert len(finding["input"]) < {"flea": 36, "puzzle": 90}[problem]


@pytest.mark.parametrize(
    "name", thorough_but(VARIANTS, [n for n in VARIANTS if "right/" in n and "java" not in n][::2])
)
def test_variants(name, tmp_path):
    base = Path(VARIANTS[name]["base"])
    source = (HERE / base).read_text() if base.suffix else package_file(base.stem, "solution.c")
    path = tmp_path / f"mine{base.suffix or '.c'}"
    edits = VARIANTS[name].get("edits", [])
    assert_finds(base.stem, path, edited(source, edits), VARIANTS[name]["finds"])
