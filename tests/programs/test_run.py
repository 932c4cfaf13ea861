"""Limits, on real programs that misbehave."""

import sys
from pathlib import Path

import psutil
import pytest
from support import has_ended, posix_only

from gridhop.programs.running.run import Limits, Program, run
from gridhop.programs.running.run_folder import RunFolder
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.running.scratch import scratch
from gridhop.system.children import take_charge

CHILD = (
    "import subprocess, sys, time\n"
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'], {})\n"
    "print(child.pid, flush=True)\n"
)


def outcome(code, folder, stdin=b"", seconds=20):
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


def test_the_peak_is_the_programs_own_however_briefly_it_lasts(tmp_path):
    own = b"x" * (150 << 20)
    assert outcome("pass", tmp_path).memory_mib < 50 < len(own) >> 20
    brief = outcome("import os\nblock = b'x' * (101 << 20)\nos._exit(0)", tmp_path)
    assert brief.stopped == "MLE" and 100 < brief.memory_mib < 150


def test_input_that_is_never_read_blocks_nothing(tmp_path):
    assert outcome("pass", tmp_path, b"1\n" * 10**6).stopped is None


@posix_only
def test_a_child_that_holds_the_output_is_ended(tmp_path):
    result = outcome(CHILD.format(""), tmp_path)
    assert result.stopped is None
    assert has_ended(int(result.stdout))


@posix_only
def test_a_detached_child_is_ended_too(tmp_path):
    code = CHILD.format("start_new_session=True")
    floods = "while True: sys.stderr.write('x' * 99999)"
    assert has_ended(int(outcome(code + floods, tmp_path).stdout))
    take_charge()
    with scratch() as folder:
        hidden = ", env={}" if sys.platform == "linux" else ""
        orphan = int(outcome(CHILD.format("start_new_session=True" + hidden), folder).stdout)
    assert has_ended(orphan)


def test_each_run_has_a_folder_and_arguments_of_its_own_and_gives_lf(tmp_path):
    code = "import os, sys\nwords = [*os.listdir(), sys.argv[1], open(sys.argv[2]).read()]\n"
    code += "open('left', 'w')\nos.write(1, '\\r\\n'.join(words).encode())"
    runner = ProcessRunner(Program([sys.executable, "-c", code], tmp_path))
    for _ in range(2):
        assert (
            runner(b"", Limits(20), ["a b", "given"], {"given": b"text"}).stdout
            == b"given\na b\ntext"
        )


@pytest.mark.parametrize("look", ["children", "oneshot", "kill"])
def test_a_failed_look_at_a_process_does_not_end_the_run(look, monkeypatch, tmp_path):
    def fails(*_, **__):
        raise OSError(22, "The parameter is incorrect")

    monkeypatch.setattr(psutil.Process, look, fails)
    assert outcome("while True: pass", tmp_path, seconds=0.2).stopped == "TLE"


@pytest.mark.parametrize("change", ["write above", "overwrite", "delete", "folder"])
def test_a_folder_that_was_left_alone_for_some_runs_still_shows_a_change(change, tmp_path):
    (original := tmp_path / "data").write_text("old")
    folder = RunFolder(tmp_path, {"data": original})
    here = Path(folder.path)
    assert folder.take_written(9) == folder.take_written(9) == {}
    changes = {
        "write above": (lambda: (here.parent / "x").write_text("new"), {"../x": b"new"}),
        "overwrite": (lambda: (here / "data").write_text("new"), {"data": b"new"}),
        "delete": ((here / "data").unlink, {}),
        "folder": ((here / "x").mkdir, {}),
    }
    make, written = changes[change]
    make()
    assert folder.take_written(9) == written
    assert [(path.name, path.read_text()) for path in here.iterdir()] == [("data", "old")]
