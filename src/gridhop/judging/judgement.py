"""What a judge says of one input. It is one of four things."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from gridhop.judging.failure import Failure


class Cost(NamedTuple):
    input_bytes: int
    seconds: float = 0  # These two are the source's.
    memory_mib: float = 0
    reference_seconds: float = 0


# A pass may be worth a warning: only forgiven blanks differed, or an interactor wrote a file that
# nothing has judged.
Caveat = Literal["blanks differ", "lacks a checker"]


@dataclass(frozen=True)
class Passed:
    cost: Cost
    caveat: Caveat | None = None
    unjudged_output: bytes | None = None  # It is kept if there was no answer to judge it by.


@dataclass(frozen=True)
class RuledOut:
    """The reference gave no answer that can be trusted, so the outputs were not compared."""

    cost: Cost
    fault: Failure | None  # This is how it gave out. It is None if it was not run, to save time.


@dataclass(frozen=True)
class Failed:
    cost: Cost
    failure: Failure  # Its culprit may be any of the programs.
    share: float = 0  # It still earns this share of full marks.
    ruled_out: RuledOut | None = None  # The source failed by itself, on such an input.


# The outputs differ, but nothing says whether the judge would mind.
OutputDoubt = Literal["only rounding differs", "an error is allowed", "several answers are right"]
# The evidence points at a helper as much as at the source.
HelperDoubt = Literal[
    "a check speaks against the reference",
    "the generator overflowed",
    # A later input may settle these.
    "the reference has never run cleanly",
    "the reference has printed nothing",
    "the checker has accepted nothing",
]
Doubt = OutputDoubt | HelperDoubt


@dataclass(frozen=True)
class Undecided:
    cost: Cost
    doubt: Doubt
    failure: Failure | None  # This is the failure, if it does count.


Judgement = Passed | Failed | RuledOut | Undecided


def failure_in(judgement: Judgement) -> Failure | None:
    return judgement.failure if isinstance(judgement, Failed) else None


def ruled_out_in(judgement: Judgement) -> RuledOut | None:
    if isinstance(judgement, Failed):
        return judgement.ruled_out
    return judgement if isinstance(judgement, RuledOut) else None


def is_compared(judgement: Judgement) -> bool:
    """Was the source's output judged, with all that the judge has?"""
    if isinstance(judgement, Failed):
        return judgement.failure.culprit == "source" and not judgement.ruled_out
    if isinstance(judgement, Undecided):
        return judgement.doubt in get_args(OutputDoubt)
    return isinstance(judgement, Passed)


def doubted_failure_in(judgement: Judgement) -> Failure | None:
    """Return the failure, whether or not anything disputes it."""
    return judgement.failure if isinstance(judgement, Failed | Undecided) else None
