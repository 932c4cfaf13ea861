"""A wrong solution as a few independent choices, each fitted to the program's answers.

Which way each letter goes; whether the board is transposed; where it finds the gap; which legal
moves it refuses or makes wrongly; which edges it checks; and what it does about an illegal move.
Once a choice is known the search steers round it, so each is fitted as if those before were right.
"""

import re
from itertools import permutations, product
from typing import NamedTuple

from gridhop.classics.check.answers import ParsedAnswer
from gridhop.classics.check.classic import Input
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Proof
from gridhop.classics.check.workaround import Workaround, changing, keeping
from gridhop.i18n import N_, joined, tr
from gridhop.puzzle.checking.groups import (
    AT_EDGE,
    CENTRE,
    EXITS,
    OFF_EDGE,
    STILL,
    cut,
    final_cells,
    legal_part,
    tidy,
)
from gridhop.puzzle.checking.probes import NOTHING, as_printed, first_answer
from gridhop.puzzle.rules import CELLS, GAP, MOVES, OPPOSITE, SIDE, Case

_LOST_GAPS, _REFUSED_MOVES = 3, 6  # If a mistake is real, one of the first few suspects proves it.
_LETTERS = "".join(MOVES)
_PROBES = [STILL._replace(lines=lines) for lines in ("AAL", "BRR", "LB", "RA")]
_REVERSALS = {
    "BARL": N_("All four letters are reversed."),
    "BALR": N_("Only A and B are reversed."),
    "ABRL": N_("Only L and R are reversed."),
}
_UNCHECKED = {
    "A": N_("It does not always refuse a move across the top edge."),
    "B": N_("It does not always refuse a move across the bottom edge."),
    "L": N_("It does not always refuse a move across the left edge."),
    "R": N_("It does not always refuse a move across the right edge."),
}


class Directions(NamedTuple):
    ways: str  # What the program takes A, B, L and R for.
    is_transposed: bool

    def flipped(self, answer: object) -> object:
        if self.is_transposed and isinstance(answer, str):
            return "".join(answer[column::SIDE] for column in range(SIDE))
        return answer

    def predicts(self, case: Case) -> object:
        lines = case.lines.translate(str.maketrans(_LETTERS, self.ways))
        return self.flipped(final_cells(case._replace(lines=lines)))

    def proof(self, detail: str) -> Proof[Case]:
        """The workaround spells the moves as the program takes them, and turns its boards back."""
        spelling = str.maketrans(self.ways, _LETTERS)
        workaround = Workaround[Case](
            rewrite_case=lambda case: case._replace(lines=case.lines.translate(spelling)),
            rewrite_output=lambda got: [ParsedAnswer(self.flipped(a), ids) for a, ids in got],
        )
        single_moves = (STILL._replace(lines=move) for move in MOVES)
        example = next(case for case in single_moves if self.predicts(case) != final_cells(case))
        return Proof(Input((example,)), workaround, detail)


def _directions(runner: ProgramRunner[Case]) -> Directions | None:
    """Return the wrong directions that predict the program's answers."""
    choices = product(permutations(_LETTERS), (False, True))
    guesses = [Directions("".join(ways), is_transposed) for ways, is_transposed in choices]
    for case in _PROBES:
        answer = first_answer(runner, case)
        guesses = [guess for guess in guesses if guess.predicts(case) == answer]
        if guesses in ([], [Directions(_LETTERS, False)]):
            return None
    return guesses[0]


