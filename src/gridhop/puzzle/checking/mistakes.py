"""The puzzle's known mistakes."""

import re
from dataclasses import replace

from gridhop.classics.check import io_mistakes
from gridhop.classics.check.io_mistakes import depends_on_the_case_before, fixed_by, passes_with
from gridhop.classics.check.suite import Mistake
from gridhop.classics.check.workaround import (
    WITHOUT_LAST_ANSWER,
    WITHOUT_LAST_LINE,
    Workaround,
    rewriting,
)
from gridhop.i18n import N_
from gridhop.puzzle.checking import model, output_mistakes, probes
from gridhop.puzzle.checking.groups import MOVED, OFF_EDGE, PLAIN, STILL
from gridhop.puzzle.rules import Case

_NO_END_AFTER_Z = rewriting(lambda text: text.removesuffix("\n"))
_NO_END_AFTER_0 = rewriting(lambda text: text.replace("0\n", "0"))
_ROWS_JOINED = rewriting(lambda text: re.sub(r"(?<!0)\n(?!\Z)", "", text))
_ONE_LINE = rewriting(lambda text: text.replace("\n", ""))
_END_AFTER_Z = Workaround[Case](filter_cases=lambda input: replace(input, final_newline=True))
_PAIRS = (MOVED, PLAIN[1]), (MOVED, STILL), (OFF_EDGE["A"], MOVED), (OFF_EDGE["R"], MOVED)

