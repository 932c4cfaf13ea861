"""Open a format's file, and hold tests to it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import format_of
from gridhop.formats.model import Format
from gridhop.formats.reading import read_input
from gridhop.i18n import tr
from gridhop.problems.files import ProblemError
from gridhop.problems.stated_rules import most_bytes
from gridhop.problems.tests import Test, as_meant, as_saved
from gridhop.prose.importer import notation_in
from gridhop.statements.pages import as_markdown
from gridhop.text import decode_file


def opened_format(path: Path) -> Format:
    with placed_in(path):
        return format_of(notation_in(text_of_format(path)))


@contextmanager
def placed_in(path: Path) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise ProblemError(str(error), f"{path}:{error.line}") from None


def text_of_format(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(most_bytes(path.name) + 1)
    if len(data) > most_bytes(path.name):
        raise ProblemError(tr("this is too long to be a format; is it an input?"), str(path))
    return as_markdown(decode_file(data))


def breaches(format: Format, tests: Iterable[Test]) -> Iterator[ProblemError]:
    for test in tests:
        try:
            read_input(format, decode_file(as_meant(as_saved(test)).input))
        except InvalidInput as error:
            yield ProblemError(str(error), f"{test.input.place}:{error.line}")
