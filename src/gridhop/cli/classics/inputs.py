"""Open a judge's input, and report what its reader has to say."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BufferedIOBase
from typing import cast

from gridhop.classics.solving.scanner import InputError, Scanner
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.i18n import tr


def add_file(parser: argparse.ArgumentParser) -> None:
    about = tr("the input (default: standard input)")
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help=about)


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


@contextmanager
def opened(path: str) -> Iterator[BufferedIOBase]:
    if os.path.isdir(path) and path != "-":
        raise Refusal(tr("this is a folder; name a file"), path)
    if path == "-" and sys.stdin is None:
        raise Refusal(tr("standard input is closed; name a file"))
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
        yield cast(BufferedIOBase, stream)


@contextmanager
def reading(path: str, *, strict: bool = False) -> Iterator[Scanner]:
    """Scan a file. Answers are flushed before each read, so nobody waits for a known one."""
    with opened(path) as stream:
        scanner = Scanner(stream, strict=strict, before_read=sys.stdout.flush)
        try:
            yield scanner
        except InputError as error:
            raise Refusal(str(error), f"{name_of(path)}:{error.line}") from None
        finally:
            with ignoring_closed_pipe():
                sys.stdout.flush()
            for line, message in scanner.warnings():
                say(f"{name_of(path)}:{line}", "warning", message)
