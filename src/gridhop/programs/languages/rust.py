"""Rust."""

import re

from gridhop.programs.caching.builds import cached
from gridhop.programs.caching.dependencies import listed_in, recorded
from gridhop.programs.files.redirecting import in_other_languages
from gridhop.programs.source.source import COPY, Build, Language, Source, tool
from gridhop.programs.source.variant import Variant
from gridhop.system.children import EXE


def _build(source: Source) -> Build:
    has_edition = any(flag.startswith("--edition") for flag in source.settings.flags)
    flags = source.settings.flags if has_edition else ["--edition=2021", *source.settings.flags]
    rustc, target = tool("rustc"), COPY + EXE
    outputs = f"--emit=link={target},dep-info=rule"
    command = [rustc, "-O", "-Awarnings", *flags, *source.variant.flags, outputs, source.copy]
    if source.settings.flags:  # They may name libraries, which the compiler would not list.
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


def _modules(text: str) -> list[str]:
    included = re.findall(r'\binclude(?:_str)?!\s*\(\s*"([\w.][\w./-]*)"', text)
    return [*included, *(f"{name}.rs" for name in re.findall(r"\bmod\s+(\w+)\s*;", text))]


RUST = Language(
    "Rust",
    [".rs"],
    "rust",
    _build,
    "fn main() {}\n",
    _modules,
    file_words=["File", "fs", "OpenOptions"],
    redirected=in_other_languages.redirected,
    as_a_reference=Variant(flags=["-Coverflow-checks=on"]),  # A release build wraps in silence.
)
