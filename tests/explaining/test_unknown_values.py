"""A trace shows no value that the program lacks, and leaves out none that matters."""

import json

import pytest
from support import gridhop

pytestmark = pytest.mark.thorough


def traced(tmp_path, name, source, *options, stdin=""):
    (tmp_path / name).write_text(source)
    return gridhop("trace", tmp_path / name, *options, stdin=stdin, env={"COLUMNS": "200"}).out


def test_what_other_code_leaves_unset_is_still_unset(tmp_path):
    source = """#include <algorithm>
#include <cstdio>
int main() {
    int c[4], y;
    c[0] = 2, c[1] = 0;
    std::sort(c, c + 2);
    std::fill(c + 2, c + 3, 0);
    scanf("%d", &y);
    printf("%d", c[0]);
}"""
    last = json.loads(traced(tmp_path, "a.cpp", source, "--json").splitlines()[-1])
    assert last["stack"][-1]["values"] == {"c": "[0, 2, 0, _]", "y": None}


def test_a_recursion_ends_where_it_really_does(tmp_path):
    source = "def f(x):\n    return f(x + 1)\ntry:\n    f(1)\nfinally:\n    pass\n"
    steps = map(json.loads, traced(tmp_path, "a.py", source, "--json").splitlines())
    assert max(int(step["writes"].get("x", 0)) for step in steps) == 999


def test_a_change_with_no_name_is_shown(tmp_path):
    assert "a = [1, 9]" in traced(tmp_path, "a.py", "a = [1, 2, 3]\na[1:] = [9]\n")


def test_a_stuck_loop_is_found_though_its_turns_are_long(tmp_path):
    source = "low, high = 0, 8\nwhile low < high:\n    middle = (low + high) // 2\n"
    source += "    for i in range(900):\n        pass\n    low = middle\n"
    shown = traced(tmp_path, "a.py", source, "--time-limit", "0.3")
    assert "kept coming again" in shown and "low = 7, high = 8" in shown
