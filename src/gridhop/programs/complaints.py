"""Read what the sanitizers and the library's checks have said, and tell how much it matters."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PureWindowsPath

from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.source import Source
from gridhop.programs.syntax import Grammar, calls, line_at, tokens

OUTSIDE_AN_ARRAY = "outside an array"  # This is all that a trap can say.
_BAD_INDEX = re.compile(r"out of bounds|Assertion '.*(?:[sS]ize|_Nm|empty|extent|length).*' failed")
_BAD_ACCESS = re.compile(
    rf"insufficient space|(?:buffer|container)-(?:over|under)flow|use-after|SEGV|{OUTSIDE_AN_ARRAY}"
)
_FAILED_CHECK = re.compile(r"Assertion '(.*)' failed|: (?:libc\+\+ \w+ )?assertion (.*) failed: ")
_READS_INTO = re.compile(r"scanf|read|getline|gets")


def complaints_in(stderr: str, source: Source) -> Iterator[Diagnostic]:
    """Yield each line's first complaint, and its first memory error. It may be in a header."""
    name, seen = source.path.name, set()
    undefined = r"^(?P<file>.+?):(?P<line>\d+):\d+: runtime error: (?P<what>.*)"
    kind = r"ERROR: AddressSanitizer: (?P<kind>(?:attempting )?[\w-]+)"
    address = rf"{kind}(?s:.*?){re.escape(name)}:(?P<at>\d+)"
    for found in re.finditer(f"(?m){undefined}|{address}", stderr):
        # The program's own debugging may stand before the file's name.
        is_own = not found["file"] or found["file"].endswith(name)
        file = name if is_own else PureWindowsPath(found["file"]).name
        line = int(found["line"] or found["at"])
        message = re.sub(r" ?0x[0-9a-f]{8,}", "", found["what"] or found["kind"])  # Addresses vary.
        if message == "ABRT" and (check := _FAILED_CHECK.search(stderr)):
            message = f"Assertion '{check[1] or check[2]}' failed"
        complaint = Diagnostic(
            "sanitizer", file, line, message, source.line(line) if is_own else ""
        )
        if (key := (complaint.place, is_memory_error(complaint, source))) not in seen:
            seen.add(key)
            yield complaint


def is_memory_error(complaint: Diagnostic, source: Source) -> bool:
    if _BAD_ACCESS.search(complaint.message):
        return True
    return bool(_BAD_INDEX.search(complaint.message)) and not may_only_take_an_address(
        complaint, source
    )


def may_only_take_an_address(complaint: Diagnostic, source: Source) -> bool:
    """`sort(&a[1], &a[n + 1])` names a place past the end, but never touches it."""
    lines = lines_that_take_an_address(source.text, source.language.grammar)
    return bool(_BAD_INDEX.search(complaint.message)) and complaint.line in lines


@lru_cache(maxsize=8)
def lines_that_take_an_address(text: str, grammar: Grammar) -> frozenset[int]:
    """Return those with `&a[i]`, or with a macro that has it, unless it is to be read into."""
    code = tokens(text, grammar)
    filled = {
        argument.start
        for call in calls(code)
        if _READS_INTO.search(call.name)
        for argument in call.arguments
    }
    lines, macros = set(), set()
    for at, token in enumerate(code):
        if token.text != "&" or at in filled or not at:
            continue
        is_unary = code[at - 1].kind == "sign" and code[at - 1].text not in (")", "]")
        following = "".join(one.text for one in code[at + 1 : at + 8])
        if (is_unary or _defined_on(text, token.start)) and re.match(
            r"\(?[\w.>-]+\)?\[", following
        ):
            lines.add(line_at(text, token.start))
            macros.add(_defined_on(text, token.start))
    return frozenset(lines | {line_at(text, token.start) for token in code if token.text in macros})


def _defined_on(text: str, offset: int) -> str | None:
    """Return the name of the macro that this line defines."""
    found = re.match(r"\s*#\s*define\s+(\w+)", text[text.rfind("\n", 0, offset) + 1 : offset])
    return found[1] if found else None
