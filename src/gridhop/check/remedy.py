"""How the search gets round a mistake that it has found, so that what still fails is new."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from gridhop.check.answers import Said, is_stray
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
    corrects: Callable[[Case, object], object] | None = None  # Gives the answer that was meant.
    excuses: Callable[[Case, Any], bool] | None = None  # Is this wrong answer the mistake's doing?

    @property
    def changes_the_answers(self) -> bool:
        """Then they are not the ones that the program would print for the input alone."""
        return bool(self.disguise or self.feed or self.runner or self.corrects)

    @property
    def rewrites(self) -> bool:
        return self.changes_the_answers or bool(self.reread)

    def applied_to(self, cases: Sequence[Case], said: list[Said]) -> list[Said]:
        said = list(self.reread(said) if self.reread else said)
        if self.corrects:
            places = [at for at, one in enumerate(said) if not is_stray(one.answer)]
            for case, at in zip(cases, places, strict=False):
                said[at] = said[at]._replace(answer=self.corrects(case, said[at].answer))
        return said


def keeping(is_safe: Callable[[Case], bool]) -> Remedy[Case]:
    return Remedy(dodge=lambda input: input.of(filter(is_safe, input.cases)))


def changing(change: Callable[[Case], Case]) -> Remedy[Case]:
    return Remedy(dodge=lambda input: input.of(map(change, input.cases)))


def without_strays(said: list[Said]) -> list[Said]:
    return [one for one in said if not is_stray(one.answer)]


def _without_last_answer(said: list[Said]) -> list[Said]:
    """Stray text at the end, such as the time taken, is no answer."""
    return said if said and is_stray(said[-1].answer) else said[:-1]


WITHOUT_LAST_ANSWER: Remedy[Any] = Remedy(reread=_without_last_answer)
FIRST_ANSWER_ONLY: Remedy[Any] = Remedy(
    one_by_one=True, reread=lambda said: without_strays(said)[:1]
)
