"""Go."""

from gridhop.programs.source import COPY, Build, Language, Source, tool
from gridhop.system.children import EXE


def _build(source: Source) -> Build:
    source.compile(tool("go"), "build", *source.flags, "-o", COPY + EXE, source.copy)
    return Build(source.executable(), source)


GO = Language("Go", [".go"], "go", _build, "package main\n\nfunc main() {}\n")
