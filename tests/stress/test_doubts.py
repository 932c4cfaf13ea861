"""Pass, blame, or cannot tell. The programs, the checks and the clock are fakes."""

from random import Random

import pytest
from stress.fakes import (
    HARMLESS,
    LIMITS,
    OVERFLOW,
    PAST_THE_END,
    Clock,
    FakeSanitizer,
    array,
    generator,
    judge,
    program,
    rows,
    searched,
    total,
)

from gridhop.judging.doubts import InputDoubtingJudge
from gridhop.judging.result import CannotTell, NoFailure, SourceFailed
from gridhop.programs.source.source import Inspection
from gridhop.programs.source.variant import Unbuilt
from gridhop.stress.blame import where_the_reference_gave_out

SEEDS = range(300)
PLACES = [
    lambda rows: False,
    lambda rows: True,
    lambda rows: rows[0][0] == 1,
    lambda rows: rows[0][0] > 4,
    lambda rows: rows[0][0] > 12,
    lambda rows: total(rows) > 99,
    lambda rows: total(rows) % 11 == 3,
]
NOWHERE, EVERYWHERE, AT_ONE, ON_LONG = PLACES[:4]
NO_BUILD, NO_TIME = Inspection(gap="It could not be built."), Inspection()


def wrong_on(place, by=1):
    return lambda rows: total(rows) + by * place(rows)


class World:
    """Each part goes wrong on inputs of its own kind, or on none."""

    def __init__(self, seed=0, **chosen):
        rng = Random(seed)
        for part in ("bug", "reference_bug", "complains", "unchecked", "invalid", "flickers"):
            place = NOWHERE if chosen or rng.random() < 0.5 else rng.choice(PLACES)
            setattr(self, part, place)
        if rng.random() < 0.5:  # A real fault is often one that the sanitizers see.
            self.complains = self.reference_bug
        self.complaint = rng.choice([HARMLESS, OVERFLOW, PAST_THE_END])
        self.gap = rng.choice([NO_BUILD, NO_TIME])
        self.wide = rng.choice([program(total), program(lambda _: "broken"), Unbuilt("no"), None])
        vars(self).update(chosen)
        self.differences = set()

    def as_a_judge_runs_it(self, rows):
        return wrong_on(self.bug)(rows)

    def reference(self, rows):
        return wrong_on(self.reference_bug, by=1000)(rows)

    def seen(self, rows):
        return self.gap if self.unchecked(rows) else [self.complaint] * self.complains(rows)

    def agrees_when_wide(self, rows):
        is_sound = callable(self.wide) and self.wide(b"1\n0\n", LIMITS).stdout == b"0\n"
        return is_sound and self.as_a_judge_runs_it(rows) == total(rows)

    def searched(self, memory_checks=None):
        clock = Clock()
        plain = program(self.as_a_judge_runs_it, clock)
        forked = program(
            lambda rows: self.as_a_judge_runs_it(rows) + 7 * self.flickers(rows), clock
        )

        def source(stdin, limits, *, is_plain=False):
            outcome = (plain if is_plain else forked)(stdin, limits)
            if int(outcome.stdout or self.reference(rows(stdin))) != self.reference(rows(stdin)):
                self.differences.add(stdin)
            return outcome

        fair = judge(source, program(self.reference, clock), None, self.seen, self.wide)
        fair = InputDoubtingJudge(
            fair, lambda input: self.invalid(rows(input)) and "It overflowed."
        )
        return searched(fair, generator(array), clock, seconds=1, memory_checks=memory_checks)


@pytest.fixture(scope="module")
def outcomes():
    worlds = [World(seed) for seed in SEEDS]
    return [(world, world.searched()) for world in worlds]


def of_kind(kind, outcomes):
    found = [(world, done) for world, done in outcomes if isinstance(done.result, kind)]
    assert len(found) > 10
    return found


def test_a_pass_means_that_each_difference_was_ruled_out_and_the_report_says_so(outcomes):
    passes = of_kind(NoFailure, outcomes)
    assert any(world.differences for world, _ in passes)
    for world, done in passes:
        for input in map(rows, world.differences):
            assert world.seen(input) in ([PAST_THE_END], [OVERFLOW])
            assert world.complaint == PAST_THE_END or callable(world.wide)
            assert world.complains is not EVERYWHERE
            assert world.complaint in where_the_reference_gave_out(done.tally)


def test_blame_means_a_failure_of_a_plain_run_that_nothing_disputes(outcomes):
    for world, done in of_kind(SourceFailed, outcomes):
        input = rows(done.failure.input)
        assert world.as_a_judge_runs_it(input) != world.reference(input)
        assert not world.invalid(input) and not world.agrees_when_wide(input)
        assert world.unchecked(input) or not world.complains(input)


def test_a_check_of_the_reference_that_did_not_run_is_named(outcomes):
    for world, done in of_kind(SourceFailed, outcomes):
        notes = " ".join(done.failure.notes)
        assert ("could not be checked" in notes) == world.unchecked(rows(done.failure.input))
        assert ("could not be tried" in notes) == isinstance(world.wide, Unbuilt)


@pytest.mark.parametrize("seed", range(12))
def test_a_check_of_the_source_that_did_not_run_is_named(seed):
    place, gap, missed = Random(seed).choice(PLACES), [NO_BUILD, NO_TIME][seed % 2], []

    def seen(rows):
        missed.extend([rows] * place(rows))
        return gap if place(rows) else []

    warnings = " ".join(World(bug=NOWHERE).searched(FakeSanitizer(seen)).warnings)
    assert bool(missed) == ((gap.gap or f"could not check {len(missed)} ") in warnings)


@pytest.mark.parametrize(
    ("complaint", "complains", "wide", "kind"),
    [
        (PAST_THE_END, ON_LONG, None, NoFailure),
        ("shift exponent 40 is too large for 32-bit type 'int'", ON_LONG, None, NoFailure),
        (OVERFLOW, ON_LONG, program(total), NoFailure),
        (OVERFLOW, ON_LONG, program(lambda _: "broken"), CannotTell),
        (PAST_THE_END, EVERYWHERE, None, CannotTell),
        ("index -1 out of bounds for type 'int [9]'", ON_LONG, None, CannotTell),
        ("index 9 out of bounds for type 'int [*]'", ON_LONG, None, CannotTell),
        (HARMLESS, ON_LONG, program(total), CannotTell),
        (HARMLESS, NOWHERE, program(total), CannotTell),
        (HARMLESS, NOWHERE, program(lambda _: "broken"), SourceFailed),
    ],
)
def test_a_reference_that_is_wrong_on_long_inputs(complaint, complains, wide, kind):
    done = World(
        reference_bug=ON_LONG, complaint=complaint, complains=complains, wide=wide
    ).searched()
    assert isinstance(done.result, kind)
    if kind is CannotTell:
        assert done.failure.input == b"5\n0 0 0 0 0\n" and "--trust-reference" in done.result.why


@pytest.mark.parametrize("part", ["complains", "invalid"])
def test_the_search_goes_on_past_a_disputed_input(part):
    done = World(bug=EVERYWHERE, complaint=HARMLESS, wide=None, **{part: AT_ONE}).searched()
    assert isinstance(done.result, SourceFailed) and done.failure.input == b"2\n0 0\n"
