"""A reference that stores a large number in an int, which no sanitizer sees."""

import json

import pytest
from support import gridhop, need, write_files

pytestmark = pytest.mark.thorough
NARROW = """#include <stdio.h>
int main(void) { long long n; scanf("%lld", &n); int kept = n; printf("%d\\n", kept); }"""


def stressed(folder, source):
    need("gcc")
    files = {"a.py": source, "b.c": NARROW, "f.txt": "N\n\n1 <= N <= 10^12\n"}
    write_files(folder, files)
    return gridhop("stress", *files, "--seconds", "1", "--json", cwd=folder)


def test_a_program_that_agrees_with_the_widened_reference_is_not_blamed(tmp_path):
    done = stressed(tmp_path, "print(input())")
    assert done.returncode != 1 and "With long long in place of int" in done.out


def test_one_that_agrees_with_neither_is(tmp_path):
    done = stressed(tmp_path, "n = int(input())\nprint(n + (n == 1))")
    assert json.loads(done.out)["findings"][0]["input"] == "1\n"
