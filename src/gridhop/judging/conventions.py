"""How each family of judges calls a checker or an interactor, and reads how it ended."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import isfinite
from typing import Literal, NamedTuple

from gridhop.judging.verdicts import has_crashed
from gridhop.problems.problem import Convention
from gridhop.programs.running.run import Outcome
from gridhop.text import decode

FULL_MARKS = "{full marks}"  # Among the arguments, this stands for that number.
LIKE_TESTLIB = "testlib", "hydro"
_TESTLIB_REJECTIONS: dict[int, Literal["WA", "PE"]] = {1: "WA", 2: "PE", 4: "PE", 8: "WA"}
_POINTS_CODES = 0, 7
_POINTS = re.compile(r"(?m)^points ([-+]?[\d.]*\d(?:e[-+]?\d{1,2})?)")
_PARTLY = re.compile(r"(?m)^partially correct \((\d{1,9})\)")
# In Hydro, a line of the message may begin with one of these, which overrules the rest.
_HYDROS_ORDER = re.compile(
    r"(?m)^(?:wrong answer|wrong output format|partially correct \(\d+\)|points 1(?:\.0*|00)? )?"
    r"\s*(score|status)\((\d{1,9})\)"
)


class Score(NamedTuple):
    points: float
    out_of: float
    is_out_of_known: bool = True  # Otherwise that is only what is usual.


# None says that the helper itself has failed.
Ruling = Literal["AC", "WA", "PE"] | Score | None


class Calling(NamedTuple):
    """The files are called input, output and answer, unless `names` gives others."""

    arguments: Sequence[str]
    ruling: Callable[[Outcome, float], Ruling]  # It is also given the full marks that were passed.
    names: Mapping[str, str] = {}
    output_is_stdin: bool = False
    message_files: Sequence[str] = ()


def _testlib(outcome: Outcome, _full: float) -> Ruling:
    if partly := _PARTLY.search(outcome.stderr):  # Its exit code is the score, even 0.
        return Score(int(partly[1]), 100, is_out_of_known=False)
    if outcome.code in _POINTS_CODES and (points := _POINTS.search(outcome.stderr)):
        score = _score(points[1], 1)
        return score._replace(is_out_of_known=False) if score else None
    if not outcome.code and re.fullmatch(rb"\s*0(?:\.\d*)?\s*", outcome.stdout):
        return None  # It seems to give a score in another convention, which exit 0 would hide.
    return _TESTLIB_REJECTIONS.get(outcome.code) if outcome.code else "AC"


def _hydro(outcome: Outcome, full: float) -> Ruling:
    if orders := _HYDROS_ORDER.findall(outcome.stderr):
        is_only_a_score = all(order == "score" for order, _ in orders)
        return Score(int(orders[-1][1]), full) if is_only_a_score else None
    ruling = _testlib(outcome, full)
    if isinstance(ruling, Score):
        return Score(ruling.points, 100 if ruling.points > 1 else 1)
    return ruling


def _icpc(outcome: Outcome, full: float) -> Ruling:
    results = {name: decode(outcome.files[name]) for name in _RESULTS if name in outcome.files}
    if not results:
        rulings: dict[int, Ruling] = {42: "AC", 43: "WA"}
        return rulings.get(outcome.code)
    if outcome.code != 42 or not full or len(results) > 1 or _NEXT_PASS in results:
        return None
    if _MULTIPLIER in results:
        return _score(results[_MULTIPLIER], 1)
    score = _score(results[_SCORE], full)
    return score._replace(is_out_of_known=False) if score else None


def _lemon(outcome: Outcome, full: float) -> Ruling:
    return None if outcome.code else _score(decode(outcome.files.get("score", b"")), full)


def _by_exit_code(outcome: Outcome, _full: float) -> Ruling:
    return "WA" if outcome.code else "AC"


def _printed_score(out_of: float) -> Callable[[Outcome, float], Ruling]:
    return lambda outcome, _: None if outcome.code else _score(decode(outcome.stdout), out_of)


def _score(text: str, out_of: float) -> Score | None:
    with suppress(ValueError, IndexError):
        if isfinite(points := float(text.split()[0])):
            return Score(points, out_of)
    return None


_FEEDBACK = [f"feedback/{name}.txt" for name in ("judgemessage", "teammessage", "judgeerror")]
_SCORE, _MULTIPLIER = "feedback/score.txt", "feedback/score_multiplier.txt"
_NEXT_PASS = "feedback/nextpass.in"
_RESULTS = _SCORE, _MULTIPLIER, _NEXT_PASS
_ICPC = Calling(
    ["input", "answer", "feedback/"], _icpc, output_is_stdin=True, message_files=_FEEDBACK
)
_TESTLIB = Calling(["input", "output", "answer"], _testlib)
CALLINGS: dict[Convention, Calling] = {
    "testlib": _TESTLIB,
    "hydro": _TESTLIB._replace(ruling=_hydro),
    "icpc": _ICPC,
    "lemon": Calling(
        ["input", "output", "answer", FULL_MARKS, "score", "message"],
        _lemon,
        message_files=["message"],
    ),
    "hustoj": Calling(["input", "answer", "output"], _by_exit_code),
    "cms": Calling(["input", "answer", "output"], _printed_score(1)),
    "syzoj": Calling([], _printed_score(100), names={"output": "user_out"}),
    "qduoj": Calling(["input", "output"], _by_exit_code),
    # UOJ's interactor reads the solution's words as a checker reads an output.
    "uoj": Calling(["input", "/dev/stdin", "answer"], _testlib),
}


def ruling_of(calling: Calling, outcome: Outcome, full_marks: float) -> Ruling:
    if outcome.stopped not in (None, "RE") or has_crashed(outcome):
        return None
    return calling.ruling(outcome, full_marks)


def words_of(calling: Calling, outcome: Outcome) -> list[str]:
    """Return the first lines of what the helper has said of its ruling."""
    written = [decode(outcome.files.get(name, b"")) for name in calling.message_files]
    texts = [*written, outcome.stderr, decode(outcome.stdout)]
    return [line for text in texts for line in text.strip().splitlines()][:6]
