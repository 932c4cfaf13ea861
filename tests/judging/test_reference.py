"""Who is blamed, with fake programs."""

from itertools import count
from pathlib import Path

import pytest
from stress.fakes import HANG, judge, program, total

from gridhop.judging.checker import Checker
from gridhop.judging.failure import Failure
from gridhop.judging.judgement import failure_in, ruled_out_in
from gridhop.problems.problem import Helper, Problem
from gridhop.programs.running.run import Outcome

INPUT = b"2\n3 4\n"
KINDS = {
    "right": program(total),
    "wrong": program(lambda _: 8),
    "spaced": program(lambda _: " 7"),
    "crashes": program(lambda _: 1 / 0),
    "leaves its list": program(lambda rows: rows[9]),
    "loses a thread": lambda *_, **__: Outcome(None, 0, b"", "Exception in thread Thread-1", 0),
    "hangs": program(total, cost=lambda _: HANG),
}


def blame(failure):
    failure = failure if isinstance(failure, Failure | None) else failure_in(failure)
    return failure and (failure.culprit, failure.verdict)


@pytest.mark.parametrize(
    ("source", "reference", "blamed"),
    [
        ("right", "right", None),
        ("wrong", "right", ("source", "WA")),
        ("spaced", "right", ("source", "PE")),
        ("crashes", "right", ("source", "RE")),
        ("hangs", "right", ("source", "TLE")),
        ("right", "crashes", ("reference", "RE")),
        ("wrong", "hangs", None),
        ("right", "loses a thread", ("reference", "RE")),
        ("crashes", "hangs", ("source", "RE")),
        ("hangs", "hangs", ("source", "TLE")),
        ("wrong", "leaves its list", None),
    ],
)
def test_who_is_blamed(source, reference, blamed):
    judgement = judge(KINDS[source], KINDS[reference]).compare(INPUT)
    assert blame(judgement) == blamed
    assert bool(ruled_out_in(judgement)) == (reference in ("hangs", "leaves its list"))


def test_a_known_answer_checks_the_reference():
    judgement = judge(KINDS["right"], KINDS["wrong"]).compare(INPUT, answer=b"7")
    assert blame(judgement) == ("reference", "WA")


def test_what_passed_only_a_short_timeout_is_run_once_more_and_cleared():
    slow = program(total, cost=lambda _: 1)
    fair = judge(slow, KINDS["right"])
    assert fair.confirm(fair.compare(INPUT, timeout=0.5).failure) is None
    assert len(slow.runs) == 2


def test_a_failure_that_comes_and_goes_gets_several_runs():
    runs = count()
    fair = judge(program(lambda _: 8 if next(runs) % 3 == 0 else 7), KINDS["right"])
    assert blame(fair.confirm(fair.compare(INPUT).failure)) == ("source", "WA")


def test_a_reference_that_disagrees_with_itself_is_blamed():
    runs = count(100)
    fair = judge(KINDS["right"], program(lambda _: next(runs)))
    assert blame(fair.confirm(fair.compare(INPUT).failure)) == ("reference", "WA")


@pytest.mark.parametrize(
    ("code_of", "blamed"),
    [
        (lambda files: int(files["output"] != files["answer"]), ("source", "WA")),
        (lambda files: 2 * (files["output"] != files["answer"]), ("source", "PE")),
        (lambda _: 3, ("checker", "RE")),
        (lambda _: 1, ("checker", "WA")),
    ],
)
def test_a_checker_is_blamed_if_it_fails_or_rejects_the_reference(code_of, blamed):
    def checker(_stdin, _limits, _arguments, files):
        return Outcome("RE" if code_of(files) else None, code_of(files), b"", "", 0)

    check = Checker(Helper(Path("k")), checker, Problem())
    fair = judge(KINDS["wrong"], KINDS["right"], check)
    assert blame(fair.confirm(fair.compare(INPUT).failure)) == blamed


def test_a_known_answer_outlasts_the_reference():
    judgement = judge(KINDS["wrong"], KINDS["hangs"]).compare(INPUT, answer=b"7")
    assert blame(judgement) == ("source", "WA")


@pytest.mark.parametrize(
    ("own", "full", "share"),
    [
        ("points 10", "points 10", None),
        ("points 12.5", "points 10", None),
        ("points 4", "points 10", 0.4),
        ("points 0.25", "ok", 0.25),
        ("ok", "points 10", None),
        ("partially correct (0)", "ok", 0),
        ("partially correct (0)", "partially correct (0)", 0),
        ("partially correct (30)", "ok", 0.3),
        ("partially correct (2)", "partially correct (2)", None),
    ],
)
def test_scores_are_read_as_testlib_writes_them(own, full, share):
    def checker(_stdin, _limits, _arguments, files):
        words = {b"7": full, b"8": own}.get(files["output"], "partially correct (0)")
        code = 7 if "points" in words else int(words[19:-1] or 0)
        return Outcome("RE" if code else None, code, b"", words + " as it says\n", 0)

    checked = Checker(Helper(Path("k")), checker, Problem())(INPUT, b"7", b"8")
    assert blame(checked.failure) == (None if share is None else ("source", "WA"))
    assert checked.share == (share or 0)
