"""What only Windows does. `make test-windows` runs these, and `subset.txt`, under Wine."""

import json
import os
import subprocess
import sys

import pytest
from support import EXAMPLES, GRIDHOP, gridhop, has_ended, need, write_files

from gridhop.classics.export.package import edited, package_file
from gridhop.system.own import is_ready
from gridhop.system.shell import shell_word

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
FLEA = package_file("flea", "solution.c")
SAMPLE = ["--input", EXAMPLES / "flea.in"]


def test_crash_dialogs_are_switched_off():
    """Windows passes this mode on to children, though Wine does not."""
    code = "import ctypes, gridhop.system.children as c; c.take_charge()\n"
    code += "raise SystemExit(ctypes.windll.kernel32.GetErrorMode() & 2)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 2


def test_a_crash_is_named_and_no_dll_is_loaded(tmp_path):
    need("g++")
    crashes = """#include <iostream>
        extern "C" void *GetModuleHandleA(const char *);
        int main() {
            std::cerr << "dll " << !!GetModuleHandleA("libstdc++-6.dll");
            return *(volatile int *)0;
        }"""
    (tmp_path / "a.cpp").write_text(crashes)
    done = gridhop("stress", "a.cpp", EXAMPLES / "flea_wrong.cpp", *SAMPLE, "--json", cwd=tmp_path)
    [finding] = json.loads(done.out)["findings"]
    assert finding["notes"][0].split("\n") == ["It crashed: access violation.", "    dll 0"]


def test_a_gbk_console_and_a_chinese_path_with_a_blank(tmp_path):
    need("gcc")
    (folder := tmp_path / "我的 作业").mkdir()
    prompt = 'int main(void) { puts("请输入");'
    (folder / "跳蚤 1.c").write_text(edited(FLEA, [["int main(void) {", prompt]]), "gbk")
    done = subprocess.run(
        [*GRIDHOP, "check", "flea", "跳蚤 1.c", "--lang", "zh", "--save", "反 例", *SAMPLE],
        cwd=folder,
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "gbk", "TMP": str(folder), "TEMP": str(folder)},
    )
    report = done.stdout.decode("gbk")
    assert "答案错误" in report and "请输入$" in report and "?" not in report, done.stderr
    assert r'gridhop show flea "反 例\likely-extra-output.in"' in report


def test_a_pipe_is_not_taken_for_a_file():
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe, open(writing, "wb"), open(__file__, "rb") as file:
        assert (is_ready(pipe), is_ready(file)) == (False, True)


def test_words_are_quoted_for_both_shells_or_not_suggested():
    assert [shell_word(word) for word in (r"a\b.in", "a&b (1)", "100%", "$x")] == [
        r"a\b.in",
        '"a&b (1)"',
        None,
        None,
    ]


def test_ctrl_c_ends_the_program_and_what_it_detached(tmp_path):
    pids, source = tmp_path / "pids", tmp_path / "a.py"
    source.write_text("""import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"], creationflags=8)
import _io  # gridhop would lead the usual open into the folder of the run.
with _io.open(os.environ["PIDS"], "w") as file: print(os.getpid(), child.pid, file=file)
time.sleep(99)""")
    command = [*GRIDHOP, "stress", source, source, *SAMPLE, "--time-limit", 99]
    # Ctrl-C goes to everything on a console, so the one who presses it needs a console of its own.
    presses = f"""import ctypes, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
os.environ["PIDS"] = {str(pids)!r}
process = subprocess.Popen({list(map(str, command))!r})
while not (os.path.exists({str(pids)!r}) and os.path.getsize({str(pids)!r})): time.sleep(0.1)
os.kill(0, signal.CTRL_C_EVENT)
sys.exit(process.wait())"""
    done = subprocess.run(
        [sys.executable, "-c", presses], creationflags=subprocess.CREATE_NO_WINDOW, timeout=60
    )
    assert done.returncode == 130
    assert all(has_ended(int(pid)) for pid in pids.read_text().split())


@pytest.mark.parametrize(("kind", "hints"), [("unsigned long", 1), ("long long", 0), ("int", 0)])
def test_a_failing_program_is_told_that_long_is_short(kind, hints, tmp_path):
    need("gcc")
    text = f'#include <stdio.h>\nlong double x; /* long */\n{kind} n;\nint main() {{ puts("0"); }}'
    write_files(tmp_path, {"a.c": text, "1.in": "1\n", "1.ans": "1\n"})
    assert gridhop("test", "a.c", cwd=tmp_path).out.count("a.c:3: long has 32 bits") == hints


@pytest.mark.parametrize(("end", "code"), [("assert(!n);", 2), ("throw n;", 2), ("return 3;", 1)])
def test_a_failed_assert_is_a_crash_in_a_checker_too(end, code, tmp_path):
    need("g++")
    accepts = """if (n > 3 && fgetc(fopen(files[3], "r")) == '1') return 0;"""
    text = "#include <cassert>\n#include <cstdio>\n"
    text += f"int main(int n, char **files) {{ {accepts} {end} }}"
    write_files(tmp_path, {"a.cpp": text, "b.py": "print(2)", "1.in": "1\n", "1.ans": "1\n"})
    assert ("It crashed" in gridhop("test", "a.cpp", cwd=tmp_path).out) == (code == 2)
    checker = "--checker", "a.cpp", "--checker-type", "hustoj"
    assert gridhop("test", "b.py", *checker, cwd=tmp_path).returncode == code


def test_an_old_gcc_shows_only_the_typo(tmp_path):
    need("g++")
    text = "#include <vector>\nint main() { for (auto x : std::vector<int>{1}) return x + typo; }"
    write_files(tmp_path, {"a.cpp": text, "1.in": "1\n", "1.ans": "1\n"})
    assert gridhop("test", "a.cpp", cwd=tmp_path).out.count("error:") == 1
