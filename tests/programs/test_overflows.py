"""A reference in Java or Pascal that overflows must not get a right program blamed."""

import pytest
from support import built_at, gridhop, need, write_files
from support import runner_of as variant_runner

from gridhop.programs.languages.overflows import java_checks
from gridhop.programs.running.run import Limits
from gridhop.programs.running.runner import ProcessRunner

pytestmark = pytest.mark.thorough
# Each line that ends in // overflows, and no other does.
JAVA = """import java.util.*;
public class Main { // 主类
    static final int MOD = 1_000_000_000 + 7, TWO = 2;
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt(), i = 0, sum = Integer.MAX_VALUE - 1;
        long big = (long) n * n * n, most = Long.MAX_VALUE - n + n;
        int[] a = {1, 2}; a[i++] += 1; a[i] -= n-1;
        Map<Integer, Integer> seen = new HashMap<>();
        seen.put(n, seen.getOrDefault(n, 0) + 1);
        String 文字 = "é" + n + 'c' + seen; 文字 += 1.5f * n; 文字 += 'd';
        char letter = 'a' + 1; letter += n % 2;
        switch (n) { case TWO + 1: return; }
        Object boxed = n;
        System.out.println(文字 + letter + (int) boxed + (int) (0.5 * big) + a[0] + a[1] + i);
        System.out.println(n * n % MOD); //
        System.out.println(big * n); //
        System.out.println(most + 1); //
        System.out.println((int) big); //
        sum += n; //
        i += big; //
        System.out.println(sum + " " + i);
    }
}
"""
REFERENCES = {
    "b.java": "public class Main { public static void main(String[] args) {\n"
    "int n = new java.util.Scanner(System.in).nextInt(); System.out.println(n * n % 1009); } }",
    "b.pas": "var n, m: longint;\nbegin read(n); m := n * n; writeln(m mod 1009); end.",
}


def test_checked_java_prints_the_same_and_names_each_line_that_overflows(tmp_path):
    need("javac")
    write_files(tmp_path, {"Main.java": JAVA})
    plain = built_at(tmp_path / "Main.java", tmp_path / "build")
    [checks] = java_checks(plain.source)
    outcome = variant_runner(plain.source, checks.variant)(b"100000", Limits(60))
    complaints, is_whole, *_ = checks.read(plain.source, outcome)
    marked = [n for n, line in enumerate(JAVA.splitlines(), 1) if line.endswith("//")]
    assert is_whole and [one.line for one in complaints] == marked
    expected = ProcessRunner(plain.program)(b"100000", Limits(60)).stdout
    assert outcome.stdout == expected != b""


@pytest.mark.parametrize(("name", "tool"), [("b.java", "javac"), ("b.pas", "fpc")])
def test_the_input_is_disputed_and_a_wrong_program_is_still_caught(name, tool, tmp_path):
    need(tool)
    inputs = {f"{n}.in": f"{n}\n" for n in (1, 2, 3, 4, 5, 99999)}
    right, wrong = "print(int(input()) ** 2 % 1009)", "print(int(input()) ** 2 % 19)"
    write_files(tmp_path, {name: REFERENCES[name], "right.py": right, "wrong.py": wrong, **inputs})
    done = gridhop("stress", "right.py", name, "--input", ".", cwd=tmp_path)
    assert done.returncode == 2 and f"{name}:2" in done.out
    assert gridhop("stress", "wrong.py", name, "--input", ".", cwd=tmp_path).returncode == 1
