import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import EXAMPLES, GRIDHOP, example, gridhop, on_terminal, posix_only

BOARD = "ABCDE\nFGHIJ\nKL MN\nOPQRS\nTUVWX\n"
PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)


@pytest.mark.parametrize(("word", "name"), [("flea", "flea"), ("UVa227", "puzzle")])
def test_samples(word, name):
    for done in (
        gridhop("solve", word, EXAMPLES / f"{name}.in", "--strict"),
        gridhop("solve", "--strict", word, EXAMPLES / f"{name}.in"),
        gridhop("solve", word, "--strict", EXAMPLES / f"{name}.in"),
        gridhop("solve", word, stdin=example(f"{name}.in")),
    ):
        assert (done.returncode, done.out, done.err) == (0, example(f"{name}.out"), "")


def test_json():
    done = gridhop("solve", "flea", "--json", stdin="10 2 3 3 2 1 0 0 1 1")
    assert list(map(json.loads, done.out.splitlines())) == [
        {"case": 1, "jumps": 3, "x": 11, "y": 9},
        {"case": 2, "jumps": None, "x": None, "y": None},
    ]
    done = gridhop("solve", "puzzle", "--json", stdin=f"{BOARD}L0\n{BOARD}A\nAA0\n")
    first, second = map(json.loads, done.out.splitlines())
    assert (first["board"][2], first["illegal"]) == (["K", None, "L", "M", "N"], None)
    illegal = {"index": 2, "move": "A", "reason": "the gap is at the top edge"}
    assert second == {"case": 2, "board": None, "illegal": illegal}


def test_messages_name_file_and_line(tmp_path):
    (tmp_path / "输入 [red].txt").write_text("Input\n10 2 3 3 2\n1 2 \x1b[31m 4 5\n")
    done = gridhop("solve", "flea", "输入 [red].txt", cwd=tmp_path)
    assert (done.returncode, done.out) == (2, "After 3 jumps the flea lands at (11, 9).\n")
    warning, error = done.err.splitlines()
    assert warning.startswith("输入 [red].txt:1: warning: ")
    assert error.startswith(r"输入 [red].txt:3: error: '\x1b[31m' is not")


@pytest.mark.parametrize("name", ["flea", "puzzle"])
def test_files_that_are_no_input(name, tmp_path):
    (tmp_path / "binary").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for path, words in [("binary", "NUL"), (".", "folder"), ("missing", "No such file")]:
        done = gridhop("solve", name, path, cwd=tmp_path)
        assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
        assert done.err.startswith(path) and words in done.err


@pytest.mark.parametrize(
    ("name", "case", "first", "end"),
    [
        ("flea", "10 2 3\n3 2\n", b"After 3", "0 0 0 0 0\n"),
        ("flea", "10 2 3 3 2\r", b"After 3", "0 0 0 0 0\r\n"),
        ("puzzle", BOARD + "A0\n", b"Puzzle #1", "Z\n"),
    ],
)
def test_answers_and_ends_without_waiting_for_more(name, case, first, end):
    with subprocess.Popen([*GRIDHOP, "solve", name], bufsize=0, **PIPES) as process:
        watchdog = threading.Timer(30, process.kill)
        watchdog.start()
        process.stdin.write(case.encode())
        assert process.stdout.readline().startswith(first)
        process.stdin.write(end.encode())
        assert process.wait() == 0
        watchdog.cancel()


@pytest.mark.parametrize(
    ("name", "head", "endless", "words"),
    [
        ("flea", "", "9", b"1,000 digits"),
        ("flea", "", "1 ", b"256 MiB"),
        ("flea", "", "\n", b"256 MiB"),
        ("flea", "", ",,,,\n", b"256 MiB"),
        ("puzzle", BOARD, "A\n", b"256 MiB"),
    ],
)
@pytest.mark.thorough
def test_endless_input_is_refused(name, head, endless, words):
    with subprocess.Popen([*GRIDHOP, "solve", name], bufsize=0, **PIPES) as process:
        process.stdin.write(head.encode())
        with pytest.raises(OSError):
            for _ in range(300):
                process.stdin.write(endless.encode() * ((1 << 20) // len(endless)))
        assert process.wait() == 2
        assert words in process.stderr.read()


@posix_only
def test_ctrl_c_and_a_closed_pipe_are_quiet():
    with subprocess.Popen([*GRIDHOP, "solve", "flea"], bufsize=0, **PIPES) as process:
        process.stdin.write(b"1 1 1 1 1\n")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    with subprocess.Popen([*GRIDHOP, "solve", "flea"], bufsize=0, **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"1 1 1 1 1\n")
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_a_large_block_through_an_open_pipe_is_answered_without_waiting_for_more():
    count = 300_000
    command = [*GRIDHOP, "solve", "flea"]
    with subprocess.Popen(command, **PIPES) as process, ThreadPoolExecutor(1) as pool:
        lines = pool.submit(lambda: [process.stdout.readline() for _ in range(count)])
        try:
            process.stdin.write(b"10 2 3 3 2\n" * count)
            process.stdin.flush()
            assert set(lines.result(60)) == {b"After 3 jumps the flea lands at (11, 9).\n"}
        finally:
            process.kill()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        command = [*GRIDHOP, "solve", "flea", EXAMPLES / "flea.in"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"gridhop: error: No space left on device\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")
@pytest.mark.parametrize("mib", [45, 70, 100, 130])
def test_a_tight_cap_on_memory_gives_the_answer_or_exit_2(mib):
    def capped(*args, **options):
        command = ["sh", "-c", f'ulimit -v {mib << 10}; exec "$@"', "-", *GRIDHOP, *args]
        return subprocess.run(command, capture_output=True, text=True, **options)

    done = capped("solve", "flea", input="10 2 3 3 2\n" * 20_000)
    assert (done.returncode, done.stdout.count("After 3"), done.stderr) == (0, 20_000, "")
    done = capped("route", "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0")
    assert done.returncode in (0, 2) and "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["flea", "puzzle"])
def test_small_inputs_import_nothing_heavy(name):
    command = [sys.executable, "-X", "importtime", *GRIDHOP[1:], "solve", name]
    done = subprocess.run([*command, EXAMPLES / f"{name}.in"], capture_output=True, text=True)
    modules = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "gridhop.classics.solving.scanner" in modules
    assert not modules & {"numpy", "rich", "psutil", "drawsvg", "dataclasses"}


@posix_only
def test_a_slow_input_shows_progress_on_a_terminal():
    with on_terminal("solve", "flea", stdin=subprocess.PIPE) as (process, wait_for):
        process.stdin.write(b"10 2 3 3 2\n")
        assert wait_for(b"<stdin>: 1 case")
        assert process.communicate()[0] == b"After 3 jumps the flea lands at (11, 9).\n"
