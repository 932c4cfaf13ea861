"""Build a program once, with all its edits in it. A file in its folder says which to run."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from tree_sitter import Node

from gridhop.explaining.edits.edit import SmallEdit
from gridhop.explaining.edits.view import form_of, is_a_condition, view_of
from gridhop.judging.solution import Solution
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.languages.c.compiling import is_clang
from gridhop.programs.source.syntax import Edit, edited, without_comments
from gridhop.programs.source.variant import Unbuilt, Variant, support_files
from gridhop.text import packaged_text

CHOICE = "gridhop-edits"
_BUILDS = 5  # Each failed one drops the edits that are at fault.
_LONGEST_SITE = 300
# C misses a function only when it links, and GCC does not report every use of a missing name.
_MISSING = re.compile(
    r"""(?:undefined reference to .|"_|error: '(?=\w+' (?:undeclared|was not declared)))(\w+)"""
)
_DECLARATION = """#ifdef __cplusplus
extern "C" int gridhop_choose();
static const int gridhop_edit = gridhop_choose();
#else
int gridhop_choose(void);
static int gridhop_edit;
__attribute__((constructor)) static void gridhop_start(void) { gridhop_edit = gridhop_choose(); }
#endif
/* GCC takes exponential time on a long chain of conditions, unless it cannot see into them. */
static inline int gridhop_truth(int truth) { return truth; }
"""
_HOLD_NO_SWITCH = "compound_statement", "declaration", "for_statement", "for_range_loop"
_LISTS = "argument_list", "initializer_list"
_STATEMENTS = "expression_statement", "return_statement", "break_statement", "continue_statement"


class Switched(NamedTuple):
    runner: SolutionRunner
    numbers: Sequence[int]  # These edits are in it.


class _Site(NamedTuple):
    """The text in which a switch can stand, without changing any type."""

    start: int
    end: int
    form: Literal["statement", "condition", "effect", "value"]


def switched(solution: Solution, edits: Sequence[SmallEdit]) -> Switched | Unbuilt:
    if solution.source.language.is_c:
        return _in_c(solution, edits)
    changes = [[tuple(change) for change in edit.changes] for edit in edits]
    table = json.dumps([solution.source.text, changes])
    support = {"gridhop-edits.json": table}
    driver = packaged_text(__package__, "switch.py")
    runner = solution.runner_of(Variant("edited", driver, support=support))
    return runner if isinstance(runner, Unbuilt) else Switched(runner, range(len(edits)))


def _in_c(solution: Solution, edits: Sequence[SmallEdit]) -> Switched | Unbuilt:
    source, top = solution.source, view_of(solution.source)
    code = without_comments(source.text, source.language.grammar, keep_strings=True)
    versions = {number: _versions(edit, top, code) for number, edit in enumerate(edits)}
    versions = {number: by_site for number, by_site in versions.items() if by_site}
    lenient = (
        ["-ferror-limit=0"] if is_clang(source) else ["-fpermissive"] * (source.suffix == ".cpp")
    )
    switching = Variant(
        "edited",
        flags=["-O0", "-include", "gridhop_edit.h", "-Wno-narrowing", *lenient],
        support={"gridhop_edit.h": _DECLARATION, **support_files(__package__, "switch.c")},
        objects={"gridhop_switch.c": ["-w"]},
        may_trim=True,
    )
    for _ in range(_BUILDS):
        text, on_line = _with_switches(code, versions)
        runner = solution.runner_of(replace(switching, text=text))
        if not isinstance(runner, Unbuilt):
            return Switched(runner, list(versions))
        lines = runner.lines_at_fault(source.path.name)
        at_fault = {number for line in lines for number in on_line[line]}
        missing = set(_MISSING.findall(runner.reason))
        at_fault |= {number for number in versions if missing & _new_words(edits[number], code)}
        if not at_fault:
            return runner
        versions = {number: one for number, one in versions.items() if number not in at_fault}
    return Unbuilt("too many edits do not compile")


