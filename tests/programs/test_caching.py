"""The build cache, with a real compiler behind a script that counts its compiles."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import built_at, gridhop, has_ended, need, posix_only, precompilers, write_files

from gridhop.programs.caching import store
from gridhop.programs.running.run import Limits, run

pytestmark = posix_only
PRINTS = '#include <stdio.h>\n#include <value.h>\nint main(void) { printf("%d", VALUE); }\n'


class Project:
    def __init__(self, folder):
        self.folder, self.builds = folder, iter(range(100))
        self.source, self.header = folder / "my.c", folder / "late" / "value.h"
        self.compiler, self.cache = folder / "cc", folder / "cache" / "gridhop-builds-1"
        for name in ("early", "late"):
            (folder / name).mkdir()
        self.source.write_text(PRINTS)
        self.header.write_text("#ifndef VALUE\n#define VALUE 1\n#endif\n")
        self.log = folder / "log"
        self.log.touch()
        self.set_compiler("")

    def set_compiler(self, flags):
        count = f'case "$*" in *" -o "*) echo >> {self.log};; esac'
        self.compiler.write_text(f'#!/bin/sh\n{count}\nexec {need("gcc")} {flags} "$@"\n')
        self.compiler.chmod(0o755)

    @property
    def compiles(self):
        return len(self.log.read_text())

    def output(self, *flags):
        places = [f"-I{self.folder / name}" for name in ("early", "late")]
        built = built_at(self.source, self.folder / str(next(self.builds)), 256, [*places, *flags])
        return run(built.program, b"", Limits(10)).stdout.decode()


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDHOP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CC", str(tmp_path / "cc"))
    return Project(tmp_path)


def replace_keeping_date(path, old, new):
    status = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_search_makes_each_of_its_builds_once(project, monkeypatch):
    monkeypatch.setenv("GRIDHOP_CACHE", "off")
    wrong = '#include <stdio.h>\nint main(void) { puts("1"); }\n'
    write_files(project.folder, {"a.c": wrong, "b.py": "print(2)", "f.txt": "N\n\n1 <= N <= 9\n"})
    assert gridhop("stress", "a.c", "b.py", "f.txt", cwd=project.folder).returncode == 1
    assert project.compiles == 2  # One is plain, and one has the sanitizers.


def test_the_same_content_is_compiled_once_whatever_its_date(project):
    assert project.output() == "1"
    os.utime(project.source, (1, 1))
    os.utime(project.header, (1, 1))
    assert (project.output(), project.compiles) == ("1", 1)
    assert project.cache.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(
    "change",
    [
        lambda p: replace_keeping_date(p.source, ", VALUE", ", 2    "),
        lambda p: replace_keeping_date(p.header, "VALUE 1", "VALUE 2"),
        lambda p: (p.folder / "early" / "value.h").write_text("#define VALUE 2\n"),
        lambda p: p.set_compiler("-DVALUE=2"),
    ],
    ids=["source", "header", "new header that is found first", "compiler"],
)
def test_a_stale_program_never_runs(project, change):
    assert project.output() == "1"
    change(project)
    assert project.output() == "2"


def test_other_flags_make_another_program(project):
    assert [project.output(), project.output("-DVALUE=2"), project.output()] == ["1", "2", "1"]
    assert project.compiles == 2


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b[:999] + b"xy" + b[1001:]]
)
def test_a_damaged_entry_is_built_again(project, damage):
    project.output()
    (entry,) = project.cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [project.output(), project.output(), project.compiles] == ["1", "1", 2]


@pytest.mark.parametrize("place", ["off", "/dev/null/cache"])
def test_a_cache_that_is_off_or_cannot_be_made_only_costs_time(project, monkeypatch, place):
    monkeypatch.setenv("GRIDHOP_CACHE", place)
    assert [project.output(), project.output(), project.compiles] == ["1", "1", 2]


def test_a_full_disk_only_costs_time(project, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(store.zipfile.ZipFile, "writestr", refuse)
    assert project.output() == "1"
    assert not list(project.cache.iterdir())


def test_a_cache_that_others_can_write_to_is_not_used(project):
    project.output()
    project.cache.chmod(0o777)
    assert (project.output(), project.compiles) == ("1", 2)


def test_builds_at_the_same_time_all_succeed(project):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: project.output(), range(8))) == {"1"}
    assert len(list(project.cache.iterdir())) == 1


def test_what_was_used_longest_ago_goes_first(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 2_500_000)
    for age, key in enumerate("ab"):
        store.save(tmp_path, key, {"file": bytes(1_000_000)})
        os.utime(tmp_path / key, (age, age))
    assert store.load(tmp_path, "a")
    store.save(tmp_path, "c", {"file": bytes(1_000_000)})
    assert sorted(os.listdir(tmp_path)) == ["a", "c"]


def with_a_header(project, monkeypatch, on_a_header=""):
    """Return what edits a program that includes bits/stdc++.h, and tests it."""
    if shutil.disk_usage(project.folder).free < 2 << 30:
        pytest.skip("needs 2 GiB of free disk")
    log, header = f'echo "$*" >> {project.log}', f'case "$*" in *c++-header*) {on_a_header};; esac'
    project.compiler.write_text(f'#!/bin/sh\n{log}\n{header}\nexec {need("g++")} "$@"\n')
    monkeypatch.setenv("CXX", str(project.compiler))
    write_files(project.folder, {"1.in": "\n", "1.out": "3\n"})

    def verdict_of(number, top=""):
        text = f"{top}#include <bits/stdc++.h>\nint main() {{ std::cout << {number}; }}\n"
        write_files(project.folder, {"my.cpp": text})
        project.log.write_text("")
        return json.loads(gridhop("test", "my.cpp", "--json", cwd=project.folder).out)["verdict"]

    return verdict_of


@pytest.mark.thorough
def test_the_header_is_precompiled_after_the_first_run(project, monkeypatch):
    verdict_of = with_a_header(project, monkeypatch)
    assert verdict_of(3) == "AC" and f"-include {project.cache}" not in project.log.read_text()
    psutil.wait_procs(precompilers(project.cache), 200)
    assert verdict_of("1 + 2") == "AC" and f"-include {project.cache}" in project.log.read_text()
    assert verdict_of(3, top="// D:\\code\\\n") == "CE"  # The comment takes in the include.


@pytest.mark.thorough
def test_no_command_waits_for_the_header_and_only_one_process_builds_it(project, monkeypatch):
    verdict_of = with_a_header(project, monkeypatch, "exec sleep 500")
    assert verdict_of(3) == verdict_of("1 + 2") == "AC"
    _, [worker] = psutil.wait_procs(precompilers(project.cache), 2)  # A second one gives way.
    shutil.rmtree(project.cache)
    assert has_ended(worker.pid)


@pytest.mark.thorough
def test_a_header_that_fails_is_not_tried_again(project, monkeypatch):
    verdict_of = with_a_header(project, monkeypatch, "exit 1")
    for number in ("3", "1 + 2"):
        assert verdict_of(number) == "AC"
        psutil.wait_procs(precompilers(project.cache), 5)
    assert "c++-header" not in project.log.read_text()
