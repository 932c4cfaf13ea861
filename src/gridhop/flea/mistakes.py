"""The flea's known mistakes, each with the probes that prove it.

Probes are fleas that do land, and hold zeros last or not at all, so that a second mistake such as
`never-stops` or `terminator` seldom hides the first.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from itertools import product
from random import Random

from gridhop import system
from gridhop.flea.exact import first_landing
from gridhop.flea.groups import late_landing, residues
from gridhop.flea.reader import MAX_SIDE
from gridhop.flea.rules import Case, Landing, colour, period
from gridhop.suite import Diagnosis, Garbled, Mistake, Probe, Trial

Proof = Diagnosis[Case] | None
Answer = Landing | Garbled | None

INT_LIMIT = 2**31
# Landings after 0 to 4 jumps, with no border, repeat or large number on the way.
PLAIN = [Case(100, x, 7, 10, 3) for x in (65, 75, 85, 95, 105, 115)] + [Case(50, 9, 38, 2, 7)]


def _jumps(case: Case) -> int:
    landing = first_landing(case)
    return landing.jumps if landing else -1


def _ask(probe: Probe[Case], cases: Iterable[Case]) -> dict[Case, Answer]:
    """The program's answers, as far as it gives any, to the cases that land or else to all."""
    asked = sorted(set(cases), key=lambda case: (0 in case, case))
    asked = [case for case in asked if _jumps(case) >= 0] or asked
    return dict(zip(asked, probe(*asked).got, strict=False)) if asked else {}


def _keeping(is_safe: Callable[[Case], bool], detail: str = "") -> Diagnosis[Case]:
    return Diagnosis(lambda input: input.of(filter(is_safe, input.cases)), detail)


def _is_on_path(case: Case, answer: Answer) -> bool:
    return answer is None or (isinstance(answer, Landing) and answer == case.after(answer.jumps))


def _of_one_answer(
    diagnose: Callable[[Case, Landing | None, Probe[Case]], Proof],
) -> Callable[[Trial[Case], Probe[Case]], Proof]:
    """For a program that follows the flea's path, but stops at the wrong point of it."""

    @wraps(diagnose)
    def checked(failure: Trial[Case], probe: Probe[Case]) -> Proof:
        if failure.fault != "wrong" or len(failure.input.cases) != 1:
            return None
        case, answer = failure.input.cases[0], failure.got[0]
        if not _is_on_path(case, answer):
            return None
        plain = _ask(probe, PLAIN)
        if len(plain) < len(PLAIN) or not all(_is_on_path(*pair) for pair in plain.items()):
            return None
        return diagnose(case, answer, probe)

    return checked


