"""Options that several commands share."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from gridhop.i18n import N_, tr

Bounded = TypeVar("Bounded", int, float)


def between(least: Bounded, most: Bounded) -> Callable[[str], Bounded]:
    """An argparse type for numbers of the same kind as `least`."""

    def number(word: str) -> Bounded:
        value = type(least)(word)
        if not least <= value <= most:
            message = N_("{word} is not between {least} and {most}")
            low, high = (f"{end:,}".removesuffix(".0") for end in (least, most))
            raise argparse.ArgumentTypeError(tr(message, word=word, least=low, most=high))
        return value

    return number


def add_build_options(parser: argparse.ArgumentParser) -> None:
    """For the commands that build and run a solution."""
    from gridhop.programs.languages.python import usual_python
    from gridhop.programs.run import Limits

    add = parser.add_argument
    add(
        "--time-limit",
        metavar="SECONDS",
        type=between(0.01, 3600.0),
        help=tr("time for each run (default: {seconds})", seconds=Limits.seconds),
    )
    add(
        "--memory-limit",
        metavar="MIB",
        type=between(16, 1 << 20),
        help=tr("memory for each run (default: {mib})", mib=Limits.memory_mib),
    )
    add(
        "--flags",
        metavar="FLAGS",
        type=_flags,
        default=[],
        help=tr("more flags for the compiler, such as -std=c++20"),
    )
    about = tr("the Python that runs solutions, such as pypy3 (default: the active one)")
    add("--python", metavar="COMMAND", type=_command, default=usual_python(), help=about)


def add_named_files(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr("a solution reads its input from this file, or from - for standard input")
    add("--reads", metavar="NAME", action="append", help=about)
    about = tr("a solution writes its output to this file, or to - for standard output")
    add("--writes", metavar="NAME", action="append", help=about)


def add_verbose(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--verbose", action="store_true", help=tr("say where the time went"))


def split_words(line: str) -> list[str]:
    from gridhop.system.shell import words_of

    try:
        return words_of(line)
    except ValueError:
        raise argparse.ArgumentTypeError(tr("a quotation mark is not closed")) from None


def _command(line: str) -> list[str]:
    """It may be a path with blanks, or a command with flags."""
    from shutil import which

    name, *flags = [line] if which(line) else split_words(line) or [""]
    if not (found := which(name)):
        raise argparse.ArgumentTypeError(
            tr("{tool} is not on the PATH; install it, or add its folder", tool=name)
        )
    return [os.path.abspath(found), *flags]


def _flags(line: str) -> list[str]:
    words = split_words(line)
    # The compiler runs in a folder of its own, so paths must not be relative.
    for number, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        if word[:2] in ("-I", "-L") and word[2:]:
            words[number] = word[:2] + os.path.abspath(word[2:])
        elif before in ("-I", "-L") or (not word.startswith("-") and os.path.exists(word)):
            words[number] = os.path.abspath(word)
    return words


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", metavar="N", type=int, default=1, help=tr("picks the random cases (default: 1)")
    )


def is_format(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in (".txt", ".md")
