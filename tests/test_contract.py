"""What programs may rely on. Add to these lists, but never change or remove an entry."""

import inspect
import json
import pickle
import re

import pytest
from support import EXAMPLES, ROOT, example, gridhop, need

import gridhop as package
from gridhop import cli, flea, puzzle
from gridhop.cli.classics.table import suite_of
from gridhop.cli.parsers import COMMANDS


def test_public_names_and_parameters():
    assert package.__all__ == ["flea", "puzzle"]
    assert flea.__all__ == ["Landing", "escape", "escape_many"]
    assert puzzle.__all__ == ["Board", "IllegalMove", "Unreachable", "reachable", "route"]
    members = [name for name in dir(puzzle.Board) if not name.startswith("_")]
    assert members == ["height", "parse", "play", "rows", "width"]
    assert sorted(vars(puzzle.IllegalMove(0, "A"))) == ["index", "move", "reason"]
    assert issubclass(puzzle.IllegalMove, ValueError) and issubclass(puzzle.Unreachable, ValueError)
    for function, parameters in {
        flea.Landing: "jumps x y",
        flea.escape: "side x y dx dy",
        flea.escape_many: "cases",
        puzzle.Board: "rows",
        puzzle.Board.parse: "text",
        puzzle.Board.play: "self moves",
        puzzle.reachable: "board goal",
        puzzle.route: "board goal effort",
    }.items():
        assert list(inspect.signature(function).parameters) == parameters.split()


def test_what_version_1_0_pickled_still_loads():
    stored = pickle.loads((ROOT / "tests" / "version-1.0.pickle").read_bytes())
    for board, landing, illegal, unreachable in map(pickle.loads, stored):  # One for each protocol.
        assert board == puzzle.Board.parse("AB/C_") and board.play("A").rows[0] == ("A", None)
        assert type(landing) is flea.Landing and landing == (3, 11, 9)
        assert (illegal.index, illegal.move, illegal.reason) == (
            1,
            "A",
            "the gap is at the top edge",
        )
        assert type(unreachable) is puzzle.Unreachable and str(unreachable) == "why"


@pytest.mark.thorough
def test_commands_and_flags():
    for name, words in {
        "solve": "PROBLEM FILE --json --strict",
        "check": "PROBLEM SOURCE --run --input --seed --time-limit --memory-limit "
        "--strict --save --json --flags --csv --verbose --python",
        "stress": "SOURCE REFERENCE GENERATOR --input --seconds --compare --tolerance --checker "
        "--seed --time-limit --memory-limit --flags --save --json --verbose --args --no-reference "
        "--reads --writes --ignore-case --interactor --checker-type --python --validator "
        "--trust-reference "
        "--explain -o --output",
        "test": "SOURCE --input --reference --generator --args --seconds --seed --compare "
        "--tolerance --ignore-case --checker --interactor --reads --writes --time-limit "
        "--memory-limit --flags --save --json --csv --verbose --checker-type --python "
        "--trust-reference "
        "--validator --explain -o --output",
        "trace": "SOURCE INPUT --json -o --output --watch",
        "receive": "--port",
        "format": "FILE --input --notation",
        "show": "PROBLEM FILE --case -o --output",
        "gen": "PROBLEM --list --group --seed --count --out --tier",
        "export": "PROBLEM OUT --seed --format",
        "play": "BOARD MOVES --notation --json --show -o --output",
        "route": "START GOAL --tiles --effort --notation --json --show -o --output",
    }.items():
        listed = re.findall(r"(?m)(?:^  |, )(--?[a-z-]+|[A-Z]+)", gridhop(name, "--help").out)
        assert {*words.split(), "--lang"} <= set(listed), name
    for name, alias in [
        ("puzzle", "uva227"),
        *(
            ("flea", alias)
            for alias in ("uva10620", "poj1728", "zoj2122", "scau8620", "fleaonachessboard")
        ),
    ]:
        assert gridhop("solve", alias, EXAMPLES / f"{name}.in").out == example(f"{name}.out")


