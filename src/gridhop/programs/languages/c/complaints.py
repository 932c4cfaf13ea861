"""Read what the sanitizers and the library's checks have said, and tell how much it matters."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import MACROS, Grammar, c_nodes, called_in, operator_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_BAD_INDEX = re.compile(r"out of bounds|Assertion '.*(?:[sS]ize|_Nm|empty|extent|length).*' failed")
_BAD_ACCESS = re.compile(
    r"insufficient space|(?:buffer|container)-(?:over|under)flow|use-after|SEGV"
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
        complaint = complaint._replace(is_memory_error=_is_memory_error(complaint, source))
        if (key := (complaint.place, complaint.is_memory_error)) not in seen:
            seen.add(key)
            yield complaint


def _is_memory_error(complaint: Diagnostic, source: Source) -> bool:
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
    nodes = c_nodes(text, grammar)
    starts = [node.start_byte for node in nodes if _takes_a_cells_address(node)]
    macros = set()
    for macro in nodes:
        is_such = macro.type in MACROS and any(
            macro.start_byte < at < macro.end_byte for at in starts
        )
        if is_such and (name := macro.child_by_field_name("name")):
            macros.add(text_of(name))
    starts += [
        node.start_byte for node in nodes if node.type == "identifier" and text_of(node) in macros
    ]
    data = text.encode()
    return frozenset(data.count(b"\n", 0, at) + 1 for at in starts)


def _takes_a_cells_address(node: "Node") -> bool:
    if node.type != "pointer_expression" or operator_of(node) != "&" or "[" not in text_of(node):
        return False
    call = node.parent and node.parent.parent
    return not _READS_INTO.search(called_in(call))
