"""Failures that are hard to shrink, through the whole command."""

import json
import signal
import subprocess
import time

import pytest
from support import GRIDHOP, gridhop, need, posix_only, write_files

GENERATOR = """
from random import randint
n = randint(1, 200)
print(n)
print(*[randint(0, 9) for _ in range(n)])
"""
# It reads past its list on every input, and uses what it read only if the list is long.
READS_PAST_THE_END = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, sum = 0;
    scanf("%d", &n);
    int *a = malloc(n * sizeof *a);
    for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];
    volatile int past = a[n];
    printf("%d\\n", n > 60 ? sum + (past | 1) : sum);
}
"""
RIGHT = "input()\nprint(sum(map(int, input().split())))\n"


def stress_files(folder, name, text):
    files = {name: text, "right.py": RIGHT, "gen.py": GENERATOR}
    write_files(folder, files)
    return ["stress", *files]


@pytest.mark.thorough
@posix_only
def test_a_memory_error_is_shown_on_a_tiny_input_as_what_it_is(tmp_path):
    need("gcc")
    arguments = stress_files(tmp_path, "my.c", READS_PAST_THE_END)
    done = gridhop(*arguments, "--json", "--save", "saved", cwd=tmp_path)
    record = json.loads(done.out)
    small, real = record["findings"]
    assert (done.returncode, record["verdict"], real["verdict"]) == (1, "WA", "WA")
    assert (small["input"], small["sanitizers_only"]) == ("1\n0\n", True)
    assert "my.c:8: heap-buffer-overflow" in small["notes"][0]
    assert "Without the sanitizers, the program did not fail" in small["notes"][1]
    assert real["input"].startswith("61\n")
    assert (tmp_path / "saved" / "memory-error.in").read_text() == "1\n0\n"


@pytest.mark.thorough
@posix_only
def test_ctrl_c_while_shrinking_prints_the_best_input_so_far(tmp_path):
    """The program logs its runs on the shortest failing length, which shrinking soon reaches."""
    log = tmp_path / "log"
    wrong = f"""import _io, os, time
n, items = int(input()), list(map(int, input().split()))
print(sum(items) + (n > 60))
if n == 61:
    _io.open(f"{log}/{{os.getpid()}}", "w")  # The usual open would stay in the folder of the run.
    time.sleep(0.05)
"""
    command = [*GRIDHOP, *stress_files(tmp_path, "my.py", wrong), "--json"]
    log.mkdir()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        while len(list(log.iterdir())) < 3 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert process.returncode == 130, err
    assert json.loads(out)["findings"][0]["input"].startswith("61\n")
    assert "shrinking was interrupted" in err
