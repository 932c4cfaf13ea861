"""`check` on many files."""

import csv
import json

import pytest
from support import EXAMPLES, ROOT, gridhop, need, on_terminal, posix_only, write_files

from gridhop.classics.export.package import package_file, wrong_programs

WRONG = {wrong.mistake: wrong.source for wrong in wrong_programs("flea")}
RIGHT = (ROOT / "tests/classics/check/programs/flea.py").read_text()
SAMPLE = ["--input", EXAMPLES / "flea.in"]


def test_rows_tally_spreadsheet_and_saved_files(tmp_path):
    need("gcc")
    files = {
        "张三/a.c": WRONG["wording"],
        "李 四/a.c": WRONG["wording"],
        "=1+1.c": package_file("flea", "solution.c"),
        "-x.py": "print(",
        "notes.md": "",
        "__MACOSX/._a.c": "",
    }
    write_files(tmp_path, files)
    done = gridhop("check", "flea", ".", *SAMPLE, "--csv", "a.csv", "--save", "out", cwd=tmp_path)
    lines = done.out.splitlines()
    assert done.returncode == 1 and "no sandbox" in done.err
    assert [line.split()[-1] for line in lines[:4]] == ["CE", "AC", "wording", "wording"]
    assert len(lines[0]) == len(lines[2].partition("WA")[0] + "WA") + 2  # Two wide characters.
    assert lines[6].split()[:2] == ["2", "wording"] and "Skipped 2 files" in lines[-1]

    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    cells = [(row["file"].replace("\\", "/"), row["verdict"]) for row in rows]
    assert cells == [("'-x.py", "CE"), ("'=1+1.c", "AC"), ("张三/a.c", "WA"), ("李 四/a.c", "WA")]
    for name in ("张三", "李 四"):
        assert (tmp_path / "out" / name / "a.c" / "likely-wording.in").exists()


@pytest.mark.thorough
def test_each_line_of_json_is_that_of_the_file_alone(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT, "b.py": RIGHT.replace("squares.", "squares")})
    together = gridhop("check", "flea", "*.py", *SAMPLE, "--json", cwd=tmp_path)
    alone = (
        gridhop("check", "flea", name, *SAMPLE, "--json", cwd=tmp_path) for name in ("a.py", "b.py")
    )
    assert together.out == "".join(done.out for done in alone)


@posix_only
def test_one_bad_file_stops_no_other(tmp_path):
    write_files(
        tmp_path, {"a.py": "import os; os.kill(os.getppid(), 9)", "b.py": RIGHT, "c.py": RIGHT}
    )
    done = gridhop("check", "flea", "missing.c", ".", *SAMPLE, "--json", cwd=tmp_path)
    assert [json.loads(line)["verdict"] for line in done.out.splitlines()] == [
        None,
        "AC",
        "AC",
        None,
    ]
    assert done.returncode == 2


def test_a_folder_with_no_source_is_an_error(tmp_path):
    assert gridhop("check", "flea", tmp_path).returncode == 2


@posix_only
def test_progress_shows(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT, "b.py": "while True: pass"})
    with on_terminal("check", "flea", tmp_path, *SAMPLE, "--time-limit", 50) as (process, wait_for):
        assert wait_for(b"checked 1 of 2")
        process.terminate()
        assert process.wait(20) == 143
