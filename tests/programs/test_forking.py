"""A forked program must do just what it does when it is started anew."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from support import (
    GRIDHOP,
    built_at,
    gridhop,
    has_ended,
    need,
    posix_only,
    thorough_but,
    write_files,
)

from gridhop.programs.running.run import Limits
from gridhop.programs.running.runner import ProcessRunner

pytestmark = posix_only
PROGRAMS = {
    "state": "import math\nprint(hasattr(math, 'seen'), input())\nmath.seen = 1",
    "descriptor": "print(open(0).read().split())",
    "bytes": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
    "thread": "import threading, time\n"
    "threading.stack_size(1 << 26)\n"
    "threading.Thread(target=lambda: (time.sleep(0.05), print(input()))).start()",
    "atexit": "import atexit\natexit.register(print, input())",
    "unclosed file": "out = open(1, 'w')\nout.write(input())",
    "replaced stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)",
    "traceback": "def f():\n    return 1 // 0\nprint(input())\nf()",
    "exit code": "print(input())\nexit(3)",
    "exit message": "import sys\nsys.exit('no')",
    "main": "import sys\nprint(__name__, __file__ == sys.argv[0], len(sys.argv))",
    "depth": "def f(n):\n    try:\n        return f(n + 1)\n"
    "    except RecursionError:\n        return n\nprint(f(0))",
    "hang": "while True:\n    pass",
}


def runner_of(text, folder, name="my.py"):
    (source := folder / name).write_text(text + "\n")
    return ProcessRunner(built_at(source, folder / "build").forked())


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_forked_run_is_like_a_plain_one(name, tmp_path):
    runner, limits = runner_of(PROGRAMS[name], tmp_path), Limits(0.2 if name == "hang" else 20)
    for text in (b"1 2\n", b"3\n"):
        forked, plain = runner(text, limits), runner(text, limits, is_plain=True)
        assert (forked.stopped, forked.stdout) == (plain.stopped, plain.stdout)
        assert forked.stderr == plain.stderr


def test_each_forked_run_has_random_numbers_of_its_own(tmp_path):
    runner = runner_of("import random\nprint(random.random())", tmp_path)
    assert len({runner(b"", Limits(20)).stdout for _ in range(3)}) == 3


def test_some_runs_order_their_sets_anew(tmp_path):
    runner = runner_of("print(hash('ab'))", tmp_path)
    assert len({runner(b"", Limits(20)).stdout for _ in range(50)}) > 5


@pytest.mark.thorough
def test_a_failure_that_only_a_forked_run_has_is_not_blamed(tmp_path):
    (tmp_path / "my.py").write_text("import sys\nprint(sys._getframe().f_back is None)\n")
    (tmp_path / "right.py").write_text("print(True)\n")
    (tmp_path / "1.in").write_text("1\n")
    done = gridhop("stress", "my.py", "right.py", "--input", "1.in", cwd=tmp_path)
    assert done.returncode == 2
    assert "not when it was run again" in done.err


# It takes long enough on any machine, and its count shows whether a run began afresh.
TABLE = "import sys\ntable = [0]\nfor _ in range(4_000_000): table[0] += 1\n"
COUNTS = "table[0] += 1\nprint(table)\n"
AFTER_A_TABLE = {
    "input": "print('before')\nprint(input())\n",
    "flushed first": "print('before', flush=True)\nprint(sys.stdin.readline())\n",
    "error first": "print('before', file=sys.stderr)\nprint([*sys.stdin])\n",
    "bytes": "read = sys.stdin.buffer.read\nprint(read())\n",
    "descriptor": "print(open(0).read())\n",
    "crash": "def main():\n    print(6 // int(input()))\nmain()\n",
}


@pytest.mark.parametrize("name", thorough_but(AFTER_A_TABLE, ["flushed first"]))
def test_a_run_that_is_forked_at_its_first_read_is_like_a_plain_one(name, tmp_path):
    runner, limits = runner_of(TABLE + AFTER_A_TABLE[name] + COUNTS, tmp_path), Limits(20)
    for text in (b"1\n", b"2\n", b"0\n"):
        forked, plain = runner(text, limits), runner(text, limits, is_plain=True)
        assert (forked.stopped, forked.stdout) == (plain.stopped, plain.stdout)
        assert forked.stderr == plain.stderr


@pytest.mark.parametrize(("top", "is_shared"), [("", True), ("import random\n", False)])
def test_a_table_is_built_once_unless_it_may_differ_and_its_time_counts(top, is_shared, tmp_path):
    clock = "began = sys.modules['time'].time_ns()\n"  # An import would keep the table unshared.
    runner = runner_of(f"{top}{TABLE}{clock}input()\nprint(began)", tmp_path)
    first, *later = (runner(b"1\n", Limits(20)) for _ in range(3))
    assert (later[0].stdout == later[1].stdout != first.stdout) == is_shared
    assert later[1].seconds >= 0.1


COMPILED = r"""
#include <bits/stdc++.h>
int runs;
std::string first = (std::cout << "global ", "made");
int depth(int n) { volatile char room[100] = {}; return n ? depth(n - 1) + room[0] + 1 : 0; }
int main(int, char **arguments) {
    std::string word;
    std::cin >> word;
    std::cout << first << ++runs << arguments[1] << !!getenv("LD_PRELOAD") << std::endl;
    std::cerr << word;
    if (word == "crash") abort();
    if (word == "exit") return 3;
    if (word == "deep") std::cout << depth(10000);
    if (word == "file") std::ofstream("my.out") << word;
    if (word == "address") std::cout << &word;
    if (word == "memory") std::cout << std::vector<char>(80 << 20, 1)[runs];
    while (word == "hang") std::cin.clear(), rand();
}
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks such programs")


