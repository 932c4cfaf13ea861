"""`--explain` on C and C++, with one planted fault in each program."""

import json

import pytest
from support import gridhop, need, thorough_but, write_files

FORMAT = "N\nA_1 ... A_N\n\n1 <= N <= 4\n0 <= A_i <= 3\n"
REFERENCE = """input()
a = list(map(int, input().split()))
rises = sum(x < y for x, y in zip(a, a[1:]))
print(rises, max(a), "Yes" if rises else "No")"""
RIGHT = """#include <stdio.h>
#define max(x, y) (x > y ? x : y)
#define min(x, y) (x < y ? x : y)
int a[9];
int main(void) {
    int n, rises = 0, best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 1; i < n; i++)
        if (a[i - 1] < a[i])
            rises++;
    for (int i = 0; i < n; i++)
        best = max(best, a[i]);
    printf("%d %d ", rises, best);
    puts(rises ? "Yes" : "No");
}"""
# Each is a file's name, the right text, the wrong one, and its line.
FAULTS = {
    "comparison in C": ("a.c", "a[i - 1] < a[i]", "a[i - 1] <= a[i]", 10),
    "comparison": ("a.cpp", "a[i - 1] < a[i]", "a[i - 1] <= a[i]", 10),
    "constant": ("a.c", "best = 0", "best = 1", 6),
    "call": ("a.cpp", "= max(", "= min(", 13),
    "idle statement": ("a.cpp", "best = max", "best == max", 13),
    "label": ("a.c", '"%d %d "', '"ans = %d %d "', 14),
    "words": ("a.c", '"Yes"', '"YES"', 15),
    "variable": ("a.cpp", "rises, best)", "rises, n)", 14),
}


def causes(folder, files):
    need("g++")
    write_files(folder, files)
    done = gridhop("stress", *files, "--explain", "--json", cwd=folder)
    assert done.returncode == 1, done.err
    return json.loads(done.out)["findings"][0]["causes"]


@pytest.mark.parametrize("fault", thorough_but(FAULTS, ["comparison in C"]))
def test_the_edit_that_is_shown_undoes_the_fault(fault, tmp_path):
    name, right, wrong, line = FAULTS[fault]
    files = {name: RIGHT.replace(right, wrong), "b.py": REFERENCE, "f.txt": FORMAT}
    [cause] = causes(tmp_path, files)
    assert (cause["kind"], cause["line"]) == ("edit", line)
    assert cause["after"] == RIGHT.split("\n")[line - 1].strip()


@pytest.mark.thorough
def test_a_real_number_that_is_not_precise_enough(tmp_path):
    text = "#include <iostream>\nint main() {\nlong long n; std::cin >> n;\n"
    text += "double copy = n;\nstd::cout << (long long)copy; }"
    files = {"a.cpp": text, "b.py": "print(input())", "f.txt": "N\n\n1 <= N <= 10^18\n"}
    before, after = "double copy = n;", "long double copy = n;"
    assert causes(tmp_path, files) == [
        {"kind": "precision", "line": 4, "before": before, "after": after}
    ]


@pytest.mark.thorough
def test_a_variable_that_starts_with_no_value(tmp_path):
    text = """#include <stdio.h>
__attribute__((noinline)) void litter(void) {
    volatile int junk[64];
    for (int i = 0; i < 64; i++) junk[i] = 7;
}
__attribute__((noinline)) void solve(int n) {
    int seen[4], a, kinds = 0;
    while (n--) scanf("%d", &a), kinds += !seen[a]++;
    printf("%d\\n", kinds);
}
int main(void) { int n; scanf("%d", &n); litter(); solve(n); }"""
    reference = "input()\nprint(len(set(input().split())))"
    found = causes(tmp_path, {"a.c": text, "b.py": reference, "f.txt": FORMAT})
    [cause] = [one for one in found if one["kind"] == "unset"]
    assert cause["after"] == "int seen[4] = {0}, a, kinds = 0;"


