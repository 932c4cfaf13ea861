"""What a search has shown of the reference and the generator, as against the source."""

import re
from dataclasses import replace

from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.failure import Failure, FromTest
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


def with_doubt_of_the_reference(failure: Failure, tally: Tally) -> Failure:
    if not failure.is_a_difference:
        return failure
    if isinstance(failure.origin, FromTest) and failure.origin.has_answer:
        return failure
    if _is_cut_to_32_bits(failure.expected or b"", failure.actual):
        message = N_(
            "The expected number is yours, cut down to 32 bits. "
            "So it may be the reference that is wrong, if it keeps a large number in an int."
        )
        return failure.noting(tr(message))
    if not (tally.gave_out and len(tally.gave_out.input) <= len(failure.input)):
        return failure
    message = N_(
        "The reference gave out on an input of {size:,} bytes, which is no larger than this one. "
        "So it may be the reference that is wrong."
    )
    return failure.noting(tr(message, size=len(tally.gave_out.input)))


def _is_cut_to_32_bits(expected: bytes, actual: bytes) -> bool:
    """No check sees every large number that is stored in a small type."""
    pairs = (
        pair for pair in zip(expected.split(), actual.split(), strict=False) if pair[0] != pair[1]
    )
    words = next(pairs, ())
    if not (words and all(re.fullmatch(rb"-?[0-9]{1,19}", word) for word in words)):
        return False
    short, long = map(int, words)
    return abs(short) <= 2**31 <= abs(long) and (long - short) % 2**32 == 0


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
