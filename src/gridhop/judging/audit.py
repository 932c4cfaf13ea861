"""Find out whether a reference can be trusted on an input, as a brute force often cannot."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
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

_AGREED_INPUTS = 9  # So many inputs on which the two agree show which complaints are harmless.
_ENOUGH_AGREED = 5
_SLOWDOWN, _LEAST_SECONDS, _MOST_SECONDS = 25, 1, 8  # The sanitizers make a run so much slower.

# What the runtimes of the languages say of a full stack, a bad index or a failed assertion.
_GIVES_OUT = re.compile(
    r"(?im)^.*(?:assert(?:ion|ionerror)\b|RecursionError|stack ?overflow|overflowed its stack"
    r"|Maximum call stack|stack exceeds|IndexError|IndexOutOfBounds|out_of_range|length_error"
    r"|index out of|Runtime error 20[12]|stack smashing|cannot fit .int. into an index"
    r"|attempt to \w+(?: \w+)? with overflow).*"
)
_OTHER_CRASH = re.compile(r"null pointer|division by zero|FPE|value-returning|ABRT")
_UNCHECKED = N_("The reference could not be checked for overflow or bad indices on this input.")
_NO_RETURN = re.compile(
    r"end of a value-returning function|no return statement"
    r"|control reaches end|does not return a value"
)


class Audited(NamedTuple):
    gave_out: Diagnostic | None = None  # This says where, if the input is to be ruled out.
    caveat: str | None = None
    is_settled: bool = True  # It is not, while too few inputs have shown what is harmless.


class ReferenceAudit:
    def __init__(
        self, build: Build, inspector: Inspector, wide: Callable[[], Runner | Unbuilt] | None = None
    ) -> None:
        """`wide` gives the reference with wider integers, if it has any to widen."""
        self._source, self._inspector, self._wide = build.source, inspector, wide
        self._may_not_return = [
            one for one in build.compiler_warnings if _NO_RETURN.search(one.message)
        ]
        self._agreed: list[bytes] = []
        self._places_in = cache(lambda input: {one.place for one in self._run(input, 0)[0]})

    def note_agreement(self, input: bytes) -> None:
        if len(self._agreed) < _AGREED_INPUTS and input not in self._agreed:
            self._agreed.append(input)

    def of_answer(self, input: bytes, seconds: float, *, is_final: bool) -> Audited:
        """Check a run that ended well after so many seconds, before its answer blames anyone."""
        if not self._inspector.has_checks:
            return Audited()
        complaints, is_whole, gap, _ = self._run(input, seconds)
        # Its frames are larger under the sanitizers, and the real run had room for them.
        if not (complaints := [one for one in complaints if one.message != "stack-overflow"]):
            return Audited(caveat=gap if is_whole else tr(_UNCHECKED))
        agreed = list(self._agreed)
        if len(agreed) < _ENOUGH_AGREED and not is_final:
            return Audited(complaints[0], is_settled=False)
        counts = Counter(place for text in agreed for place in self._places_in(text))
        if rare := [one for one in complaints if 2 * counts[one.place] <= len(agreed)]:
            return Audited(rare[0])
        message = N_(
            "The reference goes wrong here too, but it also does on most inputs where the two "
            "agree, so that may be harmless. {complaint}"
        )
        return Audited(caveat=tr(message, complaint=complaints[0].note()))

    def of_crash(self, input: bytes, crash: Outcome) -> Diagnostic | None:
        """Say where the reference ran out of stack or array, or failed an assertion, if it did."""
        if said := _GIVES_OUT.findall(crash.stderr):
            return self._located(said[-1].strip(), crash.stderr)
        name = crash_name(crash.code, crash.stderr)
        if not (self._source.language.is_c and name):
            return None
        complaints = self._run(input, crash.seconds)[0]
        if not (complaints and complaints[0].line):
            unplaced = Diagnostic("runtime", "", 0, tr("It crashed: {crash}.", crash=name))
            return unplaced if is_bad_address(crash.code) else None
        return None if _OTHER_CRASH.search(complaints[0].message) else complaints[0]

    def of_narrow_integers(
        self, input: bytes, limits: Limits, is_the_sources: Callable[[bytes], bool]
    ) -> Diagnostic | None:
        """Say so if, with wider integers, the reference gives the output that the source did.

        Any other change proves nothing, since widening breaks such things as `memset`.
        """
        if not self._wide or isinstance(wide := self._wide(), Unbuilt):
            return None
        run = wide(input, limits)
        if run.stopped or not is_the_sources(run.stdout):
            return None
        message = tr("With long long in place of int, it agrees with your program.")
        return Diagnostic("runtime", self._source.path.name, 0, message)

    def missing_returns(self, input: bytes) -> Sequence[Diagnostic]:
        """Name a function that ends with no return on this input, as may crash or hang it."""
        if not self._may_not_return:
            return []
        complaints = self._run(input, 0).complaints
        if complaints and not complaints[0].line:  # A trap has fired, and the compiler knows where.
            return self._may_not_return[:1]
        return [one for one in complaints if _NO_RETURN.search(one.message)]

    def _run(self, input: bytes, seconds: float) -> Inspection:
        return self._inspector.check(
            input, min(_LEAST_SECONDS + _SLOWDOWN * seconds, _MOST_SECONDS)
        )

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
