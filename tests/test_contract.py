"""What programs may rely on. Add to these lists, but never change or remove an entry."""

import inspect
import json

from support import EXAMPLES, gridhop

import gridhop as package
from gridhop import cli, flea, puzzle
from gridhop.cli.problems import PROBLEMS, suite_of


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
        puzzle.route: "board goal",
    }.items():
        assert list(inspect.signature(function).parameters) == parameters.split()


def test_commands_and_flags():
    def arguments(name):
        actions = cli.command_parser(name)._actions[1:]
        return " ".join("/".join(action.option_strings) or action.metavar for action in actions)

    assert {name: arguments(name) for name in cli.COMMANDS} == {
        "solve": "PROBLEM FILE --json --strict",
        "check": "PROBLEM SOURCE --run --input --seed --time-limit --memory-limit "
        "--strict --save --json",
        "show": "PROBLEM FILE --case -o/--output",
        "gen": "PROBLEM --list --group --seed --count --out",
        "export": "PROBLEM OUT --seed",
        "play": "BOARD MOVES --notation --json --show -o/--output",
        "route": "START GOAL --effort --notation --json --show -o/--output",
    }
    assert PROBLEMS == {"flea": "uva10620", "puzzle": "uva227"}


def test_groups_and_mistake_ids():
    def names(problem):
        suite = suite_of(problem)
        return " ".join(g.name for g in suite.groups), " ".join(
            sorted(m.id for m in suite.mistakes)
        )

    assert names("flea") == (
        "sample small borders late never large random zero-steps far huge",
        "border-counts-as-white cycle-ignores-colour gives-up-early int-overflow never-stops "
        "skips-start terminator wording wrong-colour",
    )
    assert names("puzzle") == (
        "sample alone legal edges lines illegal full random z-tiles long no-newline empty",
        "blank-line directions-reversed edge-wraps gap-skipped late-bounds-check leftover-newline "
        "move-buffer moves-left-unread rows-columns-swapped single-line-moves stale-state "
        "terminator trailing-space wording z-tile-ends-input",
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
        "problem verdict cases findings",
        "tier verdict group input expected actual mistake",
    )


def test_help_version_and_usage(capsys):
    assert cli.main(["--version"]) == 0
    assert capsys.readouterr().out == f"gridhop {package.__version__}\n"
    for command in [[], *([name] for name in cli.COMMANDS)]:
        assert cli.main([*command, "--help"]) == 0
        assert "examples:\n" in capsys.readouterr().out
    for bad in ([], ["nope"], ["solve"], ["solve", "chess"], ["solve", "flea", "--js"]):
        assert cli.main(bad) == 2
