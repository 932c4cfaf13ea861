"""A stand-in for `random.Random` whose every draw gridhop chooses, and can record and replay."""

import copy
import os
import random
import sys
import time
import zlib
from collections.abc import Callable, MutableSequence, Sequence
from itertools import islice
from math import nextafter
from random import Random
from types import CodeType, FrameType
from typing import Any, TypeGuard

from gridhop.stress.budgets import STUCK_SHARE
from gridhop.stress.draws.picks import Pick, simplest, site_picks, uniform
from gridhop.stress.draws.requests import DrawRecord, RunPlan

FRACTIONS = 2**53  # `random()` is a draw below this, divided by it.
_MARGIN = 2**22  # A real run never comes so near to 0 or 1, so a generator need not allow for it.
_WORKER = os.path.join("generators", "python", "worker.py")
_DEEPEST = 40
_CHECK_EVERY = 256
# Steering the inside of these would give their far tails, or stall their rejection loops.
_DISTRIBUTIONS = [name for name in dir(Random) if name == "gauss" or name.endswith("variate")]


class Abandoned(BaseException):
    """The run has made too many draws, or taken too long."""


class Site:
    __slots__ = ("later", "name", "pick")

    def __init__(self, name: int, pick: Pick, later: Pick) -> None:
        self.name, self.pick, self.later = name, pick, later


class ScriptRun:
    """The draws of one run of the generator."""

    def __init__(self, plan: RunPlan, deadline: float) -> None:
        self.record: DrawRecord | None = [] if plan.recorded else None
        self.draws = 0
        self.is_abandoned = False
        self._values, self._budget, self._deadline = plan.values, plan.budget, deadline
        self._stuck_after = plan.budget * (STUCK_SHARE if plan.may_get_stuck else 1)
        self._earlier: list[int] = []
        self._next_check = 0
        self._sites: dict[int, Site] = {}
        self._frame: FrameType | None = None
        self._in_frame: dict[int, Site] = {}
        self.streams: dict[str, tuple[object, list[int]]] = {}  # Each seed, and the draws after it.

    def site(self, frame: FrameType, is_fraction: bool = False) -> Site:
        if frame is not self._frame:  # While one frame runs, its callers stay where they are.
            self._frame, self._in_frame = frame, {}
        elif site := self._in_frame.get(frame.f_lasti):
            return site
        name = _site_name(frame)
        if name not in self._sites:
            self._sites[name] = Site(
                name, *site_picks(self._values, name, is_fraction, self._earlier)
            )
        site = self._in_frame[frame.f_lasti] = self._sites[name]
        return site

    def draw(self, site: Site, low: int, high: int) -> int:
        self.draws += 1
        if self.draws > self._next_check:
            self._check()
        value = site.pick(low, high)
        site.pick = site.later
        if self.record is not None:
            self.record.append((site.name, value, simplest(low, high), high))
        return value

    def count_a_repeat(self) -> None:
        self.draws += 1
        if self.draws > self._next_check:
            self._check()

    def distinct(self, site: Site, low: int, high: int, count: int) -> list[int]:
        """Draw so many different numbers. A repeat becomes the next that is free."""
        after: dict[int, int] = {}  # For each that is taken, a later one to try.
        top, chosen = high, []
        for _ in range(count):
            number, passed = self.draw(site, low, high), []
            while number in after:
                passed.append(number)
                number = after[number]
            if number > high:
                while top in after:
                    top -= 1
                number, passed = top, []
            after.update(dict.fromkeys([*passed, number], number + 1))
            chosen.append(number)
            if self.record is not None:
                self.record[-1] = site.name, number, simplest(low, high), high
        return chosen

    def _check(self) -> None:
        self._next_check = min(self.draws + _CHECK_EVERY, self._budget)
        if self.draws > self._stuck_after:
            for site in self._sites.values():
                site.pick = site.later = uniform(Random(self.draws + site.name))
            self._stuck_after = float("inf")
        is_spent = self.draws > self._budget or time.monotonic() > self._deadline
        if is_spent and not self.is_abandoned:
            self.is_abandoned = True
            raise Abandoned  # Only once: a generator that swallows this is left to finish.


_names: dict[tuple[int, ...], int] = {}
_codes: dict[int, CodeType] = {}  # Kept alive, so that their ids stay their own.


