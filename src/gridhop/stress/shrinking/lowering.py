"""Lower a generator's fixed counts, for a failure that stays large without that."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure
from gridhop.judging.judgement import ruled_out_in
from gridhop.stress import budgets
from gridhop.stress.generators.constants import Constant
from gridhop.stress.generators.generator import GeneratorFailed, SteeredGenerator, calibrated
from gridhop.stress.schedule import attempts
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.minimize import Minimizer

Values = tuple[int, ...]  # There is one for each constant.

_LEVELS = 1, 2, 3, 4, 6, 10, 20, 50, 200, 1000
_PROBE = 40
_CLOSE = 2  # Constants that differ by so little keep their difference, as n and n - 1 do.
_CHANGED = N_(
    "{file}:{line}: to get this input, gridhop lowered the constant {name} from {old:,} to {new:,}."
)
_CAVEAT = N_(
    "The program also fails on an input of {size:,} bytes, from the generator as it is written. "
    "Check that this smaller one keeps to the problem's rules."
)


def with_lower_constants(search: InputSearch, original: Failure, seed: int) -> Failure | None:
    """Return a confirmed failure of the same kind on a much smaller input, if there is one."""
    generator = search.generator
    if not (isinstance(generator, SteeredGenerator) and generator.constants):
        return None
    lowering = _Lowering(search, generator, original, seed)
    if not (best := lowering.smallest()):
        return None
    values, small = best
    changes = [
        tr(_CHANGED, file=generator.file, line=line, name=name, old=old, new=new)
        for (name, line, old), new in zip(generator.constants, values, strict=True)
        if new != old
    ]
    return replace(small.noting(*changes, tr(_CAVEAT, size=len(original.input))), original=original)


class _Lowering:
    def __init__(
        self, search: InputSearch, generator: SteeredGenerator, original: Failure, seed: int
    ) -> None:
        self._search, self._generator = search, generator
        self._original, self._seed = original, seed
        self._deadline = search.clock() + budgets.LOWERING_SECONDS

    def smallest(self) -> tuple[Values, Failure] | None:
        constants, counts = self._generator.constants, self._counts()
        together = dict.fromkeys(_together(constants, counts, level) for level in _LEVELS if counts)
        own = tuple(constant.value for constant in constants)
        candidates = (values for values in together if values != own)
        if not (best := self._first_that_fails(candidates)):
            return None
        # Of several counts, one that no other value seems to rest on may go lower by itself.
        for at in counts if len(counts) > 1 else ():
            values = best[0]
            if all(own[at] < other - _CLOSE for other in own[:at] + own[at + 1 :]):
                lower = ((*values[:at], n, *values[at + 1 :]) for n in _LEVELS if n < values[at])
                best = self._first_that_fails(lower) or best
        values, search, found = best
        minimizer = Minimizer(search, found, budgets.LOWERING_SECONDS)
        minimizer.do_quick_work(iter(()), search.clock())
        confirmed = next(filter(None, map(search.judge.confirm, minimizer.failures())), None)
        if not confirmed or 2 * len(confirmed.input) > len(self._original.input):
            return None
        is_accepted = not ruled_out_in(search.judge.compare(confirmed.input, is_final=True))
        return (values, confirmed) if is_accepted and self._is_alike(confirmed) else None

    def _counts(self) -> list[int]:
        """Return the numbers of the constants that the length of an input depends on."""
        usual = tuple(min(constant.value, _PROBE) for constant in self._generator.constants)
        size = self._generator.ordinary_size(usual)
        halved = [(*usual[:at], usual[at] // 2, *usual[at + 1 :]) for at in range(len(usual))]
        sizes = map(self._generator.ordinary_size, halved)
        return [
            at
            for at, other in enumerate(sizes)
            if other is None or size is None or other < 0.95 * size
        ]

    def _first_that_fails(
        self, candidates: Iterator[Values]
    ) -> tuple[Values, InputSearch, Found] | None:
        for values in candidates:
            if self._search.clock() > self._deadline:
                break
            search = self._search.drawing_from(
                calibrated(replace(self._generator, lowered=values, fixed_draws=0))
            )
            small = (one for one in attempts(self._seed) if one.budget <= budgets.SMALL)
            plan = islice(small, budgets.LOWERING_ATTEMPTS)
            with suppress(GeneratorFailed):
                for found in search.failures(plan, self._deadline, budgets.short_timeout(0.1)):
                    if self._is_alike(found.failure) and not ruled_out_in(found.judgement):
                        return values, search, found
        return None

    def _is_alike(self, failure: Failure) -> bool:
        return (failure.culprit, failure.verdict) == ("source", self._original.verdict)


def _together(constants: Sequence[Constant], counts: Sequence[int], level: int) -> Values:
    """A constant that is no count goes down only if it may have to stay below one, as k <= n."""
    largest = max(constants[at].value for at in counts)
    values = []
    for constant in constants:
        near = [one.value for one in constants if abs(one.value - constant.value) <= _CLOSE]
        lowered = min(constant.value, level + constant.value - min(near))
        values.append(lowered if min(near) <= largest else constant.value)
    return tuple(values)
