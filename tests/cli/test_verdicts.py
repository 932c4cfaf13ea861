"""A right program is never blamed, and no file or report is lost."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import GRIDHOP, gridhop, has_ended, need, posix_only, write_files

GEN = "from random import *\nn = randint(1, 40)\nprint(n, *[randint(1, 10**9) for _ in range(n)])"
RIGHT = "print(sum(map(int, input().split()[1:])))"
TOP = "#include <cassert>\n#include <cstdio>\n#include <numeric>\n"
TOP += 'int main() { int n; scanf("%d", &n);\n'
READ = 'for (int i = 0; i < n; i++) scanf("%lld", &a[i]);\n'
SUM = 'printf("%lld\\n", (long long)std::accumulate(a, a + n, 0LL)); }'
BRUTE_FORCES = {
    "int": (
        TOP + 'int sum = 0, a; while (scanf("%d", &a) > 0)\nsum += a; printf("%d\\n", sum); }',
        "brute.cpp:6: signed integer overflow",
    ),
    "shift": (
        TOP + "long long a[40];\n" + READ + "if (n == 31 && 0 > (1 << n)) n = 0;\n" + SUM,
        "brute.cpp:7: signed integer overflow",
    ),
    "assert": (TOP + "assert(n < 9); long long a[9];\n" + READ + SUM, "brute.cpp:5: Assertion"),
    "array": (
        TOP + "static long long a[5], b[99];\n" + READ + "for (auto &x : b) x = 0;" + SUM,
        "brute.cpp:6: ",
    ),
}


@pytest.mark.thorough
@pytest.mark.parametrize("name", BRUTE_FORCES)
def test_a_brute_force_that_gives_out_blames_nobody(name, tmp_path):
    need("g++")
    code, place = BRUTE_FORCES[name]
    # The source is wrong wherever the short array is passed, in case that alone changes nothing.
    source = RIGHT if name != "array" else "n, *a = map(int, input().split())\nprint(sum(a[:5]))"
    write_files(tmp_path, {"mine.py": source, "brute.cpp": code, "gen.py": GEN})
    done = gridhop("stress", "mine.py", "brute.cpp", "gen.py", "--seconds", 5, cwd=tmp_path)
    assert done.returncode == 0, done.out + done.err
    assert ("cannot name" if sys.platform == "win32" else place) in done.err


def test_a_failed_reference_gives_json_and_no_empty_answer(tmp_path):
    write_files(tmp_path, {"mine.py": RIGHT, "std.py": "print(best)", "gen.py": GEN})
    done = gridhop("stress", "mine.py", "std.py", "gen.py", "--json", "--save", "s", cwd=tmp_path)
    record = json.loads(done.out)
    assert (done.returncode, record["verdict"]) == (2, None) and "NameError" in record["error"]
    assert os.listdir(tmp_path / "s") == ["reference-failed.in"]


@pytest.mark.parametrize("command", [["check", "flea"], ["stress", "b.py", "c.py"]])
def test_json_is_printed_when_nothing_could_run(command, tmp_path):
    done = gridhop(*command, "a.py", "--json", cwd=tmp_path)
    record = json.loads(done.out)
    assert (done.returncode, record["verdict"]) == (2, None) and ".py" in record["error"]


def test_a_compiled_program_is_no_answer_and_a_large_tolerance_is_queried(tmp_path):
    write_files(tmp_path, {"-a.py": RIGHT, "a.in": "1 5", "a.out": b"\x7fELF\2\1\1\0"})
    args = "--input", "a.in", "--tolerance", "1e6", "--", "-a.py", "-a.py"
    done = gridhop("stress", *args, cwd=tmp_path)
    assert done.returncode == 0 and "1e-6" in done.err


@pytest.mark.parametrize(
    "command",
    [
        "check flea --csv a.py b.py",
        "check flea b.py --input in.svg --csv in.svg",
        "show flea in.svg -o ./in.svg",
        "route board.html -o board.html",
    ],
)
def test_no_output_replaces_a_source_or_an_input(command, tmp_path):
    files = {"a.py": RIGHT, "b.py": RIGHT, "in.svg": "10 2 3 3 2\n", "board.html": "1 2\n0 3\n"}
    write_files(tmp_path, files)
    assert gridhop(*command.split(), cwd=tmp_path).returncode == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("command", ["stress mine.py std.py --input 1.in", "check flea mine.py"])
@pytest.mark.thorough
def test_the_report_is_printed_although_saving_fails(command, tmp_path):
    spoils = "import _io, os\nif os.access(s := os.environ['S'] + '/', 0): "
    spoils += "os.rename(os.fsencode(s), os.fsencode(s[:-1] + '2')); _io.open(s[:-1], 'w')"
    write_files(tmp_path, {"mine.py": spoils, "std.py": RIGHT, "1.in": "1 5"})
    (tmp_path / "s").mkdir()
    done = gridhop(*command.split(), "--save", "s", cwd=tmp_path, env={"S": str(tmp_path / "s")})
    assert done.returncode == 1 and "WA" in done.out and "could not be saved" in done.err


def started(tmp_path, *args, **options):
    """Returns gridhop's process once a program or a compiler has written its id."""
    pid = tmp_path / "pid"
    env = {**os.environ, "PID": str(pid), **options.pop("env", {})}
    process = subprocess.Popen([*GRIDHOP, *args], cwd=tmp_path, env=env, **options)
    while not (pid.exists() and pid.read_text()):
        assert process.poll() is None
        time.sleep(0.01)
    return process, int(pid.read_text().split()[0])


WAITS = (
    "import _io, os, time\nprint(os.getpid(), file=_io.open(os.environ['PID'], 'a'), flush=True)\n"
)
WAITS += "while not os.access(os.environ['PID'] + '.go', 0): time.sleep(0.01)\nprint(1)"
WAITING = "stress", "a.py", "a.py", "--input", "a.py", "--time-limit", "99"


@posix_only
def test_a_search_under_nohup_survives_a_hang_up(tmp_path):
    write_files(tmp_path, {"a.py": WAITS})
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    process, _ = started(tmp_path, *WAITING)
    signal.signal(signal.SIGHUP, before)
    process.send_signal(signal.SIGHUP)
    (tmp_path / "pid.go").touch()
    assert process.wait(30) == 0


@posix_only
def test_quitting_leaves_no_children(tmp_path):
    write_files(tmp_path, {"a.py": WAITS})
    before = signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    process, _ = started(tmp_path, *WAITING)
    signal.signal(signal.SIGQUIT, before)
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGQUIT)
    assert process.wait(30) == 131 and all(has_ended(child.pid) for child in children)


@posix_only
def test_an_interrupt_does_not_wait_for_the_compiler(tmp_path):
    write_files(tmp_path, {"a.cpp": "", "endless.py": WAITS})
    env = {"CXX": f"{sys.executable} {tmp_path / 'endless.py'}"}
    process, compiler = started(tmp_path, "stress", "a.cpp", "a.cpp", "a.cpp", env=env)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130 and has_ended(compiler)
