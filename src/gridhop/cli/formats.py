"""Open a format's file, and hold input files to it."""

from collections.abc import Iterable
from pathlib import Path

from gridhop.cli.console import Refusal, print_result, say
from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import as_notation, load_format
from gridhop.formats.model import Format
from gridhop.formats.reading import read_input
from gridhop.i18n import tr
from gridhop.i18n.quoting import printable
from gridhop.problems.tests import Test, as_meant, as_saved
from gridhop.text import decode_file

_MOST_BYTES = 1 << 20


def opened_format(path: Path) -> Format:
    try:
        format = load_format(_text_of(path))
    except FormatError as error:
        raise _refusal(error, path) from None
    for line, note in format.notes:
        say(f"{path}:{line}", "note", note)
    return format


def print_as_notation(path: Path) -> None:
    """A statement that stops is printed too, so that its user can mend one line."""
    try:
        text, stop = as_notation(_text_of(path))
    except FormatError as error:
        raise _refusal(error, path) from None
    print_result(printable(text))
    if stop:
        raise _refusal(stop, path)


def _refusal(error: FormatError, path: Path) -> Refusal:
    return Refusal(str(error), f"{path}:{error.line}")


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise Refusal(tr("this is too long to be a format; is it an input?"), str(path))
    return decode_file(data)


def breaches(format: Format, tests: Iterable[Test]) -> Iterable[Refusal]:
    for test in tests:
        try:
            read_input(format, decode_file(as_meant(as_saved(test)).input))
        except InvalidInput as error:
            yield Refusal(str(error), f"{test.input.place}:{error.line}")
