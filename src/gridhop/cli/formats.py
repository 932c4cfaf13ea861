"""Open a format's file, and hold input files to it."""

from collections.abc import Iterable
from pathlib import Path

from gridhop.cli.console import Refusal, say
from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.model import Format
from gridhop.formats.reading import read_input
from gridhop.i18n import tr
from gridhop.problems.tests import Test, as_meant, as_saved
from gridhop.text import decode_file

_MOST_BYTES = 1 << 20


def is_format(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in (".txt", ".md")


def opened_format(path: Path) -> Format:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise Refusal(tr("this is too long to be a format; is it an input?"), str(path))
    try:
        format = load_format(decode_file(data))
    except FormatError as error:
        raise Refusal(str(error), f"{path}:{error.line}") from None
    for line, note in format.notes:
        say(f"{path}:{line}", "note", note)
    return format


def breaches(format: Format, tests: Iterable[Test]) -> Iterable[Refusal]:
    for test in tests:
        try:
            read_input(format, decode_file(as_meant(as_saved(test)).input))
        except InvalidInput as error:
            yield Refusal(str(error), f"{test.input.place}:{error.line}")
