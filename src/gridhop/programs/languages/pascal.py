"""Pascal, with Free Pascal."""

import re
from functools import partial

from gridhop.programs.files.redirecting import in_other_languages
from gridhop.programs.languages.overflows import overflows_in
from gridhop.programs.source.source import Build, Checks, Language, Source, tool
from gridhop.programs.source.variant import Variant

_STACK_BYTES = 63 << 20  # About the most that it takes. Linux ignores it, and gives the usual.


def _build(source: Source) -> Build:
    judge = ["-O2", "-Sg", *source.for_an_online_judge("-dONLINE_JUDGE"), f"-Cs{_STACK_BYTES}"]
    flags = [*judge, "-l-", "-v0e", *source.settings.flags, *source.variant.flags]
    source.compile(tool("fpc"), *flags, source.copy)
    return Build(source.executable(), source)


def _units(text: str) -> list[str]:
    names = re.findall(r"\w+", " ".join(re.findall(r"(?i)\buses\b([\w\s,]+);", text)))
    return [f"{spelling}.pas" for name in names for spelling in (name, name.lower())]


def _checks(_source: Source) -> list[Checks]:
    variant = Variant("checked", flags=["-O1", "-Cr", "-Co", "-gl"])
    return [
        Checks(variant, partial(overflows_in, r"Runtime error (?:201|215) (?s:.*?)line (\d+) of "))
    ]


PASCAL = Language(
    "Pascal",
    [".pas", ".pp"],
    "pascal",
    _build,
    "begin end.\n",
    _units,
    file_calls=["*.assign", "*.assignfile"],
    redirected=in_other_languages.redirected,
    reference_checks=_checks,
)
