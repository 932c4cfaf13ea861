"""The flea's known mistakes."""

from collections.abc import Callable

from gridhop.classics.check import io_mistakes
from gridhop.classics.check.classic import Input
from gridhop.classics.check.io_mistakes import depends_on_the_case_before, fixed_by
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Detector, Mistake, Proof
from gridhop.classics.check.trial import Trial
from gridhop.classics.check.workaround import WITHOUT_LAST_ANSWER, WITHOUT_LAST_LINE, Workaround
from gridhop.flea.checking import output_mistakes, probes
from gridhop.flea.checking.facts import is_on_path, jumps_of, right_answer
from gridhop.flea.checking.groups import PLAIN
from gridhop.flea.checking.model import Model, fit
from gridhop.flea.checking.model_cases import model_cases, variants
from gridhop.flea.rules import Case, Landing, colour
from gridhop.i18n import N_, tr


def modelled(
    shown_by: Callable[[Model], list[Case]],
    tolerates: Callable[[Case, Landing | None], bool],
    detail: Callable[[Model, Case], str] = lambda _model, _case: "",
) -> Detector[Case]:
    """The model that fits the program's answers makes this choice."""

    def detect(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
        answers = runner.answers_to(model_cases())
        if failed and len(failed.input.cases) == 1:
            answers = answers | runner.answers_to(variants(failed.input.cases[0]))
        model = fit(tuple(answers.items()))
        cases = [c for c in shown_by(model) if answers[c] != right_answer(c)] if model else []
        if not (model and cases):
            return None
        example = min(cases, key=lambda case: (sum(case), case))

        def is_tolerated(case: Case, answer: Landing | None) -> bool:
            is_possible = answer is None or is_on_path(case, answer)
            return is_possible and tolerates(case, answer)

        return Proof(
            Input((example,)),
            Workaround(tolerates=is_tolerated),
            detail(model, example),
            shows=lambda trial: trial.answers == [answers[example]],
        )

    return detect


def _is_on_border(case: Case, answer: Landing | None) -> bool:
    return answer is not None and colour(case.side, answer.x, answer.y) == "border"


def _gives_up(_case: Case, answer: Landing | None) -> bool:
    return answer is None


def _latest_landing(model: Model, example: Case) -> str:
    alike = (jumps for case, jumps in model.landings.items() if case.side == example.side)
    if (latest := max(alike, default=0)) >= model.misses[example]:
        return ""
    message = N_("With S = {side}, the latest landing that it was seen to find is at jump {jumps}.")
    return tr(message, side=example.side, jumps=latest)


_PAIRS = (PLAIN[0], PLAIN[0]), (PLAIN[0], PLAIN[1]), (PLAIN[2], PLAIN[0])
_LONG_LONG = N_("In C and C++, that is long long, and printf needs %lld for it.")

MISTAKES: list[Mistake[Case]] = [
    io_mistakes.LOCAL_FILE,
    io_mistakes.EXPECTS_CASE_COUNT,
    Mistake(
        "terminator",
        N_("It does not stop at the line of five zeros, or it stops too soon."),
        N_("Read all five numbers, and stop if S is 0 before you do anything else with them."),
        [
            fixed_by(WITHOUT_LAST_LINE, N_("This goes away if the closing zeros are left out.")),
            fixed_by(WITHOUT_LAST_ANSWER, N_("It answers the closing zeros.")),
            io_mistakes.reads_past_the_end,
            io_mistakes.runs_on_past_the_end,
            probes.divides_by_closing_zero,
            probes.stops_at_any_zero,
        ],
    ),
    io_mistakes.ONE_CASE_ONLY,
    io_mistakes.EXIT_CODE,
    io_mistakes.extra_output(output_mistakes.answers_again),
    Mistake(
        "miscounts-jumps",
        N_("It counts the jumps wrongly."),
        N_("The start is jump 0, and every jump counts. Print the count before you jump again."),
        [output_mistakes.is_out_by_one, output_mistakes.has_only_the_count_wrong],
    ),
    Mistake(
        "wrong-position",
        N_("It counts the jumps rightly, but prints another position."),
        N_("After n jumps, print x + n * dx and y + n * dy, with nothing reduced mod S."),
        [output_mistakes.prints_another_position],
    ),
    Mistake(
        "never-stops",
        N_("It keeps jumping when there is no escape."),
        N_("Positions repeat within 2S jumps, so stop after 2S and print that it cannot escape."),
        [probes.never_stops],
    ),
    Mistake(
        "stale-state",
        N_("Something survives from the case before."),
        N_("Reset the count of jumps, any flag and any table of visits for each case."),
        [depends_on_the_case_before(*_PAIRS, (PLAIN[0], Case(8, 3, 3, 6, 6)))],
    ),
    io_mistakes.MANY_CASES,
    Mistake(
        "int-overflow",
        N_("Its coordinates pass 32 bits."),
        N_("Use 64-bit integers. Jump at most 2S times, since more jumps make larger numbers."),
        [probes.int_overflow],
        {"C": _LONG_LONG, "C++": _LONG_LONG, "Java": N_("In Java, that is long.")},
    ),
    Mistake(
        "wrong-colour",
        N_("It works out the colour of a square wrongly."),
        N_(
            "Off the borders, a point is white exactly when x / S + y / S, "
            "in whole-number division, is odd."
        ),
        [modelled(lambda model: model.mistakes_colour, lambda _case, _answer: True)],
    ),
    Mistake(
        "border-counts-as-white",
        N_("It takes a point on a border for white."),
        N_(
            "A point with x % S == 0 or y % S == 0 is never white, even on an axis: "
            "test that first."
        ),
        [modelled(lambda model: model.stops_on_border, _is_on_border)],
    ),
    Mistake(
        "skips-start",
        N_("It jumps before it looks."),
        N_("A flea that starts in a white square needs 0 jumps, so test the start first."),
        [modelled(lambda model: model.skips_start, lambda case, _answer: jumps_of(case) == 0)],
    ),
    Mistake(
        "cycle-ignores-colour",
        N_(
            "It stops when the position repeats mod S, "
            "but the same place in another square may have the other colour."
        ),
        N_("Compare positions mod 2S."),
        [modelled(lambda model: model.stops_at_repeat, _gives_up)],
    ),
    Mistake(
        "wrong-shortcut",
        N_("It gives up on a sign that proves nothing, such as a border or a step of S."),
        N_("Keep jumping, from a border too, and give up only after 2S jumps."),
        [modelled(lambda model: model.takes_shortcut, _gives_up)],
    ),
    Mistake(
        "gives-up-early",
        N_("Its cap on the jumps, or on how far the flea goes, is too low."),
        N_("A first landing can take S + 3 jumps, so try up to 2S."),
        [modelled(lambda model: model.hits_cap, _gives_up, _latest_landing)],
    ),
    Mistake(
        "wording",
        N_("The answer is right, but its sentence is not."),
        N_(
            'Copy both sentences exactly: "jumps" even for 1, '
            "the full stop, and one newline after each."
        ),
        [output_mistakes.has_its_own_words],
    ),
]
