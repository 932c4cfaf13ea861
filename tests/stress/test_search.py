"""The search, from the first attempt to a confirmed failure, with fakes and their clock."""

from itertools import count, islice
from threading import Event

import pytest
from stress.fakes import HANG, LIMITS, Clock, array, generator, judge, program, searched, total

from gridhop.judging.failure import Failure, FromGenerator, FromTest
from gridhop.judging.judgement import Cost, Passed, RuledOut
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.result import CannotTell, findings_in
from gridhop.problems import tests
from gridhop.problems.files import file_of
from gridhop.stress import budgets
from gridhop.stress.blame import where_the_reference_gave_out
from gridhop.stress.generators.generator import SeededGenerator
from gridhop.stress.schedule import Attempt, Scheduler, attempts
from gridhop.stress.search import Throttle
from gridhop.stress.tally import Digests


def search(answer, cost=lambda _: 0.01, reference_cost=lambda _: 0.01, source=array, **options):
    clock = Clock()
    programs = program(answer, clock, cost), program(total, clock, reference_cost)
    source = source if isinstance(source, SeededGenerator) else generator(source)
    return searched(judge(*programs), source, clock, **options), clock


def seeded(lines):
    def runner(_stdin, limits, arguments):
        return program(lambda _: lines(int(arguments[0])))(b"", limits)

    return SeededGenerator(runner, LIMITS, ["{seed}"], "It cannot be steered.")


def first_two(rows):
    return sum(rows[1][:2])


def test_a_failure_is_shrunk_and_confirmed():
    result, _ = search(first_two)
    assert (result.failure.verdict, result.failure.input) == ("WA", b"3\n0 0 1\n")


def test_the_search_ends_at_its_deadline():
    result, clock = search(total, seconds=2)
    assert (result.failure, result.tally.compared, round(clock.now, 2)) == (None, 100, 2)


def test_the_search_ends_early_when_no_input_is_new():
    result, clock = search(total, source=lambda draw: [[1], [draw(0, 1, 3)]], seconds=99)
    assert (result.tally.compared, round(clock.now, 2)) == (3, 0.06)


def test_a_hang_is_shrunk_with_short_timeouts():
    result, clock = search(total, cost=lambda rows: HANG if -7 in rows[1] else 0.01, seconds=20)
    assert (result.failure.verdict, result.failure.input) == ("TLE", b"1\n-7\n")
    assert clock.now < 2 * LIMITS.seconds + budgets.SHRINK_SECONDS + budgets.LOOK_SECONDS


def test_a_slow_reference_only_rules_inputs_out_and_gets_a_share_of_the_time():
    def cost(rows):
        return HANG if rows[0][0] > 5 else 0.01

    result, _ = search(total, reference_cost=cost, seconds=20)
    assert result.failure is None and "too slow" in where_the_reference_gave_out(result.tally)
    assert result.tally.ruled_out < 30 and result.tally.compared > 300


def test_a_slow_source_is_found_although_the_reference_is_slower():
    def cost(least):
        return lambda rows: HANG if rows[0][0] >= least else 0.01

    result, _ = search(total, cost=cost(900), reference_cost=cost(5), seconds=99)
    assert (result.failure.verdict, result.failure.input[:4]) == ("TLE", b"900\n")


def with_reference(answer, reference):
    clock = Clock()
    fair = judge(program(answer, clock), program(reference, clock))
    return searched(fair, generator(array), clock)


def test_a_slow_wrong_program_gets_a_longer_look_for_a_small_failure():
    def script(draw):
        count = draw(0, 1, 9000)
        return [[count], [draw(1, 10**8, 10**9) for _ in range(count)]]

    small_runs = count()

    def answer(rows):  # It takes more small inputs than fit in the usual look.
        return total(rows) + (rows[0][0] > 1000 or (has_failed and next(small_runs) > 12))

    def cost(rows):
        has_failed.extend([True] * (rows[0][0] > 1000))
        return 0.5

    has_failed = []
    result, _ = search(answer, cost, source=script, seconds=99)
    assert len(result.failure.input) < 1000


@pytest.mark.parametrize(("seconds", "words"), [(0.0001, "went away"), (1, "ran out")])
def test_only_a_shrinker_that_has_finished_says_that_nothing_smaller_fails(seconds, words):
    result, _ = search(lambda rows: total(rows) + (rows[0][0] > 90), lambda _: seconds, seconds=99)
    assert words in result.failure.notes[-1]


def test_a_reference_that_never_prints_blames_nobody_but_one_empty_answer_counts():
    failure = with_reference(total, lambda _: "").failure
    assert failure.culprit == "reference" and "printed nothing" in failure.notes[0]
    assert with_reference(total, lambda rows: total(rows) or "").failure.input == b"1\n0\n"


