"""Look for the cause of one failure, by experiments on copies of the program."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from gridhop.explaining import budgets
from gridhop.explaining.editing import EditSearch
from gridhop.explaining.lab import Lab, NewInputs, remembering
from gridhop.explaining.narrowing import needed_widening
from gridhop.explaining.tracing.steps import Trace
from gridhop.explaining.tracing.tracer import can_trace, runs_by_line, trace_of
from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.builder import Builder, BuildOptions
from gridhop.judging.choice import Judges
from gridhop.judging.judge import Judge
from gridhop.problems.problem import Problem
from gridhop.programs.failure import Cause, Failure, Role
from gridhop.programs.forking import with_forking
from gridhop.programs.languages import language_of
from gridhop.programs.runner import Runner
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build
from gridhop.programs.syntax import edited
from gridhop.programs.timing import Stopwatch
from gridhop.programs.verdicts import agreeing
from gridhop.programs.widening import wider_integers, wider_reals
from gridhop.stress.budgets import TRACEABLE_BYTES
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.kinds import generator_adaptations, generator_limits, open_generator
from gridhop.stress.generators.validating import Validator
from gridhop.stress.stress import SearchOptions
from gridhop.system.own import cores
from gridhop.text import decode

_WIDENINGS = {
    "overflow": (wider_integers, N_("wider integers")),
    "precision": (wider_reals, N_("more precise real numbers")),
}


class Explanation(NamedTuple):
    causes: Sequence[Cause] = ()
    tried: Sequence[str] = ()  # These did not help.
    is_out_of_time: bool = False
    trace: Trace | None = None
    lacks_a_search: bool = False


class Explainer:
    def __init__(
        self,
        problem: Problem,
        programs: Mapping[Role, Path],
        search: SearchOptions | None,
        building: BuildOptions,
        stopwatch: Stopwatch,
    ) -> None:
        """With no `search`, only the problem's tests can say whether a change is right."""
        self.so_far = Explanation()
        self._problem, self._programs, self._search = problem, programs, search
        self._builder = Builder(problem, building, stopwatch)
        self._activity = N_("building")

    def status(self) -> tuple[str, None]:
        return tr("looking for the cause: {activity}", activity=tr(self._activity)), None

    def explain(self, failure: Failure, *, wants_a_trace: bool) -> Explanation:
        programs, builder = self._programs, self._builder
        if self._problem.interactor or not can_trace(language_of(programs["source"])):
            return self.so_far
        steering = generator_adaptations(programs["generator"]) if "generator" in programs else []
        with (
            scratch() as folder,
            ThreadPoolExecutor(cores()) as pool,
            builder.ending,
            builder.stopwatch.timing(N_("explaining")),
        ):
            builds = builder.build_all(programs, folder, pool, steering)
            source = builds["source"]
            if wants_a_trace:
                self._activity = N_("tracing")
                trace = trace_of(source, builder.runner, failure.input, self._problem.limits)
                self.so_far = self.so_far._replace(trace=trace)
            if not any(cause.kind == "memory" for cause in failure.causes):
                with self._lab(failure, builds, pool) as lab:
                    causes = self._causes(failure, source, lab)
                    self.so_far = self.so_far._replace(
                        causes=causes,
                        is_out_of_time=not lab.has_time,
                        lacks_a_search=not self._search,
                    )
        return self.so_far

    def _causes(self, failure: Failure, source: Build, lab: Lab) -> list[Cause]:
        is_slow = failure.verdict == "TLE"
        if (
            is_slow and len(failure.input) > TRACEABLE_BYTES
        ):  # No small change makes a method quick.
            return self._busiest_line(failure, source)
        changes = self._widening(source, lab) or (
            self._edit(failure, source, lab) if lab.can_search else []
        )
        return [*(self._busiest_line(failure, source) if is_slow else []), *changes]

    def _busiest_line(self, failure: Failure, build: Build) -> list[Cause]:
        assert build.source
        self._activity = N_("counting how often each line runs")
        counts = runs_by_line(build, self._builder.runner, failure.input, budgets.PROFILE_SECONDS)
        counts.pop(0, None)
        # Of lines that tie, the last is the body of the loop.
        busiest = sorted(counts, key=lambda line: (counts[line], line))[-1:]
        return [
            Cause("slow", line, build.source.line(line), times=counts[line]) for line in busiest
        ]

    def _widening(self, build: Build, lab: Lab) -> list[Cause]:
        assert build.source
        kinds: list[Literal["overflow", "precision"]] = ["overflow", "precision"]
        for kind in kinds if build.compiler else ():
            edits_of, self._activity = _WIDENINGS[kind]
            if not (edits := edits_of(build.source)):
                continue
            if found := needed_widening(build, edits, lab, self._builder.runner):
                return _changed_lines(
                    kind, build.source.text, edited(build.source.text, found[0]), found[1]
                )
            self._note_tried(tr(self._activity))
        return []

    def _edit(self, failure: Failure, build: Build, lab: Lab) -> list[Cause]:
        assert build.source
        self._activity = N_("small edits")
        search = EditSearch(build, lab, self._builder.runner)
        if found := search.first_that_passes(decode((failure.expected or b"")[:10_000])):
            edit, others = found
            return _changed_lines(
                "edit", build.source.text, edit.applied_to(build.source.text), others
            )
        self._note_tried(tr_n("{count:,} small edit", "{count:,} small edits", search.tried))
        return []

    def _note_tried(self, words: str) -> None:
        self.so_far = self.so_far._replace(tried=[*self.so_far.tried, words])

    @contextmanager
    def _lab(
        self, failure: Failure, builds: Mapping[Role, Build], pool: ThreadPoolExecutor
    ) -> Iterator[Lab]:
        builder, judges = self._builder, Judges(self._builder, builds)
        others: dict[Role, Runner] = {}
        if "reference" in builds:
            others["reference"] = remembering(builder.runner(with_forking(builds["reference"])))

        def judge_of(problem: Problem, runner: Runner) -> Judge:
            return judges.judge(problem, builds["source"], {"source": runner, **others})

        original = builder.runner(with_forking(builds["source"]))
        with ExitStack() as stack:
            new_inputs = self._new_inputs(builds, stack)
            yield Lab(
                self._problem,
                failure,
                original,
                judge_of,
                new_inputs,
                pool,
                builder.stopwatch.clock,
            )

    def _new_inputs(self, builds: Mapping[Role, Build], stack: ExitStack) -> NewInputs | None:
        search, builder = self._search, self._builder
        if search and "generator" in builds:
            limits = generator_limits(self._problem.limits)
            built = BuiltGenerator(
                builds["generator"], limits, search.arguments, builder.cancel, builder.stopwatch, []
            )
            generator = stack.enter_context(open_generator(built))
        elif search and self._problem.format:
            from gridhop.stress.generators.from_format import format_generator  # It loads NumPy.

            generator = format_generator(self._problem.format, builder.stopwatch)
        else:
            return None
        if "validator" in builds:
            generator = Validator(with_forking(builds["validator"]), builder.cancel).over(generator)
        return NewInputs(generator, search.seed + 1)


def _changed_lines(
    kind: Literal["overflow", "precision", "edit"], old: str, new: str, others: int
) -> list[Cause]:
    """A statement of several lines that is taken out leaves empty ones, so the numbers agree."""
    before, after = old.split("\n"), new.split("\n")
    first = agreeing(before, after)
    after[first + 1 : first + 1] = [""] * (len(before) - len(after))
    pairs = enumerate(zip(before, after, strict=False), 1)
    return [
        Cause(kind, line, was.strip(), now.strip(), others)
        for line, (was, now) in pairs
        if was != now
    ]
