"""Mistakes of reading and printing, which go away once the input or output is rewritten."""

from collections.abc import Sequence
from typing import Any

from gridhop.check.lab import Lab
from gridhop.check.mistake import Mistake, Proof, Sign
from gridhop.check.remedy import Remedy, without_strays
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.i18n import N_, tr
from gridhop.reading.format import Case

_MANY = 10  # Cases. A failure that needs fewer is no matter of their number.
_SHORT_BYTES = 300  # One that needs more may be an overrun buffer, whatever else it looks like.


def cured_by(remedy: Remedy[Case], detail: str = "", cases: Sequence[Case] = ()) -> Sign[Case]:
    """With this remedy the program gives whole answers to plain cases, and without it not.

    The answers need not be right, so a mistake of logic hides nothing.
    """

    def is_cured(lab: Lab[Case], asked: Sequence[Case]) -> bool:
        before = lab.probe(*asked)
        if not before.fault:
            return False
        after = lab.probe(*asked, also=remedy)
        if before.is_whole:
            return not after.fault
        are_read = map(lab.suite.is_read_rightly, after.input.cases, after.answers)
        return after.is_whole and all(are_read)

    def sign(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
        asked = cases or lab.suite.plain
        if not is_cured(lab, asked):
            return None
        fewest = next(asked[:n] for n in range(1, len(asked) + 1) if is_cured(lab, asked[:n]))
        return Proof(Input(tuple(fewest)), remedy, detail and tr(detail))

    return sign


def passes_with(remedy: Remedy[Case], detail: str = "") -> Sign[Case]:
    """With this remedy, the program passes the very input that it failed."""

    def sign(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
        if failure is None or not is_cure(lab, failure, remedy):
            return None
        return Proof(failure.input, remedy, detail and tr(detail))

    return sign


def is_cure(lab: Lab[Case], failure: Trial[Case], remedy: Remedy[Case]) -> bool:
    input = failure.input
    if remedy.dodge and remedy.dodge(input) == input:
        return False
    return not lab.probe(*input.cases, also=remedy, final_newline=input.final_newline).fault


def without_last_line(input: Input[Any], text: str) -> str:
    return text[: text.rstrip("\n").rfind("\n") + 1]


def _local_file(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """Its output does not depend on its input, until the files that it names are provided."""
    one, other = lab.suite.plain[:2]
    if lab.probe(one).actual != lab.probe(other).actual or not (files := lab.local_files()):
        return None
    remedy: Remedy[Case] = Remedy(runner=files.runner)
    if lab.probe(one, also=remedy).actual == lab.probe(other, also=remedy).actual:
        return None
    detail = tr(
        "It responds to its input only through files: {names}.", names=", ".join(files.names)
    )
    return Proof(Input((one,)), remedy, detail)


def _expects_count(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """It gives as many answers as a number above the cases says, whatever follows."""

    def counted(fewer: int) -> Remedy[Case]:
        return Remedy(feed=lambda input, text: f"{len(input.cases) - fewer}\n{text}")

    plain = lab.suite.plain
    if not lab.probe(*plain).fault:
        return None
    for fewer in (0, 1, 2):
        trial = lab.probe(*plain, also=counted(fewer))
        if len(trial.answers) != len(plain) - fewer or not trial.ran_to_its_end:
            return None
    return Proof(Input(tuple(plain[:1])), counted(0))


def _one_case_only(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    plain = lab.suite.plain
    for cases in (plain, plain[1:], plain[:2]):
        trial = lab.probe(*cases)
        if len(trial.answers) != 1 or not trial.ran_to_its_end or not lab.probe(cases[0]).is_whole:
            return None
    if not any(lab.suite.is_read_rightly(case, lab.probe(case).answers[0]) for case in plain[:2]):
        return None
    return Proof(Input(tuple(plain[:2])), Remedy(one_by_one=True))


def _exit_code(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    for trial in filter(None, [lab.probe(lab.suite.plain[0]), failure]):
        if trial.fault == "RE" and trial.is_whole:
            return Proof(trial.input, Remedy(forgives_exit_code=True))
    return None


def _stray_text(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    remedy: Remedy[Case] = Remedy(reread=without_strays)
    for trial in filter(
        None, [lab.probe(lab.suite.plain[0]), lab.probe(*lab.suite.plain), failure]
    ):
        if trial.input.cases and trial.is_whole and trial.got != trial.answers:
            return Proof(trial.input, remedy)
    return None


def reads_past_the_end(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """Python and Java say so, when there is nothing left to read."""
    trial = lab.probe(lab.suite.plain[0])
    has_run_out = "EOFError" in trial.outcome.stderr or "NoSuchElement" in trial.outcome.stderr
    if not (has_run_out and trial.answers == [lab.suite.answer(lab.suite.plain[0])]):
        return None
    if len(lab.probe(*lab.suite.plain).answers) != len(lab.suite.plain) or not lab.probe().fault:
        return None
    return Proof(trial.input, None, tr("It answers every case, and then reads on past the end."))


def runs_on_past_the_end(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """It reads case after case rightly, but hangs or floods on the closing line, even alone."""
    plain = lab.suite.plain
    if lab.probe(plain[0]).fault not in ("TLE", "OLE") or lab.probe().fault not in ("TLE", "OLE"):
        return None
    # What is still buffered is lost, so ask for more than a buffer holds.
    many = lab.probe(*list(plain) * 200)
    half = many.answers[: len(many.input.cases) // 2]
    if sum(map(lab.suite.is_read_rightly, many.input.cases, half)) < len(many.input.cases) // 2:
        return None
    detail = tr("It does not end even when the input is only the closing line.")
    return Proof(Input((plain[0],)), None, detail)


def _too_many_cases(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    """Copies of one plain case are enough to break it, if there are so many."""
    if failure is None or failure.fault == "TLE" or len(failure.input.cases) < _MANY:
        return None
    if any(remedy.feed for remedy in lab.remedies):  # Then the rewritten text may be the cause.
        return None

    def copies(count: int) -> Trial[Case]:
        return lab.probe(*[lab.suite.plain[0]] * count)

    good, bad = _MANY - 1, lab.suite.limits["max_cases"]
    if copies(good).fault or copies(bad).fault in (None, "TLE"):
        return None
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if copies(middle).fault else (middle, bad)
    message = N_("It passes {good:,} copies of one easy case, but not {bad:,}.")
    return Proof(copies(bad).input, Remedy(one_by_one=True), tr(message, good=good, bad=bad))


def depends_on_the_case_before(pairs: Sequence[tuple[Case, Case]]) -> Sign[Case]:
    """A case gets one answer alone, and another or none after some other case."""

    def differs(lab: Lab[Case], trial: Trial[Case]) -> bool:
        cases = trial.input.cases
        if not (2 <= len(cases) <= 3 and trial.ran_to_its_end and len(trial.stdin) < _SHORT_BYTES):
            return False
        *before, last = cases
        if trial.answers[len(before) :] == [lab.suite.answer(last)]:
            return False
        earlier, alone = lab.probe(*before), lab.probe(last)
        if not (earlier.is_whole and alone.is_whole):
            return False
        # State cannot reach back. If the earlier answers seem to change, two were read as one.
        if trial.answers[: len(before)] != earlier.answers:
            return False
        if trial.is_whole:
            return trial.answers[-1:] != alone.answers
        # Its answer is missing or garbled. A case after it shows that the reading is still in step.
        plain = lab.suite.plain[0]
        in_step = [*trial.answers, lab.suite.answer(plain)]
        return len(trial.answers) <= len(cases) and lab.probe(*cases, plain).answers == in_step

    def sign(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
        for trial in [failure] if failure else (lab.probe(*pair) for pair in pairs):
            if differs(lab, trial):
                detail = tr("On its own, the last case gets another answer.")
                return Proof(trial.input, Remedy(one_by_one=True), detail)
        return None

    return sign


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
    N_("Loop over the cases, until the closing line."),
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
    N_("Look for an array that grows with each case. Print each answer before you read on."),
    [_too_many_cases],
)


def extra_output(*own_signs: Sign[Case]) -> Mistake[Case]:
    """A problem's own signs are for extra output that looks like an answer."""
    return Mistake(
        "extra-output",
        N_("It prints more than the answers, such as a prompt, an echo or debugging."),
        N_("Print the answers and nothing else."),
        [_stray_text, *own_signs],
    )
