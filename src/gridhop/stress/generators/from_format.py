"""Take a format in place of a generator program. Each variable is a site."""

import time
from contextlib import suppress
from functools import partial
from random import Random

from gridhop.formats.errors import InvalidInput
from gridhop.formats.model import Format
from gridhop.formats.printing import printed
from gridhop.formats.reading import read_input
from gridhop.formats.sampling.new_values import NewValues, Sizes
from gridhop.formats.sizes import most_values
from gridhop.formats.sources import Replayed
from gridhop.formats.walk import Broken, TooLarge, ValueSource, Walk
from gridhop.programs.running.timing import Stopwatch
from gridhop.stress import budgets
from gridhop.stress.draws.picks import site_picks
from gridhop.stress.draws.record import Items, Structure
from gridhop.stress.draws.requests import Reply, Request
from gridhop.stress.draws.strategies import FIRST_LARGE, Narrow, Ordinary, StrategyPicker
from gridhop.stress.generators.built import GENERATING
from gridhop.stress.generators.generator import SteeredGenerator, calibrated
from gridhop.text import decode


def format_generator(format: Format, stopwatch: Stopwatch) -> SteeredGenerator:
    drawer = _Drawer(format)
    return calibrated(
        SteeredGenerator(stopwatch.timed(GENERATING, drawer.handle), read=drawer.read)
    )


class _Drawer:
    def __init__(self, format: Format) -> None:
        self._format, self._most = format, most_values(format)
        self._variables = format.variables()
        self._sites = {variable: site for site, variable in enumerate(self._variables)}

    def read(self, text: bytes) -> dict[int, list[int]] | None:
        with suppress(InvalidInput):
            columns = read_input(self._format, decode(text))
            return {self._sites[variable]: column for variable, column in columns.items()}
        return None

    def handle(self, request: Request) -> Reply:
        deadline = time.monotonic() + request.seconds
        if isinstance(request.seed, dict):
            columns = {self._variables[site]: values for site, values in request.seed.items()}
            return self._drawn(Replayed(columns), request._replace(recorded=True), deadline)
        rng, reply = Random(request.seed), Reply(None, 0)
        for tries in range(1 if request.is_ordinary else budgets.STRATEGY_TRIES):
            reply = self._drawn(self._new_values(request, rng, tries), request, deadline)
            if reply.inputs or time.monotonic() > deadline:
                break
        return reply

    def _new_values(self, request: Request, rng: Random, tries: int) -> NewValues:
        turn = request.large_runs if request.budget >= budgets.LARGE else None
        items = (
            FIRST_LARGE[turn]
            if turn is not None and turn < len(FIRST_LARGE) and tries < 2
            else None
        )
        picker = (
            Ordinary(rng) if request.is_ordinary else StrategyPicker(rng, request.budget, items)
        )
        picker = Narrow(rng) if request.is_narrow else picker
        sizes: Sizes = "small" if turn is None else "fitted" if tries else "full"
        if request.is_ordinary:
            sizes = "full"
        if turn is not None and tries > 1:  # The largest sizes may be too hard to fill.
            turn += len(FIRST_LARGE)
        return NewValues(self._format, partial(site_picks, picker, 0, False, []), rng, sizes, turn)

    def _drawn(self, source: ValueSource, request: Request, deadline: float) -> Reply:
        budget = min(request.budget + request.fixed_draws, self._most)
        walk = Walk(source, budget, lambda: time.monotonic() > deadline, recorded=request.recorded)
        try:
            text = printed(self._format, walk.over(self._format))
        except (Broken, TooLarge):
            return Reply(None, walk.taken)
        record = [
            (self._sites[variable], value, int(min(max(low, 0), high)), int(min(high, _HUGE)))
            for variable, value, low, high in walk.record
        ]
        return Reply([text.encode()], walk.taken, record, structure=_structure(walk))


_HUGE = 10**1001  # A bound that varies from item to item may not be known.


def _structure(walk: Walk) -> Structure:
    lists = []
    for repetition, count, starts in walk.passes:
        if count is not None:
            graph, ends = repetition.graph, None
            if graph and graph.properties:
                first, second = map(repetition.body.variables.index, graph.ends)
                ends = first, second
            lists.append(Items(count, repetition.first, starts, ends))
    firsts = {count: walk.record[draws[0]][0].names for count, draws in walk.namings.items()}
    names = {count: (found[1], walk.namings[count]) for count, found in firsts.items() if found}
    return Structure(lists, names)
