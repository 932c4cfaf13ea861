"""Open a format's file, and hold tests to it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import format_of
from gridhop.formats.model import Format
from gridhop.formats.reading import read_input
from gridhop.i18n import N_, tr
from gridhop.problems.files import ProblemError
from gridhop.problems.stated_rules import PAGES, most_bytes
from gridhop.problems.tests import Test, as_meant, as_saved
from gridhop.prose.importer import notation_in
from gridhop.statements.pages import as_markdown
from gridhop.system.shell import shell_word
from gridhop.text import decode_file

_HOW_TO_DRAFT = N_("This writes a draft with all that was read, for you to finish:")


def opened_format(path: Path) -> Format:
    with placed_in(path):
        notation = notation_in(text_of_format(path))
        try:
            return format_of(notation)
        except FormatError as stop:
            if not notation.is_a_statement:
                raise
            command = f"gridhop format {shell_word(str(path)) or 'FILE'} --notation > format.txt"
            raise FormatError(f"{stop}\n{tr(_HOW_TO_DRAFT)}\n    {command}", stop.line) from None


@contextmanager
def placed_in(path: Path) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        has_lines = path.suffix.lower() not in PAGES  # A page's lines are not what its user sees.
        raise ProblemError(str(error), f"{path}:{error.line}" if has_lines else str(path)) from None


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
