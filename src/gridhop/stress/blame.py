"""What a search has shown of the reference and the generator, as against the source."""

from dataclasses import replace

from gridhop.i18n import tr, tr_n
from gridhop.judging.failure import Failure
from gridhop.stress.tally import Tally


def nothing_compared(tally: Tally) -> Failure:
    if tally.was_silent:
        note = tr("It printed nothing on any input, so nothing was compared.")
        return Failure("RE", tally.example, notes=[note], culprit="reference")
    if fault := tally.gave_out:
        note = tr("It gave out on every input, so nothing was compared.")
        return replace(fault, notes=[note, *fault.notes])
    if slow := tally.too_slow:
        return replace(slow, notes=[tr("It was too slow on every input, so nothing was compared.")])
    if tally.generated:
        note = tr("It printed nothing, and wrote no file. A generator gives one input.")
        return Failure("WA", notes=[note], culprit="generator")
    note = tr("It never finished an input in the time allowed, so nothing was compared.")
    return Failure("TLE", notes=[note], culprit="generator")


def where_the_reference_gave_out(tally: Tally) -> str | None:
    if not (tally.ruled_out and tally.compared):
        return None
    lines = [
        tr_n(
            "the reference gave out on {count:,} input, so its answer was not used there; "
            "the largest input that was compared with it has {largest:,} bytes",
            "the reference gave out on {count:,} inputs, so its answer was not used there; "
            "the largest input that was compared with it has {largest:,} bytes",
            tally.ruled_out,
            largest=tally.largest,
        )
    ]
    if slow := tally.too_slow:
        lines.append(tr("On {size:,} bytes, it was too slow.", size=len(slow.input)))
        lines += [diagnostic.note() for diagnostic in slow.diagnostics]
    if fault := tally.gave_out:
        size = len(fault.input)
        lines.append(
            tr(
                "On {size:,} bytes: {how}",
                size=size,
                how="\n  ".join(dict.fromkeys(fault.sentences())),
            )
        )
    return "\n  ".join(lines)
