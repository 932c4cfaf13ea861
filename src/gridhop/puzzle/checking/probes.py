"""Detectors for a program that misreads its input, and so hangs or garbles its output."""

import re
from functools import partial
from itertools import chain, cycle
from string import ascii_uppercase

from gridhop.classics.check.answers import Garbled
from gridhop.classics.check.classic import Input
from gridhop.classics.check.io_mistakes import is_fixed
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Proof
from gridhop.classics.check.trial import Trial
from gridhop.classics.check.workaround import Workaround, changing, keeping, rewriting
from gridhop.i18n import N_, tr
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
from gridhop.puzzle.rules import CELLS, GAP, OPPOSITE, SIDE, Case, rows

_COPIES = 150  # So many plain puzzles print more than a crash can lose of a buffer.
_SHORT_LIST_BYTES = 200  # A puzzle that needs more may fail by its length, and not by its lines.
NOTHING = Garbled("")


def _visible(
    runner: ProgramRunner[Case], *cases: Case, also: Workaround[Case] | None = None
) -> Trial[Case]:
    """A hang or a crash loses what is still buffered, so then add puzzles to fill the buffer."""
    trial = runner.probe(*cases, also=also)
    if trial.ran_to_its_end or trial.answers:
        return trial
    return runner.probe(*cases, *[PLAIN[0]] * _COPIES, also=also)


def first_answer(runner: ProgramRunner[Case], case: Case) -> object:
    trial = _visible(runner, case)
    # With no header, a board that has rubbish in it passes for stray text.
    broken_boards = (a for a in trial.got if len(set(as_printed(a)) & set(case.cells)) > 20)
    return next(chain(trial.answers, broken_boards), NOTHING)


def as_printed(answer: object) -> str:
    if isinstance(answer, Garbled):
        return answer.text
    return "\n".join(map(" ".join, rows(answer))) if isinstance(answer, str) else ""


