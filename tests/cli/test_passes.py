"""A pass means something: memory errors count, and a fault of the machine does not."""

import json
import os
import signal
import subprocess
import time
import venv

import psutil
import pytest
from support import GRIDHOP, gridhop, has_ended, need_tools_for, posix_only, write_files

FILES = {"right.py": "print(input())", "format.txt": "N\n\n1 <= N <= 10\n"}
C = '#include <stdio.h>\nint a[10], spare[99];\nint main() {\n  int n; scanf("%d", &n);\n'
CPP = "#include <algorithm>\n#include <array>\n#include <vector>\n" + C
END = '\n  printf("%d\\n", n);\n}'


def stress(folder, files, *args):
    need_tools_for(*files)
    write_files(folder, FILES | files)
    done = gridhop("stress", *args, "format.txt", "--json", cwd=folder)
    return done.returncode, json.loads(done.out)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", C + "spare[n] = a[n] + 1;" + END),
        pytest.param(
            "a.cpp",
            CPP + "std::vector<int> v(10); v.reserve(99); v[n] = 1;" + END,
            marks=pytest.mark.thorough,
        ),
    ],
    ids=["array", "vector"],
)
def test_a_memory_error_fails_although_the_output_is_right(name, text, tmp_path):
    code, record = stress(tmp_path, {name: text}, name, "right.py")
    [finding] = record["findings"]
    assert (code, record["verdict"], finding["input"]) == (1, "RE", "10\n")
    assert finding["sanitizers_only"] and name in finding["notes"][0]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("spare[0] = n * 2000000000;", 0),
        ("std::vector<int> v(n + 1); std::sort(&v[1], &v[n + 1]);", 0),
        ("std::vector<int> v(n + 1); std::sort(&v[1], &v[n + 1]);\n a[n] = 1;", 1),
    ],
)
def test_an_overflow_or_an_address_past_the_end_is_no_failure(line, code, tmp_path):
    exit, record = stress(tmp_path, {"a.cpp": CPP + line + END}, "a.cpp", "--no-reference")
    assert exit == code and any("overflow" in one for one in record["warnings"]) == ("2000" in line)


@pytest.mark.thorough
def test_an_input_that_is_ruled_out_is_checked_too(tmp_path):
    files = {"a.c": C + "spare[n] = a[n] + 1;" + END, "b.py": "print([*range(10)][int(input())])"}
    assert stress(tmp_path, files, "a.c", "b.py")[1]["findings"][0]["input"] == "10\n"


@pytest.mark.thorough
def test_a_reference_that_does_not_return_has_its_line_named(tmp_path):
    text = (
        '#include <cstdio>\nint n;\nint scan() {\n  scanf("%d", &n);\n}\nint main() { scan();' + END
    )
    code, record = stress(tmp_path, {"b.cpp": text}, "right.py", "b.cpp", "--time-limit", 0.3)
    assert code == 2 and "b.cpp:3" in record["error"]


@pytest.mark.thorough
def test_a_rust_reference_that_overflows_blames_nobody(tmp_path):
    text = """fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
        let n: i32 = s.trim().parse().unwrap(); println!("{}", n * 400000000 / 400000000); }"""
    code, record = stress(tmp_path, {"b.rs": text}, "right.py", "b.rs")
    assert code == 0 and "b.rs:2" in " ".join(record["warnings"])


def test_a_missing_module_is_no_verdict_and_another_python_may_have_it(tmp_path):
    files = {"a.py": "import only_there\nprint(1)", "1.in": "", "1.out": "1\n"}
    write_files(tmp_path, files)
    done = gridhop("test", "a.py", cwd=tmp_path)
    assert done.returncode == 2 and "--python" in done.err
    venv.create(home := tmp_path / ".env")
    (next(home.rglob("site-packages")) / "only_there.py").touch()
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    assert gridhop("test", "a.py", "--python", python, cwd=tmp_path).returncode == 0
    assert gridhop("test", "a.py", cwd=tmp_path, env={"VIRTUAL_ENV": str(home)}).returncode == 0


def started(folder, code, *args):
    """Return the command and its program, once that has begun."""
    mark = folder / "pid"
    top = "import os, time, posix\n"
    top += (
        f"posix.write(posix.open({str(mark)!r}, os.O_WRONLY | os.O_CREAT), b'%d' % os.getpid())\n"
    )
    write_files(folder, {"a.py": top + code, "1.in": "", "1.out": "1\n"})
    command = [*GRIDHOP, "test", "a.py", *args]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, process_group=0)
    while not (mark.exists() and mark.read_text()):
        assert process.poll() is None
        time.sleep(0.01)
    return process, psutil.Process(int(mark.read_text()))


@posix_only
@pytest.mark.thorough
def test_ctrl_z_stops_the_program_too_and_changes_no_verdict(tmp_path):
    process, program = started(tmp_path, "time.sleep(1.5)\nprint(1)", "--time-limit", "1")
    with process:
        process.send_signal(signal.SIGTSTP)
        os.waitpid(process.pid, os.WUNTRACED)
        time.sleep(1.6)
        status = program.status()
        process.send_signal(signal.SIGCONT)
        assert (status, process.wait(30)) == (psutil.STATUS_STOPPED, 1)


@posix_only
def test_an_endless_program_ends_when_gridhop_is_killed(tmp_path):
    process, program = started(tmp_path, "while True: pass", "--time-limit", "99")
    with process:
        process.kill()
    assert has_ended(program.pid)
