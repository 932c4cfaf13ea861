"""Run a program with probes beside the plain one, and keep the trace if the two agree."""

from array import array
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridhop.explaining.tracing import plan
from gridhop.explaining.tracing.folding import only, repeated_turn, stuck_turn
from gridhop.explaining.tracing.log import LogReader, watched_steps_in
from gridhop.explaining.tracing.plan import PLAN_FILE, Counts, Plan
from gridhop.explaining.tracing.probing import Probed, probed
from gridhop.explaining.tracing.steps import Instrumented, Step, Trace
from gridhop.explaining.tracing.watching import (
    is_read_in_part,
    only_changes,
    with_unnamed_changes,
    with_what_it_names,
)
from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure, Place
from gridhop.judging.solution import Solution
from gridhop.programs.running.run import CannotRun, Limits, Outcome
from gridhop.programs.source.variant import Unbuilt
from gridhop.text import decode

_LOG, _COUNTS = "gridhop-trace-log", "gridhop-trace-counts"
_SLOWDOWN, _LEAST_SECONDS, _MOST_SECONDS = 50, 5, 30
_ENDLESS_SECONDS = 1  # A program that did not end by itself is traced for so long.
_MEMORY_MIB, _OUTPUT_BYTES = 2048, 64 << 20

_NO_SUCH_VARIABLE = N_("--watch: the program has no variable called {name}")
_NOT_BUILT = N_("gridhop could not build this program with its probes, so there is no trace.")
_DIFFERS = N_(
    "With gridhop's probes the program behaved differently, so its trace would mislead. "
    "That happens when it uses a variable before setting it, goes outside an array, "
    "or uses the clock or random numbers."
)


class _Recorded(NamedTuple):
    outcome: Outcome
    counts: Counts

    @property
    def log(self) -> bytes:
        return self.outcome.files.get(_LOG, b"")

    @property
    def is_cut_off(self) -> bool:
        return self.outcome.stopped not in (None, "RE")


class _Differs(Exception):
    pass


def trace_of(
    solution: Solution,
    input: bytes,
    limits: Limits,
    wrong_offset: int | None = None,
    watched: Collection[str] = (),
) -> Trace:
    """The steps that print the byte at this offset are kept. Raises CannotRun."""
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(probed, solution, has_values=True)
        plain = solution.runner(input, replace(limits, output_bytes=_OUTPUT_BYTES), is_plain=True)
    if isinstance(built := building.result(), Unbuilt):
        return Trace(plain, why_not=tr(_NOT_BUILT))
    tracer = _Tracer(built, input, plain, limits)
    try:
        return tracer.watching(watched) if watched else tracer.whole(wrong_offset)
    except _Differs:
        return Trace(plain, why_not=tr(_DIFFERS))


def runs_by_line(solution: Solution, input: bytes, seconds: float) -> Counter[int]:
    """Count how often each line runs in so long."""
    if isinstance(built := probed(solution, has_values=False), Unbuilt):
        return Counter()
    recorded = _run(built, input, Limits(seconds, _MEMORY_MIB, _OUTPUT_BYTES), Plan())
    return _runs_by_line(built.program, recorded.counts)


def wrong_offset_in(failure: Failure) -> int | None:
    """Return the offset of the first byte of its output that is wrong."""
    return offset_of(failure.difference.actual, failure.actual) if failure.difference else None


def offset_of(place: Place, text: bytes) -> int:
    *before, own = text.split(b"\n", place.line + 1)[: place.line + 1]
    return sum(len(line) + 1 for line in before) + len(decode(own)[: place.column].encode())


