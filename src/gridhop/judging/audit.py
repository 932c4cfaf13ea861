"""Find out whether a reference can be trusted on an input, as a brute force often cannot."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.judging.solution import Solution
from gridhop.programs.building.inspector import Inspector
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Build, Inspection
from gridhop.programs.source.variant import Unbuilt
from gridhop.system.children import crash_name, is_bad_address

_AGREED_INPUTS = 9  # So many of the smallest may show that it can run cleanly.
_SLOWDOWN, _LEAST_SECONDS, _MOST_SECONDS = 25, 1, 8  # The sanitizers make a run so much slower.

# What the runtimes of the languages say of a full stack, a bad index or a failed assertion.
_GIVES_OUT = re.compile(
    r"(?im)^.*(?:assert(?:ion|ionerror)\b|RecursionError|stack ?overflow|overflowed its stack"
    r"|Maximum call stack|stack exceeds|IndexError|IndexOutOfBounds|out_of_range|length_error"
    r"|index out of|Runtime error 20[12]|stack smashing|cannot fit .int. into an index"
    r"|attempt to \w+(?: \w+)? with overflow).*"
)
_OTHER_CRASH = re.compile(r"null pointer|division by zero|FPE|value-returning|ABRT")
# It goes past the end of an array of fixed size, or shifts too far. `1 << 31` is built to overflow.
_PAST_ITS_CAPACITY = re.compile(
    r"index \d{1,9} out of bounds for type '[^[]*\[\d+\]|^(?:global|stack)-buffer-overflow"
    r"|shift exponent \d+ is too large|left shift of \d+ by \d+ places|overflow: -2147483648 - 1 "
)
_MAY_BE_AN_OVERFLOW = re.compile(r"signed integer overflow|^$")  # A trap says nothing.
_UNCHECKED = N_("The reference could not be checked for overflow or bad indices on this input.")
_NOT_WIDENED = N_("The reference could not be tried with long long in place of int.")
_AGREES_WHEN_WIDE = N_("With long long in place of int, {file} agrees with your program.")
_NO_RETURN = re.compile(
    r"end of a value-returning function|no return statement"
    r"|control reaches end|does not return a value"
)


class Audited(NamedTuple):
    complaint: Diagnostic | None = None  # This speaks against the reference's answer.
    is_past_capacity: bool = False
    gaps: Sequence[str] = ()  # These name the checks that did not run.


class ReferenceAudit:
    def __init__(
        self,
        build: Build,
        inspector: Inspector,
        wide: Callable[[], Runner | Unbuilt] | None = None,
    ) -> None:
        """`wide` gives the reference with wider integers, if it has any to widen."""
        self._source, self._inspector, self._wide = build.source, inspector, wide
        self._may_not_return = [
            one for one in build.compiler_warnings if _NO_RETURN.search(one.message)
        ]
        self._agreed: list[bytes] = []
        self._inspections: dict[int, Inspection] = {}
        self._has_run_cleanly = False

    def note_agreement(self, input: bytes) -> None:
        if not self._has_run_cleanly:
            self._agreed = sorted({*self._agreed, input}, key=len)[:_AGREED_INPUTS]

    def has_run_cleanly(self) -> bool:
        """Has it done so on an input where the two outputs agreed?"""
        inspections = (self._run(input, 0) for input in self._agreed)
        if self._has_run_cleanly or any(one.is_clean for one in inspections):
            self._has_run_cleanly = True
        return self._has_run_cleanly

    def of_answer(self, input: bytes, seconds: float) -> Audited:
        """Check a run that ended well after so many seconds, before its answer blames anyone."""
        if not self._inspector.has_checks:
            return Audited()
        inspection = self._run(input, seconds)
        # Its frames are larger under the sanitizers, and the real run had room for them.
        complaints = [one for one in inspection.complaints if one.message != "stack-overflow"]
        if complaints:
            return Audited(complaints[0], bool(_PAST_ITS_CAPACITY.search(complaints[0].message)))
        gaps = [None if inspection.is_whole else tr(_UNCHECKED), inspection.gap]
        return Audited(gaps=list(filter(None, gaps)))

    def of_difference(
        self, input: bytes, seconds: float, limits: Limits, is_the_sources: Callable[[bytes], bool]
    ) -> Audited:
        """Also ask whether, with wider integers, the reference gives the output of the source.

        Widening breaks such things as `memset`, so it only bears out an overflow that was seen.
        """
        audited = self.of_answer(input, seconds)
        complaint = audited.complaint
        if not self._wide or audited.is_past_capacity:
            return audited
        if complaint and not _MAY_BE_AN_OVERFLOW.search(complaint.message):
            return audited
        wide = self._wide()
        if isinstance(wide, Unbuilt) or (run := wide(input, limits)).stopped:
            return audited._replace(gaps=[*audited.gaps, tr(_NOT_WIDENED)])
        if not is_the_sources(run.stdout):
            return audited
        if complaint:
            return Audited(complaint, is_past_capacity=True)
        name = self._source.path.name
        return Audited(Diagnostic("runtime", name, 0, tr(_AGREES_WHEN_WIDE, file=name)))

    def of_crash(self, input: bytes, crash: Outcome) -> Diagnostic | None:
        """Say where the reference ran out of stack or array, or failed an assertion, if it did."""
        if said := _GIVES_OUT.findall(crash.stderr):
            return self._located(said[-1].strip(), crash.stderr)
        name = crash_name(crash.code, crash.stderr)
        if not (self._source.language.is_c and name):
            return None
        complaints = self._run(input, crash.seconds).complaints
        if not (complaints and complaints[0].line):
            unplaced = Diagnostic("runtime", "", 0, tr("It crashed: {crash}.", crash=name))
            return unplaced if is_bad_address(crash.code) else None
        return None if _OTHER_CRASH.search(complaints[0].message) else complaints[0]

    def missing_returns(self, input: bytes) -> Sequence[Diagnostic]:
        """Name a function that ends with no return on this input, as may crash or hang it."""
        if not self._may_not_return:
            return []
        complaints = self._run(input, 0).complaints
        if complaints and not complaints[0].line:  # A trap has fired, and the compiler knows where.
            return self._may_not_return[:1]
        return [one for one in complaints if _NO_RETURN.search(one.message)]

    def _run(self, input: bytes, seconds: float) -> Inspection:
        if (key := hash(input)) not in self._inspections:
            allowed = min(_LEAST_SECONDS + _SLOWDOWN * seconds, _MOST_SECONDS)
            self._inspections[key] = self._inspector.check(input, allowed)
        return self._inspections[key]

    def _located(self, words: str, stderr: str) -> Diagnostic:
        """Python names the innermost line last, and the other languages name it first."""
        name = self._source.path.name
        lines = re.findall(rf'{re.escape(name)}(?::|"?, [Ll]ine )(\d+)', stderr)
        if not lines:
            return Diagnostic("runtime", name, 0, words[:200])
        line = int(lines[-1 if "most recent call last" in stderr else 0])
        words = re.sub(r".*(?=Assertion `)", "", words)[:200]
        return Diagnostic("runtime", name, line, words, self._source.line(line))


class Reference(NamedTuple):
    solution: Solution
    audit: ReferenceAudit
