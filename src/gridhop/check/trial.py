"""A program's run on an input, beside the right output."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from gridhop.check.answers import Garbled, Said, is_stray
from gridhop.check.suite import Input, Suite
from gridhop.programs.run import Outcome
from gridhop.programs.verdicts import Verdict, has_run_to_its_end, verdict_of_difference
from gridhop.reading.format import Case

# What is wrong with a run, its layout aside.
Fault = Literal["wrong", "missing", "extra", "TLE", "MLE", "OLE", "RE"]
ODD_LAYOUT = ""  # Stands among the ids of layout mistakes for one that has no name.


@dataclass(frozen=True)
class Trial(Generic[Case]):
    suite: Suite[Case]
    input: Input[Case]
    expected: str
    outcome: Outcome
    read: Callable[[], list[Said]]  # Put off, since most output is exactly right.
    excuses: Sequence[Callable[[Case, Any], bool]] = ()  # For mistakes that are known already.
    is_remedied: bool = False

    @property
    def stdin(self) -> str:
        return self.suite.write(self.input)

    @property
    def actual(self) -> str:
        return self.outcome.stdout

    @cached_property
    def said(self) -> list[Said]:
        return self.read()

    @cached_property
    def got(self) -> list[Any]:
        return [said.answer for said in self.said]

    @cached_property
    def answers(self) -> list[Any]:
        """What it printed, without stray text."""
        return [answer for answer in self.got if not is_stray(answer)]

    def accepts(self, case: Case, answer: object) -> bool:
        return answer == self.suite.answer(case) or any(e(case, answer) for e in self.excuses)

    @cached_property
    def _accepted(self) -> list[bool]:
        return list(map(self.accepts, self.input.cases, self.got))

    @cached_property
    def right(self) -> int:
        """How many answers are right before the first that is wrong or missing."""
        return [*self._accepted, False].index(False)

    @property
    def _is_exact(self) -> bool:
        return self.actual == self.expected and not self.is_remedied

    @cached_property
    def fault(self) -> Fault | None:
        if self.outcome.stopped or self._is_exact:
            return self.outcome.stopped
        if not all(self._accepted):
            return "wrong"
        if len(self.got) == len(self.input.cases):
            return None
        return "missing" if len(self.got) < len(self.input.cases) else "extra"

    @property
    def ran_to_its_end(self) -> bool:
        return has_run_to_its_end(self.outcome)

    @property
    def is_whole(self) -> bool:
        """Does it give one readable answer for each case, right or not?"""
        are_readable = not any(isinstance(answer, Garbled) for answer in self.answers)
        return self.ran_to_its_end and are_readable and len(self.answers) == len(self.input.cases)

    @cached_property
    def layout(self) -> frozenset[str]:
        """The layout mistakes, judged on right answers only, since misreading garbles layout."""
        if self._is_exact or self.fault not in (None, "wrong"):
            return frozenset()
        if len(self.got) != len(self.input.cases):
            return frozenset()
        wanted = map(self.suite.answer, self.input.cases)
        layouts = (
            said.layout
            for said, right in zip(self.said, wanted, strict=True)
            if said.answer == right
        )
        ids: frozenset[str] = frozenset().union(*layouts)
        is_unexplained = not (ids or self.fault or self.is_remedied or self.excuses)
        return frozenset([ODD_LAYOUT]) if is_unexplained else ids

    @property
    def verdict(self) -> Verdict:
        if self.outcome.stopped or self._is_exact:
            return self.outcome.stopped or "AC"
        # A blank in the wrong cell of a board is a wrong answer, though only white space differs.
        if self.fault and not any(isinstance(answer, Garbled) for answer in self.got):
            return "WA"
        if self.is_remedied and not self.fault and "wording" not in self.layout:
            return "PE"
        return verdict_of_difference(self.expected, self.actual)
