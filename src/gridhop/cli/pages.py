"""The option -o of `trace`, `stress` and `test`."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.cli.console import Refusal, say
from gridhop.cli.files import check_file_name, write_file
from gridhop.i18n import tr

if TYPE_CHECKING:
    from gridhop.explaining.page import Shown


def add_output(parser: argparse.ArgumentParser) -> None:
    about = tr("write a page that steps through the run, or has a class's marks (.html)")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, help=about)


def check_name(path: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """No test, source or file of settings ends in .html, but a link to one may."""
    if path is None:
        return
    if {path.suffix.lower(), path.resolve().suffix.lower()} != {".html"}:
        raise Refusal(tr("the name of a page must end in .html"), str(path))
    check_file_name(path, inputs)


def write(path: Path, shown: "Shown") -> None:
    from gridhop.explaining.page import html_of

    write_file(path, html_of(shown).encode())
    say(str(path), "note", tr("open this page in a browser, to step through the run"))


def write_marks(path: Path, page: str) -> None:
    write_file(path, page.encode())
    say(str(path), "note", tr("open this page in a browser, to see each first failing test"))
