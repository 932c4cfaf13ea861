"""Each format, read back as its importers read it, and then used to judge real programs."""

import re
import subprocess
import xml.etree.ElementTree as ET
import zipfile
from contextlib import suppress

import pytest
from support import example, gridhop, need

from gridhop.classics.export.package import package_file, wrong_programs
from gridhop.cli.classics.table import PROBLEMS

CHINESE = re.compile("[\u4e00-\u9fff]")


def texts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def as_hydro_reads_icpc(path):
    files = texts(path)
    assert re.fullmatch(r"timelimit=3\n", files["domjudge-problem.ini"])
    assert CHINESE.search(files["problem.zh.md"]) and "## Input" in files["problem.en.md"]
    assert "checker_type: strict" in files["testdata/config.yaml"]
    data = [
        (name.rpartition("/")[2], text) for name, text in files.items() if name.startswith("data/")
    ]
    folder = dict(data)  # The sample and the secret tests share one.
    stems = [name[:-3] for name in folder if re.fullmatch(r".*\d\.in", name)]
    assert 2 * len(stems) == len(data)
    seconds = int(re.search(r"time: (\d+)s", files["testdata/config.yaml"])[1])
    assert seconds * len(stems) <= 60
    return [(folder[f"{stem}.in"], folder[f"{stem}.ans"]) for stem in stems]


def as_numbered(path):
    files = texts(path)
    numbers = range(1, len(files) // 2 + 1)
    assert set(files) == {f"{n}.{end}" for n in numbers for end in ("in", "out")}
    assert path.stat().st_size < 50 << 20
    return [(files[f"{n}.in"], files[f"{n}.out"]) for n in numbers]


def as_fps(path):
    root = ET.parse(path).getroot()
    [item] = root
    assert (root.tag, root.get("version"), item.tag) == ("fps", "1.2", "item")
    limits = [(e.get("unit"), int(e.text)) for e in map(item.find, ("time_limit", "memory_limit"))]
    assert limits == [("s", 3), ("mb", 512)] and item.find("solution") is None
    assert all(
        CHINESE.search(item.findtext(tag)) for tag in ("title", "description", "input", "output")
    )
    assert all(item.findtext(tag) for tag in ("source", "hint"))
    data = [element for element in item if re.match("sample_|test_", element.tag)]
    tags = ["sample_input", "sample_output", *["test_input", "test_output"] * (len(data) // 2 - 1)]
    assert [element.tag for element in data] == tags and all(element.text for element in data)
    return [(a.text, b.text) for a, b in zip(data[2::2], data[3::2], strict=True)]


IMPORTERS = {
    "icpc": ("a.zip", [], as_hydro_reads_icpc),
    "numbered": ("b.zip", ["--format", "numbered"], as_numbered),
    "fps": ("c.xml", [], as_fps),
}


def lenient(text):
    return [line.rstrip() for line in text.rstrip().split("\n")]


def passes(program, tests, form):
    with suppress(subprocess.SubprocessError):
        return all(
            form(
                subprocess.check_output(
                    [program], input=input, text=True, errors="replace", timeout=1
                )
            )
            == form(output)
            for input, output in tests
        )
    return False


@pytest.mark.thorough
@pytest.mark.parametrize("name", PROBLEMS)
def test_the_data_alone_tells_right_from_wrong(name, tmp_path):
    sources = {w.mistake: w.source for w in wrong_programs(name) if w.tier == "likely"}
    sources["right"] = package_file(name, "solution.c")
    for id, source in sources.items():
        command = [need("gcc"), "-O2", "-w", "-xc", "-", "-o", tmp_path / f"{id}.exe"]
        subprocess.run(command, input=source, text=True, check=True)
    for out, flags, importer in IMPORTERS.values():
        said = gridhop("export", name, tmp_path / out, *flags).err
        tests = importer(tmp_path / out)
        assert (example(f"{name}.in"), example(f"{name}.out")) in tests
        assert [id for id in sources if passes(tmp_path / f"{id}.exe", tests, str)] == ["right"]
    let_through = [id for id in sources if passes(tmp_path / f"{id}.exe", tests, lenient)]
    assert let_through == {"flea": ["right"], "puzzle": ["trailing-space", "right"]}[name]
    assert all(id in said for id in let_through[:-1])


@pytest.mark.parametrize("format", IMPORTERS)
def test_each_format_is_read_back_whole(format, tmp_path):
    out, flags, importer = IMPORTERS[format]
    gridhop("export", "puzzle", tmp_path / out, *flags)
    assert len(importer(tmp_path / out)) == 9
