"""Put a picture on the terminal or in a file."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.cli.console import console
from gridhop.cli.files import refuse_to_replace, write_file
from gridhop.i18n import tr
from gridhop.i18n.quoting import printable

if TYPE_CHECKING:
    from gridhop.pictures.picture import Picture


def add_output(parser: argparse.ArgumentParser) -> None:
    about = tr("write a picture (.svg) or a page that plays it (.html)")
    parser.add_argument("-o", "--output", metavar="OUT", type=_picture_path, help=about)


def _picture_path(word: str) -> Path:
    if Path(word).suffix.lower() not in (".svg", ".html"):
        message = tr("the extension of {name!r} must be .svg or .html", name=word)
        raise argparse.ArgumentTypeError(message)
    return Path(word)


def write_picture(title: str, picture: "Picture", path: Path, inputs: Iterable[str | None]) -> None:
    from gridhop.pictures.page import html_file
    from gridhop.pictures.svg import svg_file

    refuse_to_replace(path, inputs)
    render = svg_file if path.suffix.lower() == ".svg" else html_file
    write_file(path, render(printable(title), picture).encode())


def print_picture(title: str, picture: "Picture", *, stderr: bool = False) -> None:
    out = console(stderr=stderr)
    out.print(printable(title), style="bold")
    out.print(*picture.summary, "", sep="\n")
    out.print(picture.terminal(out.options), crop=False)
