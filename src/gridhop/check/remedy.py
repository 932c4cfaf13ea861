"""How the search gets round a mistake that it has found, so that what still fails is new."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from gridhop.check.answers import Said
from gridhop.check.suite import Input
from gridhop.programs.run import Outcome
from gridhop.reading.format import Case

Runner = Callable[[str, float], Outcome]  # Given the standard input, and the seconds allowed.


@dataclass(frozen=True)
class Remedy(Generic[Case]):
    """Any of these, in the order in which they apply."""

    # Other cases, in which the mistake cannot show. The right output changes with them.
    dodge: Callable[[Input[Case]], Input[Case]] | None = None
    one_by_one: bool = False  # A run for each case.
    # What the program is given in place of each case, and then of the whole text.
    disguise: Callable[[Case], Case] | None = None
    feed: Callable[[Input[Case], str], str] | None = None
    runner: Runner | None = None
    forgives_exit_code: bool = False
    reread: Callable[[list[Said]], list[Said]] | None = None
    excuses: Callable[[Case, Any], bool] | None = None  # Is this wrong answer the mistake's doing?

    @property
    def changes_the_run(self) -> bool:
        """Then what the program prints is not what it would print for the input alone."""
        return bool(self.disguise or self.feed or self.runner)

    @property
    def rewrites(self) -> bool:
        return self.changes_the_run or self.one_by_one or bool(self.reread)


def keeping(is_safe: Callable[[Case], bool]) -> Remedy[Case]:
    return Remedy(dodge=lambda input: input.of(filter(is_safe, input.cases)))


def changing(change: Callable[[Case], Case]) -> Remedy[Case]:
    return Remedy(dodge=lambda input: input.of(map(change, input.cases)))
