"""A forked Python program must do just what it does when Python starts it."""

import pytest
from support import gridhop, posix_only

from gridhop.programs.build import build
from gridhop.programs.languages.python import with_forking
from gridhop.programs.run import Limits
from gridhop.programs.runner import ProcessRunner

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


def runner_of(text, folder):
    (source := folder / "my.py").write_text(text + "\n")
    return ProcessRunner(with_forking(build(source, folder / "build", 256)))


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
def test_a_failure_that_only_a_forked_run_has_is_not_reported(tmp_path):
    (tmp_path / "my.py").write_text("import sys\nprint(sys._getframe().f_back is None)\n")
    (tmp_path / "right.py").write_text("print(True)\n")
    (tmp_path / "1.in").write_text("1\n")
    done = gridhop("stress", "my.py", "right.py", "--input", "1.in", cwd=tmp_path)
    assert done.returncode == 0
    assert "failed once but not again" in done.err
