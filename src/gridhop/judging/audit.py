"""Find out whether a reference can be trusted on an input, as a brute force often cannot."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple, Protocol

from gridhop.i18n import N_, tr
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.run import Outcome
from gridhop.programs.sanitize import STRICT_SANITIZERS, TRAPS, Sanitizer, complaints_in
from gridhop.programs.source import Build
from gridhop.programs.verdicts import quoted
from gridhop.system.children import crash_name, is_bad_address

_AGREED_INPUTS = 9  # So many inputs on which the two agree show which complaints are harmless.
_ENOUGH_AGREED = 5
_SLOWDOWN, _LEAST_SECONDS, _MOST_SECONDS = 25, 1, 8  # The sanitizers make a run so much slower.

# What the runtimes of the languages say of a full stack, a bad index or a failed assertion.
_GIVES_OUT = re.compile(
    r"(?im)^.*(?:assert(?:ion|ionerror)\b|RecursionError|stack ?overflow|overflowed its stack"
    r"|Maximum call stack|stack exceeds|IndexError|IndexOutOfBounds|out_of_range|length_error"
    r"|index out of|Runtime error 20[12]|stack smashing|cannot fit .int. into an index).*"
)
_OTHER_CRASH = re.compile(r"null pointer|division by zero|FPE|value-returning|ABRT")
_ONLY_TRAPS = N_(
    "This compiler has no sanitizers. The reference was checked for overflow and for indices of "
    "plain arrays, but not for pointers or vectors."
)
_UNCHECKED = N_("The reference could not be checked for overflow or bad indices on this input.")


FLAG_CHOICES = [STRICT_SANITIZERS, TRAPS, ["-O0", "-ftrapv"]]


class Audited(NamedTuple):
    gave_out: str | None = None  # This note says where, if the input is to be ruled out.
    caveat: str | None = None
    is_settled: bool = True  # It is not, while too few inputs have shown what is harmless.


class Audit(Protocol):
    def note_agreement(self, input: str) -> None: ...

    def of_answer(self, input: str, seconds: float, *, is_final: bool) -> Audited:
        """Check a run that ended well after so many seconds, before its answer blames anyone."""

    def of_crash(self, input: str, crash: Outcome) -> str | None:
        """Say where the reference ran out of stack or array, or failed an assertion, if it did."""


class ReferenceAudit:
    def __init__(self, build: Build, sanitizer: Sanitizer) -> None:
        assert build.source
        self._source, self._is_native, self._sanitizer = (
            build.source,
            bool(build.compiler),
            sanitizer,
        )
        self._agreed: list[str] = []
        self._places_in = cache(lambda input: {one[1:3] for one in self._run(input, 0)[0]})

    def note_agreement(self, input: str) -> None:
        if len(self._agreed) < _AGREED_INPUTS and input not in self._agreed:
            self._agreed.append(input)

    def of_answer(self, input: str, seconds: float, *, is_final: bool) -> Audited:
        if not self._is_native:
            return Audited()
        complaints, is_whole = self._run(input, seconds)
        # Its frames are larger under the sanitizers, and the real run had room for them.
        if not (complaints := [one for one in complaints if one.message != "stack-overflow"]):
            has_sanitizers = self._sanitizer.flags == STRICT_SANITIZERS
            caveat = _UNCHECKED if not is_whole else None if has_sanitizers else _ONLY_TRAPS
            return Audited(caveat=caveat and tr(caveat))
        agreed = list(self._agreed)
        if len(agreed) < _ENOUGH_AGREED and not is_final:
            return Audited(_note(complaints[0]), is_settled=False)
        counts = Counter(place for text in agreed for place in self._places_in(text))
        if rare := [one for one in complaints if 2 * counts[one[1:3]] <= len(agreed)]:
            return Audited(_note(rare[0]))
        message = N_(
            "The reference goes wrong here too, but it also does on most inputs where the two "
            "agree, so that may be harmless. {complaint}"
        )
        return Audited(caveat=tr(message, complaint=_note(complaints[0])))

    def of_crash(self, input: str, crash: Outcome) -> str | None:
        if said := _GIVES_OUT.findall(crash.stderr):
            return self._located(said[-1].strip(), crash.stderr)
        name = crash_name(crash.code)
        if not (self._is_native and name):
            return None
        complaints = self._run(input, crash.seconds)[0]
        if self._sanitizer.flags != STRICT_SANITIZERS or not complaints:
            return tr("It crashed: {crash}.", crash=name) if is_bad_address(crash.code) else None
        return next((_note(c) for c in complaints[:1] if not _OTHER_CRASH.search(c.message)), None)

    def _run(self, input: str, seconds: float) -> tuple[list[Diagnostic], bool]:
        """Return the complaints, and whether the run was checked to its end."""
        timeout = min(_LEAST_SECONDS + _SLOWDOWN * seconds, _MOST_SECONDS)
        if not (outcome := self._sanitizer.run(input, timeout)):
            return [], False
        if self._sanitizer.flags == STRICT_SANITIZERS:
            return list(complaints_in(outcome.stderr, self._source)), not outcome.stopped
        trap = Diagnostic("sanitizer", self._source.path.name, 0, "", "")
        return [trap] if outcome.stopped == "RE" else [], outcome.stopped in (None, "RE")

    def _located(self, words: str, stderr: str) -> str:
        """Python names the innermost line last, and the other languages name it first."""
        name = self._source.path.name
        lines = re.findall(rf'{re.escape(name)}(?::|"?, [Ll]ine )(\d+)', stderr)
        if not lines:
            return words[:200]
        line = int(lines[-1 if self._source.language.name == "Python" else 0])
        words = re.sub(r".*(?=Assertion `)", "", words)[:200]
        return quoted(f"{name}:{line}: {words}", [self._source.line(line)])


def _note(complaint: Diagnostic) -> str:
    if not complaint.line:
        return tr("It overflows or leaves an array, at a line that this compiler cannot name.")
    return complaint.note()
