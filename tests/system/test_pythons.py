"""Builds of Python other than the usual one."""

import ast
import json

import pytest
from support import ROOT, gridhop, need, posix_only, write_files

MODULES = "os", "resource", "signal", "_signal", "select"
# Python's manual promises these on Linux and macOS, whatever the build's C library is.
IN_EVERY_BUILD = set(
    """DirEntry F_OK O_CREAT O_RDONLY O_RDWR POSIX_SPAWN_DUP2 POSIX_SPAWN_OPEN PRIO_PGRP PathLike
    R_OK W_OK SEEK_CUR SEEK_END _exit access chdir close closerange cpu_count devnull dup dup2
    environ fork fsdecode fsencode fspath fstat fsync getcwd geteuid getpid getppid getsid kill
    killpg listdir lseek lstat makedirs open path pathsep pipe posix_spawn posix_spawnp replace
    rmdir scandir sep set_inheritable setpgid setpriority setsid stat strerror unlink urandom utime
    wait4 waitpid waitstatus_to_exitcode walk write RLIMIT_AS RLIMIT_CORE RLIMIT_DATA RLIMIT_STACK
    RLIM_INFINITY getrlimit setrlimit select ITIMER_REAL SIGABRT SIGALRM SIGCONT SIGFPE SIGILL
    SIGKILL SIGSEGV SIGTSTP SIG_DFL SIG_IGN getsignal setitimer signal strsignal ITIMER_PROF
    O_WRONLY RLIMIT_FSIZE SEEK_SET SIGHUP SIGINT SIGTERM ftruncate pread""".split()  # noqa: SIM905
)
OPTIONAL = {"memfd_create", "sched_getaffinity", "sched_setaffinity"}
WRONG = "n = int(input())\nif n <= 5:\n    n = 0\nprint(n)"
RIGHT = "n = int(input())\nprint(n if n >= 5 else 0)"
FILES = {"a.py": WRONG, "b.py": RIGHT, "f.txt": "N\n\n1 <= N <= 9\n"}


def test_each_name_of_the_system_is_in_every_build_or_is_known_to_be_optional():
    used = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in MODULES:
                used.add(node.attr)
            if isinstance(node, ast.ImportFrom) and node.module in MODULES:
                used |= {alias.name for alias in node.names}
    assert used - IN_EVERY_BUILD == OPTIONAL


def with_start_up(folder, code):
    write_files(folder, {**FILES, "site/sitecustomize.py": code})
    return gridhop("stress", *FILES, "--json", cwd=folder, env={"PYTHONPATH": str(folder / "site")})


def test_a_build_without_the_optional_names(tmp_path):
    code = f"import os\nfor name in {OPTIONAL}: vars(os).pop(name, None)\n"
    code += "os.process_cpu_count = os.cpu_count  # As such a build has it."
    done = with_start_up(tmp_path, code)
    assert json.loads(done.out)["findings"][0]["input"] == "5\n"


@posix_only
def test_psutil_may_fail_to_read_an_environment_on_macos(tmp_path):
    code = "import psutil\ndef fail(_): raise SystemError\npsutil.Process.environ = fail"
    assert json.loads(with_start_up(tmp_path, code).out)["verdict"] == "WA"


@pytest.mark.thorough
def test_pypy_is_explained_and_traced(tmp_path):
    pypy = "--python", need("pypy3")
    write_files(tmp_path, FILES)
    done = gridhop("stress", *FILES, "--explain", "--save", ".", *pypy, cwd=tmp_path)
    assert "+  if n < 5:" in done.out
    traces = [gridhop("trace", "a.py", "wa.in", *flags, cwd=tmp_path).out for flags in (pypy, ())]
    assert traces[0] == traces[1] and "n = 5" in traces[0]


@pytest.mark.parametrize("python", [None, pytest.param("pypy3", marks=pytest.mark.thorough)])
def test_only_cpython_is_told_of_pypy(python, tmp_path):
    write_files(tmp_path, {"a.py": "while True: pass", "1.in": "1\n", "1.ans": "1\n"})
    options = ["--python", need(python)] if python else []
    done = gridhop("test", "a.py", "--time-limit", "0.1", *options, cwd=tmp_path)
    assert done.returncode == 1 and done.out.count("pypy3") == (0 if python else 1)
