"""Under a format with several cases, find the case that holds the first difference."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Cause, Failure
from gridhop.judging.judgement import Passed
from gridhop.stress.generators.generator import SteeredGenerator
from gridhop.stress.search import InputSearch

RightOutput = Callable[[bytes], bytes | None]  # It gives None if the reference does not end well.

_MOST_CASES, _MOST_BYTES = 30, 10_000
_IN_A_CASE = N_("The first difference is in case {number:,} of {count:,}.")
_RIGHT_ALONE = N_(
    "That case is right when it is run alone, so something may be left over from the case before."
)


def with_its_case(failure: Failure, search: InputSearch, right_output: RightOutput) -> Failure:
    """The parts are cases only if the right output is theirs, one after another."""
    generator, expected = search.generator, failure.expected
    if not (failure.difference and expected and isinstance(generator, SteeredGenerator)):
        return failure
    cases, outputs = list(_each_alone(failure.input, generator)), []
    for case in cases:
        outputs.append(right_output(case) or b"")
        if not (outputs[-1].endswith(b"\n") and expected.startswith(b"".join(outputs))):
            return failure
    if len(cases) < 2 or b"".join(outputs) != expected:
        return failure
    lines = 0
    for number, (case, output) in enumerate(zip(cases, outputs, strict=True), 1):
        lines += output.count(b"\n")
        if failure.difference.expected.line < lines:
            failure = failure.noting(tr(_IN_A_CASE, number=number, count=len(cases)))
            ends_early = (
                len(failure.actual.rstrip().split(b"\n")) < expected.rstrip().count(b"\n") + 1
            )
            if number > 1 and not ends_early and isinstance(search.judge.compare(case), Passed):
                return replace(failure.noting(tr(_RIGHT_ALONE)), causes=[Cause("state", None)])
            break
    return failure


def _each_alone(input: bytes, generator: SteeredGenerator) -> Iterator[bytes]:
    """Yield an input for each item, if this one is only a count and so many items."""
    sample = generator.sample_of(input) if len(input) <= _MOST_BYTES else None
    if not sample:
        return
    whole = [1, len(sample.draws)]
    for items in sample.structure.lists:
        is_all = items.counted_at == 0 and [items.starts[0], items.starts[-1]] == whole
        if is_all and 2 < len(items.starts) <= _MOST_CASES + 1:
            for start, end in pairwise(items.starts):
                alone = generator.replay(
                    [sample.draws[0]._replace(value=1), *sample.draws[start:end]]
                )
                yield alone.text if alone else b""
            return