@pytest.mark.thorough
def test_a_loop_over_a_container_declares_no_unset_variable(tmp_path):
    text = """#include <cstdio>
__attribute__((noinline)) void litter() { volatile int junk[64]; for (auto &x : junk) x = 7; }
__attribute__((noinline)) void solve() {
    int a[4] = {}, n;
    volatile int sum;
    scanf("%d", &n);
    while (n--) scanf("%d", a + n);
    for (int x : a) sum = sum + x;
    printf("%d\\n", sum);
}
int main() { litter(); solve(); }"""
    reference = "input()\nprint(sum(map(int, input().split())))"
    found = causes(tmp_path, {"a.cpp": text, "b.py": reference, "f.txt": FORMAT})
    assert [one["line"] for one in found if one["kind"] == "unset"] == [5]


@pytest.mark.thorough
def test_one_slip_on_several_lines(tmp_path):
    twice = 'if (rises > 1) puts("YES");\n    else if (rises) puts("YES");\n    else puts("No");'
    text = RIGHT.replace('puts(rises ? "Yes" : "No");', twice)
    found = causes(tmp_path, {"a.c": text, "b.py": REFERENCE, "f.txt": FORMAT})
    assert [(cause["line"], '"Yes"' in cause["after"]) for cause in found] == [
        (15, True),
        (16, True),
    ]


@pytest.mark.thorough
def test_a_cast_that_is_written_as_a_call_is_widened_too(tmp_path):
    text = "#include <iostream>\nconst int most = int(1e5);\nint main() {\n"
    text += "int n; std::cin >> n;\nstd::cout << n * most; }"
    files = {"a.cpp": text, "b.py": "print(int(input()) * 10**5)", "f.txt": "N\n\n1 <= N <= 10^9\n"}
    assert [cause["kind"] for cause in causes(tmp_path, files)] == ["overflow"]


@pytest.mark.thorough
def test_a_loop_that_counts_from_one(tmp_path):
    text = '#include <stdio.h>\nint main(void) {\nint n; scanf("%d", &n);\n'
    text += 'for (int i = 1; i <= n; i++)\nprintf("%d %d\\n", i, i * i); }'
    reference = "for i in range(int(input())): print(i, i * i)"
    [cause] = causes(tmp_path, {"a.c": text, "b.py": reference, "f.txt": "N\n\n1 <= N <= 9\n"})
    assert cause["after"] == "for (int i = 0; i < n; i++)"


@pytest.mark.thorough
def test_edits_that_cannot_be_built_do_not_take_the_others_along(tmp_path):
    """It has an empty statement, a function with no twin, and many a minus before a number."""
    text = RIGHT.replace("a[i - 1] < a[i]", "a[i-1] <= a[i] + a[i-1] - a[i-1] + a[i-1] - a[i-1]")
    text = text.replace("int a[9];", "int a[9]; void sort(void) {}").replace("n);", "n); sort();;")
    [cause] = causes(tmp_path, {"a.c": text, "b.py": REFERENCE, "f.txt": FORMAT})
    assert cause["line"] == 10


WRONG = RIGHT.replace("a[i - 1] < a[i]", "a[i - 1] <= a[i]")
ZERO = "a[n - 1] - a[n - rises] - a[rises + best] + a[n - rises] + a[best + rises] - a[n - 1]"
HARD_TO_SWITCH = {
    "a bracket after return": ("a.c", WRONG.replace('"No");', '"No"); return(n - n);')),
    "a modulus out of scope": (
        "a.c",
        WRONG.replace("int a[9];", "int a[9]; int f(int r1) { return 7 % r1; }").replace(
            '"No");', '"No"); f(3);' + " best += n;" * 8
        ),
    ),
    "a variable named as a function": (
        "a.cpp",
        WRONG.replace("#define min", "#include <iostream> //")
        .replace("int n,", "int n, min = 0,")
        .replace("<= a[i]", "<= a[i] + min")
        .replace("int a[9];", "int a[9]; using namespace std;")
        .replace("#define max", "#define larger")
        .replace("= max(", "= larger("),
    ),
    "a long condition": ("a.cpp", WRONG.replace("    puts", f"    if ({ZERO} == 0) puts")),
}


@pytest.mark.thorough
@pytest.mark.parametrize("case", HARD_TO_SWITCH)
def test_a_line_is_found_beside_code_whose_edits_are_hard_to_build(case, tmp_path):
    name, text = HARD_TO_SWITCH[case]
    [cause] = causes(tmp_path, {name: text, "b.py": REFERENCE, "f.txt": FORMAT})
    assert cause["line"] == 10
