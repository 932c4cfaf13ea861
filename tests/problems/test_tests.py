"""Tests are found under the usual names, and are read as bytes."""

import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from support import posix_only, write_files

from gridhop.problems import files, tests
from gridhop.problems.files import ProblemError, file_of
from gridhop.problems.finding import reading_at
from gridhop.problems.problem import Problem
from gridhop.problems.tests import as_meant, as_saved


def found(path):
    return reading_at(path)[-1].settings["tests"]


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("a.in", "a.ans"),
        ("A.IN", "a.Out"),
        ("input1.txt", "output1.txt"),
        ("in/1.txt", "out/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("deep/er/01", "deep/er/01.a"),
        ("sum.in.1a", "sum.out.1a"),
        ("in/in01.txt", "out/in01.txt"),
        ("in/1.txt", "out/1.out"),
        ("ADD.IN1", "ADD.OU1"),
        ("A.in1", "A.ans1"),
        ("A_input0.txt", "A_output0.txt"),
        ("1.in.txt", "1.out.txt"),
        ("1.txt", "1.ans"),
        ("ans.in", "ans.out"),
        ("out1.in", "out1.ans"),
        ("in.in", "in.out"),
    ],
)
def test_inputs_are_paired_as_people_name_them(input, answer, tmp_path):
    write_files(tmp_path, {input: "1", answer: "2", "main.cpp": "", "notes.txt": ""})
    for path in (tmp_path, tmp_path / input):
        assert [as_saved(test) for test in found(path)] == [(b"1", b"2")]


def test_a_zip_may_have_gbk_names_but_not_be_huge(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for name in ("../XXXX10.in", "../XXXX2.in", "../XXXX2.out"):
            archive.writestr(name, "1")
    path.write_bytes(path.read_bytes().replace(b"XXXX", "样例".encode("gbk")))
    assert [(test.name, as_saved(test).answer) for test in found(path)] == [
        ("样例2", b"1"),
        ("样例10", None),
    ]
    monkeypatch.setattr(files, "MOST_ZIP_BYTES", 2)
    with pytest.raises(ProblemError):
        found(path)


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
    [test] = found(tmp_path)
    write_files(tmp_path, {"1.in": "after"})
    assert as_saved(test).input == b"after"


def test_a_later_setting_wins_and_each_says_where_it_came_from():
    problem = Problem().with_settings("package", {"seconds": 1, "memory_mib": 64})
    problem = problem.with_settings("--time-limit", {"seconds": 2})
    assert (problem.seconds, problem.memory_mib) == (2, 64)
    assert problem.origins == {"seconds": "--time-limit", "memory_mib": "package"}


def accounted(folder, names):
    """Return the pairs, and the files that are named as not used."""
    write_files(folder, {name: name for name in names})
    readings = reading_at(folder)
    pairs = sorted(as_saved(test) for test in readings[-1].settings["tests"])
    unused = [place for reading in readings for place, _ in reading.unused]
    return pairs, sorted(Path(place).name for place in unused)


def test_no_input_gets_the_answer_of_another_way_of_naming(tmp_path):
    pairs, unused = accounted(tmp_path, ["1.in", "output1.txt", "input2.txt", "2.out"])
    assert (pairs, unused) == ([(b"1.in", None), (b"input2.txt", None)], ["2.out", "output1.txt"])


def test_every_file_that_could_be_a_test_is_used_or_named(tmp_path):
    names = ["1.in", "1.out", "1.ans", "1.txt", "big.data", "std.cpp", "README.txt", "a.pdf"]
    assert accounted(tmp_path, names) == ([(b"1.in", b"1.ans")], ["1.out", "1.txt", "big.data"])


@pytest.mark.parametrize("name", ["data.7z", "input.tar.gz"])
def test_an_archive_that_is_not_read_stops_the_run(name, tmp_path):
    write_files(tmp_path, {"1.in": "", name: ""})
    for path in (tmp_path, tmp_path / name):
        with pytest.raises(ProblemError, match="unpack it"):
            reading_at(path)


@posix_only
def test_linked_folders_are_followed_but_not_round_and_round(tmp_path):
    write_files(tmp_path, {"elsewhere/1.in": "1", "data/2.in": "2"})
    (tmp_path / "data" / "more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "data" / "again").symlink_to(tmp_path)
    assert {test.name for test in found(tmp_path / "data")} == {"2", "more/1"}


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_zip_gets_a_plain_message(method, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", method) as archive:
        archive.writestr("1.in", str(list(range(999))))
    data = path.read_bytes()
    path.write_bytes(data[:45] + b"\xff" * 40 + data[85:])
    with pytest.raises(ProblemError, match="cannot be read"):
        as_saved(found(path)[0])


def test_an_encrypted_zip_gets_a_plain_message(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("1.in", "1")
        archive.infolist()[0].flag_bits |= 1
    with pytest.raises(ProblemError, match="password"):
        found(path)


def test_a_name_may_be_in_the_unicode_path_field(tmp_path):
    stored, name = "样例.in".encode("gbk"), "样例.in".encode()
    member = zipfile.ZipInfo("XXXX.in")
    member.extra = struct.pack("<HHBL", 0x7075, 5 + len(name), 1, zlib.crc32(stored)) + name
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr(member, "1")
    path.write_bytes(path.read_bytes().replace(b"XXXX.in", stored))
    assert [test.name for test in found(path)] == ["样例"]
