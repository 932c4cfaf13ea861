"""Trials of one program on one problem.

Its clock is the sum of the times that the runner reports, so a fake runner is a fake clock too,
and a busy machine does not use up a budget.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from typing import Any, Generic, NamedTuple

from gridhop.check.answers import Said
from gridhop.check.remedy import Remedy, Runner
from gridhop.check.suite import Input, Suite
from gridhop.check.trial import Trial
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.verdicts import has_run_to_its_end
from gridhop.reading.format import Case

OUTPUT_A_BYTE = 8  # Neither problem's right output is longer than so many times its input.

_OVERHEAD, _OVERHEAD_A_BYTE = 0.001, 2e-6  # What a run costs gridhop itself.
_SURVEY_SECONDS = 1.2


class LocalFiles(NamedTuple):
    """The program as it runs when the files that its source names stand for input and output."""

    runner: Runner
    names: Sequence[str]


class Lab(Generic[Case]):
    def __init__(
        self,
        suite: Suite[Case],
        runner: Runner,
        limits: Limits,
        *,
        start_up: float = 0.01,
        local_files: Callable[[], LocalFiles | None] = lambda: None,
    ) -> None:
        """`start_up` is a guess at the time of a trivial run, until one has finished."""
        self.suite, self.limits, self.local_files = suite, limits, local_files
        self.remedies: list[Remedy[Case]] = []
        self.clock = 0.0
        self.least_patience = 0.0  # Raised when what seemed a hang turns out to finish.
        self._runner, self._guess, self._fastest = runner, start_up, inf
        self._known: dict[tuple[Runner, str], Outcome] = {}
        self._surveys: dict[tuple[Input[Case], tuple[Remedy[Case], ...]], dict[Case, Any]] = {}

    @property
    def start_up(self) -> float:
        return self._guess if self._fastest == inf else self._fastest

    def patience(self, cases: int = 1) -> float:
        """After so long, a run is taken for a hang until the full limit confirms it."""
        return max(0.15 + 3 * self.start_up + cases / 4000, self.least_patience)

    def dodged(self, input: Input[Case], also: Remedy[Case] | None = None) -> Input[Case]:
        for remedy in self._with(also):
            input = remedy.dodge(input) if remedy.dodge else input
        return input

    def probe(
        self, *cases: Case, also: Remedy[Case] | None = None, final_newline: bool = True
    ) -> Trial[Case]:
        """A brief run, which steers round the known mistakes and `also` one more."""
        input = self.dodged(Input(cases, final_newline), also)
        return self.run(input, self.patience(len(cases)), also)

    def survey(self, cases: Sequence[Case]) -> dict[Case, Any]:
        """The program's answers to as many of these cases as it gives in a short time."""
        telling = tuple(r for r in self.remedies if r.rewrites or r.one_by_one)
        key = self.dodged(Input(tuple(cases))), telling
        if key not in self._surveys:
            waiting = list(key[0].cases)
            answers: dict[Case, Any] = {}
            size = 8 if self.is_one_by_one else self.suite.limits["max_cases"]
            deadline, failures = self.clock + _SURVEY_SECONDS + 20 * self.start_up, 0
            while waiting and self.clock < deadline and failures < 4:
                trial = self.probe(*waiting[:size])
                is_in_step = trial.ran_to_its_end and len(trial.answers) == len(trial.input.cases)
                if is_in_step or trial.outcome.stopped:
                    got = trial.answers[:-1] if trial.outcome.stopped else trial.answers
                    answers |= zip(trial.input.cases, got, strict=False)
                # After a hang or a crash, go on from some way past the case that caused it.
                waiting = waiting[size if is_in_step else min(size, len(trial.got) + 64) :]
                failures += not is_in_step
            self._surveys[key] = answers
        return self._surveys[key]

    @property
    def is_one_by_one(self) -> bool:
        return any(remedy.one_by_one for remedy in self.remedies)

    def run(
        self,
        input: Input[Case],
        seconds: float = inf,
        also: Remedy[Case] | None = None,
        *,
        afresh: bool = False,
    ) -> Trial[Case]:
        """With the full time limit unless `seconds` is less. Runs are remembered."""
        remedies = self._with(also)
        if len(input.cases) > 1 and any(remedy.one_by_one for remedy in remedies):
            return self._one_by_one(input, seconds, also, afresh)
        runner = next((r.runner for r in remedies if r.runner), self._runner)
        outcome = self._outcome(
            runner, self._text(input, remedies), min(seconds, self.limits.seconds), afresh
        )
        if any(r.forgives_exit_code for r in remedies) and has_run_to_its_end(outcome):
            outcome = replace(outcome, stopped=None)

        def read() -> list[Said]:
            said = self.suite.read_output(outcome.stdout)
            for remedy in remedies:
                said = remedy.applied_to(input.cases, said)
            return said

        excuses = [remedy.excuses for remedy in remedies if remedy.excuses]
        is_remedied = any(remedy.rewrites for remedy in remedies)
        return Trial(
            self.suite, input, self.suite.expected(input), outcome, read, excuses, is_remedied
        )

    def fed(self, input: Input[Case]) -> str:
        """The text that the program is really given."""
        return self._text(input, self.remedies)

    def _with(self, also: Remedy[Case] | None) -> list[Remedy[Case]]:
        return [*self.remedies, also] if also else list(self.remedies)

    def _text(self, input: Input[Case], remedies: Sequence[Remedy[Case]]) -> str:
        for remedy in remedies:
            input = input.of(map(remedy.disguise, input.cases)) if remedy.disguise else input
        text = self.suite.write(input)
        for remedy in remedies:
            text = remedy.feed(input, text) if remedy.feed else text
        return text

    def _outcome(self, runner: Runner, text: str, seconds: float, afresh: bool) -> Outcome:
        known = None if afresh else self._known.get((runner, text))
        if known and (known.stopped != "TLE" or known.seconds >= 0.9 * seconds):
            return known
        outcome = runner(text, seconds)
        # Of a flood, only the start can hold answers, and reading the rest would take long.
        is_cut = outcome.stopped in ("OLE", "TLE")
        stdout = outcome.stdout[: OUTPUT_A_BYTE * len(text) + 2000] if is_cut else outcome.stdout
        outcome = replace(outcome, stdout=stdout)
        self._known[runner, text] = outcome
        read_bytes = min(len(text), 4000) + max(len(stdout) - OUTPUT_A_BYTE * len(text), 0)
        self.clock += outcome.seconds + _OVERHEAD + _OVERHEAD_A_BYTE * read_bytes
        if has_run_to_its_end(outcome):
            self._fastest = min(self._fastest, outcome.seconds)
        return outcome

    def _one_by_one(
        self, input: Input[Case], seconds: float, also: Remedy[Case] | None, afresh: bool
    ) -> Trial[Case]:
        """As far as the first run that does not give exactly one answer."""
        trials = []
        for one in input.split(1):
            trials.append(last := self.run(one, seconds, also, afresh=afresh))
            if last.outcome.stopped or len(last.got) != 1:
                break
        outcome = replace(
            last.outcome,
            stdout="".join(trial.actual for trial in trials),
            seconds=sum(trial.outcome.seconds for trial in trials),
        )
        said = [said for trial in trials for said in trial.said]
        return Trial(
            self.suite, input, self.suite.expected(input), outcome, lambda: said, last.excuses, True
        )
