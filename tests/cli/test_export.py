import subprocess
import sys
import zipfile

import pytest
from support import example, gridhop, need, posix_only

from gridhop.cli.classics.table import PROBLEMS, suite_of

each_problem = pytest.mark.parametrize("name", PROBLEMS)


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.thorough
@each_problem
def test_problemtools_verifies_the_package(name, tmp_path):
    verifier = need("verifyproblem")
    gridhop("export", name, tmp_path / name)
    parts = ["config", "data", "graders", "submissions", "validators"]
    command = [verifier, tmp_path / name, "-e", "-p", *parts]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "0 errors, 0 warnings" in done.stdout, done.stdout + done.stderr


@each_problem
def test_folder_and_zip_hold_the_same_bytes_every_time(name, tmp_path):
    (tmp_path / "empty").mkdir()
    for out in ("empty", "a.zip", "new/b.zip"):
        assert "warning" not in gridhop("export", name, tmp_path / out).err
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "new" / "b.zip").read_bytes()
    files = tree(tmp_path / "empty")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert {path: archive.read(path) for path in archive.namelist()} == files
    assert files["data/sample/sample-01.ans"].decode() == example(f"{name}.out")
    assert b"case_sensitive space_change_sensitive" in files["problem.yaml"]
    assert b"timelimit" in files["domjudge-problem.ini"]
    assert (
        b"1,024" in files["problem.txt"] and b"1,024" in files["problem_statement/problem.en.tex"]
    )


@each_problem
def test_the_validator_takes_the_likely_tier_only(name, tmp_path):
    gridhop("export", name, tmp_path / name)
    validator, suite = tmp_path / "validator.exe", suite_of(name)
    source = tmp_path / name / "input_validators" / "validator.c"
    subprocess.run([need("gcc"), source, "-o", validator], check=True)
    sample = example(f"{name}.in")
    texts = {suite.write(group.input(2, 200)): group.tier == "likely" for group in suite.groups}
    texts |= dict.fromkeys([sample + "\n", " " + sample, sample.replace("\n", " \n"), ""], False)
    for text, is_valid in texts.items():
        done = subprocess.run([validator], input=text.encode(), capture_output=True)
        assert done.returncode == (42 if is_valid else 43), text[:200]


@posix_only
def test_being_told_to_end_leaves_no_draft(tmp_path):
    code = """import os, pathlib, sys
from gridhop.cli import main
write = pathlib.Path.write_bytes
pathlib.Path.write_bytes = lambda *args: (write(*args), os.kill(os.getpid(), 15))
sys.exit(main(["export", "puzzle", "out"]))"""
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 143
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "a.zip").write_text("mine")
    for out in (tmp_path, tmp_path / "a.zip"):
        assert gridhop("export", "puzzle", out).returncode == 2
    assert tree(tmp_path) == {"a.zip": b"mine"}
    assert (
        "lower-case letters and digits" in gridhop("export", "puzzle", tmp_path / "My-Puzzle").err
    )