@dataclass(frozen=True)
class _Tracer:
    built: Probed
    input: bytes
    plain: Outcome
    limits: Limits

    def whole(self, wrong_offset: int | None) -> Trace:
        first = self._recorded(plan.from_the_start(wrong_offset))
        trace = self._trace(first, first)
        if first.counts.total <= plan.WHOLE_STEPS:
            return trace
        if first.is_cut_off and (turn := repeated_turn(trace.steps)):
            looping = [
                step.statement
                for step in trace.steps[turn.start : turn.stop]
                if isinstance(step, Step)
            ]
            if first.counts.last_statement in looping:
                steps = only(range(turn.stop + len(turn)), trace.steps)
                return trace._replace(steps=steps, turn=len(turn))
        second = self._recorded(plan.what_matters(first.counts, is_cut_off=first.is_cut_off))
        trace = self._trace(second, first)
        if first.is_cut_off and (turn := stuck_turn(trace.steps)):
            shown = sum(isinstance(step, Step) for step in trace.steps[turn.start : turn.stop])
            return trace._replace(steps=only(range(turn.stop), trace.steps), turn=shown)
        return trace

    def watching(self, names: Collection[str]) -> Trace:
        numbers = [number for name in names for number in self._variables_called(name)]
        first = self._recorded(Plan(watched=numbers))
        changes = watched_steps_in(first.log)
        windows = [range(step, step + 1) for step in changes[: plan.MOST_WATCHED]]
        last_step = first.counts.total if first.is_cut_off else -1
        ending = range(first.counts.total - 1, first.counts.total)  # It shows how large they are.
        second = self._recorded(Plan(windows=[*windows, ending], last_step=last_step))
        trace = self._trace(second, first)
        return trace._replace(
            steps=only_changes(trace.steps, numbers),
            has_more_changes=len(changes) > len(windows),
            is_watched_in_part=is_read_in_part(trace.steps, numbers),
        )

    def _variables_called(self, name: str) -> list[int]:
        names = enumerate(self.built.program.variables)
        if numbers := [number for number, own in names if name in (own, own.rpartition(":")[2])]:
            return numbers
        raise CannotRun(tr(_NO_SUCH_VARIABLE, name=name))

    def _recorded(self, plan: Plan) -> _Recorded:
        seconds = min(_LEAST_SECONDS + _SLOWDOWN * self.plain.seconds, _MOST_SECONDS)
        limits = Limits(seconds, max(self.limits.memory_mib, _MEMORY_MIB), _OUTPUT_BYTES)
        is_ended_early = plan.last_step >= 0
        if self.plain.stopped in ("TLE", "OLE", "MLE") and not is_ended_early:
            limits = Limits(_ENDLESS_SECONDS, self.limits.memory_mib, _OUTPUT_BYTES)
        recorded = _run(self.built, self.input, limits, plan)
        if is_ended_early and not recorded.outcome.stopped:
            recorded = recorded._replace(outcome=replace(recorded.outcome, stopped="TLE"))
        if not _agree(self.plain, recorded.outcome):
            raise _Differs
        return recorded

    def _trace(self, recorded: _Recorded, first: _Recorded) -> Trace:
        program, outcome = self.built.program, recorded.outcome
        reader = LogReader(program, (outcome.stdout, outcome.stderr.encode()))
        steps = reader.steps(recorded.log, recorded.counts, has_crashed=outcome.stopped == "RE")
        if outcome.stopped == "RE" and steps and isinstance(steps[-1], Step):
            steps[-1] = with_what_it_names(steps[-1])
        steps, runs = with_unnamed_changes(steps), _runs_by_line(program, first.counts)
        return Trace(self.plain, steps, runs, is_cut_off=recorded.is_cut_off)


def _run(built: Probed, input: bytes, limits: Limits, plan: Plan) -> _Recorded:
    outcome = built.runner(input, limits, is_plain=True, given={PLAN_FILE: plan.as_bytes()})
    data = outcome.files.get(_COUNTS) or bytes(8 * (3 + len(built.program.statements)))
    total, last, printed_by, *runs = array("q", data)
    return _Recorded(outcome, Counts(total, last, printed_by, runs))


def _agree(plain: Outcome, traced: Outcome) -> bool:
    """A run that is ended loses what it had not flushed, and either may get further."""
    if not (plain.stopped or traced.stopped):
        return plain.stdout == traced.stdout
    shorter, longer = sorted([plain.stdout, traced.stdout], key=len)
    is_cut_off = traced.stopped in ("TLE", "OLE", "MLE")
    return longer.startswith(shorter) and (is_cut_off or plain.stopped == traced.stopped)


def _runs_by_line(program: Instrumented, counts: Counts) -> Counter[int]:
    """A line counts as often as its busiest statement."""
    by_line: Counter[int] = Counter()
    for statement, runs in zip(program.statements, counts.runs, strict=True):
        by_line[statement.line] = max(by_line[statement.line], runs)
    return +by_line
