"""How one file of a class did."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from gridhop.problems.files import shown_path
from gridhop.programs.verdicts import Verdict


class HasVerdict(Protocol):
    @property
    def verdict(self) -> Verdict | None: ...


Card = TypeVar("Card", bound=HasVerdict, covariant=True)


@dataclass(frozen=True)
class Mark(Generic[Card]):
    """It has either a card, whose kind is the command's own, or an error."""

    file: Path
    card: Card | None = None
    error: str | None = None  # This says why it could not be marked.

    @property
    def name(self) -> str:
        return shown_path(self.file)

    @property
    def verdict(self) -> Verdict | None:
        return self.card.verdict if self.card else None


def exit_code(verdicts: Iterable[Verdict | None]) -> int:
    """None stands for a file that could not be marked."""
    seen = set(verdicts)
    if seen - {"AC", None}:
        return 1
    return 2 if None in seen else 0
