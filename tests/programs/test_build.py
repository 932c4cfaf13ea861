"""Building as a judge would, with real compilers, through the command."""

import subprocess
import sys

import pytest
from support import (
    EXAMPLES,
    GRIDHOP,
    ROOT,
    gridhop,
    need,
    need_compiler,
    need_tools_for,
    wrapper,
    write_files,
)

from gridhop.classics.export.package import edited, package_file

PROGRAMS = ROOT / "tests" / "classics" / "check" / "programs"
C = package_file("flea", "solution.c")
CPP, JAVA, PYTHON = ((PROGRAMS / f"flea.{end}").read_text() for end in ("cpp", "java", "py"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's tools or limits")


def check(folder, files, *args, **options):
    """The first file is the source."""
    need_tools_for(*files)
    write_files(folder, files)
    source = next(iter(files))
    return gridhop(
        "check", "flea", source, "--input", EXAMPLES / "flea.in", *args, cwd=folder, **options
    )


@pytest.mark.thorough
@pytest.mark.parametrize("suffix", ["js", "rs", "go", "pas"])
def test_other_languages(suffix, tmp_path):
    source = (PROGRAMS / f"flea.{suffix}").read_text()
    assert check(tmp_path, {f"a b.{suffix}": source}).out == "AC: Accepted, after 6 cases.\n"
    broken = check(tmp_path, {f"a b.{suffix}": source.replace("(", "((", 3)})
    assert broken.returncode == 1 and f"a b.{suffix}" in broken.out


@linux_only
@pytest.mark.parametrize(
    ("name", "top", "standard"),
    [
        ("a.cpp", "#include <string>\nusing namespace std;\nint size, other = size;\n", "C++11"),
        ("a.cpp", "int nullptr;\n", "C++98"),
        ("a.cpp", "consteval int one() { return 1; }\n", "C++20"),
        ("a.c", "int restrict = 1;\n", "C89"),
    ],
)
def test_other_standards_are_tried(name, top, standard, tmp_path):
    done = check(tmp_path, {name: top + C})
    assert done.returncode == 0 and f"built as {standard}," in done.err


@pytest.mark.thorough
def test_flags_reach_the_compiler(tmp_path):
    files = {"a.c": "#include <far.h>\nint x = MINE;\n" + C, "lib/far.h": ""}
    assert check(tmp_path, files, "--flags", "-DMINE=1 -Ilib").returncode == 0
    assert check(tmp_path, files, "--flags", "-Ilib").returncode == 1
    assert check(tmp_path, {"a.c": C}, "--flags", "--no-such-flag").returncode == 2


def test_the_stack_is_as_large_as_the_memory_limit(tmp_path):
    big = "int main(void) { volatile char pad[100000000]; pad[0] = pad[99999999] = 0;"
    assert check(tmp_path, {"a.c": edited(C, [["int main(void) {", big]])}).returncode == 0


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("files", "needs"),
    [
        (
            {
                "a.c": '#include "my.h"\n' + C,
                "my.h": '// 头\n#include "sub/b.h"'.encode("utf-16"),
                "sub/b.h": "",
            },
            "my.h, sub/b.h",
        ),
        ({"src/a.c": '#include "../my.h"\n' + C, "my.h": ""}, "../my.h"),
        (
            {
                "a.py": "import os, solution\nsolution.go\n" + PYTHON,
                "solution.py": "go = 1",
                "os.py": "1 / 0",
            },
            "solution.py",
        ),
        (
            {
                "a.java": JAVA.replace("int n = 0", "int n = Zero.N"),
                "Zero.java": "package contest.uva; class Zero { static int N; }",
                "Other.java": "broken",
            },
            "Zero.java",
        ),
        (
            {
                "a.java": JAVA.replace("int n = 0", "int n = util.Zero.N"),
                "util/Zero.java": "package util; public class Zero { public static int N; }",
            },
            "util/Zero.java",
        ),
    ],
    ids=["c", "parent", "python", "java", "java package"],
)
def test_files_beside_the_source_are_found_with_a_warning(files, needs, tmp_path):
    done = check(tmp_path, files)
    assert done.returncode == 0 and f"needs {needs} beside it" in done.err
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == len(files)


@pytest.mark.thorough
@linux_only
def test_every_header_with_clang_and_libcxx(tmp_path):
    need_compiler("clang++ -stdlib=libc++")
    (tmp_path / "bin").mkdir()
    for tool in ("clang++", "ld"):
        (tmp_path / "bin" / tool).symlink_to(need(tool))
    source = (
        "#include <bits/stdc++.h>\n#ifndef _LIBCPP_VERSION\n#error\n#endif\nstd::map<int, int> m;\n"
        + C
    )
    done = check(
        tmp_path,
        {"a.cpp": source},
        "--flags",
        "-stdlib=libc++",
        env={"PATH": str(tmp_path / "bin")},
    )
    assert (done.returncode, done.err) == (0, "")


@pytest.mark.parametrize(
    ("files", "warnings"),
    [
        ({"a.c": C.encode("utf-16")}, ["UTF-16"]),
        ({"a.py": ("# 跳蚤\n" + PYTHON).encode("gbk")}, ["not saved as UTF-8"]),
        ({"a.java": JAVA}, ["a package", "called Main"]),
        ({"a.c": C + 'char *unused = "%I64d";'}, ["%lld"]),
        ({"a.c": C + '// __int64 ；\nchar *fine = "scanf_s，";'}, []),
        ({"a.py": '# print "x"\n"""print 1"""\n' + PYTHON}, []),
    ],
)
@pytest.mark.thorough
def test_what_a_judge_may_refuse_takes_a_line_each(files, warnings, tmp_path):
    done = check(tmp_path, files)
    lines = done.err.splitlines()
    assert done.returncode == 0 and len(lines) == len(warnings)
    assert all(words in line for words, line in zip(warnings, lines, strict=True))


@pytest.mark.thorough
@linux_only
@pytest.mark.parametrize(
    ("name", "line", "hint"),
    [
        ("a.cpp", "__int64 n;", "long long"),
        ("a.c", 'void f(int n) { scanf_s("%d", &n); }', "Microsoft"),
        ("a.cpp", "void f(char *s) { gets_s(s); }", "Microsoft"),
        ("a.cpp", '#include "stdafx.h"', "Visual Studio"),
        ("a.c", "#include <conio.h>", "only on Windows"),
        ("a.c", "int n = 0；", "full-width"),
        ("a.c", "int\xa0n;", "no-break"),
        ("a.py", "print(1，2)", "full-width"),
        ("a.py", 'print "x"', "Python 2"),
        ("a.java", "class B { int n； }", "full-width"),
    ],
)
def test_a_compile_error_leads_with_a_hint(name, line, hint, tmp_path):
    top, rest = {"py": ("\n", ""), "java": ("\n", "")}.get(
        name[2:], ("#include <stdio.h>\n", "int main() {}\n")
    )
    done = check(tmp_path, {name: f"{top}{line}\n{rest}"})
    first, *others = done.out.splitlines()
    assert done.returncode == 1 and first.startswith(f"{name}:2: ") and hint in first
    assert len(others) < 16


@pytest.mark.thorough
def test_no_hint_is_given_without_cause(tmp_path):
    for name, source in {
        "a.c": "main() { bool b = true; }",
        "b.c": "#if 0\n；\n#endif\n\n\nint n = oops;",
    }.items():
        assert not any(
            word in check(tmp_path, {name: source}).out for word in ("C++", "full-width")
        )


@pytest.mark.thorough
@linux_only
@pytest.mark.parametrize("name", ["a.c", "a.py"])
def test_no_room_on_disk_is_not_the_learners_fault(name, tmp_path):
    (tmp_path / name).write_text({"a.c": C, "a.py": PYTHON}[name])
    for blocks in (1, 20, 60):
        command = [
            "sh",
            "-c",
            f'ulimit -f {blocks}; exec "$@"',
            "-",
            *GRIDHOP,
            "check",
            "flea",
            name,
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (2, "") and "temporary folder" in done.stderr


def test_a_jvm_that_cannot_start_is_not_either(tmp_path):
    done = check(tmp_path, {"a.java": JAVA}, env={"JAVA_TOOL_OPTIONS": "-XX:+NoSuchOption"})
    assert (done.returncode, done.out) == (2, "") and "NoSuchOption" in done.err


def test_nor_is_a_missing_script():
    done = gridhop("check", "flea", "--run", f'"{sys.executable}" missing.py')
    assert (done.returncode, done.out) == (2, "") and "missing.py" in done.err


@pytest.mark.thorough
@linux_only
def test_gcd_and_lg_work_with_libcxx(tmp_path):
    need_compiler("clang++ -stdlib=libc++")
    top = "#include <algorithm>\nint zero = std::__gcd(-6, 4) / (std::__lg(9) - 2) + 2;\n"
    source = top + edited(C, [["int main(void) {", "int main(void) { if (zero) return 1;"]])
    env = {"CXX": "clang++ -stdlib=libc++"}
    assert check(tmp_path, {"a.cpp": source}, env=env).returncode == 0


@pytest.mark.thorough
def test_java_runs_with_its_optimizing_compiler(tmp_path):
    flags = "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()"
    main = f"public static void main(String[] a) {{ System.out.println({flags}); }}"
    done = check(tmp_path, {"Main.java": f"public class Main {{ {main} }}"}, "--json")
    assert "UseSerialGC" in done.out and "TieredStopAtLevel" not in done.out


@pytest.mark.thorough
def test_node_has_a_large_stack(tmp_path):
    deep = "const deep = n => n ? 1 + deep(n - 1) : 0; deep(1000000);\n"
    assert check(tmp_path, {"a.js": deep + (PROGRAMS / "flea.js").read_text()}).returncode == 0


@linux_only
def test_a_missing_main_is_named_and_tried_in_no_other_standard(tmp_path):
    compiler = wrapper(tmp_path, "logging-g++", f'echo "$@" >> {tmp_path}/log; exec g++ "$@"')
    done = check(tmp_path, {"a.cpp": "int solve(int n) { return n; }"}, env={"CXX": compiler})
    assert done.returncode == 1 and "has no main function" in done.out and "grader" in done.out
    assert "-std=" not in (tmp_path / "log").read_text()
