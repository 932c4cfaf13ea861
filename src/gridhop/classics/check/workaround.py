"""How the search gets round a mistake that it has found, so that what still fails is new."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from gridhop.classics.check.answers import ParsedAnswer, is_stray
from gridhop.classics.check.classic import Input
from gridhop.classics.solving.solver import Case
from gridhop.programs.running.run import Limits, Outcome

RunOnce = Callable[[bytes, Limits], Outcome]  # A runner, as far as `check` uses one.


@dataclass(frozen=True)
class Workaround(Generic[Case]):
    """Any of these fields may be set. They apply in this order."""

    # This gives cases in which the mistake cannot show. The right output changes with them.
    filter_cases: Callable[[Input[Case]], Input[Case]] | None = None
    one_by_one: bool = False  # A run for each case.
    # What the program is given in place of each case, and then of the whole text.
    rewrite_case: Callable[[Case], Case] | None = None
    rewrite_text: Callable[[Input[Case], str], str] | None = None
    run: RunOnce | None = None
    ignores_exit_code: bool = False
    rewrite_output: Callable[[list[ParsedAnswer]], list[ParsedAnswer]] | None = None
    correct_answer: Callable[[Case, object], object] | None = None  # It gives what was meant.
    tolerates: Callable[[Case, Any], bool] | None = None  # Does the mistake explain this answer?

    @property
    def changes_the_answers(self) -> bool:
        """If so, they are not the ones that the program would print for the input alone."""
        return bool(self.rewrite_case or self.rewrite_text or self.run or self.correct_answer)

    @property
    def rewrites(self) -> bool:
        return self.changes_the_answers or bool(self.rewrite_output)

    def applied_to(self, cases: Sequence[Case], parsed: list[ParsedAnswer]) -> list[ParsedAnswer]:
        parsed = list(self.rewrite_output(parsed) if self.rewrite_output else parsed)
        if self.correct_answer:
            places = [at for at, one in enumerate(parsed) if not is_stray(one.answer)]
            for case, at in zip(cases, places, strict=False):
                answer, layout = parsed[at]
                parsed[at] = ParsedAnswer(self.correct_answer(case, answer), layout)
        return parsed


def keeping(is_safe: Callable[[Case], bool]) -> Workaround[Case]:
    return Workaround(filter_cases=lambda input: input.of(filter(is_safe, input.cases)))


def changing(change: Callable[[Case], Case]) -> Workaround[Case]:
    return Workaround(filter_cases=lambda input: input.of(map(change, input.cases)))


def rewriting(rewrite: Callable[[str], str]) -> Workaround[Any]:
    return Workaround(rewrite_text=lambda _, text: rewrite(text))


def without_strays(parsed: list[ParsedAnswer]) -> list[ParsedAnswer]:
    return [one for one in parsed if not is_stray(one.answer)]


def _without_last_answer(parsed: list[ParsedAnswer]) -> list[ParsedAnswer]:
    """Stray text at the end, such as the time taken, is no answer."""
    return parsed if parsed and is_stray(parsed[-1].answer) else parsed[:-1]


WITHOUT_LAST_LINE = rewriting(lambda text: text[: text.rstrip("\n").rfind("\n") + 1])
WITHOUT_LAST_ANSWER: Workaround[Any] = Workaround(rewrite_output=_without_last_answer)
FIRST_ANSWER_ONLY: Workaround[Any] = Workaround(
    one_by_one=True, rewrite_output=lambda parsed: without_strays(parsed)[:1]
)
