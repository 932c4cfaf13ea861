"""Helpers that several test files share."""

import io
import itertools
import os
import re
import select
import shutil
import subprocess
import sys
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from gridhop.classics.solving.answering import solve
from gridhop.classics.solving.scanner import InputError, Scanner
from gridhop.programs.building.build import build, build_variant, read_source
from gridhop.programs.building.inspector import Inspector
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.source.source import BuildSettings
from gridhop.programs.source.variant import Unbuilt

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
GRIDHOP = [sys.executable, "-m", "gridhop"]
PATH = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
TOOLS = {
    ".c": "gcc",
    ".cpp": "g++",
    ".java": "javac",
    ".js": "node",
    ".rs": "rustc",
    ".go": "go",
    ".pas": "fpc",
}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or devices")


def uncounted(report):
    """Without the number of cases, which is lower when a time budget cuts a large group short."""
    return re.sub(r"after \d+,\d+ cases", "after many cases", report)


def thorough_but(names, quick):
    """Parameters, all but a few of which are left to `make test-thorough`."""
    return [
        pytest.param(name, marks=() if name in quick else pytest.mark.thorough) for name in names
    ]


def need(*tools):
    """The first of these programs that exists. Without any: a skip, or in CI a failure."""
    for tool in tools:
        if found := shutil.which(tool, path=PATH):
            return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {tools[0]}")


def need_compiler(command):
    """A compiler may be there without the library that its flags choose."""
    name, *flags = command.split()
    if not flags:
        need(name)
        return
    probe = [need(name), *flags, "-xc++", "-", "-o", os.devnull]
    if subprocess.run(
        probe, input=b"#include <map>\nint main() {}", capture_output=True
    ).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {command}")


def need_tools_for(*files):
    for file in files:
        if tool := TOOLS.get(Path(file).suffix):
            need(tool)


def write_files(folder, files):
    """Text gets the system's own line ends, as from an editor. Bytes are written as they are."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_text(content, encoding="utf-8")


def gridhop(*args, stdin=b"", env=None, **options):
    """Run the command as a user would."""
    done = subprocess.run(
        [*GRIDHOP, *map(str, args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=120,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        **options,
    )
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert "gridhop" + os.sep + "cli" not in done.err, done.err  # No traceback of ours.
    return done


@contextmanager
def on_terminal(*args, stdin=None):
    """Run the command with a terminal as its standard error, and watch that for some bytes."""
    ours, theirs = os.openpty()
    command, env = [*GRIDHOP, *map(str, args)], {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(
        command, stdin=stdin, stdout=subprocess.PIPE, stderr=theirs, bufsize=0, env=env
    ) as process:
        os.close(theirs)

        def wait_for(words):
            seen = b""
            with suppress(OSError):
                while words not in seen and select.select([ours], [], [], 30)[0]:
                    seen += os.read(ours, 4096)
            return words in seen

        try:
            yield process, wait_for
        finally:
            process.kill()
            os.close(ours)


class Trickle(io.BufferedIOBase):
    """A stream whose reads end at chosen offsets, and that says that more is always ready."""

    def __init__(self, data, cuts=()):
        edges = [0, *sorted({cut for cut in cuts if 0 < cut < len(data)}), len(data)]
        self.pieces = iter([data[a:b] for a, b in itertools.pairwise(edges)])
        self.ready = open(__file__, "rb")  # noqa: SIM115

    def read1(self, size=-1):
        return next(self.pieces, b"")

    def fileno(self):
        return self.ready.fileno()

    def close(self):
        self.ready.close()


def solved(problem, data, *, cuts=(), strict=False, as_json=False):
    """The output, the warnings, and the error as (line, message) or None."""
    output, error = [], None
    with Trickle(data.encode() if isinstance(data, str) else data, cuts) as stream:
        scanner = Scanner(stream, strict=strict)
        try:
            solve(problem, scanner, lambda piece: output.append(bytes(piece)), as_json)
        except InputError as fault:
            error = fault.line, str(fault)
    return b"".join(output).decode(), scanner.warnings(), error


def example(name):
    return (EXAMPLES / name).read_text()


def has_ended(pid):
    for _ in range(500):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


def precompilers(folder):
    """The detached processes that are building a header for a cache in this folder."""
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if "caching.precompiler" in (words := " ".join(process.info["cmdline"] or []))
        and str(folder) in words
    ]


def wrapper(folder, name, script):
    """A compiler that a shell script stands in for."""
    (path := folder / name).write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def apples_compiler(folder):
    """The environment of a stand-in: Clang with libc++, which takes C++98 unless it is told."""
    need_compiler("clang++ -stdlib=libc++")
    script = f'exec {need("clang++")} -stdlib=libc++ -Qunused-arguments -std=gnu++98 "$@"'
    return {"CXX": wrapper(folder, "apple++", script), "CC": need("clang")}


def source_at(path, folder, memory_mib=256, flags=()):
    return read_source(path, folder, BuildSettings(memory_mib, flags))


def built_at(*args):
    return build(source_at(*args))


def runner_of(source, variant):
    built = build_variant(source, variant)
    return built if isinstance(built, Unbuilt) else ProcessRunner(built.program)


def inspector_of(source, choices, runner_of=runner_of):
    return Inspector(source, choices, partial(runner_of, source), ThreadPoolExecutor(1))