def terminator(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    case, outcome = failure.input.cases[0], failure.outcome
    if failure.fault == "missing" and 0 in case:
        twin = Case(*(value or 2 * case.side for value in case))
        if not probe(case, *PLAIN).got and len(probe(twin, *PLAIN).got) > len(PLAIN):
            return _keeping(lambda c: 0 not in c, "It stops at a case that has a 0 in it.")
    if failure.fault == "extra" and len(probe(*PLAIN).got) == len(PLAIN) + 1:
        return Diagnosis(detail="It answers the closing zeros.") if probe().got else None
    if failure.fault == "RE" and (
        system.is_division_by_zero(outcome.code) or "by zero" in outcome.stderr
    ):
        # A crash loses the output that is still buffered, so ask for more than a buffer holds.
        many = PLAIN * 140
        if probe().fault == probe(*many).fault == "RE" and len(probe(*many).got) > len(many) // 2:
            return Diagnosis(detail="It divides by the S of the closing zeros.")
    return None


def never_stops(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    case, *others = failure.input.cases
    if others or first_landing(case):
        return None
    # With 32-bit coordinates, an endless loop may overflow into a false landing.
    overflowed = failure.fault == "wrong" and _reach(case, failure.got[0]) >= INT_LIMIT
    if not overflowed and failure.fault not in ("TLE", "MLE"):
        return None
    nudges = product(range(3), repeat=5)
    near = [Case(*map(sum, zip(case, nudge, strict=True))) for nudge in nudges]
    landing = [c for c in near if c.side <= MAX_SIDE and _jumps(c) >= 0]
    if probe(*PLAIN, *landing).outcome.stopped:
        return None
    if overflowed:
        only_borders = Case(1, 1, 1, 1, 1)
        if probe(only_borders).fault != "TLE":
            return None
        if (failure := probe(only_borders, patient=True)).fault != "TLE":
            return None
    return replace(_keeping(lambda c: _jumps(c) >= 0), witness=failure)


def _reach(case: Case, answer: Answer) -> int:
    """The largest number that the input, the right answer or this answer calls for."""
    jumps = max(_jumps(case), answer.jumps if isinstance(answer, Landing) else 0)
    return max(*case, sum(case.after(jumps)[1:]))


def int_overflow(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    case, *others = failure.input.cases
    answer = failure.got[0] if failure.got else None
    if others or _reach(case, answer) < INT_LIMIT:
        return None
    is_wrapped = False
    if isinstance(answer, Landing):
        errors = [said - true for said, true in zip(answer, case.after(answer.jumps), strict=True)]
        is_wrapped = any(errors) and not any(error % 2**32 for error in errors)
    twin = Case(case.side, *(value % (2 * case.side) or 2 * case.side for value in case[1:]))
    if not is_wrapped and probe(twin).fault:
        return None
    # Numbers that only just fit must work, or the cause is something else.
    far = [c._replace(x=c.x + 10**9, y=c.y + 10**9) for c in PLAIN[:4]]
    if probe(*far).right < len(far):
        return None
    return _keeping(lambda c: _jumps(c) >= 0 and _reach(c, None) < INT_LIMIT)


@_of_one_answer
def skips_start(case: Case, _answer: Landing | None, probe: Probe[Case]) -> Proof:
    if _jumps(case) != 0:
        return None
    answers = _ask(probe, PLAIN)
    if all(answer == c.after(max(_jumps(c), 1)) for c, answer in answers.items()):
        return _keeping(lambda c: _jumps(c) != 0)
    return None


def _stops_at(probe: Probe[Case], side: int, x: int, y: int) -> tuple[list[bool], list[bool]]:
    """Whether the program stops at (x, y): when it starts there, and when it jumps there."""
    steps = list(product({1, 2, side, side + 1, 2 * side - 1, 2 * side}, repeat=2))
    starts = [Case(side, x, y, a, b) for a, b in steps]
    arrivals = [Case(side, x - a, y - b, a, b) for a, b in steps if a <= x and b <= y]
    answers = _ask(probe, starts + [case for case in arrivals if _jumps(case)])
    return (
        [answers[c] == c.after(0) for c in starts if c in answers],
        [answers[c] == c.after(1) for c in arrivals if answers.get(c, c.after(0)) != c.after(0)],
    )


def _takes_for_white(probe: Probe[Case], side: int, landing: Landing) -> bool:
    looks = _stops_at(probe, side, landing.x, landing.y)
    passes_some = len({answer and answer[0] for answer in _ask(probe, PLAIN).values()}) > 1
    return passes_some and any(stops and all(stops) for stops in looks)


def _meets_border(case: Case) -> bool:
    side, x, y, dx, dy = case
    landing = first_landing(case)
    last = landing.jumps if landing else period(case)
    return not all((x + k * dx) % side and (y + k * dy) % side for k in range(last))


@_of_one_answer
def border_counts_as_white(case: Case, answer: Landing | None, probe: Probe[Case]) -> Proof:
    if answer is None or colour(case.side, answer.x, answer.y) != "border":
        return None
    if not _takes_for_white(probe, case.side, answer):
        return None
    return _keeping(lambda c: not _meets_border(c), f"({answer.x}, {answer.y}) is on a border.")


@_of_one_answer
def wrong_colour(case: Case, answer: Landing | None, probe: Probe[Case]) -> Proof:
    side, right = case.side, first_landing(case)
    if answer and (right is None or answer.jumps < right.jumps):
        if colour(side, answer.x, answer.y) == "black" and _takes_for_white(probe, side, answer):
            return Diagnosis(
                detail=f"It takes ({answer.x}, {answer.y}) for white, but it is black."
            )
        return None
    # Giving up far from the origin may as well be a cap on the coordinates.
    if right is None or (answer is None and max(right.x, right.y) > 8 * side):
        return None
    starts, arrivals = _stops_at(probe, side, right.x, right.y)
    if not (starts and arrivals) or any(starts + arrivals):
        return None
    corners = product(range(4), repeat=2)
    inside = [Case(side, a * side + 1, b * side + 1, side, 2 * side) for a, b in corners]
    if any(_ask(probe, inside).values()):
        return Diagnosis(detail=f"It does not take ({right.x}, {right.y}) for white, but it is.")
    return None


def _past_repeat(case: Case) -> int:
    """By how many jumps the landing comes after the position first repeats mod S."""
    return _jumps(case) - period(case._replace(dx=2 * case.dx, dy=2 * case.dy))


def _hinges_on_repeat(case: Case, probe: Probe[Case]) -> bool:
    """On large squares, does it still give up on this flea, but not on a slow one as far out?"""
    jumps = _jumps(case)
    if _past_repeat(case) < 0 or case.side > MAX_SIDE // 25:
        return False
    large, slow = Case(*(25 * value for value in case)), Case(100, 101 - 2 * jumps, 1, 2, 200)
    answers = _ask(probe, [large, slow])
    return large in answers and not answers[large] and isinstance(answers.get(slow), Landing)


@_of_one_answer
def cycle_ignores_colour(case: Case, answer: Landing | None, probe: Probe[Case]) -> Proof:
    if answer or not _hinges_on_repeat(case, probe):
        return None
    # No flea that lands before a repeat may be missed, however long its steps.
    cases = (
        Case(25 * side, *(25 * (v + 4 * side) for v in rest)) for side, *rest in residues(2, 3)
    )
    before = _ask(probe, [c for c in cases if _jumps(c) > 0 and _past_repeat(c) < 0])
    if not before or None in before.values():
        return None
    return _keeping(lambda c: _past_repeat(c) < 0)


@_of_one_answer
def gives_up_early(case: Case, answer: Landing | None, probe: Probe[Case]) -> Proof:
    if answer or _jumps(case) < 1 or _hinges_on_repeat(case, probe):
        return None
    for side in (MAX_SIDE, case.side):
        rng = Random(side)
        cases = [late_landing(rng, side) for _ in range(150)]
        cases += [Case(side, max(side + 1 - k, 1), 1, 1, 2 * side) for k in range(1, 9)]
        cases += [Case(side, side - 1, 1, 2, 2 * side), Case(side, side, 1, 1, 2 * side)]
        cases = [c for c in cases if _past_repeat(c) < 0 or _jumps(c) >= side]
        if side == case.side:
            nearer = (case.after(k) for k in range(min(_jumps(case), 60)))
            cases += [case._replace(x=start.x, y=start.y) for start in nearer]
        answers = _ask(probe, cases)
        found = max((_jumps(c) for c, a in answers.items() if a == first_landing(c)), default=0)
        if any(a is None and _jumps(c) <= found for c, a in answers.items()):
            return None
        if not found and side == MAX_SIDE:
            return None
    detail = f"With S = {case.side}, it finds a landing at jump {found}, but not at {_jumps(case)}."
    return _keeping(lambda c: _jumps(c) <= found, detail)


MISTAKES = [
    Mistake(
        "terminator",
        "The input ends at the line of five zeros, and only there. "
        "Read all five numbers, and stop if S is 0 before you do anything else with them.",
        terminator,
    ),
    Mistake(
        "never-stops",
        "The program keeps jumping when there is no escape. Positions repeat within 2S jumps, "
        "so stop after 2S jumps and print that the flea cannot escape.",
        never_stops,
    ),
    Mistake(
        "int-overflow",
        "The coordinates pass 32 bits. Use long long (long in Java), and jump at most 2S times: "
        "a large cap on jumps carries them further.",
        int_overflow,
    ),
    Mistake(
        "skips-start",
        "The program jumps before it looks. A flea that starts in a white square needs 0 jumps, "
        "so test the start first.",
        skips_start,
    ),
    Mistake(
        "border-counts-as-white",
        "A border is taken for white. A point with x % S == 0 or y % S == 0 is never white, "
        "and that includes the axes: test for it before the colour.",
        border_counts_as_white,
    ),
    Mistake(
        "wrong-colour",
        "The colour of a square is worked out wrongly. Off the borders, a point is white exactly "
        "when x / S + y / S, in whole-number division, is odd.",
        wrong_colour,
    ),
    Mistake(
        "cycle-ignores-colour",
        "The program stops when the position repeats mod S, but the same place in another square "
        "may have the other colour. Compare positions mod 2S.",
        cycle_ignores_colour,
    ),
    Mistake(
        "gives-up-early",
        "The cap on jumps is too low. A first landing can take S + 3 jumps, so try up to 2S.",
        gives_up_early,
    ),
    Mistake(
        "wording",
        "The answer is right, but its sentence is not. Copy both sentences exactly: "
        '"jumps" even for 1, the full stop, and one newline after each.',
    ),
]
