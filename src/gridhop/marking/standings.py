"""The standings of a contest: each student's result on each problem, in order of rank."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridhop.judging.verdicts import Verdict
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.whole_class import Mark
from gridhop.problems.scoring import rounded


class OnProblem(NamedTuple):
    total: int  # The problem has so many tests that count.
    mark: Mark[Scorecard] | None = None
    missing: str | None = None  # This says why there is no program.
    error: str | None = None  # This says why none could be chosen.

    @property
    def score(self) -> float | None:
        if self.missing:
            return 0
        return self.mark.card.score if self.mark and self.mark.card else None

    @property
    def verdict(self) -> Verdict | None:
        return self.mark.verdict if self.mark else None


class Standing(NamedTuple):
    student: str
    results: Mapping[str, OnProblem]
    rank: int | None = None

    @property
    def total(self) -> float | None:
        scores = [result.score for result in self.results.values()]
        return None if None in scores else rounded(sum(filter(None, scores)))


def ranked(standings: Sequence[Standing]) -> list[Standing]:
    """Equal totals share a rank. Those whose total cannot be told come last, with none."""
    known = [standing for standing in standings if standing.total is not None]
    known.sort(key=lambda standing: standing.total or 0, reverse=True)
    totals = [standing.total for standing in known]
    with_ranks = [one._replace(rank=totals.index(one.total) + 1) for one in known]
    return [*with_ranks, *(standing for standing in standings if standing.total is None)]
