"""What a whole command has shown of one program. It is one of four things."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from gridhop.judging.failure import Failure, who_failed


@dataclass(frozen=True)
class NoFailure:
    pass


@dataclass(frozen=True)
class SourceFailed:
    failure: Failure  # This gives the verdict.
    memory_error: Failure | None = None  # The sanitizers see the same fault on a smaller input.
    past_a_limit: Failure | None = None  # The limit was only gridhop's default, so this comes last.


@dataclass(frozen=True)
class HelperFailed:
    failure: Failure

    @property
    def why(self) -> str:
        return "\n".join([f"{who_failed(self.failure)}:", *self.failure.sentences()])


@dataclass(frozen=True)
class CannotTell:
    why: str  # It also names what would settle it.
    failure: Failure | None = None  # This is the difference, which may be no mistake.


Result = NoFailure | SourceFailed | HelperFailed | CannotTell


def blaming(failure: Failure) -> SourceFailed | HelperFailed:
    return SourceFailed(failure) if failure.is_the_sources else HelperFailed(failure)


def findings_in(result: Result) -> list[Failure]:
    """Return what it shows of the source, with the first to mend first."""
    match result:
        case SourceFailed(failure, memory_error, past_a_limit):
            return [one for one in (memory_error, failure, past_a_limit) if one]
        case CannotTell(_, Failure() as difference):
            return [difference]
    return []


def with_each_failure(result: Result, revise: Callable[[Failure], Failure]) -> Result:
    revised: dict[str, Any] = {
        name: revise(part) for name, part in vars(result).items() if isinstance(part, Failure)
    }
    return replace(result, **revised)
