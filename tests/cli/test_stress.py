"""Who is blamed for what, and what is said."""

import json
import signal
import time

import pytest
from support import gridhop, has_ended, need, on_terminal, posix_only, write_files

from gridhop.cli import main

GEN = "from random import *\nn = randint(1, 1000)\n"
GEN += "print(n)\nprint(*[randint(1, 99) for _ in range(n)])\n"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT, WRONG = READ + "print(sum(a))\n", READ + "print(sum(a[:2]))\n"
THREAD = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()"
CHECKER = "import sys\n_, mine, right = (open(name).read() for name in sys.argv[1:])\n"
# gridhop would lead the usual `open` into the run's own folder.
WRITES_ITS_PID = "import _io, os, time\n_io.open(os.environ['PID'], 'w').write(str(os.getpid()))\n"


def stress(folder, *args, source=WRONG, reference=RIGHT, generator=GEN, others=(), **options):
    files = {"mine.py": source, "right.py": reference, "gen.py": generator or "", **dict(others)}
    write_files(folder, files)
    names = ["mine.py", "right.py", *(["gen.py"] if generator else [])]
    done = gridhop("stress", *names, *args, cwd=folder, **options)
    done.words = " ".join((done.out + done.err).split())
    return done


def test_the_report_and_the_saved_files_repeat_with_the_seed(tmp_path):
    first, again = (stress(tmp_path, "--save", "我的 out", "--seed", 3) for _ in "12")
    assert (first.returncode, first.out) == (1, again.out)
    assert "Input 3↵ 1·1·1↵ Expected 3↵ Your output 2↵" in first.words
    assert (tmp_path / "我的 out" / "wa.in").read_bytes() == b"3\n1 1 1\n"
    assert (tmp_path / "我的 out" / "wa.out").read_bytes() == b"3\n"


def test_verbose_says_where_the_time_went(tmp_path):
    lines = stress(tmp_path, "--verbose").err.splitlines()
    seconds = {line.split(": ")[2]: float(line.split()[-2]) for line in lines}
    assert set(seconds) == {"building", "generating", "your program", "the reference", "shrinking"}
    assert all(seconds.values())


@pytest.mark.thorough
def test_no_difference_is_no_proof_and_uva_is_stricter(tmp_path):
    blanks = READ + "print(sum(a), '')"
    done = stress(tmp_path, "--seconds", 1, source=blanks)
    assert done.returncode == 0 and "no proof" in done.words and "UVa" not in done.err
    assert "The slowest run took 0." in done.words and "One of the inputs" in done.words
    known = {"1.in": "1\n5\n", "1.ans": "5\n", "1.out": "6\n"}
    done = stress(tmp_path, "--input", "1.in", source=blanks, generator=None, others=known)
    assert "UVa" in done.err and done.out.startswith("Only 1 input")
    assert "(PE)" in stress(tmp_path, "--compare", "exact", source=blanks).out


def test_a_generator_may_be_written_in_any_ordinary_way(tmp_path):
    generator = """# 生成器
import sys, time, helper
from random import Random, SystemRandom
def main():
    rng = Random(time.time())
    n = SystemRandom().randrange(1, 50)
    sys.stdout.buffer.write(f"{n + helper.next_zero()}\\n".encode())
    print(*[int(rng.random() * 99) + 1 for _ in range(n)], file=sys.stdout)
    sys.stdout.close()
    exit()
if __name__ == "__main__":
    main()
""".encode("gbk")
    helper = "from itertools import count\nnext_zero = count().__next__"
    done = stress(tmp_path, "--json", generator=generator, others={"helper.py": helper})
    assert json.loads(done.out)["findings"][0]["input"] == "3\n1 1 1\n"


