"""The `gridhop` command: runs a subcommand, and turns its exceptions into messages."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, TextIO

from gridhop import i18n
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say, told
from gridhop.cli.parsers import parsed
from gridhop.i18n import N_, cause_of, tr
from gridhop.system.own import keep_freed_memory


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        try:
            args = parsed(argv)
            return int(args.handler(args))
        finally:
            with suppress(OSError):
                sys.stderr.flush()
            with ignoring_closed_pipe():
                sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return 130
    except Refusal as refusal:
        say(refusal.place, "error", str(refusal))
    except OSError as error:
        say(error.filename or "gridhop", "error", cause_of(error))
    except MemoryError:
        say("gridhop", "error", tr("ran out of memory"))
    except ImportError as error:
        message = N_(
            "cannot load {library}; either memory is short, or gridhop must be installed again"
        )
        say("gridhop", "error", tr(message, library=error.name or error))
    finally:
        i18n.use("en")
        told.clear()
    return 2


def run() -> NoReturn:
    """Run as the whole process, and so make the settings that a library must leave alone."""
    for library in ("OPENBLAS", "OMP", "MKL"):  # Nothing here needs BLAS or its threads.
        os.environ[f"{library}_NUM_THREADS"] = "1"
    for size, least in (("COLUMNS", 20), ("LINES", 1)):  # Rich would print nothing in no room.
        if (value := os.environ.get(size, "")).isdecimal() and int(value) < least:
            del os.environ[size]
    gc.set_threshold(100_000)  # Collections during imports find nothing.
    keep_freed_memory()
    sys.stdout = _reopen(sys.stdout)
    sys.stderr = _reopen(sys.stderr)
    # `main` flushes, and tearing the interpreter down would add a tenth to a large run.
    os._exit(main(sys.argv[1:]))


def _reopen(stream: TextIO | None) -> TextIO:
    """Reopen a stream so that it is always buffered, writes LF, and raises no encoding errors."""
    if stream is None:
        return open(os.devnull, "w")
    target, encoding = stream.fileno(), stream.encoding
    return open(target, "w", encoding=encoding, errors="replace", newline="\n", closefd=False)
