"""The sentences about traces and causes, which the terminal and the page share."""

from collections.abc import Iterator, Sequence

from gridhop.explaining.tracing.steps import Gap, SeenValue, Step, Trace
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import quoted
from gridhop.judging.failure import Cause
from gridhop.judging.verdicts import how_it_ended
from gridhop.programs.running.run import Limits

_CHANGES = {
    "overflow": N_("{file}:{line}: a number here is too large for its type."),
    "precision": N_("{file}:{line}: a real number here is not precise enough."),
    "edit": N_("{file}:{line}: the failure goes away if this line is changed."),
}


def value_words(value: SeenValue) -> str:
    return tr("(not set)") if value.text is None else value.text


def gap_words(gap: Gap) -> str:
    lines = tr("lines {first}-{last}", first=gap.first_line, last=gap.last_line)
    if gap.first_line == gap.last_line:
        lines = tr("line {line}", line=gap.first_line)
    return tr_n(
        "{count:,} more step, in {lines}",
        "{count:,} more steps, in {lines}",
        gap.count,
        lines=lines,
    )


def ending_of(trace: Trace, limits: Limits) -> list[str]:
    notes = how_it_ended(trace.plain, limits)
    last = trace.steps[-1] if trace.steps else None
    if trace.plain.stopped == "RE" and isinstance(last, Step) and not trace.is_cut_off:
        notes.insert(0, tr("It ended in line {line}.", line=last.line))
    if trace.is_cut_off and trace.runs_by_line:
        line, runs = max(trace.runs_by_line.items(), key=lambda item: item[::-1])
        message = N_("The trace is cut off here. By then, line {line} had run {runs:,} times.")
        notes.append(tr(message, line=line, runs=runs))
    return notes


def cause_words(causes: Sequence[Cause], file: str) -> Iterator[str]:
    """Memory errors and left-over state are told with the failure itself."""
    for cause in causes:
        if cause.kind == "slow":
            message = N_(
                "{file}:{line}: this line ran most often, {count:,} times before it was stopped."
            )
            yield quoted(
                tr(message, file=file, line=cause.line, count=cause.times), [cause.before or ""]
            )
        elif cause.kind in _CHANGES:
            sentence = tr(_CHANGES[cause.kind], file=file, line=cause.line)
            yield quoted(sentence, [f"-  {cause.before}", f"+  {cause.after}"])
    changes = [cause for cause in causes if cause.kind in _CHANGES]
    if changes and not changes[0].times:
        yield tr("With this change, the input above passes. There was no other to try.")
    elif changes:
        yield tr_n(
            "With this change, the input above and {count:,} other pass.",
            "With this change, the input above and {count:,} others pass.",
            changes[0].times,
        )