@pytest.mark.parametrize(
    "top",
    [
        "print = partial(print, file=sys.__stdout__)",
        "print = partial(print, file=open(1, 'w'))",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach())",
        "sys.stdout = held = io.StringIO()\n"
        "atexit.register(lambda: os.write(1, held.getvalue().encode()))",
    ],
    ids=["dunder", "left open", "rewrapped", "at exit"],
)
def test_no_output_is_lost_or_leaks_into_the_next_input(top, tmp_path):
    generator = f"import atexit, io, os, sys\nfrom functools import partial\n{top}\n{GEN}"
    done = stress(tmp_path, "--json", generator=generator)
    assert json.loads(done.out)["findings"][0]["input"] == "3\n1 1 1\n"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("role", "code", "words"),
    [
        ("generator", GEN + "assert n > 1, 'lonely'", ["gen.py: error", "line 5", "lonely"]),
        ("generator", GEN + "assert n < 0, 'always'", ["gen.py: error", "always"]),
        ("generator", "while True: print('x' * 99999)", ["gen.py: error", "megabytes"]),
        ("generator", "import os; os._exit(3)", ["gen.py: error", "code 3"]),
        ("generator", "import random\nwhile True: random.random()", ["never finished"]),
        ("generator", "pass", ["printed nothing"]),
        ("generator", "print(", ["gen.py: error", "does not compile", "SyntaxError"]),
        ("reference", RIGHT + "1 / (n - 1)", ["right.py: error", "ZeroDivision", "Input 1↵ 1↵"]),
        ("generator", GEN + THREAD, ["gen.py: error", "ZeroDivisionError"]),
        ("generator", "print(1)\n" + THREAD, ["gen.py: error", "ZeroDivisionError"]),
        ("reference", "import os; print(os.urandom(9))", ["right.py: error", "different answers"]),
        ("reference", "print(", ["right.py: error", "does not compile"]),
    ],
)
def test_a_fault_of_another_program_exits_2(role, code, words, tmp_path):
    seconds = 2 if "while True" in code or code == "pass" else 60
    done = stress(
        tmp_path, "--seconds", seconds, "--time-limit", 1, **{"source": RIGHT, role: code}
    )
    assert (done.returncode, done.out) == (2, "")
    assert [word for word in words if word not in done.words] == []


@pytest.mark.thorough
def test_a_generator_that_hangs_is_ended(tmp_path):
    code = WRITES_ITS_PID + "time.sleep(99)"
    done = stress(tmp_path, "--time-limit", 1, generator=code, env={"PID": str(tmp_path / "pid")})
    assert done.returncode == 2 and "still running" in done.words
    assert has_ended(int((tmp_path / "pid").read_text()))


@pytest.mark.parametrize(
    ("code", "exit", "words"),
    [
        ("sys.exit(abs(int(mine)) != int(right))", 0, "No difference"),
        ("sys.exit('a minus' if '-' in mine else 0)", 1, "a minus"),
        ("sys.exit(3)", 2, "checker.py: error"),
        ("1 / 0", 2, "ZeroDivisionError"),
        ("sys.exit(1)", 2, "the reference's own output"),
    ],
)
def test_checkers(code, exit, words, tmp_path):
    others = {"checker.py": CHECKER + code}
    done = stress(
        tmp_path,
        "--checker",
        "checker.py",
        "--seconds",
        1,
        source=READ + "print(-sum(a))",
        others=others,
    )
    assert done.returncode == exit and words in done.words


def test_own_inputs_stand_in_for_the_generator_and_check_the_reference(tmp_path):
    files = {
        "t/1.in": "2\r\n1\xa02".encode("utf-16"),
        "t/1.ans": "3",
        "t/2.in": "300\n" + "1 " * 300,
    }
    done = stress(tmp_path, "--input", "t", generator=None, others=files)
    assert done.returncode == 1 and "2.in" in done.words and "add --save" in done.words
    done = stress(tmp_path, "--input", "t", generator=None, others={"t/1.ans": "4"})
    assert done.returncode == 2 and "right.py: error" in done.err
    assert stress(tmp_path, generator=None).returncode == 2


@pytest.mark.thorough
def test_generators_that_cannot_be_steered_get_a_seed(tmp_path):
    unseen = "import sys\nn = 3 + int(sys.argv[1]) % 2 * 5\nprint(n)\nprint(*range(n))"
    [finding] = json.loads(stress(tmp_path, "--json", "--seconds", 3, generator=unseen).out)[
        "findings"
    ]
    assert finding["input"] == "3\n0 1 2\n" and "could not shrink" in finding["notes"][-1]
    need("gcc")
    same = {"same.c": '#include <stdio.h>\nint main() { puts("1\\n1"); }'}
    done = stress(tmp_path, "same.c", "--seconds", 2, generator=None, others=same)
    assert done.returncode == 0 and "same input" in done.err


