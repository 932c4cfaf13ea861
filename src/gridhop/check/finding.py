"""One thing that is wrong with a program."""

from dataclasses import dataclass
from typing import Generic, Literal

from gridhop.check.mistake import Mistake
from gridhop.check.suite import Tier
from gridhop.check.trial import Trial
from gridhop.reading.format import Case


@dataclass(frozen=True)
class Finding(Generic[Case]):
    kind: Literal["fault", "layout", "slowness"]
    tier: Tier
    group: str
    trial: Trial[Case]
    mistake: Mistake[Case] | None = None
    notes: tuple[str, ...] = ()  # What was seen.
    detail: str = ""  # What the proof of the mistake saw besides.
    fed: str = ""  # The text that the program was really given.

    @property
    def mistake_id(self) -> str | None:
        return self.mistake.id if self.mistake else None
