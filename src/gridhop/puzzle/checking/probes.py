"""Signs that a program misreads its input, where the misreading hangs it or garbles its output."""

import re
from itertools import chain
from string import ascii_uppercase

from gridhop.check.answers import Garbled
from gridhop.check.cures import is_cure
from gridhop.check.lab import Lab
from gridhop.check.mistake import Proof
from gridhop.check.remedy import Remedy, changing, keeping
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.i18n import tr
from gridhop.puzzle.checking.groups import (
    ALLOWED_MOVES,
    AT_EDGE,
    EXITS,
    LIKELY_MOVES,
    MOVED,
    OFF_EDGE,
    PLAIN,
    STILL,
    cut,
    final_cells,
    legal_part,
    tidy,
)
from gridhop.puzzle.rules import GAP, OPPOSITE, SIDE, Case, rows

NOTHING = Garbled("")


def _visible(lab: Lab[Case], *cases: Case) -> Trial[Case]:
    """A hang or a crash loses what is still buffered, so then add puzzles to fill the buffer."""
    trial = lab.probe(*cases)
    return trial if trial.ran_to_its_end or trial.answers else lab.probe(*cases, *[PLAIN[0]] * 150)


def first_answer(lab: Lab[Case], case: Case) -> object:
    trial = _visible(lab, case)
    # With no header, a board that has rubbish in it passes for stray text.
    broken_boards = (a for a in trial.got if len(set(as_printed(a)) & set(case.cells)) > 20)
    return next(chain(trial.answers, broken_boards), NOTHING)


def as_printed(answer: object) -> str:
    if isinstance(answer, Garbled):
        return answer.text
    return "\n".join(map(" ".join, rows(answer))) if isinstance(answer, str) else ""


