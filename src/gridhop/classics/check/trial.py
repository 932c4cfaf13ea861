"""A program's run on an input, beside the right output."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from gridhop.classics.check.answers import Garbled, ParsedAnswer, is_stray
from gridhop.classics.check.classic import Classic, Input, Observation
from gridhop.classics.check.workaround import Workaround
from gridhop.classics.solving.solver import Case
from gridhop.i18n import tr
from gridhop.judging.verdicts import Verdict, has_run_to_its_end, verdict_of_difference
from gridhop.programs.running.run import Outcome
from gridhop.text import decode

# What is wrong with a run, its layout aside.
Fault = Literal["wrong", "missing", "extra", "TLE", "MLE", "OLE", "RE"]
ODD_LAYOUT = ""  # This is the id of any mistake of layout that has no name.


@dataclass(frozen=True)
class Trial(Generic[Case]):
    problem: Classic[Case]
    input: Input[Case]
    outcome: Outcome
    workarounds: Sequence[Workaround[Case]]
    tolerated: Sequence[Callable[[Case, Any], bool]]  # These accept the known mistakes' answers.
    parts: "Sequence[Trial[Case]]" = ()  # If each case had a run of its own, these are the runs.

    @property
    def stdin(self) -> str:
        return self.problem.write(self.input)

    @cached_property
    def expected(self) -> str:
        return self.problem.expected(self.input)

    @cached_property
    def actual(self) -> str:
        return decode(self.outcome.stdout)

    @property
    def is_rewritten(self) -> bool:
        return bool(self.parts) or any(workaround.rewrites for workaround in self.workarounds)

    @cached_property
    def parsed(self) -> list[ParsedAnswer]:
        if self.parts:
            return [one for part in self.parts for one in part.parsed]
        parsed = self.problem.read_output(self.actual)
        for workaround in self.workarounds:
            parsed = workaround.applied_to(self.input.cases, parsed)
        return parsed

    @cached_property
    def got(self) -> list[Any]:
        return [one.answer for one in self.parsed]

    @cached_property
    def answers(self) -> list[Any]:
        """These are what the program printed, without stray text."""
        return [answer for answer in self.got if not is_stray(answer)]

    def accepts(self, case: Case, answer: object) -> bool:
        return answer == self.problem.answer(case) or any(t(case, answer) for t in self.tolerated)

    def fact(self, case: Case, answer: object) -> Observation:
        if isinstance(answer, Garbled):
            return Observation("garbled", tr("What it printed cannot be read as an answer."))
        return self.problem.fact(case, answer)

    @cached_property
    def right(self) -> int:
        """This many answers are right before the first that is wrong or missing."""
        return [*map(self.accepts, self.input.cases, self.got), False].index(False)

    @property
    def _is_exact(self) -> bool:
        return self.actual == self.expected and not self.is_rewritten

    @property
    def passes(self) -> bool:
        """Would a judge accept this run, with no workaround?"""
        return self._is_exact and not (self.outcome.stopped or self.outcome.code)

    @cached_property
    def fault(self) -> Fault | None:
        if self.outcome.stopped or self._is_exact:
            return self.outcome.stopped
        if self.right < min(len(self.got), len(self.input.cases)):
            return "wrong"
        if len(self.got) == len(self.input.cases):
            return None
        return "missing" if len(self.got) < len(self.input.cases) else "extra"

    @property
    def is_right(self) -> bool:
        """Is each answer the right one, layout aside? One that is only tolerated is not."""
        return not self.fault and self.got == list(map(self.problem.answer, self.input.cases))

    @property
    def is_too_deep(self) -> bool:
        return any(word in self.outcome.stderr for word in ("RecursionError", "StackOverflow"))

    @property
    def ran_to_its_end(self) -> bool:
        return has_run_to_its_end(self.outcome)

    @property
    def is_whole(self) -> bool:
        """Does the program give one readable answer for each case, right or not?"""
        are_readable = not any(isinstance(answer, Garbled) for answer in self.answers)
        return self.ran_to_its_end and are_readable and len(self.answers) == len(self.input.cases)

    @cached_property
    def layout(self) -> frozenset[str]:
        """Layout is judged on right answers only, since misreading garbles it too."""
        if self._is_exact or self.fault not in (None, "wrong"):
            return frozenset()
        if len(self.got) != len(self.input.cases):
            return frozenset()
        wanted = map(self.problem.answer, self.input.cases)
        pairs = zip(self.parsed, wanted, strict=True)
        ids = frozenset(id for one, right in pairs if one.answer == right for id in one.layout)
        is_unexplained = not (ids or self.fault or self.is_rewritten or self.tolerated)
        return frozenset([ODD_LAYOUT]) if is_unexplained else ids

    @property
    def verdict(self) -> Verdict:
        if self.outcome.stopped or self._is_exact:
            return self.outcome.stopped or "AC"
        # A blank in the wrong cell of a board is a wrong answer, though only white space differs.
        if self.fault and not any(isinstance(answer, Garbled) for answer in self.got):
            return "WA"
        if self.is_rewritten and not self.fault and "wording" not in self.layout:
            return "PE"
        return verdict_of_difference(self.expected.encode(), self.outcome.stdout)


Predicate = Callable[[Trial[Case]], object]  # It says whether a trial shows a certain failure.
