"""`play` and `route`."""

import json

import pytest
from support import gridhop, on_terminal, posix_only

SOLVED = "1 2 3/4 5 6/7 8 0"


def test_play():
    for args, stdin in [
        (["A2L"], ""),
        (["-"], "\ufeffAA\r\nL0\r\n"),
        (["DDR", "--notation", "tile"], ""),
    ]:
        done = gridhop("play", SOLVED, *args, stdin=stdin)
        assert (done.returncode, done.out, done.err) == (0, "1 _ 2\n4 5 3\n7 8 6\n", "")
    record = json.loads(gridhop("play", "AB/C ", "A", "--json").out)
    assert record == {"board": [["A", None], ["C", "B"]], "illegal": None}


def test_an_illegal_move_is_told_in_the_users_notation():
    done = gridhop("play", SOLVED, "D999999999999999", "--notation", "tile", "--json", "--show")
    illegal = {"index": 2, "move": "D", "reason": "the gap is at the top edge"}
    assert (done.returncode, json.loads(done.out)) == (1, {"board": None, "illegal": illegal})
    assert "3: D illegal" in done.err and "move 3, D, is illegal" in done.err


@pytest.mark.parametrize("notation", ["gap", "tile"])
def test_a_route_plays_to_its_goal(notation):
    start = "8 6 7/2 5 4/3 0 1"
    done = gridhop("route", start, "--notation", notation)
    assert len(done.out) == 31 + 1 and "shortest" in done.err
    played = gridhop("play", start, "-", "--notation", notation, stdin=done.out)
    assert played.out == "1 2 3\n4 5 6\n7 8 _\n"


def test_route_as_json_and_as_a_picture(tmp_path):
    done = gridhop("route", "AB/C_", "_A/CB", "--json", "-o", tmp_path / "a.svg")
    assert json.loads(done.out) == {"reachable": True, "moves": "AL", "length": 2, "shortest": True}
    assert "2: L" in (tmp_path / "a.svg").read_text()
    done = gridhop("route", "2 1 3/4 5 6/7 8 0", "--json")
    assert json.loads(done.out) == {
        "reachable": False,
        "moves": None,
        "length": None,
        "shortest": False,
    }
    assert done.returncode == 1 and "parity" in done.err


def test_only_a_proved_route_is_called_shortest():
    done = gridhop("route", "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0", "--effort", 0.1)
    assert done.returncode == 0 and "shortest" not in done.err


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["route", "1 2 3/4 0"], "START: error: row 2"),
        (["route", SOLVED, "1 2/3 4"], "GOAL: error: the board has no gap"),
        (["route", "AB/C_", "AB/D_"], "different tiles"),
        (["route", "A" * 64 + "_/"], "64x64"),
        (["play", SOLVED, "UD"], "--notation tile"),
    ],
)
def test_bad_arguments(args, words):
    done = gridhop(*args)
    assert (done.returncode, done.out) == (2, "")
    assert words in done.err


@posix_only
def test_a_long_search_shows_progress():
    start = " ".join(map(str, [*range(24, 1, -1), 2, 0]))
    with on_terminal("route", start, "--effort", 20) as (_, wait_for):
        assert wait_for(b"searching")
