"""The ways to build C and C++ with checks. Only the sanitizers name a line; the others trap."""

import re
from functools import partial

from gridhop.i18n import N_, tr
from gridhop.programs.languages.c.complaints import (
    complaints_in,
    lines_that_take_an_address,
    may_only_take_an_address,
)
from gridhop.programs.running.run import Outcome
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Checks, Inspection, Source
from gridhop.programs.source.syntax import c_nodes, edited, operator_of, text_of, wrapped_in
from gridhop.programs.source.variant import Variant
from gridhop.system.children import is_trap, sanitizer_link_flags
from gridhop.system.own import memory_cap_mib

# It goes on after a complaint, so that a harmless one does not hide the next.
_SANITIZERS = (
    *("-g1", "-fsanitize=address,undefined", "-fsanitize-recover=address"),
    # On Arm, a division by zero must still end it, but with a complaint in place of a trap.
    *("-fno-sanitize-undefined-trap-on-error", "-fno-sanitize-recover=integer-divide-by-zero"),
)
# The library's own checks see a bad index of a std::array or a string, but they end the program.
# Of libc++'s modes, only this one says what went wrong.
_LIBRARY_CHECKS = "-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
# Traps need no library, so MinGW has them. Its C++ library has checks only in its debug mode.
_TRAP = "-fsanitize-undefined-trap-on-error"
_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:handle_abort=1:verify_asan_link_order=0"
}
_DEBUG_MODE_ERROR = re.compile(r"attempt to (?:subscript|access an element|dereference)")
_NO_POINTERS = N_(
    "The sanitizers cannot be used here. The reference was checked for overflow and for indices of "
    "plain arrays, but not for pointers or vectors."
)
_ONLY_OVERFLOW = N_(
    "The sanitizers cannot be used here. The reference was checked only for overflow."
)
_ONLY_INDICES = N_(
    "The sanitizers cannot be used here, so only some indices of {file} were checked."
)


def for_a_source(_source: Source) -> list[Checks]:
    bounds = "-fsanitize=bounds", _TRAP
    return [
        *_sanitized(None),
        Checks(_variant(None, "-D_GLIBCXX_DEBUG", *bounds), _by_index_traps, only_traps=True),
        Checks(_variant(None, "-D_GLIBCXX_DEBUG"), _by_index_traps, only_traps=True),
    ]


def for_a_reference(source: Source) -> list[Checks]:
    text = _minding_shifts(source)
    traps = "-D_GLIBCXX_ASSERTIONS", "-fsanitize=undefined", _TRAP
    return [
        *_sanitized(text),
        Checks(_variant(text, *traps), partial(_by_any_crash, _NO_POINTERS)),
        Checks(_variant(text, "-ftrapv"), partial(_by_any_crash, _ONLY_OVERFLOW)),
    ]


def _sanitized(text: str | None) -> list[Checks]:
    if memory_cap_mib():  # The sanitizers reserve terabytes of addresses.
        return []
    return [Checks(_variant(text, *_LIBRARY_CHECKS, *_SANITIZERS), _by_sanitizers)]


def _variant(text: str | None, *flags: str) -> Variant:
    flags = "-O0", *flags, *sanitizer_link_flags()
    return Variant("sanitized", text, flags=flags, environment=_OPTIONS, may_trim=True)


def _minding_shifts(source: Source) -> str:
    """C++ allows 1 << 31, but a loop up to it never runs. Taking 1 from it is an overflow."""
    edits = []
    for node in c_nodes(source.text, source.language.grammar):
        if operator_of(node) != "<<" or operator_of(node.parent) not in ("", "=", "<", "<="):
            continue
        if found := re.fullmatch(r"1 *<< *([a-z]\w*)", text_of(node)):
            edits += wrapped_in(node, source.text, "((", f") - ({found[1]} == 31))")
    return edited(source.text, edits)


def _by_sanitizers(source: Source, outcome: Outcome) -> Inspection:
    complaints = list(complaints_in(outcome.stderr, source))
    failed_checks = [one for one in complaints if "Assertion" in one.message]
    if any(may_only_take_an_address(one, source) for one in failed_checks):
        gentler = _variant(None, "-D_GLIBCXX_NO_ASSERTIONS", *_SANITIZERS)
        return Inspection(try_instead=Checks(gentler, _by_sanitizers_alone))
    return Inspection(complaints, is_whole=not outcome.stopped)


def _by_sanitizers_alone(source: Source, outcome: Outcome) -> Inspection:
    return Inspection(list(complaints_in(outcome.stderr, source)), is_whole=not outcome.stopped)


def _by_any_crash(gap: str, source: Source, outcome: Outcome) -> Inspection:
    if outcome.stopped == "RE":
        return Inspection([Diagnostic("sanitizer", source.path.name, 0, "")], is_whole=True)
    return Inspection(is_whole=not outcome.stopped, gap=tr(gap))


def _by_index_traps(source: Source, outcome: Outcome) -> Inspection:
    """With no line to go by, a source that takes an address may have done no more than that."""
    if outcome.stopped != "RE":
        gap = tr(_ONLY_INDICES, file=source.path.name)
        return Inspection(is_whole=not outcome.stopped, gap=gap)
    is_seen = is_trap(outcome.code) or _DEBUG_MODE_ERROR.search(outcome.stderr)
    if not is_seen or lines_that_take_an_address(source.text, source.language.grammar):
        return Inspection()
    error = Diagnostic("sanitizer", source.path.name, 0, "outside an array", is_memory_error=True)
    return Inspection([error], is_whole=True)
