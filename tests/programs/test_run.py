"""Limits, on real programs that misbehave."""

import os
import subprocess
import sys

import psutil
import pytest
from support import has_ended, posix_only

from gridhop.programs.run import Limits, Program, run
from gridhop.programs.scratch import scratch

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
    assert outcome("pass", tmp_path, "1\n" * 10**6).stopped is None


@posix_only
def test_a_child_that_holds_the_output_is_ended(tmp_path):
    result = outcome(CHILD.format(""), tmp_path)
    assert result.stopped is None
    assert has_ended(int(result.stdout))


@posix_only
def test_a_detached_child_is_ended_too(tmp_path):
    code = CHILD.format("start_new_session=True")
    assert has_ended(int(outcome(code + "time.sleep(60)", tmp_path, seconds=1.5).stdout))
    with scratch() as folder:
        hidden = ", env={}" if sys.platform == "linux" else ""
        orphan = int(outcome(CHILD.format("start_new_session=True" + hidden), folder).stdout)
    assert has_ended(orphan)


@pytest.mark.skipif(sys.platform != "linux", reason="needs to pin processes to one core")
def test_waiting_for_a_core_is_not_charged(tmp_path):
    pin = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    hogs = [subprocess.Popen([sys.executable, "-c", pin + "while True: pass"]) for _ in range(5)]
    try:
        assert (
            outcome(pin + "while time.process_time() < 0.3: pass", tmp_path, seconds=0.8).stopped
            is None
        )
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.parametrize("look", ["children", "oneshot", "kill"])
def test_a_failed_look_at_a_process_does_not_end_the_run(look, monkeypatch, tmp_path):
    def fails(*_, **__):
        raise OSError(22, "The parameter is incorrect")

    monkeypatch.setattr(psutil.Process, look, fails)
    assert outcome("while True: pass", tmp_path, seconds=0.2).stopped == "TLE"