def board_slides_down(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """The second board has an empty first row. For readers of whole words, which have no cure."""
    case = PLAIN[0]
    trial = _visible(lab, case, case)
    if not trial.fault or trial.answers[:1] != [case.cells] or trial.answers[1:2] == [case.cells]:
        return None
    if len(trial.answers) == 1:  # In Java or Python, the empty row has no first character.
        is_shifted = trial.fault == "RE" and "ndex" in trial.outcome.stderr
    elif trial.answers[1] is None:  # The last row was read as moves, even if there are none.
        is_shifted = _visible(lab, STILL, STILL).answers[1:2] == [None]
    else:  # The board has lost its end.
        letters = re.sub("[^A-Z]", "", as_printed(trial.answers[1]))
        is_shifted = "ABCD" in letters and "X" not in letters
    return Proof(Input((case, case)), None) if is_shifted else None


def row_closes_up(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """A gap at the start of a row goes, and the row's tiles move left."""
    for before, gap, row in (((), 20, "U V W X"), ((), 0, "A B C D"), ((PLAIN[0],), 0, "A B C D")):
        if before and lab.probe(*before, *before).fault:
            continue
        witness = lab.probe(*before, Case(tidy(gap), "R"))
        # A reader that is one character short takes the first move for a tile, so offer it one.
        for lines in ("L", "") if witness.fault else ():
            answers = _visible(lab, *before, Case(tidy(gap), lines)).answers[len(before) :]
            if answers and re.search(f"(?m)^{row}", as_printed(answers[0])):
                return Proof(witness.input, _inner_gaps_only(lab))
    return None


def row_loses_its_end(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """It crashes on a board whose gap ends a row, before any move, and on no other."""
    if lab.probe(STILL).fault or lab.probe(Case(tidy(13), "")).fault:
        return None
    trials = [lab.probe(Case(tidy(gap), "")) for gap in (14, 19)]
    if any(trial.ran_to_its_end or trial.fault != "RE" for trial in trials):
        return None
    return Proof(trials[0].input, _inner_gaps_only(lab))


def _inner_gaps_only(lab: Lab[Case]) -> Remedy[Case] | None:
    if lab.probe(*PLAIN).fault:
        return None
    return keeping(lambda case: 0 < case.cells.index(GAP) % SIDE < SIDE - 1)


def _joined(case: Case) -> Case:
    return case._replace(lines=case.moves)


def breaks_at_a_line_end(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """It stops at the end of a line of moves, refuses the list there, or starts afresh."""
    cases = [STILL._replace(lines=lines) for lines in ("AR\nA", "RBB\nL\nL")]
    if not lab.probe(cases[0]).fault or lab.probe(*map(_joined, cases)).fault:
        return None
    for case in cases:
        first, *_, last = case.lines.split("\n")
        # Some take the line's last character for the 0.
        guesses = [final_cells(case._replace(lines=moves)) for moves in (first, first[:-1], last)]
        if first_answer(lab, case) not in [*guesses, None]:
            return None
    return Proof(Input((cases[0],)), changing(_joined), tr("The same moves work on one line."))


def breaks_on_more_lines(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    """For a program that takes two lines of moves, say, but not three."""
    if failure is None or not all(map(final_cells, failure.input.cases)):
        return None
    if len(failure.stdin) > 200 or not is_cure(lab, failure, changing(_joined)):
        return None
    return Proof(failure.input, changing(_joined), tr("The same moves work on one line."))


def _with_some_moves(case: Case) -> Case:
    way = next(iter(EXITS[case.cells.index(GAP)]))
    return case if case.moves else case._replace(lines=way + OPPOSITE[way])


def needs_a_move(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    if lab.probe(*PLAIN, MOVED).fault:
        return None
    for cases in ((STILL,), (STILL, MOVED)):
        if lab.probe(*cases).fault and not lab.probe(*cases, also=changing(_with_some_moves)).fault:
            detail = tr("It passes with two moves that undo each other in their place.")
            return Proof(Input(cases), changing(_with_some_moves), detail)
    return None


def has_its_own_board(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """Given moves and no board, it prints a board, and those moves are made on it."""
    if not lab.probe(STILL).fault:
        return None
    moves_alone: Remedy[Case] = Remedy(feed=lambda input, _: f"{input.cases[0].moves}0\n")

    def board_after(moves: str) -> object:
        return [NOTHING, *lab.probe(STILL._replace(lines=moves), also=moves_alone).answers][-1]

    own = board_after("")
    if not (isinstance(own, str) and set(own) <= set(ascii_uppercase + GAP)):
        return None
    way = next(iter(EXITS[own.index(GAP)]))
    if board_after(way) != final_cells(Case(own, way)):
        return None
    detail = tr("Given only moves, it makes them on a board that starts {row}.", row=rows(own)[0])
    return Proof(Input((STILL,)), None, detail)


def ends_at_an_illegal_move(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    trial = lab.probe(MOVED, OFF_EDGE["A"], MOVED, MOVED)
    if trial.outcome.stopped or trial.answers[1:] != [None] or not lab.probe(*PLAIN).is_whole:
        return None
    return Proof(trial.input.of(trial.input.cases[1:3]), Remedy(one_by_one=True))


def stops_reading_at_illegal(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    # Few moves, so that no buffer is overrun, but on enough lines to pass for another puzzle.
    for way, aside in (("A", "\nRL"), ("L", "\nAB"), ("B", "\nRL"), ("R", "\nAB")):
        early = Case(AT_EDGE[way], way + aside * 8)
        legal_twin = early._replace(lines=OPPOSITE[way] + aside * 8)
        if lab.dodged(Input((early,))).cases[:1] not in ((early,), (_joined(early),)):
            continue
        if not lab.probe(early, MOVED).fault or lab.probe(legal_twin, MOVED).fault:
            return None
        with_rest, without = _visible(lab, early, MOVED), _visible(lab, cut(early, 1), MOVED)
        if not without.fault and with_rest.answers[:1] in ([], [None]):
            remedy = changing(lambda case: legal_part(case, 1))
        elif with_rest.answers[:1] == [None] and with_rest.answers != without.answers:
            remedy = changing(legal_part)  # Even the 0 is left unread.
        else:
            return None
        return Proof(
            Input((cut(early, 3) if lab.probe(cut(early, 3), MOVED).fault else early, MOVED)),
            remedy,
        )
    return None


def _without_z(case: Case) -> Case:
    unused = min(set(ascii_uppercase) - set(case.cells))
    return case._replace(cells=case.cells.replace("Z", unused))


def stops_at_a_z_tile(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    if failure is None or not is_cure(lab, failure, changing(_without_z)):
        return None
    trial = lab.probe(MOVED, next(case for case in failure.input.cases if "Z" in case.cells), MOVED)
    if trial.right != 1 or trial.answers[1:] not in ([], [NOTHING]):
        return None
    return Proof(failure.input, changing(_without_z))


def breaks_on_a_long_list(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    if failure is None or not failure.input.cases:
        return None
    longest = max(failure.input.cases, key=lambda case: len(case.moves))
    length = len(longest.moves)
    if length < 10 or not is_cure(lab, failure, changing(lambda case: cut(case, 4))):
        return None
    usual_layout = lab.probe(MOVED, MOVED).layout

    def breaks(start: Case, moves: int) -> bool:
        wiggles = [
            (pair * moves)[: moves - 2] + last for pair, last in [("AB", "LL"), ("RL", "BB")]
        ]
        trials = (lab.probe(start._replace(lines=start.lines + lines), MOVED) for lines in wiggles)
        return all(trial.fault or not trial.layout <= usual_layout for trial in trials)

    # Any list as long must break it too: a legal one, or else one that is illegal at once.
    lengths = length, min(8 * length, ALLOWED_MOVES - 1)
    for start in (STILL, OFF_EDGE["A"]):
        if not breaks(start, 6) and any(breaks(start, moves) for moves in lengths):
            safe = LIKELY_MOVES if length > LIKELY_MOVES else length // 2
            detail = tr("A list of {count:,} moves breaks it.", count=length)
            remedy = changing(lambda case: cut(case, safe))  # noqa: B023
            return Proof(failure.input, remedy, detail, lambda trial: trial.fault or trial.layout)
    return None
