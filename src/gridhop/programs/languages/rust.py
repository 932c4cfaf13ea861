"""Rust."""

import re

from gridhop.programs.source import COPY, Build, Language, Source, tool
from gridhop.system.children import EXE


def _build(source: Source) -> Build:
    has_edition = any(flag.startswith("--edition") for flag in source.flags)
    flags = source.flags if has_edition else ["--edition=2021", *source.flags]
    source.compile(tool("rustc"), "-O", "-Awarnings", *flags, "-o", COPY + EXE, source.copy)
    return Build(source.executable(), source)


def _modules(text: str) -> list[str]:
    return [f"{name}.rs" for name in re.findall(r"\bmod\s+(\w+)\s*;", text)]


RUST = Language("Rust", [".rs"], _build, "fn main() {}\n", _modules)
