"""Rust."""

import re
from dataclasses import replace

from gridhop.programs.caching.builds import cached
from gridhop.programs.caching.dependencies import listed_in, recorded
from gridhop.programs.source import COPY, Build, Language, Source, tool
from gridhop.system.children import EXE


def _build(source: Source) -> Build:
    has_edition = any(flag.startswith("--edition") for flag in source.flags)
    flags = source.flags if has_edition else ["--edition=2021", *source.flags]
    rustc, target = tool("rustc"), COPY + EXE
    outputs = f"--emit=link={target},dep-info=rule"
    command = [rustc, "-O", "-Awarnings", *flags, *source.own_flags, outputs, source.copy]
    if source.flags:  # They may name libraries, which the compiler would not list.
        source.compile(*command)
    else:
        version = source.compile(rustc, "-vV")  # This names the commit that it was built from.
        cached(
            source,
            [command, version],
            [target],
            lambda: source.compile(*command),
            lambda start: recorded(listed_in(source.folder / "rule"), source.folder, start),
        )
    return Build(source.executable(), source)


def with_overflow_checks(source: Source) -> Source:
    """A release build wraps in silence. Other languages are left as they are."""
    return (
        replace(source, own_flags=["-Coverflow-checks=on"]) if source.language is RUST else source
    )


def _modules(text: str) -> list[str]:
    included = re.findall(r'\binclude(?:_str)?!\s*\(\s*"([\w.][\w./-]*)"', text)
    return [*included, *(f"{name}.rs" for name in re.findall(r"\bmod\s+(\w+)\s*;", text))]


RUST = Language("Rust", [".rs"], "rust", _build, "fn main() {}\n", _modules)