@pytest.mark.thorough
def test_arguments_are_given_and_the_seed_among_them_is_lowered(tmp_path):
    generator = "import random, sys\nn, low = int(sys.argv[3]), int(sys.argv[2])\n"
    generator += "print(n)\nprint(*[random.randint(low, 9) for _ in range(n)])"
    source = RIGHT + "assert n < 3 or n + sum(a) != 28"
    done = stress(tmp_path, "--args", "-l 6 {seed}", "--json", generator=generator, source=source)
    assert sum(map(int, json.loads(done.out)["findings"][0]["input"].split())) == 28
    done = stress(tmp_path, generator=generator)
    assert done.returncode == 2 and "--args" in done.words


@pytest.mark.thorough
def test_with_no_reference_it_finds_crashes_and_asks_the_checker(tmp_path):
    def alone(*args):
        return gridhop("stress", "mine.py", "gen.py", *args, cwd=tmp_path)

    checker = {"checker.py": CHECKER + "sys.exit(int(mine) > 150)"}
    stress(tmp_path, source=RIGHT + "a[2 if n == 2 else 0]", others=checker, generator=None)
    (tmp_path / "gen.py").write_text(GEN)
    assert alone().returncode == 2 and "--no-reference" in alone().err
    crash = alone("--no-reference")
    assert "Input 2↵ 1·1↵ Your output 2↵" in " ".join(crash.out.split())
    (tmp_path / "mine.py").write_text(RIGHT)
    done = alone("--no-reference", "--checker", "checker.py", "--json")
    assert json.loads(done.out)["findings"][0]["actual"] == "151\n"


@pytest.mark.thorough
def test_a_retry_by_recursion_is_not_blamed(tmp_path):
    generator = """from random import randint
def pair():
    a, b = randint(1, 9), randint(1, 9)
    return (a, b) if a != b else pair()
print(2)
print(*pair())"""
    assert stress(tmp_path, "--seconds", 1, source=RIGHT, generator=generator).returncode == 0


@pytest.mark.thorough
def test_a_failure_shows_standard_error_the_seed_and_a_small_input_whole(tmp_path):
    source = "import sys\nprint('x' * 999999, 'last words', sep='\\n', file=sys.stderr)"
    done = stress(tmp_path, "--seed", 7, source=source, generator="print('1\\n' * 18)")
    assert "last words" in done.out and "seed was 7" in done.out and done.out.count("1↵") == 19


def test_a_crash_shows_its_line_and_a_compile_error_exits_1(tmp_path):
    done = stress(tmp_path, source=RIGHT + "a[1]")
    assert done.returncode == 1 and 'File "mine.py", line 4' in done.out
    assert json.loads(stress(tmp_path, "--json", source="print(").out)["verdict"] == "CE"


@posix_only
def test_progress_shows_and_an_interrupt_ends_everything(tmp_path, monkeypatch):
    pid, paths = tmp_path / "pid", [tmp_path / name for name in ("a.py", "b.py", "gen.py")]
    hangs = WRITES_ITS_PID + "time.sleep(60)"
    monkeypatch.setenv("PID", str(pid))
    for path, text in zip(paths, [hangs, RIGHT, GEN], strict=True):
        path.write_text(text)
    with on_terminal("stress", *paths, "--time-limit", 50) as (process, wait_for):
        assert wait_for(b"0 inputs")
        while not (pid.exists() and pid.read_text()):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
    assert has_ended(int(pid.read_text()))


def test_another_broken_pipe_is_not_taken_for_no_difference(monkeypatch, capsys):
    def broken(*_):
        raise BrokenPipeError(32, "Broken pipe")

    monkeypatch.setattr("gridhop.cli.commands.stress.job_of", broken)
    assert main(["stress", "mine.py", "right.py", "gen.py"]) == 2
    assert "Broken pipe" in capsys.readouterr().err
