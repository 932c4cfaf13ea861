"""Rerun a program in Java or Pascal with checks for overflow, as the sanitizers do for C."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING

from gridhop.i18n import tr
from gridhop.programs.background import BackgroundBuild
from gridhop.programs.build import build_source
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.languages.c import own_header
from gridhop.programs.languages.java import JAVA
from gridhop.programs.languages.pascal import PASCAL
from gridhop.programs.runner import Runner
from gridhop.programs.sanitize import Checks, Inspection, RunnerOf, checking_limits
from gridhop.programs.source import Source
from gridhop.programs.syntax import Edit, edited, nodes_in, text_of, tree_of

if TYPE_CHECKING:
    from tree_sitter import Node

_COMPLAINT = re.compile(
    r"gridhop: overflow at line (\d+)|Runtime error (?:201|215) (?s:.*?)line (\d+) of "
)
_CHANGE_SOMETHING = "method_invocation", "update_expression", "assignment_expression"


class OverflowChecks:
    def __init__(self, source: Source, runner_of: RunnerOf) -> None:
        self.checks: Checks | None = Checks("everything", ())
        self._source, self._runner_of = source, runner_of
        self._runner = BackgroundBuild(self._compile)

    def check(self, stdin: bytes, seconds: float) -> Inspection:
        if not (runner := self._runner.result()):
            return Inspection()
        outcome = runner(stdin, checking_limits(seconds))
        source, message = self._source, tr("A number here does not fit in its type or its array.")
        lines = [int(java or pascal) for java, pascal in _COMPLAINT.findall(outcome.stderr)]
        complaints = [
            Diagnostic("runtime", source.path.name, line, message, source.line(line))
            for line in lines
        ]
        return Inspection(complaints, is_whole=not outcome.stopped)

    def close(self) -> None:
        self._runner.close()

    def _compile(self, cancel: Event) -> Runner:
        folder = self._source.folder.with_name(self._source.folder.name + "-checked")
        source = WITH_CHECKS[self._source.language.name](self._source)
        return self._runner_of(build_source(replace(source, folder=folder, cancel=cancel)), cancel)


def _pascal_with_checks(source: Source) -> Source:
    return replace(source, flags=[*source.flags, "-O1", "-Cr", "-Co", "-gl"])


def _java_with_checks(source: Source) -> Source:
    edits = [edit for node in nodes_in(tree_of(source.text, "java")) for edit in _checking(node)]
    as_bytes = source.text.encode().decode("latin-1")  # The tree counts bytes.
    text = edited(as_bytes, edits).encode("latin-1").decode()
    checks = own_header("GridhopChecks.java")
    return replace(source, text=f"{text}\n{checks}")


def _checking(node: "Node") -> Iterator[Edit]:
    field, line = node.child_by_field_name, node.start_point.row + 1
    left, sign, right, value = map(field, ("left", "operator", "right", "value"))
    if node.type == "cast_expression" and value and _is_to_int(node) and _may_vary(value):
        yield from _wrapped(value, f"narrowed({line}, ")
    if not (left and sign and right):
        return
    if sign.type in ("+", "-", "*") and _may_vary(node):
        yield from _wrapped(node, f"of({line}, ")
        yield Edit(sign.start_byte, sign.end_byte, f", '{sign.type}',")
    elif sign.type in ("+=", "-=", "*=") and _can_be_repeated(left):
        again = text_of(left).encode().decode("latin-1")
        yield from _wrapped(right, f"step({line}, {again}, '{sign.type[0]}', ")


def _wrapped(node: "Node", call: str) -> Iterator[Edit]:
    yield Edit(node.start_byte, node.start_byte, f" GridhopChecks.{call}")
    yield Edit(node.end_byte, node.end_byte, ")")


def _is_to_int(cast: "Node") -> bool:
    return [text_of(name) for name in cast.children_by_field_name("type")] == ["int"]


def _may_vary(node: "Node") -> bool:
    """A call is no constant, which a `case` needs."""
    is_a_label = node.parent is not None and node.parent.type == "switch_label"
    return not is_a_label and any(part.type == "identifier" for part in nodes_in(node))


def _can_be_repeated(node: "Node") -> bool:
    is_on_one_line = node.start_point.row == node.end_point.row
    return is_on_one_line and not any(part.type in _CHANGE_SOMETHING for part in nodes_in(node))


WITH_CHECKS: dict[str, Callable[[Source], Source]] = {
    JAVA.name: _java_with_checks,
    PASCAL.name: _pascal_with_checks,
}
