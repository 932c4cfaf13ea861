"""Keep count of the inputs that were tried, in a fixed amount of memory."""

from array import array
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from gridhop.judging.failure import Failure
from gridhop.judging.judgement import (
    Caveat,
    Doubt,
    Judgement,
    Passed,
    Undecided,
    is_compared,
    ruled_out_in,
)
from gridhop.stress import budgets
from gridhop.stress.schedule import Attempt


def digest_of(text: bytes) -> int:
    return int.from_bytes(blake2b(text, digest_size=8).digest())


class Digests:
    """A set that forgets a digest when a later one needs its slot."""

    def __init__(self) -> None:
        self._slots = array("Q", [0]) * budgets.REMEMBERED_INPUTS

    def __contains__(self, digest: int) -> bool:
        return digest in (self._slots[slot] for slot in self._choices(digest))

    def add(self, digest: int) -> None:
        choices = self._choices(digest)
        self._slots[next((slot for slot in choices if not self._slots[slot]), choices[0])] = digest

    def _choices(self, digest: int) -> list[int]:
        return [(digest >> shift) % len(self._slots) for shift in (0, 21, 42)]


class Doubted(NamedTuple):
    """A failure that may be no mistake, and how it came about."""

    judgement: Undecided
    failure: Failure
    attempt: Attempt | None  # It is None for an input of the user's own,
    answer: bytes | None = None  # which may have this answer.


@dataclass
class Tally:
    generated: int = 0
    different: int = 0  # So many different inputs were run.
    seen: Digests = field(default_factory=Digests)
    compared: int = 0
    quick_passes: int = 0
    last_attempt: int = 0  # This is the number of the last small one that gave an input.
    full_size: set[int] = field(default_factory=set)  # These of the first large ones gave one.
    has_run_out: bool = False  # There are no more inputs to find.
    largest: int = 0  # The bytes of the largest input that was compared.
    ruled_out: int = 0
    # These are the smallest inputs on which the reference was too slow, and otherwise gave out.
    too_slow: Failure | None = None
    gave_out: Failure | None = None
    doubted: dict[Doubt, Doubted] = field(default_factory=dict)  # Each is the smallest of its kind.
    was_silent: bool = False
    caveats: set[Caveat] = field(default_factory=set)
    slowest: float = 0  # These two are the source's.
    peak_mib: float = 0
    example: bytes = b""  # A small input, to show what the generator prints.

    def add(self, digest: int, judgement: Judgement, small_input: bytes = b"") -> None:
        if digest in self.seen:
            return
        self.seen.add(digest)
        self.different += 1
        self.slowest = max(self.slowest, judgement.cost.seconds)
        self.peak_mib = max(self.peak_mib, judgement.cost.memory_mib)
        if is_compared(judgement):
            self.compared += 1
            self.largest = max(self.largest, judgement.cost.input_bytes)
        if isinstance(judgement, Passed):
            _, seconds, _, reference_seconds = judgement.cost
            self.quick_passes += seconds + reference_seconds < budgets.QUICK_SECONDS
            self.caveats.update(filter(None, [judgement.caveat]))
        if isinstance(judgement, Undecided):
            self.was_silent |= judgement.doubt == "the reference has printed nothing"
        if ruled_out := ruled_out_in(judgement):
            self.note_ruled_out(ruled_out.fault)
        elif small_input and self.different < budgets.EXAMPLE_AMONG:
            self.example = min(self.example or small_input, small_input, key=_unlike_an_example)

    def note_doubted(self, new: Doubted) -> None:
        old = self.doubted.setdefault(new.judgement.doubt, new)
        if len(new.failure.input) < len(old.failure.input):
            self.doubted[new.judgement.doubt] = new

    def note_ruled_out(self, fault: Failure | None) -> None:
        if fault:
            self.ruled_out += 1
            if fault.verdict == "TLE":
                self.too_slow = _smaller(self.too_slow, fault)
            else:
                self.gave_out = _smaller(self.gave_out, fault)


def _smaller(old: Failure | None, new: Failure | None) -> Failure | None:
    return new if new and not (old and len(old.input) <= len(new.input)) else old


def _unlike_an_example(text: bytes) -> int:
    """The best example has many different words, and is still short."""
    return len(text) if len(text) > budgets.EXAMPLE_BYTES else -len(set(text.split()))
