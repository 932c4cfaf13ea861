"""Tests are found under the usual names, and are read as bytes."""

import zipfile

import pytest
from support import write_files

from gridhop.problems import files, pairing, tests
from gridhop.problems.files import ProblemError, file_of
from gridhop.problems.problem import Problem
from gridhop.problems.tests import as_meant, as_saved


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("a.in", "a.ans"),
        ("A.IN", "a.Out"),
        ("input1.txt", "output1.txt"),
        ("in/1.txt", "out/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("deep/er/01", "deep/er/01.a"),
    ],
)
def test_inputs_are_paired_as_people_name_them(input, answer, tmp_path):
    write_files(tmp_path, {input: "1", answer: "2", "main.cpp": "", "notes.txt": ""})
    for path in (tmp_path, tmp_path / input):
        assert [as_saved(test) for test in pairing.tests_at(path)] == [(b"1", b"2")]


def test_a_zip_may_have_gbk_names_but_not_be_huge(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for name in ("../XXXX10.in", "../XXXX2.in", "../XXXX2.out"):
            archive.writestr(name, "1")
    path.write_bytes(path.read_bytes().replace(b"XXXX", "样例".encode("gbk")))
    assert [(test.name, as_saved(test).answer) for test in pairing.tests_at(path)] == [
        ("样例2", b"1"),
        ("样例10", None),
    ]
    monkeypatch.setattr(files, "MOST_ZIP_BYTES", 2)
    with pytest.raises(ProblemError):
        pairing.tests_at(path)


@pytest.mark.parametrize(
    ("saved", "meant"),
    [
        ("你好\r\n".encode("gbk"), "你好\n".encode("gbk")),
        ("你好\r\n".encode("utf-16"), "你好\n".encode()),
        ("你好\n".encode("utf-32"), "你好\n".encode()),
        ("你好\n".encode("utf-8-sig"), "你好\n".encode()),
        ("".encode("utf-16"), b""),
        ("1\xa02".encode(), b"1 2\n"),
        ("1\xa02".encode("cp1252"), b"1 2\n"),
        ("你\n".encode(), "你\n".encode()),  # Its last byte is that of a no-break space.
        (b"a\rb\xff\x1a\n", b"a\rb\xff\x1a\n"),
    ],
)
def test_only_a_few_things_are_put_right(saved, meant):
    assert as_meant(as_saved(tests.Test("1", file_of("1.in", saved)))).input == meant


def test_a_test_is_read_when_it_is_needed(tmp_path):
    write_files(tmp_path, {"1.in": "before"})
    [test] = pairing.tests_at(tmp_path)
    write_files(tmp_path, {"1.in": "after"})
    assert as_saved(test).input == b"after"


def test_a_later_setting_wins_and_each_says_where_it_came_from():
    problem = Problem().with_settings("package", {"seconds": 1, "memory_mib": 64})
    problem = problem.with_settings("--time-limit", {"seconds": 2})
    assert (problem.seconds, problem.memory_mib) == (2, 64)
    assert problem.origins == {"seconds": "--time-limit", "memory_mib": "package"}
