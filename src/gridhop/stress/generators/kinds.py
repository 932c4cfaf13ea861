"""Choose the kind of generator that suits the user's program."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from gridhop.i18n import N_
from gridhop.programs.languages.python import PYTHON
from gridhop.programs.run import Limits
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.source import Build
from gridhop.programs.timing import Stopwatch
from gridhop.stress import budgets
from gridhop.stress.generators.generator import Generator, SeededGenerator, SteeredGenerator
from gridhop.stress.generators.python.process import steered_python

_GENERATING = N_("generating")
# Each yields a handler of requests, or None if the program draws nothing that gridhop sees.
_STEERED = {PYTHON.name: steered_python}


@contextmanager
def open_generator(
    build: Build, limits: Limits, cancel: Event, stopwatch: Stopwatch
) -> Iterator[Generator]:
    seconds = budgets.DRAWING_SECONDS + max(limits.seconds, budgets.SILENT_SECONDS)
    limits = Limits(seconds, max(limits.memory_mib, budgets.GENERATOR_MIB), budgets.GENERATOR_BYTES)
    if build.source and (steer := _STEERED.get(build.source.language.name)):
        with steer(build, limits, cancel) as handle:
            if handle:
                yield SteeredGenerator(stopwatch.timed(_GENERATING, handle))
                return
    yield SeededGenerator(stopwatch.timed(_GENERATING, ProcessRunner(build, cancel)), limits)
