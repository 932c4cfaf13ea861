"""Mistakes of reading and printing, which go away once the input or output is rewritten."""

from collections.abc import Sequence
from typing import Any

from gridhop.classics.check import budgets
from gridhop.classics.check.classic import MAX_CASES, Input
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Detector, Mistake, Proof
from gridhop.classics.check.trial import Trial
from gridhop.classics.check.workaround import Workaround, without_strays
from gridhop.classics.solving.solver import Case
from gridhop.i18n import N_, tr
from gridhop.programs.running.run import CannotRun


def fixed_by(
    workaround: Workaround[Case], detail: str = "", cases: Sequence[Case] = ()
) -> Detector[Case]:
    """With this workaround the program gives whole answers to plain cases, and without it not.

    The answers need not be right, so a mistake of logic hides nothing.
    """

    def is_helped(runner: ProgramRunner[Case], asked: Sequence[Case]) -> bool:
        before = runner.probe(*asked)
        if not before.fault:
            return False
        after = runner.probe(*asked, also=workaround)
        if before.is_whole:
            return after.is_right
        are_read = map(runner.problem.is_read_rightly, after.input.cases, after.answers)
        return after.is_whole and all(are_read)

    def detect(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
        asked = cases or runner.problem.plain
        if not is_helped(runner, asked):
            return None
        fewest = next(asked[:n] for n in range(1, len(asked) + 1) if is_helped(runner, asked[:n]))
        return Proof(Input(tuple(fewest)), workaround, detail and tr(detail))

    return detect


def passes_with(workaround: Workaround[Case], detail: str = "") -> Detector[Case]:
    """With this workaround, the program rightly answers the very input that it failed."""

    def detect(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
        if failed is None or not is_fixed(runner, failed, workaround):
            return None
        return Proof(failed.input, workaround, detail and tr(detail))

    return detect


def is_fixed(runner: ProgramRunner[Case], failed: Trial[Case], by: Workaround[Case]) -> bool:
    input = failed.input
    if by.filter_cases and by.filter_cases(input) == input:
        return False
    return runner.probe(*input.cases, also=by, final_newline=input.final_newline).is_right


def _local_file(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program ignores its input, until the files that it names are provided."""
    one, other = runner.problem.plain[:2]
    is_same = runner.probe(one).actual == runner.probe(other).actual
    if not (is_same and (following := runner.with_named_files())):
        return None
    workaround: Workaround[Case] = Workaround(run=following)
    try:
        first, second = (runner.probe(case, also=workaround).actual for case in (one, other))
    except CannotRun:  # It is not clear which of its files is which.
        return None
    if first == second:
        return None
    message = N_("It responds to its input only through files: {names}.")
    return Proof(Input((one,)), workaround, tr(message, names=", ".join(following.files_used())))


def _expects_count(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program gives as many answers as a number above the cases says, whatever follows."""

    def counted(fewer: int) -> Workaround[Case]:
        return Workaround(rewrite_text=lambda input, text: f"{len(input.cases) - fewer}\n{text}")

    plain = runner.problem.plain
    if not runner.probe(*plain).fault:
        return None
    for fewer in (0, 1, 2):
        trial = runner.probe(*plain, also=counted(fewer))
        if len(trial.answers) != len(plain) - fewer or not trial.ran_to_its_end:
            return None
    return Proof(Input(tuple(plain[:1])), counted(0))


def _one_case_only(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    plain = runner.problem.plain
    for cases in (plain, plain[1:], plain[:2]):
        trial = runner.probe(*cases)
        gives_one = len(trial.answers) == 1 and trial.ran_to_its_end
        if not (gives_one and runner.probe(cases[0]).is_whole):
            return None
    alone = (runner.probe(case).answers[0] for case in plain[:2])
    if not any(map(runner.problem.is_read_rightly, plain, alone)):
        return None
    return Proof(Input(tuple(plain[:2])), Workaround(one_by_one=True))


def _exit_code(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
    for trial in filter(None, [runner.probe(runner.problem.plain[0]), failed]):
        if trial.fault == "RE" and trial.is_whole:
            return Proof(trial.input, Workaround(ignores_exit_code=True))
    return None


def _stray_text(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
    plain = runner.problem.plain
    for trial in filter(None, [runner.probe(plain[0]), runner.probe(*plain), failed]):
        if trial.input.cases and trial.is_whole and trial.got != trial.answers:
            return Proof(trial.input, Workaround(rewrite_output=without_strays))
    return None


def reads_past_the_end(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """Python and Java say so, when there is nothing left to read."""
    plain = runner.problem.plain
    trial = runner.probe(plain[0])
    has_run_out = "EOFError" in trial.outcome.stderr or "NoSuchElement" in trial.outcome.stderr
    if not (has_run_out and trial.answers == [runner.problem.answer(plain[0])]):
        return None
    if len(runner.probe(*plain).answers) != len(plain) or not runner.probe().fault:
        return None
    return Proof(trial.input, None, tr("It answers every case, and then reads on past the end."))


def runs_on_past_the_end(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program reads each case rightly, but hangs or floods on the closing line, even alone."""
    plain = runner.problem.plain
    if any(runner.probe(*cases).fault not in ("TLE", "OLE") for cases in (plain[:1], ())):
        return None
    # What is still buffered is lost, so ask for more than a buffer holds.
    many = runner.probe(*list(plain) * budgets.BUFFER_COPIES)
    half = len(many.input.cases) // 2
    if sum(map(runner.problem.is_read_rightly, many.input.cases, many.answers[:half])) < half:
        return None
    detail = tr("It does not end even when the input is only the closing line.")
    return Proof(Input((plain[0],)), None, detail)


def _too_many_cases(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
    """Copies of one plain case are enough to break the program, if there are so many."""
    if failed is None or failed.fault == "TLE" or len(failed.input.cases) < budgets.MANY_CASES:
        return None
    if any(w.rewrite_text for w in runner.workarounds):  # The rewritten text may be the cause.
        return None

    def copies(count: int) -> Trial[Case]:
        return runner.probe(*[runner.problem.plain[0]] * count)

    good, bad = budgets.MANY_CASES - 1, MAX_CASES
    if not copies(good).is_right or copies(bad).fault in (None, "TLE"):
        return None
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if copies(middle).fault else (middle, bad)
    message = N_("It answers {good:,} copies of one easy case rightly, but not {bad:,}.")
    return Proof(copies(bad).input, Workaround(one_by_one=True), tr(message, good=good, bad=bad))


def depends_on_the_case_before(*pairs: tuple[Case, Case]) -> Detector[Case]:
    """A case gets one answer alone, and another or none after some other case."""

    def differs(runner: ProgramRunner[Case], trial: Trial[Case]) -> bool:
        cases = trial.input.cases
        is_small = 2 <= len(cases) <= 3 and len(trial.stdin) < budgets.STALE_STATE_BYTES
        if not (is_small and trial.ran_to_its_end):
            return False
        *before, last = cases
        if trial.answers[len(before) :] == [runner.problem.answer(last)]:
            return False
        earlier, alone = runner.probe(*before), runner.probe(last)
        if not (earlier.is_whole and alone.is_whole):
            return False
        # State cannot reach back. If the earlier answers seem to change, two were read as one.
        if trial.answers[: len(before)] != earlier.answers:
            return False
        if trial.is_whole:
            return trial.answers[-1:] != alone.answers
        # Its answer is missing or garbled. Marks that do not belong in it suggest a misreading.
        if not set(trial.actual) <= set(earlier.actual + alone.actual + trial.expected):
            return False
        # A case after it shows that the reading is still in step.
        plain = runner.problem.plain[0]
        in_step = [*trial.answers, runner.problem.answer(plain)]
        return len(trial.answers) <= len(cases) and runner.probe(*cases, plain).answers == in_step

    def detect(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
        for trial in [failed] if failed else (runner.probe(*pair) for pair in pairs):
            if differs(runner, trial):
                detail = tr("On its own, the last case gets another answer.")
                return Proof(trial.input, Workaround(one_by_one=True), detail)
        return None

    return detect


_FREOPEN = N_("Delete each freopen before you submit: not every judge defines ONLINE_JUDGE.")
_RETURN_0 = N_("Declare int main(), and end it with return 0.")

LOCAL_FILE: Mistake[Any] = Mistake(
    "local-file",
    N_("It reads or writes a local file, which a judge does not have."),
    N_("Read standard input, and print to standard output."),
    [_local_file],
    {"C": _FREOPEN, "C++": _FREOPEN},
)
EXPECTS_CASE_COUNT: Mistake[Any] = Mistake(
    "expects-case-count",
    N_("It takes the start of the input for the number of cases, but there is no such number."),
    N_("Read case after case, until the closing line."),
    [_expects_count],
)
ONE_CASE_ONLY: Mistake[Any] = Mistake(
    "one-case-only",
    N_("It answers the first case, and then ends."),
    N_("Loop until the closing line, and read only one case in each round."),
    [_one_case_only],
)
EXIT_CODE: Mistake[Any] = Mistake(
    "exit-code",
    N_("It ends with an exit code other than 0, which a judge takes for a crash."),
    N_("End with exit code 0."),
    [_exit_code],
    {"C": _RETURN_0, "C++": _RETURN_0},
)

MANY_CASES: Mistake[Any] = Mistake(
    "many-cases",
    N_("It fails once a file has many cases, however easy they are."),
    N_("Check whatever is kept from case to case. Print each answer before you read on."),
    [_too_many_cases],
)


def extra_output(*own_detectors: Detector[Case]) -> Mistake[Case]:
    """A problem's own detectors are for extra output that looks like an answer."""
    return Mistake(
        "extra-output",
        N_("It prints more than the answers, such as a prompt, an echo or debugging."),
        N_("Print the answers and nothing else."),
        [_stray_text, *own_detectors],
    )
