"""`play` and `route`."""

import json
import os
import subprocess

import pytest
from support import EXAMPLES, GRIDHOP, gridhop, on_terminal, posix_only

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
    assert "read as this 3x3 board:\n  2 1 3\n  4 5 6\n  7 8 _\n" in done.err


@pytest.mark.parametrize(
    ("board", "is_shown"),
    [
        (r"1 0 2\3 4 5", True),
        ("1 0 2/n3 4 5", True),
        ("3 2/1 2/3 4/0 5", True),
        ("1 2 3/4 0 5", False),
        ("AB/_C", False),
    ],
)
def test_a_board_that_may_have_been_misread_is_shown(board, is_shown):
    done = gridhop("route", board, board)
    assert done.returncode == 0 and ("was read as" in done.err) == is_shown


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
        (["route", "sized.txt"], "sized.txt: error: No such file"),
        (["play", "-", "-"], "only one"),
        (["route", "[1,2,3,4,0,5,7,8,6"], "notation"),
        (["play", SOLVED, "UD"], "--notation tile"),
    ],
)
def test_bad_arguments(args, words):
    done = gridhop(*args)
    assert (done.returncode, done.out) == (2, "")
    assert words in done.err


@pytest.mark.parametrize(
    "text",
    [
        "3\r\n 1  2  3\r\n 0  4  6\r\n 7  5  8\r\n",
        "3 x 3\n1 2 3 0 4 6 7 5 8",
        "# mine\n3 3\n1 2 3\n0 4 6  # the gap\n\n7 5 8\n",
        "┌─┬─┬─┐\n│1│2│3│\n├─┼─┼─┤\n│ │4│6│\n│7│5│8│\n└─┴─┴─┘\n",
        "```\n[[1, 2, 3],\n [0, 4, 6],\n [7, 5, 8]]\n```",
        "1;2;3\n;4;6\n7;5;8\n",
        "123\n 46\n758\n",
    ],
)
def test_a_board_in_a_file(text, tmp_path):
    (tmp_path / "棋 盘").write_bytes(text.encode("utf-16"))
    assert gridhop("route", tmp_path / "棋 盘", "--tiles").out == "4 5 8\n"
    assert gridhop("play", "-", "RBR", stdin=text).out == "1 2 3\n4 5 6\n7 8 _\n"


def test_what_only_looks_like_a_file_or_a_size_is_a_board():
    assert gridhop("play", "ABCD.EFGH", "").out == "A B C\nD _ E\nF G H\n"
    assert gridhop("play", "-", "", stdin="3 2\n1 4\n5 6\n7 0").out.startswith("3 2\n")


@posix_only
@pytest.mark.parametrize(
    "args",
    [
        ["route", "BA_", "--json"],
        ["play", "A_", "LLL", "--show"],
        ["play", "A_", "R", "--json"],
        ["check", "flea", "--run", "true"],
        ["check", "flea", "--run", "true", "--json"],
    ],
)
def test_a_closed_pipe_does_not_hide_a_failure(args):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        assert subprocess.run([*GRIDHOP, *args], stdout=closed, stderr=closed).returncode == 1


@posix_only
@pytest.mark.parametrize(
    "args",
    [
        ["route", "A_B"],
        ["route", "A_B", "--json", "--show"],
        ["play", "_" + "/".join(["A" * 199, *["A" * 200] * 199]), "R"],
        ["gen", "flea"],
        ["gen", "flea", "--list"],
        ["show", "flea", EXAMPLES / "flea.in"],
        ["solve", "flea", EXAMPLES / "flea.in"],
    ],
    ids=lambda args: args[0],
)
def test_nor_does_it_spoil_a_success(args):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        done = subprocess.run([*GRIDHOP, *args], stdout=closed, stderr=subprocess.PIPE)
    assert done.returncode == 0 and b"error" not in done.stderr


@posix_only
def test_a_long_search_shows_progress():
    start = " ".join(map(str, [*range(24, 1, -1), 2, 0]))
    with on_terminal("route", start, "--effort", 20) as (_, wait_for):
        assert wait_for(b"searching")
