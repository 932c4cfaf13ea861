import json
import re
import signal
import subprocess
import sys
import time

import pytest
from support import (
    EXAMPLES,
    GRIDHOP,
    ROOT,
    example,
    gridhop,
    has_ended,
    need_tools_for,
    on_terminal,
    posix_only,
    uncounted,
)

from gridhop.classics.export.package import edited, package_file
from gridhop.system.shell import shell_word

PROGRAMS = ROOT / "tests" / "classics" / "check" / "programs"
FLEA = package_file("flea", "solution.c")
FLEA_SAMPLE = ["--input", EXAMPLES / "flea.in"]


def check(folder, name, source, *args, problem="flea", **options):
    need_tools_for(name)
    (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    done = gridhop("check", problem, name, *args, cwd=folder, **options)
    done.words = " ".join(done.out.split())
    return done


@pytest.mark.parametrize("suffix", [".c", ".java", ".py"])
def test_chinese_paths_and_gbk_comments(suffix, tmp_path):
    code = FLEA if suffix == ".c" else (PROGRAMS / f"flea{suffix}").read_text()
    # In GBK, this comment's last character ends in a backslash.
    comment = "# coding: gbk\n# 跳蚤\n" if suffix == ".py" else "// 跳蚤 誠\n"
    source = (comment + code).replace("\n", "\r\n").encode("gbk")
    done = check(tmp_path, f"我的 $(x) 程序{suffix}", source, *FLEA_SAMPLE)
    assert (done.returncode, done.out) == (0, "AC: Accepted, after 6 cases.\n")
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.thorough
def test_garbage_is_not_held_against_java(tmp_path):
    waste = "int n = 0; for (int i = 0; i < 9; i++) new int[2500000].clone();"
    source = edited((PROGRAMS / "flea.java").read_text(), [["int n = 0;", waste]])
    assert check(tmp_path, "a.java", source, *FLEA_SAMPLE, "--memory-limit", 64).returncode == 0


def test_gets_is_built_as_cpp11_with_a_note(tmp_path):
    source = (PROGRAMS / "puzzle.cpp").read_text()
    done = check(tmp_path, "a.cpp", source, problem="puzzle")
    assert done.returncode == 0
    assert "C++11" in done.err or sys.platform != "linux"


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("my.c", "int main() { return oops; }", "my.c:1"),
        ("my.c", "#include <cstdio>\nint main() {}", "is C++, not C"),
        ("my.c", "int main() { bool b = new int; }", "is C++, not C"),
        ("my.py", "print(", "SyntaxError"),
        ("my.java", "class A { int x = oops; }", "my.java:1"),
    ],
)
def test_compile_errors(name, source, words, tmp_path):
    done = check(tmp_path, name, source)
    assert done.returncode == 1
    assert words in done.out and "CE" in done.out


def test_a_compile_error_as_json(tmp_path):
    report = json.loads(check(tmp_path, "a.py", "print(", "--json").out)
    assert report["verdict"] == report["findings"][0]["verdict"] == "CE"


@pytest.mark.thorough
def test_what_cannot_be_run_exits_2(tmp_path):
    for done, words in [
        (check(tmp_path, "a.c", FLEA, env={"PATH": ""}), "gcc is not on the PATH"),
        (check(tmp_path, "a.kt", ""), "--run"),
        (check(tmp_path, "a.c", FLEA, "--time-limit", "nan"), "not between"),
        (gridhop("check", "flea", "missing.c"), "No such file"),
        (gridhop("check", "flea", "--run", "no-such-program"), "error"),
        (gridhop("check", "flea"), "either"),
    ]:
        assert (done.returncode, done.out) == (2, "")
        assert words in done.err


@pytest.mark.thorough
def test_run_takes_any_command():
    command = " ".join(map(shell_word, [*GRIDHOP, "solve", "puzzle"]))
    assert gridhop("check", "puzzle", "--run", command).returncode == 0