def board_slides_down(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The second board is read to its last row only if it starts on the line of the 0."""
    case = STILL._replace(lines="BA")

    def second_is_whole(trial: Trial[Case]) -> bool:
        return "TUVWX" in re.sub("[^A-Z]", "", "".join(map(as_printed, trial.answers[1:2])))

    trial = _visible(runner, case, case)
    if not trial.fault or trial.answers[:1] != [case.cells] or second_is_whole(trial):
        return None
    joined = _visible(runner, case, case, also=rewriting(lambda text: text.replace("0\n", "0 ")))
    return Proof(Input((case, case)), None) if second_is_whole(joined) else None


def row_closes_up(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """A row starts with the same tiles whether a gap comes before them or not."""

    def has_row(before: tuple[Case, ...], gap: int, row: str) -> bool:
        # A reader that is one character short takes the first move for a tile, so offer it one.
        trials = (_visible(runner, *before, Case(tidy(gap), lines)) for lines in ("L", ""))
        answers = (a for trial in trials for a in trial.answers[len(before) :][:1])
        return any(re.search(f"(?m)^{row}", as_printed(answer)) for answer in answers)

    for before, gap, row in (((), 20, "U V W X"), ((), 0, "A B C D"), ((PLAIN[0],), 0, "A B C D")):
        if before and runner.probe(*before, *before).fault:
            continue
        example = runner.probe(*before, Case(tidy(gap), "R"))
        if example.fault and has_row(before, gap, row) and has_row(before, CELLS - 1, row):
            return Proof(example.input, _inner_gaps_only(runner))
    return None


def row_loses_its_end(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """A gap at the end of a row crashes the program, unless something follows it on the line."""
    case = Case(tidy(14), "")
    if not runner.probe(STILL).is_right or runner.probe(case).fault != "RE":
        return None
    if runner.probe(case, also=rewriting(lambda text: text.replace(" \n", " .\n"))).fault == "RE":
        return None
    return Proof(Input((case,)), _inner_gaps_only(runner))


def _inner_gaps_only(runner: ProgramRunner[Case]) -> Workaround[Case] | None:
    if runner.probe(*PLAIN).fault:
        return None
    return keeping(lambda case: 0 < case.cells.index(GAP) % SIDE < SIDE - 1)


def _joined(case: Case) -> Case:
    return case._replace(lines=case.moves)


_ON_ONE_LINE = changing(_joined)
_RIGHT_ON_ONE_LINE = N_("On one line, the same moves give the right board.")


def breaks_at_a_line_end(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program stops at the end of a line of moves, refuses the list there, or starts afresh."""
    cases = [STILL._replace(lines=lines) for lines in ("AR\nA", "RBB\nL\nL")]
    if not runner.probe(cases[0]).fault or not runner.probe(*map(_joined, cases)).is_right:
        return None
    for case in cases:
        first, *_, last = case.lines.split("\n")
        # Some take the line's last character for the 0.
        guesses = [final_cells(case._replace(lines=moves)) for moves in (first, first[:-1], last)]
        if first_answer(runner, case) not in [*guesses, None]:
            return None
    return Proof(Input((cases[0],)), _ON_ONE_LINE, tr(_RIGHT_ON_ONE_LINE))


def breaks_on_more_lines(
    runner: ProgramRunner[Case], failed: Trial[Case] | None
) -> Proof[Case] | None:
    """The program takes two lines of moves, say, but not three."""
    if failed is None or not all(map(final_cells, failed.input.cases)):
        return None
    if len(failed.stdin) > _SHORT_LIST_BYTES or not is_fixed(runner, failed, _ON_ONE_LINE):
        return None
    # Other moves on such lines must break it too. These only circle the centre.
    ways = cycle("ARBL")
    lists = (re.sub("[ABLR]", lambda _: next(ways), case.lines) for case in failed.input.cases)
    if not runner.probe(*(STILL._replace(lines=lines) for lines in lists)).fault:
        return None
    return Proof(failed.input, _ON_ONE_LINE, tr(_RIGHT_ON_ONE_LINE))


def _with_some_moves(case: Case) -> Case:
    way = next(iter(EXITS[case.cells.index(GAP)]))
    return case if case.moves else case._replace(lines=way + OPPOSITE[way])


def needs_a_move(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    if runner.probe(*PLAIN, MOVED).fault:
        return None
    with_moves = changing(_with_some_moves)
    for cases in ((STILL,), (STILL, MOVED)):
        if not runner.probe(*cases).fault:
            continue
        moved = runner.probe(*cases, also=with_moves)
        is_its_own_answer_wrong = _visible(runner, *cases).answers[:1] != moved.answers[:1]
        if moved.is_right and is_its_own_answer_wrong:
            detail = tr("With two moves that undo each other, the same board comes out right.")
            return Proof(Input(cases), with_moves, detail)
    return None


def has_its_own_board(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """Given moves and no board, the program makes those moves on a board of its own."""
    if not runner.probe(STILL).fault:
        return None
    moves_alone = Workaround[Case](rewrite_text=lambda input, _: f"{input.cases[0].moves}0\n")

    def board_after(moves: str) -> object:
        return [NOTHING, *runner.probe(STILL._replace(lines=moves), also=moves_alone).answers][-1]

    own = board_after("")
    if not (isinstance(own, str) and set(own) <= set(ascii_uppercase + GAP)):
        return None
    way = next(iter(EXITS[own.index(GAP)]))
    if board_after(way) != final_cells(Case(own, way)):
        return None
    detail = tr("Given only moves, it makes them on a board that starts {row}.", row=rows(own)[0])
    return Proof(Input((STILL,)), None, detail)


def ends_at_an_illegal_move(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    trial = runner.probe(MOVED, OFF_EDGE["A"], MOVED, MOVED)
    if trial.outcome.stopped or trial.answers[1:] != [None] or not runner.probe(*PLAIN).is_whole:
        return None
    return Proof(trial.input.of(trial.input.cases[1:3]), Workaround(one_by_one=True))


def stops_reading_at_illegal(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program answers a puzzle that follows an illegal move, with no 0 between them."""

    def without_first_0(gap: str) -> Workaround[Case]:
        return rewriting(lambda text: re.sub("0\n?", gap, text, count=1))

    for way, aside in (("A", "\nRL"), ("L", "\nAB"), ("B", "\nRL"), ("R", "\nAB")):
        # Few moves, so that no buffer is overrun, but on enough lines to pass for another puzzle.
        early = Case(AT_EDGE[way], way + aside * 8)
        if runner.filtered(Input((early,))).cases[:1] not in ((early,), (_joined(early),)):
            continue
        if runner.is_one_by_one or not runner.probe(early, MOVED).fault:
            return None
        rewrites = map(without_first_0, ("\n", "", "\n\n"))
        trials = (_visible(runner, OFF_EDGE[way], MOVED, also=rewrite) for rewrite in rewrites)
        if not any(trial.answers[:2] == [None, final_cells(MOVED)] for trial in trials):
            return None
        moves_kept = 0 if runner.probe(OFF_EDGE[way], MOVED).fault else 1  # Is even the 0 unread?
        example = cut(early, 3) if runner.probe(cut(early, 3), MOVED).fault else early
        return Proof(Input((example, MOVED)), changing(partial(legal_part, more=moves_kept)))
    return None


def _without_z(case: Case) -> Case:
    unused = min(set(ascii_uppercase) - set(case.cells))
    return case._replace(cells=case.cells.replace("Z", unused))


def stops_at_a_z_tile(
    runner: ProgramRunner[Case], failed: Trial[Case] | None
) -> Proof[Case] | None:
    if failed is None or not is_fixed(runner, failed, changing(_without_z)):
        return None
    with_z = next(case for case in failed.input.cases if "Z" in case.cells)
    trial = runner.probe(MOVED, with_z, MOVED)
    if trial.right != 1 or trial.answers[1:] not in ([], [NOTHING]):
        return None
    return Proof(failed.input, changing(_without_z))


def breaks_on_a_long_list(
    runner: ProgramRunner[Case], failed: Trial[Case] | None
) -> Proof[Case] | None:
    if failed is None or not failed.input.cases or failed.fault == "TLE" or failed.is_too_deep:
        return None
    length = max(len(case.moves) for case in failed.input.cases)
    if length < 10 or not is_fixed(runner, failed, changing(lambda case: cut(case, 4))):
        return None
    usual_layout = runner.probe(MOVED, MOVED).layout

    def breaks(start: Case, moves: int) -> bool:
        shapes = ("AB", "LL"), ("RL", "BB")
        lists = (start.lines + (pair * moves)[: moves - 2] + last for pair, last in shapes)
        trials = (runner.probe(start._replace(lines=lines), MOVED) for lines in lists)
        return all(trial.fault or not trial.layout <= usual_layout for trial in trials)

    # Any list as long must break it too: a legal one, or else one that is illegal at once.
    lengths = length, min(8 * length, ALLOWED_MOVES - 1)
    for start in (STILL, OFF_EDGE["A"]):
        if not breaks(start, 6) and any(breaks(start, moves) for moves in lengths):
            safe = LIKELY_MOVES if length > LIKELY_MOVES else length // 2
            detail = tr("A list of {count:,} moves breaks it.", count=length)
            shorter = changing(lambda case: cut(case, safe))  # noqa: B023
            return Proof(failed.input, shorter, detail, lambda trial: trial.fault or trial.layout)
    return None