def test_digests_take_no_more_room_and_keep_the_latest(monkeypatch):
    monkeypatch.setattr(budgets, "REMEMBERED_INPUTS", 8)
    digests = Digests()
    for digest in range(1, 1000):
        digests.add(digest)
    assert 999 in digests and sum(digest in digests for digest in range(1, 2000)) == 8


def test_a_reference_that_is_always_slow_is_blamed():
    result, _ = search(total, reference_cost=lambda _: HANG)
    assert (
        result.failure.culprit == "reference" and "nothing was compared" in result.failure.notes[0]
    )


def test_a_failure_that_does_not_repeat_is_no_verdict():
    runs = count()
    result, _ = search(lambda rows: total(rows) + (next(runs) == 4))
    assert isinstance(result.result, CannotTell) and "once, but not" in result.result.why
    assert result.tally.compared > 50


def test_failures_that_only_forks_have_are_a_doubt_and_are_not_shrunk():
    clock = Clock()
    forked, plain = (
        program(lambda rows: total(rows) + (total(rows) % 7 == 3), clock),
        program(total, clock),
    )

    def source(stdin, limits, *, is_plain=False):
        return (plain if is_plain else forked)(stdin, limits)

    result = searched(judge(source, program(total, clock)), generator(array), clock)
    assert isinstance(result.result, CannotTell)
    assert len(forked.runs) == result.tally.different


def test_by_seeds_the_smallest_failure_that_was_met_is_reported():
    source = seeded(lambda seed: f"{9 - seed % 8}\n" + " ".join("1" * (9 - seed % 8)))
    result, _ = search(first_two, source=source)
    assert result.failure.input == b"3\n1 1 1\n" and result.failure.notes[-2].endswith(": 6")


def test_a_large_example_gives_way_to_a_smaller_failure_but_a_small_one_stands():
    large, small = (
        tests.Test("a", file_of("a.in", b"99\n" + b"1 " * 99)),
        tests.Test("b", file_of("b.in", b"3\n7 7 7\n"), file_of("b.out", b"21")),
    )
    drawn = search(first_two, examples=[large])[0].failure
    assert (drawn.input, drawn.origin) == (b"3\n0 0 1\n", FromGenerator(seed=1))
    assert search(first_two, examples=[small])[0].failure.origin == FromTest("b.in")


def test_results_keep_their_order_and_a_large_attempt_holds_up_no_small_one():
    last_has_run, scheduler = Event(), Scheduler()
    plan = [Attempt(1, 0, budgets.HUGE), *islice(attempts(1, 2), 9)]

    def work(attempt):
        if attempt.number == 10:
            last_has_run.set()
        return attempt.number > 1 or last_has_run.wait(30)

    assert list(scheduler.in_order(work, plan)) == [(attempt, True) for attempt in plan]
    scheduler.close()


def test_with_no_time_given_a_slow_search_goes_on_until_a_pass_means_something():
    result, clock = search(total, cost=lambda _: 0.1, seconds=None)
    assert (result.tally.different, len(result.tally.full_size), result.warnings) == (200, 3, [])
    assert round(clock.now) == 22
    assert round(search(total, cost=lambda _: 1, seconds=None)[1].now, -1) == 60
    assert "largest size" in search(total, cost=lambda _: 0.1)[0].warnings[0]


def test_a_wrong_answer_comes_before_a_default_limit():
    def answer(rows):
        return total(rows) + (rows[1][-1] == 98 and rows[0][0] > 5)

    def cost(rows):
        return HANG if rows[0][0] > 60 else 0.001

    result, _ = search(answer, cost, lambda _: 0.001, seconds=10)
    assert [failure.verdict for failure in findings_in(result.result)] == ["WA", "TLE"]


@pytest.mark.parametrize("is_shrunk", [False, True])
def test_ctrl_c_as_a_failure_is_confirmed_does_not_lose_it(is_shrunk, monkeypatch):
    confirm, calls = ReferenceJudge.confirm, count()

    def interrupted_once(*args):
        if next(calls) == is_shrunk:  # It is confirmed before it is shrunk, and again after.
            raise KeyboardInterrupt
        return confirm(*args)

    monkeypatch.setattr(ReferenceJudge, "confirm", interrupted_once)
    result, _ = search(first_two)
    assert result.is_interrupted and (result.failure.input == b"3\n0 0 1\n") == is_shrunk


def test_a_reference_that_starts_slowly_still_gets_its_start_after_it_was_too_slow():
    throttle, hang = Throttle(Clock()), Failure("TLE", culprit="reference")
    throttle.note(Passed(Cost(5)._replace(reference_seconds=1.2)), 0)
    throttle.note(RuledOut(Cost(500)._replace(reference_seconds=3), hang), 0)
    assert throttle.reference_timeout(5) > 1.2