@pytest.mark.thorough
def test_a_local_file_is_pointed_out(tmp_path):
    opens = 'int main(void) { freopen("in.txt", "r", stdin);'
    done = check(tmp_path, "a.c", edited(FLEA, [["int main(void) {", opens]]))
    assert done.returncode == 1 and "local file" in done.words
    guarded = opens.replace("freopen", "\n#ifndef ONLINE_JUDGE\nfreopen") + "\n#endif\n"
    assert check(tmp_path, "a.c", edited(FLEA, [["int main(void) {", guarded]])).returncode == 0


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="needs the sanitizers")
def test_an_allowed_failure_warns_and_shows_the_source_line(tmp_path):
    source = edited(FLEA, [["long long number", "int number"], ["y += dy", "y += (int)dy"]])
    done = check(tmp_path, "mine.c", edited(source, [["x += dx", "x += (int)dx"]]))
    assert done.returncode == 0
    assert (
        done.out.startswith("Warning")
        and "Wrong answer" not in done.out
        and "mine.c:1" in done.out
        and "+= (int)d" in done.out
    )
    assert check(tmp_path, "mine.c", source, "--strict").returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs the sanitizers")
def test_a_sanitizer_line_is_shown_once_with_the_input_that_meets_it(tmp_path):
    overflow = "int main(void) { volatile int most = 2147483647; most += 1;"
    source = edited(FLEA, [["int main(void) {", overflow], ["squares.", "squares. "]])
    done = check(tmp_path, "mine.c", source, *FLEA_SAMPLE)
    assert "(PE): wording" in done.out and done.out.count("most += 1") == 1
    assert done.out.index("Your output") < done.out.index("most += 1") < done.out.index("To see it")