MISTAKES: list[Mistake[Case]] = [
    io_mistakes.LOCAL_FILE,
    Mistake(
        "fixed-board",
        N_("It has a board of its own in its source, and reads only moves."),
        N_("Read the five rows of each board from the input, and then its moves."),
        [probes.has_its_own_board],
    ),
    io_mistakes.EXPECTS_CASE_COUNT,
    Mistake(
        "terminator",
        N_("It does not always stop at the Z that ends the input."),
        N_("End the whole program at a line that is just Z, with or without a newline after it."),
        [
            fixed_by(_NO_END_AFTER_Z, N_("This goes away with no newline after the Z.")),
            fixed_by(WITHOUT_LAST_LINE, N_("This goes away if the Z is left out.")),
            fixed_by(WITHOUT_LAST_ANSWER, N_("It starts a puzzle for the Z.")),
            passes_with(_END_AFTER_Z, N_("This goes away with a newline after the Z.")),
            io_mistakes.runs_on_past_the_end,
        ],
    ),
    Mistake(
        "leftover-newline",
        N_("It reads a newline, most often the one after the 0, as a cell of a board."),
        N_("Read to the end of each line before you read the next row."),
        [
            fixed_by(_NO_END_AFTER_0, N_("This goes away with no newline after the 0.")),
            fixed_by(
                _ROWS_JOINED,
                N_("This goes away with no newlines after the rows."),
                PLAIN[:1],
            ),
            fixed_by(_ONE_LINE, N_("This goes away with no newlines at all."), PLAIN[:1]),
            probes.board_slides_down,
        ],
    ),
    io_mistakes.ONE_CASE_ONLY,
    io_mistakes.EXIT_CODE,
    Mistake(
        "wording",
        N_("The answer is right, but its header, its message or a newline is missing or wrong."),
        N_(
            'Copy "Puzzle #1:", counting from 1, '
            'and "This puzzle has no final configuration." exactly.'
        ),
        [output_mistakes.has_its_own_message],
    ),
    io_mistakes.extra_output(output_mistakes.echoes_the_board, output_mistakes.follows_the_message),
    Mistake(
        "empty-list",
        N_("It goes wrong on a puzzle that has no moves."),
        N_("The list may be just the 0, so look for that before you read a move."),
        [probes.needs_a_move],
    ),
    Mistake(
        "directions-reversed",
        N_(
            "It takes a letter for the way that the tile goes, but it is the way that the gap goes."
        ),
        N_("A swaps the gap with the tile above it, and L with the tile to its left."),
        [model.reverses_directions],
    ),
    Mistake(
        "rows-columns-swapped",
        N_("It mixes up rows and columns."),
        N_("A and B change the gap's row; use board[row][column] to read, move and print alike."),
        [model.swaps_axes],
    ),
    Mistake(
        "gap-skipped",
        N_("It loses the blank in reading."),
        N_("Read each row as a whole line, and keep its blanks."),
        [probes.row_closes_up, probes.row_loses_its_end],
        {
            "C": N_('Use fgets: "%s", " %c" and a "\\n" in a scanf format all skip blanks.'),
            "C++": N_(
                'Use getline: cin >>, "%s", " %c" and a "\\n" in a scanf format all skip blanks.'
            ),
            "Java": N_("Use nextLine() or readLine(), and not next() or trim()."),
            "Python": N_("Use input() as it is, with no strip() or split()."),
        },
    ),
    Mistake(
        "single-line-moves",
        N_("It goes wrong when the moves take more than one line."),
        N_("Keep reading until the digit 0, and skip the line ends among the moves."),
        [probes.breaks_at_a_line_end, probes.breaks_on_more_lines],
    ),
    Mistake(
        "gap-not-found",
        N_("It does not always find the gap."),
        N_("Look for the blank in all 25 cells, and check the row and column that you store."),
        [model.assumes_the_gap, model.misses_the_gap],
    ),
    Mistake(
        "broken-move",
        N_("A legal move leaves the wrong board."),
        N_("Swap the gap with its neighbour, and then change the gap's row or column to match."),
        [model.makes_moves_wrongly],
    ),
    Mistake(
        "legal-move-refused",
        N_("It calls a legal move illegal."),
        N_("A move is legal if the gap's new row and new column are both from 0 to 4."),
        [model.refuses_legal_moves],
    ),
    Mistake(
        "illegal-move-ignored",
        N_("It skips an illegal move, and prints a board as if the list were legal."),
        N_("Remember the illegal move, and print the message in place of the board."),
        [model.skips_illegal_moves],
    ),
    Mistake(
        "moves-left-unread",
        N_("After an illegal move, it reads the rest of the list as the next board."),
        N_("Note that the list is illegal, but keep reading to its 0 and the end of that line."),
        [probes.stops_reading_at_illegal],
    ),
    Mistake(
        "edge-wraps",
        N_("It lets the gap go off the board, or wrap round to another row."),
        N_("Before each move, check that it takes the gap to a row and a column from 0 to 4."),
        [model.leaves_edges_unchecked],
    ),
    Mistake(
        "late-bounds-check",
        N_("It refuses an illegal move at the end of a list, but not if a move back follows it."),
        N_("Check each move. Once one is illegal, the whole list stays illegal."),
        [model.forgets_illegal_moves],
    ),
    Mistake(
        "ends-at-illegal",
        N_("It ends after a puzzle that has an illegal move."),
        N_("Print the message, read the rest of that list, and go on to the next puzzle."),
        [probes.ends_at_an_illegal_move],
    ),
    Mistake(
        "z-tile-ends-input",
        N_("It takes a tile Z for the end of the input."),
        N_("Stop only at a line that is just Z."),
        [probes.stops_at_a_z_tile],
    ),
    Mistake(
        "move-buffer",
        N_("It keeps the moves in a buffer of fixed size, but the statement sets no limit."),
        N_("Read the moves one at a time, and make or skip each as you read it."),
        [probes.breaks_on_a_long_list],
    ),
    Mistake(
        "stale-state",
        N_("Something survives from the puzzle before."),
        N_("Reset the illegal flag and the moves, and find the gap anew, for each puzzle."),
        [depends_on_the_case_before(*_PAIRS)],
    ),
    io_mistakes.MANY_CASES,
    Mistake(
        "blank-line",
        N_("It prints an empty line too many, or one too few."),
        N_("Print one empty line before each answer but the first, and none after the last."),
    ),
    Mistake(
        "cell-spacing",
        N_("The cells of a row are not spaced as the judge wants."),
        N_("Print one blank between two cells, and none before the first."),
    ),
    Mistake(
        "trailing-space",
        N_("It adds a blank to the end of a row, or trims a gap that is there."),
        N_(
            "Print exactly nine characters a row: no blank after the last cell, "
            "even if it is the gap."
        ),
    ),
]