def test_groups_and_mistake_ids():
    def names(problem):
        suite = suite_of(problem)
        return " ".join(g.name for g in suite.groups), " ".join(
            sorted(m.id for m in suite.mistakes)
        )

    assert names("flea") == (
        "sample small borders late never large random zero-steps far huge",
        "border-counts-as-white cycle-ignores-colour exit-code expects-case-count extra-output "
        "gives-up-early int-overflow local-file many-cases miscounts-jumps never-stops "
        "one-case-only skips-start stale-state terminator wording wrong-colour wrong-position "
        "wrong-shortcut",
    )
    assert names("puzzle") == (
        "sample alone legal edges lines illegal full random z-tiles long long-after no-newline "
        "empty",
        "blank-line broken-move cell-spacing directions-reversed edge-wraps empty-list "
        "ends-at-illegal exit-code expects-case-count extra-output fixed-board gap-not-found "
        "gap-skipped illegal-move-ignored late-bounds-check leftover-newline legal-move-refused "
        "local-file many-cases move-buffer moves-left-unread one-case-only rows-columns-swapped "
        "single-line-moves stale-state terminator trailing-space wording z-tile-ends-input",
    )


def test_json_keys_and_exit_codes(tmp_path):
    def last(*args):
        done = gridhop(*args, "--json")
        record = json.loads(done.out.splitlines()[-1])
        inner = record.get("illegal") or (record.get("findings") or [{}])[0]
        return done.returncode, " ".join(record), " ".join(inner)

    (tmp_path / "a.py").write_text("input()")
    assert last("solve", "flea", EXAMPLES / "flea.in") == (0, "case jumps x y", "")
    assert last("solve", "puzzle", EXAMPLES / "puzzle.in") == (
        0,
        "case board illegal",
        "index move reason",
    )
    assert last("play", "A_", "R") == (1, "board illegal", "index move reason")
    assert last("route", "_A") == (0, "reachable moves length shortest", "")
    assert last("route", "BA_") == (1, "reachable moves length shortest", "")
    assert last("check", "flea", tmp_path / "a.py") == (
        1,
        "problem verdict cases findings file",
        "tier verdict group input expected actual mistake notes",
    )
    (tmp_path / "b.py").write_text("print(1)")
    assert last(
        "stress", tmp_path / "a.py", tmp_path / "b.py", tmp_path / "b.py", "--seconds", 1
    ) == (1, "verdict inputs findings seed warnings", "verdict input expected actual notes causes")
    (tmp_path / "1.in").write_text("1\n")
    (tmp_path / "1.ans").write_text("2\n")
    testing = "test", tmp_path / "b.py", "--input", tmp_path
    assert last(*testing) == (
        1,
        "file verdict passed total score tests subtasks caught_by findings warnings notes",
        "verdict input expected actual notes causes",
    )
    [test] = json.loads(gridhop(*testing, "--json").out)["tests"]
    assert list(test) == ["name", "verdict", "seconds", "memory_mib"]


@pytest.mark.thorough
def test_what_version_1_2_added(tmp_path, monkeypatch):
    def run(*args):
        return gridhop(*args, cwd=tmp_path)

    (tmp_path / "format.txt").write_text("N\nA_1 ... A_N\n\n1 <= N <= 5\n0 <= A_i <= 9\n")
    (tmp_path / "good.in").write_text("2\n0 9\n")
    (tmp_path / "bad.in").write_text("2\n0 10\n")
    (tmp_path / "unclear.txt").write_text("N\n\nN is a prime\n")
    assert run("format", "format.txt", "--input", "good.in").returncode == 0
    assert run("format", "format.txt", "--input", "bad.in").returncode == 1
    assert run("format", "unclear.txt").returncode == 2

    (tmp_path / "a.py").write_text("print(1)")
    (tmp_path / "broken.py").write_text("raise SystemExit(3)")
    done = run("stress", "a.py", "broken.py", "format.txt", "--json")
    record = json.loads(done.out)
    assert (done.returncode, record["verdict"], bool(record["error"])) == (2, None, True)

    need("gcc")
    monkeypatch.setenv("GRIDHOP_CACHE", str(tmp_path / "moved"))
    (tmp_path / "a.c").write_text("int main(void) { return 0; }")
    assert run("test", "a.c", "--input", "good.in", "--reference", "a.py").returncode == 1
    assert any((tmp_path / "moved").iterdir())


def test_help_version_and_usage(capsys):
    assert cli.main(["--version"]) == 0
    assert capsys.readouterr().out == f"gridhop {package.__version__}\n"
    for command in [[], *([name] for name in COMMANDS)]:
        assert cli.main([*command, "--help"]) == 0
        assert "examples:\n" in capsys.readouterr().out
    for bad in ([], ["nope"], ["solve"], ["solve", "chess"], ["solve", "flea", "--js"]):
        assert cli.main(bad) == 2
