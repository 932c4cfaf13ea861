"""The `gridhop` command: picks a subcommand, and turns its exceptions into messages."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, TextIO

from gridhop import __version__, system
from gridhop.cli.messages import Refusal, say

# Each is a module here, with `EXAMPLES`, `configure(parser)` and `run(args)`.
COMMANDS = {
    "solve": "read a judge's input and print the judge's output",
    "check": "test a solution; shrink and explain what fails",
    "show": "draw a case, jump by jump or move by move",
    "gen": "write test inputs, and their answers",
    "export": "write an ICPC problem package",
    "play": "replay moves on a board of any size",
    "route": "find the moves from one board to another",
}
EXAMPLES = """\
  gridhop solve flea input.txt
  gridhop check puzzle mine.cpp
  gridhop show flea input.txt --case 2 -o case.html
  gridhop route "8 2 0/4 6 1/3 7 5"

'gridhop COMMAND --help' says more. Exit codes: 0 done, 1 the answer is no, 2 bad input or usage."""


def command_parser(name: str) -> argparse.ArgumentParser:
    """Only the command that runs is imported, which keeps start-up short."""
    module = import_module(f"gridhop.cli.{name}")
    parser = _parser(f"gridhop {name}", module.__doc__, module.EXAMPLES)
    parser.set_defaults(handler=module.run)
    module.configure(parser)
    return parser


def _top_parser() -> argparse.ArgumentParser:
    about = "A Flea on a Chessboard (UVa 10620) and Puzzle (UVa 227), exactly."
    parser = _parser("gridhop", about, EXAMPLES)
    parser.add_argument("--version", action="version", version=f"gridhop {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, job in COMMANDS.items():
        commands.add_parser(name, help=job)
    return parser


def _parser(name: str, about: str | None, examples: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=name,
        description=about,
        epilog=f"examples:\n{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # An abbreviation would break when a later flag shares it.
    )


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        try:
            if not argv or argv[0] not in COMMANDS:
                _top_parser().parse_args(argv[:1])  # Exits, with help, the version or an error.
            args = command_parser(argv[0]).parse_intermixed_args(argv[1:])
            return int(args.handler(args))
        finally:
            sys.stderr.flush()
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return 130
    except Refusal as refusal:
        say(refusal.place, "error", str(refusal))
    except OSError as error:
        if system.is_closed_pipe(error):
            return 0
        say(error.filename or "gridhop", "error", error.strerror or str(error))
    except MemoryError:
        say("gridhop", "error", "ran out of memory")
    return 2


def run() -> NoReturn:
    """Be the process: settings that a library must leave alone are made here."""
    for library in ("OPENBLAS", "OMP", "MKL"):  # Nothing here needs BLAS or its threads.
        os.environ[f"{library}_NUM_THREADS"] = "1"
    gc.set_threshold(100_000)  # Collections during imports find nothing.
    system.keep_freed_memory()
    sys.stdout = _reopen(sys.stdout)
    sys.stderr = _reopen(sys.stderr)
    # `main` flushes, and tearing the interpreter down would add a tenth to a large run.
    os._exit(main(sys.argv[1:]))


def _reopen(stream: TextIO | None) -> TextIO:
    """Buffered whatever the environment says, with LF line ends and no encoding errors."""
    if stream is None:
        return open(os.devnull, "w")
    target, encoding = stream.fileno(), stream.encoding
    return open(target, "w", encoding=encoding, errors="replace", newline="\n", closefd=False)
