"""Give a program that opens files by name what it looks for, to see how it does then."""

import re
from dataclasses import dataclass, replace

from gridhop.programs.build import build_source
from gridhop.programs.pitfalls import without_comments
from gridhop.programs.run import Limits, Outcome, head, run
from gridhop.programs.source import Build, CompileError

_OPENING = re.compile(
    r"(?i)(?P<call>\b(?:\w+\.)?\w*(?:open\w*|stream(?:\s+\w+)?|file\w*|writer|assign|create)"
    r"\s*\(\s*(?:new File\(|&?\w+\s*,\s*)?)"
    r"r?(?P<quote>[\"'])(?P<name>[^\"'\n]+)(?P=quote)(?=(?P<rest>[^;\n]*))"
)
_WRITING = re.compile(r"""(?i)^\s*,\s*(?:mode=)?["'][wa]|ios(?:_base)?::out""")
_WRITER = re.compile(r"(?i)ofstream|out|write|print|create")
_INPUT, _OUTPUT = "local.in", "local.out"


@dataclass(frozen=True)
class Redirected:
    """The program, built again with two files of gridhop's in place of those that it names."""

    build: Build
    names: list[str]

    def run(self, stdin: str, limits: Limits) -> Outcome:
        folder = self.build.program.folder
        (folder / _INPUT).write_bytes(stdin.encode())
        (folder / _OUTPUT).write_bytes(b"")
        outcome = self.build.named(run(self.build.program, stdin, limits))
        with (folder / _OUTPUT).open("rb") as file:
            written = head(file, limits.output_bytes)
        return replace(outcome, stdout=outcome.stdout + written)


def redirected(build: Build) -> Redirected | None:
    """Return None if the source names no file."""
    if not (source := build.source):
        return None
    code = without_comments(source.text, source.language.comments_and_strings, keep_strings=True)
    openings = [o for o in _OPENING.finditer(code) if not o["name"].startswith("/dev/")]
    text = source.text
    for opening in reversed(openings):
        writes = _WRITING.search(opening["rest"]) or _WRITER.search(opening["call"])
        start, end = opening.span("name")
        text = text[:start] + (_OUTPUT if writes else _INPUT) + text[end:]
    if not openings:
        return None
    try:
        again = build_source(replace(source, text=text, folder=source.folder / "redirected"))
    except CompileError:
        return None
    return Redirected(again, list(dict.fromkeys(opening["name"] for opening in openings)))
