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
}
EXAMPLES = """\
  gridhop solve flea input.txt
  gridhop check puzzle mine.cpp
  gridhop show flea input.txt --case 2 -o case.html
  gridhop route "8 2 0/4 6 1/3 7 5"

'gridhop COMMAND --help' says more. Exit codes: 0 done, 1 the answer is no, 2 bad input or usage."""


def build_parser(commands: Sequence[str]) -> argparse.ArgumentParser:
    """The parser, with the arguments of only `commands`, so that no other is imported."""
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="gridhop",
        description="A Flea on a Chessboard (UVa 10620) and Puzzle (UVa 227), exactly.",
        epilog=f"examples:\n{EXAMPLES}",
        formatter_class=layout,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"gridhop {__version__}")
    choices = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, job in COMMANDS.items():
        command = choices.add_parser(name, help=job, formatter_class=layout, allow_abbrev=False)
        if name in commands:
            module = import_module(f"gridhop.cli.{name}")
            command.description = module.__doc__
            command.epilog = f"examples:\n{module.EXAMPLES}"
            command.set_defaults(handler=module.run)
            module.configure(command)
    return parser


def main(argv: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        try:
            args = build_parser(argv[:2]).parse_args(argv or ["--help"])
            return int(args.handler(args))
        finally:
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
