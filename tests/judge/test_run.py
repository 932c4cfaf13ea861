"""Limits, on real programs that misbehave."""

import sys

import pytest
from support import has_ended, posix_only

from gridhop.judge.run import Limits, Program, kill_strays, run

CHILD = (
    "import subprocess, sys, time\n"
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'], {})\n"
    "print(child.pid, flush=True)\n"
)


def outcome(code, folder, stdin="", seconds=20):
    return run(Program([sys.executable, "-c", code], folder), stdin, Limits(seconds, 100))


@pytest.mark.parametrize("code", ["while True: pass", "import time; time.sleep(60)"])
def test_time(code, tmp_path):
    assert outcome(code, tmp_path, seconds=0.3).stopped == "TLE"


@pytest.mark.parametrize(
    ("code", "stopped"),
    [
        ("while True: print('x' * 9999)", "OLE"),
        ("import sys\nwhile True: sys.stderr.write('x' * 99999)", "OLE"),
        ("a = []\nwhile True: a.append(b'x' * 2**20)", "MLE"),
        ("b'x' * 2**60", "MLE"),
        (
            "import subprocess, sys\n"
            "subprocess.run([sys.executable, '-c', 'a = [0]\\nwhile 1: a += a[:9999]'])",
            "MLE",
        ),
        ("raise SystemExit(3)", "RE"),
        ("import os; os.abort()", "RE"),
    ],
)
def test_other_limits(code, stopped, tmp_path):
    result = outcome(code, tmp_path)
    assert result.stopped == stopped
    assert len(result.stdout) + len(result.stderr) < 1 << 20


def test_input_that_is_never_read_blocks_nothing(tmp_path):
    ignored, read = (outcome(code, tmp_path, "1\n" * 10**6) for code in ("pass", "input()"))
    assert (ignored.stopped, ignored.read_input, read.read_input) == (None, False, True)


@posix_only
def test_a_child_that_holds_the_output_is_ended(tmp_path):
    result = outcome(CHILD.format(""), tmp_path)
    assert result.stopped is None
    assert has_ended(int(result.stdout))


def test_a_detached_child_is_ended_too(tmp_path):
    code = CHILD.format("start_new_session=True")
    assert has_ended(int(outcome(code + "time.sleep(60)", tmp_path, seconds=1.5).stdout))
    orphan = int(outcome(code, tmp_path).stdout)
    kill_strays(tmp_path)
    assert has_ended(orphan)
