"""Generators and programs that are Python functions, on a clock that only they move."""

from functools import partial
from math import inf
from pathlib import Path

from gridhop.judging.audit import ReferenceAudit
from gridhop.judging.outputs import TextCheck
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.solo import SoloJudge
from gridhop.problems.problem import Problem
from gridhop.programs.languages.c import C
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Build, BuildSettings, Inspection, Source
from gridhop.stress.counterexample import Conclusion, CounterexampleFinder
from gridhop.stress.draws.picks import simplest, site_picks
from gridhop.stress.draws.requests import Reply, handle
from gridhop.stress.generators.generator import SteeredGenerator
from gridhop.stress.refining import Refiner
from gridhop.stress.search import InputSearch

HANG = inf
LIMITS = Limits(seconds=3)
TEXTS = TextCheck()


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class OneByOne:
    """A scheduler with no threads."""

    def in_order(self, work, plan, elsewhere):
        return ((attempt, work(attempt)) for attempt in plan)


class _OverBudget(Exception):
    pass


def execute(script, plan):
    """The script takes `draw(site, low, high)`, and returns the lines of an input."""
    picks, earlier, record = {}, [], []

    def draw(site, low, high):
        if len(record) == plan.budget:
            raise _OverBudget
        first, later = picks.get(site) or site_picks(plan.values, site, False, earlier)
        picks[site] = later, later
        record.append((site, first(low, high), simplest(low, high), high))
        return record[-1][1]

    try:
        text = "".join(" ".join(map(str, line)) + "\n" for line in script(draw))
    except _OverBudget:
        return Reply(None, len(record))
    return Reply([text.encode()], len(record), record)


def generator(script):
    return SteeredGenerator(lambda r: handle(r, partial(execute, script), lambda: False))


def array(draw, most=1000):
    count = draw(0, 1, most)
    return [[count], [draw(1, -99, 99) for _ in range(count)]]


def rows(text):
    return [list(map(int, line.split())) for line in text.splitlines()]


def program(answer, clock=None, cost=lambda rows: 0.01):
    """A runner. An exception in `answer` is a crash, and `runs` lists the inputs that it got."""

    def runner(stdin, limits, arguments=(), files=None, is_plain=False):
        runner.runs.append(stdin)
        seconds = min(cost(rows(stdin)), limits.seconds)
        if clock:
            clock.now += seconds
        if seconds == limits.seconds:
            return Outcome("TLE", -9, b"", "", seconds)
        try:
            return Outcome(None, 0, f"{answer(rows(stdin))}\n".encode(), "", seconds)
        except Exception as error:
            return Outcome("RE", 1, b"", f"Traceback (most recent call last):\n{error!r}", seconds)

    runner.runs = []
    return runner


def total(rows):
    return sum(rows[1])


PAST_THE_END = "index 9 out of bounds for type 'int [9]'"
OVERFLOW = "signed integer overflow: 2 * 2147483647"
HARMLESS = "variable length array bound evaluates to non-positive value 0"


class FakeSanitizer:
    """`seen` is given the rows of an input, and returns complaints or a whole Inspection."""

    has_checks = True

    def __init__(self, seen):
        self.seen = seen

    def wait_until_built(self):
        pass

    def check(self, stdin, _seconds):
        if isinstance(seen := self.seen(rows(stdin)), Inspection):
            return seen
        return Inspection([Diagnostic("sanitizer", "brute.c", 2, one, "two") for one in seen], True)

    check_own_lines = check


def judge(source, reference, check=None, complaints=lambda _: [], wide=None):
    build = Build(None, Source(Path("brute.c"), "one\ntwo", C, None, BuildSettings()))
    audit = ReferenceAudit(build, FakeSanitizer(complaints), wide and (lambda: wide))
    return ReferenceJudge(SoloJudge(source, check or TEXTS, LIMITS, bool(check)), reference, audit)


def searched(judge, generator, clock, seconds=2, examples=(), memory_checks=None):
    def open_search(tally):
        return InputSearch(judge, generator, OneByOne(), tally, clock)

    refiner = Refiner(judge, 1, Stopwatch(clock), memory_checks)
    return Searched(*CounterexampleFinder(Problem(examples), refiner, open_search, seconds).find())


class Searched(Conclusion):
    @property
    def failure(self):
        return getattr(self.result, "failure", None)
