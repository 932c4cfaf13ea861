"""The build cache, with a real compiler behind a script that counts its compiles."""

import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import GRIDHOP, gridhop, need, posix_only, write_files

from gridhop.programs.build import build
from gridhop.programs.caching import store
from gridhop.programs.run import Limits, run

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
        built = build(self.source, self.folder / str(next(self.builds)), 256, [*places, *flags])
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


@pytest.mark.thorough
def test_the_second_run_precompiles_the_header_and_the_third_uses_it(project, monkeypatch):
    if shutil.disk_usage(project.folder).free < 2 << 30:
        pytest.skip("needs 2 GiB of free disk")
    project.compiler.write_text(f'#!/bin/sh\necho "$*" >> {project.log}\nexec {need("g++")} "$@"\n')
    monkeypatch.setenv("CXX", str(project.compiler))
    source, test = project.folder / "my.cpp", project.folder / "1.in"
    test.write_text("\n")
    test.with_suffix(".out").write_text("3\n")
    seen = []
    for number in (1, 2, 3):
        source.write_text(f"#include <bits/stdc++.h>\nint main() {{ std::cout << {number}; }}\n")
        project.log.write_text("")
        done = gridhop("test", source, "--input", test, "--json")
        is_used = f"-include {project.cache}" in project.log.read_text()
        seen.append((done.returncode, "precompiling" in done.err, is_used))
        assert json.loads(done.out)
        commands = (" ".join(one.info["cmdline"] or []) for one in psutil.process_iter(["cmdline"]))
        assert not [command for command in commands if str(project.compiler) in command]
    assert seen == [(1, False, False), (1, True, False), (0, False, True)]

    source.write_text("// D:\\code\\\n" + source.read_text())  # The comment takes in the include.
    assert json.loads(gridhop("test", source, "--input", test, "--json").out)["verdict"] == "CE"


@pytest.mark.thorough
def test_ctrl_c_ends_the_precompiler_and_leaves_nothing(project, monkeypatch):
    if shutil.disk_usage(project.folder).free < 2 << 30:
        pytest.skip("needs 2 GiB of free disk")
    pid, temporary = project.folder / "pid", project.folder / "temporary"
    project.compiler.write_text(
        f'#!/bin/sh\ncase "$*" in *c++-header*) echo $$ > {pid}; exec sleep 50;; esac\n'
        f'exec {need("g++")} "$@"\n'
    )
    monkeypatch.setenv("CXX", str(project.compiler))
    monkeypatch.setenv("TMPDIR", str(temporary))
    temporary.mkdir()
    write_files(project.folder, {"1.in": "\n", "1.out": "\n"})
    for name in ("a.cpp", "b.cpp"):
        (project.folder / name).write_text(f"#include <bits/stdc++.h>\nint main() {{}} // {name}\n")
    gridhop("test", "a.cpp", cwd=project.folder)
    command = [*GRIDHOP, "test", "b.cpp"]
    with subprocess.Popen(command, cwd=project.folder, stderr=subprocess.PIPE) as process:
        assert any(b"precompiling" in line for line in process.stderr)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    assert not psutil.pid_exists(int(pid.read_text())) and not list(temporary.iterdir())