def reverses_directions(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    found = _directions(runner)
    if not found or found.is_transposed or found.ways not in _REVERSALS:
        return None
    return found.proof(tr(_REVERSALS[found.ways]))


def swaps_axes(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    found = _directions(runner)
    if found and found.is_transposed:
        return found.proof(tr("It prints the board transposed."))
    if found and set(found.ways[:2]) == set("LR"):
        return found.proof(tr("It moves the gap along the row for A and B."))
    return None


def _finds_the_gap(runner: ProgramRunner[Case], gap: int) -> bool:
    """If no move from a cell works, the fault is in finding the gap, and not in any test."""
    cases = (Case(tidy(gap), move) for move in EXITS[gap])
    return any(first_answer(runner, case) == final_cells(case) for case in cases)


def _single_moves(runner: ProgramRunner[Case]) -> dict[Case, object]:
    """Return the program's answer to each legal move from each cell."""
    middle_first = sorted(range(CELLS), key=lambda gap: abs(gap - CENTRE))
    return runner.answers_to([Case(tidy(gap), move) for gap in middle_first for move in EXITS[gap]])


def _cell_moved_from(runner: ProgramRunner[Case], case: Case) -> int | None:
    """Return the cell that the program takes for the gap, judged by the tile that moves in."""
    answer = first_answer(runner, case)
    tiles = re.findall("(?m)(.)(?: |$)", as_printed(answer))
    if len(tiles) != CELLS:
        return None
    changed = [cell for cell in range(CELLS) if tiles[cell] != case.cells[cell]]
    for cell in changed:
        to = EXITS[cell].get(case.lines)
        if to is not None and set(changed) <= {cell, to} and tiles[cell] == case.cells[to]:
            return cell
    return None


def assumes_the_gap(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """Wherever the blank is, the moves start from one and the same cell."""
    for way in "BA":  # From any cell, one of the two is legal.
        cases = [Case(tidy(gap), way) for gap in (CENTRE, CENTRE + SIDE + 1, CENTRE - SIDE - 1)]
        cell = _cell_moved_from(runner, cases[0])
        if cell == CENTRE:
            return None
        if cell is not None and all(_cell_moved_from(runner, case) == cell for case in cases[1:]):
            message = N_("Wherever the blank is, it starts from row {row}, column {column}.")
            detail = tr(message, row=cell // SIDE + 1, column=cell % SIDE + 1)
            return Proof(Input((cases[0],)), None, detail)
    return None


def misses_the_gap(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program reads a board rightly, but no move works from where that has its gap."""
    answers = _single_moves(runner)
    failed = [case.cells.index(GAP) for case, a in answers.items() if a != final_cells(case)]
    lost = [gap for gap in dict.fromkeys(failed) if failed.count(gap) == len(EXITS[gap])]
    if not lost or runner.probe(STILL._replace(lines="BL")).fault:
        return None
    for gap in lost[:_LOST_GAPS]:
        if _finds_the_gap(runner, gap) or runner.probe(Case(tidy(gap), "")).fault:
            continue
        # The same move must work once the gap has come to that cell from one where it is found.
        for way in (way for way, cell in EXITS[gap].items() if cell not in lost):
            if runner.probe(Case(tidy(EXITS[gap][way]), OPPOSITE[way] + way)).is_right:
                others: Workaround[Case] = keeping(lambda case: case.cells.index(GAP) not in lost)
                detail = tr("No move works when the gap starts in this cell.")
                return Proof(Input((Case(tidy(gap), way),)), others, detail)
    return None


def _made_wrongly(runner: ProgramRunner[Case], way: str) -> Case | None:
    """Return this move from the centre, once or twice, if that gives a wrong board."""
    for case in (STILL._replace(lines=way), STILL._replace(lines=way * 2)):
        trial = runner.probe(case)
        if trial.input.cases != (case,) or len(trial.answers) != 1 or trial.answers == [None]:
            return None
        if trial.fault == "wrong":
            return case
    return None


def makes_moves_wrongly(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    if runner.probe(STILL).fault or not runner.probe(*_PROBES).fault:
        return None
    broken = {way: case for way in MOVES if (case := _made_wrongly(runner, way))}
    if not broken:
        return None
    example = next(iter(broken.values()))
    if all(broken.get(way) == STILL._replace(lines=way) for way in MOVES):
        # It may only have failed to find the gap. Not so, if the right tile has moved in.
        if "K L H M N" not in as_printed(first_answer(runner, example)):
            return None
        return Proof(Input((example,)), None)

    def before_any(case: Case) -> Case:
        return cut(case, min((case.moves + way).index(way) for way in broken))

    detail = tr("The letters that go wrong: {letters}.", letters=" ".join(broken))
    return Proof(Input((example,)), changing(before_any), detail)


def refuses_legal_moves(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    answers = _single_moves(runner)
    refused = [case for case, answer in answers.items() if answer is None]
    letters = {case.lines for case in refused}

    def tolerates(case: Case, answer: object) -> bool:
        return answer is None and not letters.isdisjoint(case.lines)

    for case in refused[:_REFUSED_MOVES]:
        if first_answer(runner, case) is None and _finds_the_gap(runner, case.cells.index(GAP)):
            return Proof(
                Input((case,)),
                Workaround(tolerates=tolerates),
                shows=lambda trial: trial.answers[:1] == [None],
            )
    return None


def _crossing(runner: ProgramRunner[Case], way: str) -> tuple[Case, object] | None:
    """Return a step off this edge that the program does not refuse, and its answer."""
    cases = [Case(tidy(gap), way) for gap in range(CELLS) if way not in EXITS[gap]]
    from_centre = STILL._replace(lines=way * 3)  # For a program that misreads a gap at the edge.
    if not runner.probe(*cases, from_centre).fault:
        return None
    for case in (cases[2], cases[0], cases[-1], from_centre):
        answer = first_answer(runner, case)
        if (
            answer is not None
            and runner.probe(case).input.cases == (case,)
            and _finds_the_gap(runner, case.cells.index(GAP))
        ):
            return case, answer
    return None


def leaves_edges_unchecked(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    if not runner.probe(runner.problem.plain[0]).is_whole:  # Then it fails far from any edge, too.
        return None
    crossings = {way: crossing for way in MOVES if (crossing := _crossing(runner, way))}
    if not crossings:
        return None
    # If all four fail alike, it may check them all, and go wrong only in what it does then.
    is_alike = all(answer in (NOTHING, case.cells) for case, answer in crossings.values())
    checks_one = any(not runner.probe(OFF_EDGE[way]).fault for way in MOVES if way not in crossings)
    if is_alike and not checks_one:
        return None

    def avoid(case: Case) -> Case:
        return legal_part(case) if legal_part(case, 1).moves[-1:] in crossings else case

    example = next(iter(crossings.values()))[0]
    detail = joined(tr(_UNCHECKED[way]) for way in crossings)
    return Proof(Input((example,)), changing(avoid), detail)


def skips_illegal_moves(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """At each edge the gap stays where it is, and the next move is made from there."""
    for way in MOVES:
        case = OFF_EDGE[way]
        if runner.probe(case).input.cases != (case,) or first_answer(runner, case) != case.cells:
            return None
        onward = case._replace(lines=way + OPPOSITE[way])
        if first_answer(runner, onward) != final_cells(case._replace(lines=OPPOSITE[way])):
            return None
    return Proof(Input((OFF_EDGE["A"],)), changing(legal_part))


def forgets_illegal_moves(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """A step off the board is refused, but not once a step back follows it."""
    there_and_back = [Case(AT_EDGE[way], way + OPPOSITE[way]) for way in MOVES]
    if not runner.probe(*there_and_back).fault:
        return None
    forgotten = [
        case
        for case in there_and_back
        if first_answer(runner, case._replace(lines=case.lines[0])) is None
        and first_answer(runner, case) not in (None, NOTHING)
    ]
    if not forgotten:
        return None
    detail = tr("Without the second move, it refuses the first.")
    return Proof(Input((forgotten[0],)), changing(lambda case: legal_part(case, 1)), detail)
