"""The puzzle's known mistakes, each with the probes that prove it."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import permutations
from string import ascii_uppercase

from gridhop.puzzle.groups import (
    ALLOWED_MOVES,
    CENTRE,
    LIKELY_MOVES,
    cut,
    gap_after,
    legal_part,
    tidy,
)
from gridhop.puzzle.rules import (
    EDGES,
    GAP,
    MOVES,
    OPPOSITE,
    SIDE,
    Case,
    Illegal,
    replay,
    rows,
)
from gridhop.suite import Diagnosis, Garbled, Mistake, Probe, Trial

Proof = Diagnosis[Case] | None

STILL = Case(tidy(CENTRE), "")
MOVED = Case(tidy(CENTRE), "AL")
AT_EDGE = {"A": tidy(2), "B": tidy(22), "L": tidy(10), "R": tidy(14)}  # Where each is illegal.
# Few moves, so that no buffer is overrun, but on enough lines to pass for another puzzle.
EARLY_ILLEGAL = Case(AT_EDGE["A"], "A" + "\nRL" * 8)
NOTHING = Garbled("")


def _final(case: Case) -> str | None:
    final = replay(case)
    return None if isinstance(final, Illegal) else final


def _visible(probe: Probe[Case], *cases: Case) -> Trial[Case]:
    """A hang or a crash loses what is still buffered, so then add puzzles to fill the buffer."""
    trial = probe(*cases)
    return probe(*cases, *[STILL] * 150) if trial.outcome.stopped and not trial.got else trial


def _answer(probe: Probe[Case], case: Case) -> object:
    return [*_visible(probe, case).got, NOTHING][0]


def _changing(change: Callable[[Case], Case], detail: str = "") -> Diagnosis[Case]:
    return Diagnosis(lambda input: input.of(map(change, input.cases)), detail)


def _is_cured(failure: Trial[Case], probe: Probe[Case], change: Callable[[Case], Case]) -> bool:
    """Does the program pass once this is done to each case?"""
    cases = tuple(map(change, failure.input.cases))
    return cases != failure.input.cases and not probe(*cases).fault


def _without_moves(case: Case) -> Case:
    return case._replace(lines="")


def _first_illegal(failure: Trial[Case]) -> Case | None:
    return next((case for case in failure.input.cases if _final(case) is None), None)


def terminator(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    other = not failure.input.final_newline
    if probe(*failure.input.cases, final_newline=other).fault or not probe(MOVED).fault:
        return None
    if probe(MOVED, MOVED, final_newline=other).fault:
        return None
    detail = f"It works only with {'a' if other else 'no'} newline after the Z."
    return Diagnosis(lambda input: replace(input, final_newline=other), detail)


def _without_z(case: Case) -> Case:
    unused = min(set(ascii_uppercase) - set(case.cells))
    return case._replace(cells=case.cells.replace("Z", unused))


def z_tile_ends_input(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    if not _is_cured(failure, probe, _without_z):
        return None
    trial = probe(MOVED, next(case for case in failure.input.cases if "Z" in case.cells), MOVED)
    stops = trial.fault == "missing" or (trial.fault == "wrong" and trial.got[1:] == [NOTHING])
    return _changing(_without_z) if stops and trial.right == 1 else None


def leftover_newline(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    if _is_cured(failure, probe, _without_moves):
        return None
    trial = _visible(probe, STILL, STILL)
    if trial.right != 1 or not trial.fault:
        return None
    if len(trial.got) == 1:  # In Java or Python, the empty row has no first character.
        is_shifted = trial.fault == "RE" and "ndex" in trial.outcome.stderr
    elif trial.got[1] is None:  # The last row was read as moves.
        is_shifted = True
    else:  # The board has slid down, and lost its end.
        letters = re.sub("[^A-Z]", "", "".join(trial.got[1]))
        is_shifted = "ABCD" in letters and "X" not in letters
    return Diagnosis() if is_shifted else None


def gap_skipped(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    if _is_cured(failure, probe, _without_moves):
        return None
    # A gap at the start of a row goes, and the row's tiles close up. A reader that is one
    # character short takes the first move for a tile, so offer it one.
    for before, gap, row in (((), 20, "U V W X"), ((), 0, "A B C D"), ((MOVED,), 0, "A B C D")):
        if (before and probe(MOVED, MOVED).fault) or not probe(*before, Case(tidy(gap), "R")).fault:
            continue
        for lines in ("L", ""):
            got = _visible(probe, *before, Case(tidy(gap), lines)).got[len(before) :]
            if got and isinstance(got[0], str):
                got[0] = "\n".join(map(" ".join, rows(got[0])))
            if got and got[0] and re.search(f"(?m)^{row}", "".join(got[0])):
                return Diagnosis()
    return None


def _joined(case: Case) -> Case:
    return case._replace(lines=case.moves)


def single_line_moves(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    if all(case == _joined(case) for case in failure.input.cases) or probe(MOVED, MOVED).fault:
        return None
    for first, rest in (("AR", "\nA"), ("RBB", "\nL\nL")):
        # Some take the line's last character for the 0.
        models = [_final(STILL._replace(lines=moves)) for moves in (first, first[:-1])]
        if _answer(probe, STILL._replace(lines=first + rest)) not in models:
            return None
    return _changing(_joined)


def _twist(failure: Trial[Case], probe: Probe[Case]) -> tuple[str, bool] | None:
    """What the program takes A, B, L and R for, and whether it prints the board transposed."""

    def model(case: Case, ways: str, transposed: bool) -> str | None:
        final = _final(case._replace(lines=case.lines.translate(str.maketrans("ABLR", ways))))
        return "".join(final[c::SIDE] for c in range(SIDE)) if final and transposed else final

    twists = [("".join(ways), flip) for ways in permutations(MOVES) for flip in (False, True)]
    twists = [t for t in twists if any(model(c, *t) != _final(c) for c in failure.input.cases)]
    for lines in ("AAL", "BRR", "", "LB", "RA"):
        case = STILL._replace(lines=lines)
        twists = [twist for twist in twists if model(case, *twist) == _answer(probe, case)]
    return twists[0] if twists else None


def directions_reversed(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    pairs = {"BARL": "", "BALR": "Only A and B are reversed.", "ABRL": "Only L and R are reversed."}
    twist = _twist(failure, probe)
    return (
        Diagnosis(detail=pairs[twist[0]]) if twist and twist[0] in pairs and not twist[1] else None
    )


def rows_columns_swapped(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    twist = _twist(failure, probe)
    if twist and twist[1]:
        return Diagnosis(detail="It prints the board transposed.")
    if twist and set(twist[0][:2]) == set("LR"):
        return Diagnosis(detail="It moves the gap along the row for A and B.")
    return None


def edge_wraps(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    case = _first_illegal(failure)
    if case is None or probe(MOVED).fault:
        return None
    gap, move = gap_after(case), legal_part(case, 1).moves[-1]
    step_off = Case(tidy(gap), move)
    answer = _answer(probe, step_off)
    if answer is None or probe(_without_moves(step_off)).fault:
        return None
    checked = [way for way in MOVES if way != move and not probe(Case(AT_EDGE[way], way)).fault]
    if not checked and not (isinstance(answer, str) and answer.index(GAP) != gap):
        return None

    def dodge(case: Case) -> Case:
        return case if legal_part(case, 1).moves[-1:] in checked else legal_part(case)

    return _changing(dodge, f"It lets the gap cross the {EDGES[move]} edge.")


def late_bounds_check(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    case = _first_illegal(failure)
    if case is None or legal_part(case, 1) == case or _answer(probe, case) is None:
        return None
    back = [_answer(probe, Case(AT_EDGE[way], way + OPPOSITE[way])) for way in MOVES]
    if None in back or sum(answer != NOTHING for answer in back) < 2:
        return None
    # It must still notice a gap that stays outside, even if the last move would be legal inside.
    outside = [Case(AT_EDGE[way], way + aside) for way, aside in ("AL", "BR", "LA", "RB")]
    answers = [_answer(probe, case) for case in outside]
    if answers.count(None) < 2 or answers.count(None) + answers.count(NOTHING) < len(answers):
        return None
    return _changing(lambda case: legal_part(case, 1))


def moves_left_unread(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    if not _is_cured(failure, probe, legal_part):
        return None
    legal_twin = EARLY_ILLEGAL._replace(lines="B" + EARLY_ILLEGAL.lines[1:])
    if not probe(EARLY_ILLEGAL).fault or probe(legal_twin, MOVED).fault:
        return None
    with_rest = _visible(probe, EARLY_ILLEGAL, MOVED)
    without = _visible(probe, cut(EARLY_ILLEGAL, 1), MOVED)
    if not without.fault and with_rest.got[:1] in ([], [None]):
        return _changing(lambda case: legal_part(case, 1))
    # What follows the message must depend on the moves that were left.
    if with_rest.right >= 1 and with_rest.got != without.got:
        return _changing(legal_part)
    return None


def stale_state(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    if failure.fault != "wrong" or not len(failure.input.cases) == len(failure.got) == 2:
        return None
    first, second = failure.input.cases
    if failure.right != 1 or probe(first).fault or probe(second).fault:
        return None
    if _final(first) is None and probe(EARLY_ILLEGAL).fault:
        return None
    # The same puzzle passes after one that leaves nothing behind, and a third is still read whole.
    three = probe(first, second, STILL)
    if probe(_without_moves(second), second).fault or len(three.got) != 3:
        return None
    if three.got[2] not in (None, STILL.cells) and sorted(three.got[2]) != sorted(STILL.cells):
        return None
    if _final(first) is None and failure.got[1] is None:
        return _changing(legal_part, "After an illegal puzzle, it calls a legal one illegal.")
    return Diagnosis()


def move_buffer(failure: Trial[Case], probe: Probe[Case]) -> Proof:
    length = max((len(case.moves) for case in failure.input.cases), default=0)
    if length < 10 or not _is_cured(failure, probe, lambda case: cut(case, 4)):
        return None

    def breaks(moves: int) -> bool:
        wiggles = [
            (pair * moves)[: moves - 2] + last for pair, last in [("AB", "LL"), ("RL", "BB")]
        ]
        trials = (probe(STILL._replace(lines=lines), MOVED) for lines in wiggles)
        return all(trial.fault or trial.layout != probe(MOVED, MOVED).layout for trial in trials)

    if breaks(6) or not (breaks(length) or breaks(min(8 * length, ALLOWED_MOVES))):
        return None
    safe = LIKELY_MOVES if length > LIKELY_MOVES else length // 2
    return _changing(lambda case: cut(case, safe), f"A list of {length:,} moves breaks it.")


MISTAKES = [
    Mistake(
        "terminator",
        "The input may end with or without a newline after the Z. "
        "Take the line end off the line before you compare it with Z.",
        terminator,
    ),
    Mistake(
        "z-tile-ends-input",
        "A tile Z is taken for the end of the input. Stop only at a line that is just Z.",
        z_tile_ends_input,
    ),
    Mistake(
        "leftover-newline",
        "The newline after the 0 is read as the start of the next board. "
        "Read to the end of that line before the next puzzle.",
        leftover_newline,
    ),
    Mistake(
        "gap-skipped",
        'The blank is lost in reading, as it is with cin >>, "%s", " %c" or strip(). '
        "Read each row as a whole line, with fgets or getline.",
        gap_skipped,
    ),
    Mistake(
        "single-line-moves",
        "Only the first line of moves is read. Keep reading, over line ends, until the digit 0.",
        single_line_moves,
    ),
    Mistake(
        "directions-reversed",
        "The letters are taken as the way that the tile goes, but they name the way that the gap "
        "goes: A swaps the gap with the tile above it, L with the tile to its left.",
        directions_reversed,
    ),
    Mistake(
        "rows-columns-swapped",
        "Rows and columns are mixed up. A and B change the gap's row, L and R its column; "
        "use board[row][column] in reading, moving and printing alike.",
        rows_columns_swapped,
    ),
    Mistake(
        "edge-wraps",
        "An edge is not checked, so the gap leaves the board or wraps round. "
        "Before each move, check that the new row and the new column are both from 0 to 4.",
        edge_wraps,
    ),
    Mistake(
        "late-bounds-check",
        "Only the gap's final position is checked, so it can leave the board and come back. "
        "Check each move: one illegal move spoils the whole list.",
        late_bounds_check,
    ),
    Mistake(
        "moves-left-unread",
        "After an illegal move, the rest of the list is read as the next board. "
        "Note that the list is illegal, but keep reading to its 0 and the end of that line.",
        moves_left_unread,
    ),
    Mistake(
        "stale-state",
        "Something survives from the puzzle before. "
        "Reset the illegal flag and the moves, and find the gap anew, for each puzzle.",
        stale_state,
    ),
    Mistake(
        "move-buffer",
        "The moves are kept in a buffer of fixed size, but the statement sets no limit. "
        "Make each move as you read it.",
        move_buffer,
    ),
    Mistake(
        "blank-line",
        "One empty line stands between answers, and none after the last. "
        "Print it before each answer but the first.",
    ),
    Mistake(
        "trailing-space",
        "Each row is exactly nine characters: five cells with one blank between them. "
        "Print no blank after the last cell, but do print a gap that is there.",
    ),
    Mistake(
        "wording",
        'The answer is right, but its words are not. The header is "Puzzle #1:", counting from 1, '
        'the message is "This puzzle has no final configuration.", and a newline ends each line.',
    ),
]