def _new_words(edit: SmallEdit, code: str) -> set[str]:
    old = " ".join(code[change.start : change.end] for change in edit.changes)
    new = " ".join(change.text for change in edit.changes)
    return set(re.findall(r"\w+", new)) - set(re.findall(r"\w+", old))


def _versions(edit: SmallEdit, top: Node, code: str) -> dict[_Site, str]:
    """Return the new text of each site that the edit changes, or none if one cannot be had."""
    by_site: dict[_Site, list[Edit]] = defaultdict(list)
    is_one_pair = all(change.start == change.end for change in edit.changes)
    for change in edit.changes:
        start, end = (edit.changes[0].start, edit.changes[-1].end) if is_one_pair else change[:2]
        site = _site_round(top.descendant_for_byte_range(start, end))
        if not site or site.end - site.start > _LONGEST_SITE:
            return {}
        by_site[site].append(Edit(change.start - site.start, change.end - site.start, change.text))
    return {site: edited(code[site.start : site.end], own) for site, own in by_site.items()}


def _site_round(node: Node | None) -> _Site | None:
    while node and (parent := node.parent):
        span = node.start_byte, node.end_byte
        is_a_macro = parent.type == "argument_list" and _is_no_call(parent.parent)
        if node.type == "if_statement" or (node.type in _STATEMENTS and not node.has_error):
            return _Site(*span, "statement")
        if (
            is_a_condition(node)
            and parent.type != "conditional_expression"
            and form_of(node) != "condition_clause"
        ):
            return _Site(*span, "condition")
        if parent.type == "for_statement" and node.type not in _HOLD_NO_SWITCH:
            return _Site(*span, "effect")
        is_a_value = parent.type == "init_declarator" and node != parent.named_children[0]
        is_given = is_a_value and node.type not in _LISTS
        is_an_item = parent.type in _LISTS and form_of(parent.parent) == "init_declarator"
        if is_given or is_an_item or is_a_macro:
            return _Site(*span, "value")
        if node.type in _HOLD_NO_SWITCH:
            break
        node = parent
    return None


def _is_no_call(call: Node | None) -> bool:
    """The parser takes a macro that starts a loop for a call that lacks its semicolon."""
    return bool(call and call.parent and call.parent.has_error)


def _with_switches(
    code: str, versions: Mapping[int, Mapping[_Site, str]]
) -> tuple[str, Mapping[int, list[int]]]:
    """Each edit has a line of its own, so an error tells which it is. Also return those by line."""
    at_site: dict[_Site, dict[int, str]] = defaultdict(dict)
    for number, by_site in versions.items():
        for site, text in by_site.items():
            at_site[site][number] = " ".join(text.split("\n"))
    marks = []
    for site, texts in at_site.items():
        opening, closing = _switch(site, texts)
        # At one offset, the inner sites close first, and then the outer ones open first.
        marks += [(site.start, 1, -site.end, opening), (site.end, 0, -site.start, closing)]
    text = edited(code, [Edit(at, at, mark) for at, _, _, mark in sorted(marks)])
    on_line: dict[int, list[int]] = defaultdict(list)
    for line, words in enumerate(text.split("\n"), 1):
        for numbers in re.findall(r"/\*edit ([\d ]+)\*/", words):
            on_line[line] += map(int, numbers.split())
    return text, on_line


def _switch(site: _Site, texts: Mapping[int, str]) -> tuple[str, str]:
    start, each, last, end = {
        "statement": ("{", "if (gridhop_edit == {}) {{ {} }} else", "", "}"),
        "condition": ("(", "gridhop_edit == {} ? gridhop_truth(!!({})) :", "!!(", "))"),
        "effect": ("(", "gridhop_edit == {} ? (void)({}) :", "(void)(", "))"),
        "value": ("(", "gridhop_edit == {} ? ({}) :", "(", "))"),
    }[site.form]
    lines = [f"{each.format(number, text)} /*edit {number}*/" for number, text in texts.items()]
    # An error in the old text is the fault of the switch as a whole.
    everything = f"/*edit {' '.join(map(str, texts))}*/"
    return "\n".join(
        [f"{start} {everything}", *lines, f"{everything} {last}"]
    ), f"{end} {everything}\n"
