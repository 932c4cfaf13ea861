"""The sentences about traces and causes, which the terminal and the page share."""

from collections.abc import Iterator, Sequence

from gridhop.explaining.budgets import MOST_LINES
from gridhop.explaining.explain import ACTIVITIES
from gridhop.explaining.tracing.plan import MOST_WATCHED
from gridhop.explaining.tracing.steps import Gap, Step, Trace
from gridhop.explaining.tracing.values import LIST_ITEMS, TABLE_SIDE
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import quoted
from gridhop.judging.failure import Cause, Experiment
from gridhop.judging.verdicts import how_it_ended
from gridhop.programs.running.run import Limits

_CHANGES = {
    "overflow": N_("{file}:{line}: a number here is too large for its type."),
    "precision": N_("{file}:{line}: a real number here is not precise enough."),
    "unset": N_("{file}:{line}: the failure goes away if what is declared here starts at zero."),
    "edit": N_("{file}:{line}: the failure goes away if this line is changed."),
}
_MISSES = {
    "did not help": N_("These did not help: {tried}."),
    "ran out of time": N_("The time ran out for: {tried}."),
    "could not be built": N_("These could not be built: {tried}."),
    "could not be checked": N_("Too few inputs fail to tell a true mend from luck, for: {tried}."),
}
_MANY_LINES = N_(
    "{file}: the failure goes away if {count:,} lines are changed like this one: {lines}."
)
_WATCHED_IN_PART = N_(
    "Past its first {items} items, or {side} rows and columns, a change is seen only where a cell "
    "is set by name."
)


def value_words(text: str | None) -> str:
    return tr("(not set)") if text is None else text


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
    if trace.turn:
        notes.append(
            tr_n(
                "The last {count:,} step that is shown kept coming again, with the same values.",
                "The last {count:,} steps that are shown kept coming again, with the same values.",
                trace.turn,
            )
        )
    if trace.has_more_changes:
        notes.append(tr("Only the first {count:,} changes are shown.", count=MOST_WATCHED))
    if trace.is_watched_in_part:
        notes.append(tr(_WATCHED_IN_PART, items=LIST_ITEMS, side=TABLE_SIDE))
    if trace.is_cut_off and trace.runs_by_line and not trace.turn:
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
    changes = [cause for cause in causes if cause.kind in _CHANGES]
    if len(changes) > MOST_LINES:
        lines = ", ".join(str(cause.line) for cause in changes)
        yield quoted(
            tr(_MANY_LINES, file=file, count=len(changes), lines=lines), _change(changes[0])
        )
    else:
        for cause in changes:
            yield quoted(tr(_CHANGES[cause.kind], file=file, line=cause.line), _change(cause))
    if changes and not changes[0].times:
        yield tr("With this change, the input above passes. There was no other to try.")
    elif changes:
        yield tr_n(
            "With this change, the input above and {count:,} other pass.",
            "With this change, the input above and {count:,} others pass.",
            changes[0].times,
        )


def _change(cause: Cause) -> list[str]:
    if cause.after is None:
        return [cause.before or ""]
    return [f"-  {cause.before}", f"+  {cause.after}"]


def experiment_words(experiments: Sequence[Experiment], edits_tried: int) -> Iterator[str]:
    def name_of(experiment: Experiment) -> str:
        if experiment == ("edit", "did not help"):
            return tr_n("{count:,} small edit", "{count:,} small edits", edits_tried)
        return tr(ACTIVITIES[experiment.kind])

    for outcome, sentence in _MISSES.items():
        if tried := [name_of(one) for one in experiments if one.outcome == outcome]:
            yield tr(sentence, tried=", ".join(tried))