@pytest.mark.skipif(sys.platform != "linux", reason="needs the sanitizers")
def test_a_missing_return_is_shown_and_no_name_is_guessed(tmp_path):
    calls = "int run() {"
    source = edited(
        FLEA, [["int main(void) {", calls], ["    return 0;\n}", "}\nint main() { run(); }"]]
    )
    done = check(tmp_path, "a.cpp", source, "--json", "--time-limit", 0.5)
    assert "a.cpp:" in done.err and "return" in done.err
    assert all(finding["mistake"] is None for finding in json.loads(done.out)["findings"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs the sanitizers")
def test_a_complaint_of_two_words_is_shown_whole(tmp_path):
    twice = "#include <stdlib.h>\nint main(void) { void *volatile p = malloc(1); free(p); free(p);"
    done = check(tmp_path, "mine.c", edited(FLEA, [["int main(void) {", twice]]), *FLEA_SAMPLE)
    assert "attempting double-free" in done.out


def test_advice_suits_the_language_and_the_report_ends_with_it(tmp_path):
    source = edited((PROGRAMS / "flea.py").read_text(), [["sys.stdin", "open('in.txt')"]])
    done = check(tmp_path, "mine.py", source, *FLEA_SAMPLE)
    assert 'File "mine.py", line 3' in done.out and "freopen" not in done.out
    assert "1. local-file: Read standard input" in done.out.splitlines()[-3]


def test_every_unchecked_edge_is_listed(tmp_path):
    source = edited(
        package_file("puzzle", "solution.c"),
        [["r > 4", "r > 5"], ["c > 4", "c > 5"], ["[5][16]", "[6][16]"]],
    )
    done = check(tmp_path, "a.c", source, problem="puzzle")
    assert re.findall(r"across the (\w+) edge", done.words) == ["bottom", "right"]


def test_an_empty_line_among_the_moves_of_own_input(tmp_path):
    (tmp_path / "own.txt").write_text(example("puzzle.in").replace("AAA\n", "A\nA\n\n\nA\n\n"))
    done = check(
        tmp_path,
        "a.py",
        (PROGRAMS / "puzzle.py").read_text(),
        "--input",
        "own.txt",
        problem="puzzle",
    )
    assert (done.out, done.err) == ("AC: Accepted, after 3 cases.\n", "")


def test_own_input_is_cleaned_and_cases_beyond_the_tiers_are_left_out(tmp_path):
    (tmp_path / "own.txt").write_bytes("样例\r\n5,-2,3,1,1\r\n20,10,10,10,20\r\n".encode("gbk"))
    source = (EXAMPLES / "flea_wrong.cpp").read_text()
    done = check(tmp_path, "a.cpp", source, "--input", "own.txt", "--json")
    [finding] = json.loads(done.out)["findings"]
    assert (finding["group"], finding["mistake"]) == ("input", "cycle-ignores-colour")
    assert "left out 1 case" in done.err


@pytest.mark.thorough
def test_save_seed_and_the_command_that_draws_it(tmp_path):
    source = edited(FLEA, [["2 * side", "1000"]])
    (tmp_path / "my dir").mkdir()
    (tmp_path / "my dir" / "likely-gives-up-early.in").write_text("mine")
    first, again = (check(tmp_path, "a.c", source, "--save", "my dir", "--seed", 5) for _ in "12")
    assert uncounted(first.out) == uncounted(again.out)
    assert (tmp_path / "my dir" / "likely-gives-up-early.in").read_text() == "mine"
    saved = tmp_path / "my dir" / "likely-gives-up-early_2.in"
    assert gridhop("solve", "flea", saved).out == saved.with_suffix(".out").read_text()
    for done in (first, check(tmp_path, "a.c", source)):
        [command] = [
            line.split(": ", 1)[1] for line in done.out.splitlines() if "To see it" in line
        ]
        command = command.replace("gridhop", " ".join(map(shell_word, GRIDHOP)))
        drawn = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
        assert b"inside a white square" in drawn.stdout


@pytest.mark.thorough
@pytest.mark.parametrize("others", [[], ["b.py"]], ids=["one file", "a class"])
def test_verbose_says_where_the_time_went(others, tmp_path):
    source = edited((PROGRAMS / "flea.py").read_text(), [["squares.", "squares"]])
    (tmp_path / "b.py").write_text("print(")
    done = check(tmp_path, "a.py", source, *others, "--verbose", "--json")
    activities = re.findall(r"note: ([a-z ]+): [\d.]+ s", done.err)
    assert sorted(activities) == ["building", "generating", "shrinking", "your program"]
    assert json.loads(done.out.splitlines()[0])["verdict"] == "WA"


@pytest.mark.thorough
def test_a_programs_output_stays_text(tmp_path):
    source = r"input(); print('\x1b[2J[red]a b')"
    assert r"\x1b[2J[red]a·b↵" in check(tmp_path, "a.py", source).out
    assert r"[red]a_b$" in check(tmp_path, "a.py", source, env={"PYTHONIOENCODING": "ascii"}).out


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_an_interrupt_ends_the_program(name, code, tmp_path):
    pid = tmp_path / "pid"
    source = tmp_path / "a.py"
    source.write_text(
        f"import _io, os, time\n_io.open({str(pid)!r}, 'w').write(str(os.getpid()))\ntime.sleep(60)"
    )
    with on_terminal("check", "flea", source, "--time-limit", 50) as (process, wait_for):
        assert wait_for(b"trying sample")
        while not (running := pid.exists() and pid.read_text()):  # Each run writes it anew.
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
        assert process.wait() == code
    assert has_ended(int(pid.read_text() or running))


@pytest.mark.thorough
def test_an_input_with_no_puzzle_is_in_the_allowed_tier(tmp_path):
    right = (ROOT / "tests/classics/check/programs/puzzle.py").read_text()
    (tmp_path / "a.py").write_text(right + "assert number\n")
    (tmp_path / "z.in").write_text("Z\n")
    for options in ([], ["--input", "z.in"]):
        done = gridhop("check", "puzzle", "a.py", "--json", *options, cwd=tmp_path)
        [finding] = json.loads(done.out)["findings"]
        assert (done.returncode, finding["tier"], finding["input"]) == (0, "allowed", "Z\n")