def _site_name(innermost: FrameType) -> int:
    """Return a number for the whole call stack, so that a helper's callers are not merged.

    It comes from source positions, since offsets shift as Python specializes the bytecode.
    """
    frames: list[FrameType] = []
    key: list[int] = []
    frame: FrameType | None = innermost
    while frame and len(frames) < _DEEPEST and not frame.f_code.co_filename.endswith(_WORKER):
        frames.append(frame)
        key += id(frame.f_code), frame.f_lasti
        frame = frame.f_back
    if (name := _names.get(tuple(key))) is None:
        _codes.update((id(f.f_code), f.f_code) for f in frames)
        places = [
            (f.f_code.co_name, *islice(f.f_code.co_positions(), f.f_lasti // 2, f.f_lasti // 2 + 1))
            for f in frames
        ]
        # Without repeats, so that the depths of a recursion share their sites.
        name = _names[tuple(key)] = zlib.crc32(repr(list(dict.fromkeys(places))).encode())
    return name


def _is_unit_range(population: object) -> TypeGuard[range]:
    """The numbers of such a range are drawn, not their places, so they can match other draws."""
    return type(population) is range and population.step == 1


_plain = Random()


class Steered(Random):
    """A seed only says which values repeat. Bad arguments go to the real functions, which raise."""

    run: ScriptRun

    def __init__(self, x: object = None) -> None:
        self.gauss_next = None
        self.seed(x)

    def seed(self, a: object = None, version: int = 2) -> None:
        if a is None:
            vars(self).pop("run", None)
            return
        earlier, kept = Steered.run.streams.get(repr(a), (a, []))
        if earlier is not a and _is_the_time(a):  # A real clock would have moved on by chance.
            kept = []
        Steered.run.streams[repr(a)] = a, kept
        self.run = _Rewindable(kept)

    def random(self) -> float:
        run = self.run
        value = run.draw(run.site(sys._getframe(1), True), 0, FRACTIONS - 2 * _MARGIN)
        return (value + _MARGIN) / FRACTIONS

    def uniform(self, a: float, b: float) -> float:
        value = super().uniform(a, b)  # Far from 0, it may still be rounded to an end.
        return nextafter(a, b) if value == a else nextafter(b, a) if value == b else value

    def getrandbits(self, k: int, /) -> int:
        _plain.getrandbits(k)
        run = self.run
        return run.draw(run.site(sys._getframe(1)), 0, (1 << k) - 1)

    def randint(self, a: int, b: int) -> int:
        if not (type(a) is type(b) is int and a <= b):
            _plain.randint(a, b)
            a, b = int(a), int(b)
        run = self.run
        return run.draw(run.site(sys._getframe(1)), a, b)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        low, end = (0, start) if stop is None else (start, stop)
        if not (type(low) is type(end) is int and low < end and step == 1):
            _plain.randrange(start, stop, step)
            low, end, step = int(low), int(end), int(step)
        run = self.run
        site = run.site(sys._getframe(1))
        if step == 1:
            return run.draw(site, low, end - 1)
        return low + step * run.draw(site, 0, -((low - end) // step) - 1)

    def choice(self, seq: Any) -> Any:
        if not len(seq):
            _plain.choice(seq)
        run = self.run
        if _is_unit_range(seq):
            return run.draw(run.site(sys._getframe(1)), seq.start, seq.stop - 1)
        return seq[run.draw(run.site(sys._getframe(1)), 0, len(seq) - 1)]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if weights is not None or cum_weights is not None or not len(population):
            return super().choices(population, weights, cum_weights=cum_weights, k=k)
        run, last = self.run, len(population) - 1
        site = run.site(sys._getframe(1))
        if _is_unit_range(population):
            return [run.draw(site, population.start, population.stop - 1) for _ in range(k)]
        return [population[run.draw(site, 0, last)] for _ in range(k)]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None:  # It comes back here with a range.
            return super().sample(population, k, counts=counts)
        if not (isinstance(population, Sequence) and 0 <= k <= len(population)):
            _plain.sample(population, k)
        run, site = self.run, self.run.site(sys._getframe(1))
        if _is_unit_range(population):
            return run.distinct(site, population.start, population.stop - 1, k)
        return [population[i] for i in run.distinct(site, 0, len(population) - 1, k)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        run, items = self.run, copy.copy(x)
        order = run.distinct(run.site(sys._getframe(1)), 0, len(x) - 1, len(x))
        for place, index in enumerate(order):
            x[place] = items[index]

    def getstate(self) -> tuple[Any, ...]:
        """From here on this object's draws are kept, so that `setstate` can repeat them."""
        if not isinstance(self.run, _Rewindable):
            self.run = _Rewindable([])
        return self.run.kept, self.run.at

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.run = _Rewindable(*state)


def _is_the_time(seed: object) -> bool:
    now = time.time()
    return isinstance(seed, int | float) and any(
        0.999 * now < seed // unit < 1.001 * now for unit in (1, 1000)
    )


class _Rewindable(ScriptRun):
    """Gives the kept draws again, and then keeps the new ones."""

    def __init__(self, kept: list[int], at: int = 0) -> None:
        self.record = None
        self.kept, self.at = kept, at

    def site(self, frame: FrameType, is_fraction: bool = False) -> Site:
        return Steered.run.site(frame, is_fraction)

    def draw(self, site: Site, low: int, high: int) -> int:
        run, self.at = Steered.run, self.at + 1
        if self.at > len(self.kept):
            self.kept.append(value := run.draw(site, low, high))
            self.record = run.record
            return value
        run.count_a_repeat()
        value, self.record = self.kept[self.at - 1], None
        return value if low <= value <= high else low + value % (high - low + 1)


def _from_a_drawn_seed(name: str) -> Callable[..., float]:
    def variate(self: Steered, *args: float, **named: float) -> float:
        seed = self.run.draw(self.run.site(sys._getframe(1), True), 0, FRACTIONS - 1)
        return getattr(Random(seed), name)(*args, **named)  # type: ignore[no-any-return]

    return variate


for _name in _DISTRIBUTIONS:
    setattr(Steered, _name, _from_a_drawn_seed(_name))

_shared = Steered()  # Behind the module's own functions.


def install() -> None:
    """Put `Steered` in the place of everything in `random`."""
    for name in random.__all__:
        setattr(random, name, Steered if name.endswith("Random") else getattr(_shared, name))


def begin(run: ScriptRun) -> None:
    Steered.run = run
    vars(_shared).pop("run", None)