def past_the_plain_runs(runner):
    for _ in range(100):
        runner(b"", Limits(20), ["first"])
    return runner


@linux_only
def test_a_compiled_program_is_forked_after_its_first_runs_and_does_the_same(tmp_path):
    need("g++")
    (folder := tmp_path / "a blank").mkdir()
    runner = past_the_plain_runs(runner_of(COMPILED, folder, "my.cpp"))
    assert len({runner(b"address", Limits(20), ["a"]).stdout for _ in range(3)}) == 1
    ends = {"": None, "crash": "RE", "exit": "RE", "deep": None, "file": None}
    for word, end in (ends | {"memory": "MLE", "hang": "TLE"}).items():
        limits = Limits(0.2 if word == "hang" else 20, memory_mib=64)
        forked, plain = (runner(word.encode(), limits, [word], is_plain=p) for p in (False, True))
        assert forked.stopped == plain.stopped == end
        assert (forked.stderr, forked.files) == (plain.stderr, plain.files)
        assert end in ("MLE", "TLE") or (forked.code, forked.stdout) == (plain.code, plain.stdout)


@linux_only
@pytest.mark.thorough
def test_a_program_that_cannot_be_forked_is_started_anew(tmp_path, monkeypatch):
    monkeypatch.setenv("CXX", f"{need('g++')} -static")  # It then loads no library.
    runner = past_the_plain_runs(runner_of(COMPILED, tmp_path, "my.cpp"))
    assert runner(b"", Limits(20), ["a"]).stdout == b"global made1a0\n"


@linux_only
@pytest.mark.thorough
@pytest.mark.parametrize("pauses_first", [False, True])
def test_a_fork_that_hangs_ends_when_gridhop_is_killed(pauses_first, tmp_path):
    need("gcc")
    hangs = 'if (n > 300) for (;;) puts(""), sleep(1);'
    text = '#include <stdio.h>\n#include <unistd.h>\nint main() { int n; scanf("%d", &n); ' + hangs
    generator = "import sys\nprint(sys.argv[1])\n"
    write_files(tmp_path, {"my.c": text + "}\n", "gen.py": generator})
    options = "--no-reference", "--time-limit", "99", "--seconds", "99"
    command = [*GRIDHOP, "stress", "my.c", "gen.py", *options]
    with subprocess.Popen(command, cwd=tmp_path, process_group=0) as process:
        own = psutil.Process(process.pid)
        while not (fork := next(filter(is_a_fork_that_hangs, own.children(True)), None)):
            assert process.poll() is None
            time.sleep(0.1)
        if pauses_first:
            process.send_signal(signal.SIGTSTP)
            while own.status() != psutil.STATUS_STOPPED:
                time.sleep(0.01)
        family = own.children(recursive=True)
        process.kill()
    assert fork in family and all(has_ended(member.pid) for member in family)


def is_a_fork_that_hangs(process):
    with suppress(psutil.Error):
        is_a_fork = process.name() == process.parent().name() == "solution_"
        time.sleep(0.5 if is_a_fork else 0)
        return is_a_fork and process.status() == psutil.STATUS_SLEEPING
    return False
