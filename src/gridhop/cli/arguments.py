"""Options that several commands share."""

import argparse
import os
from collections.abc import Callable, Iterable
from typing import TypeVar

from gridhop.cli.console import say
from gridhop.i18n import N_, tr

LIMITS_AND_BUILDING = N_("limits and building")

OptionGroup = argparse._ActionsContainer  # This is a parser, or a group of its options.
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


def add_build_options(parser: OptionGroup) -> None:
    """For the commands that build and run a solution."""
    from gridhop.programs.running.run import Limits

    add = parser.add_argument
    about = tr("time for each run (default: {seconds})", seconds=Limits.seconds)
    add("--time-limit", metavar="SECONDS", type=between(0.01, 3600.0), help=about)
    about = tr("memory for each run (default: {mib})", mib=Limits.memory_mib)
    add("--memory-limit", metavar="MIB", type=between(16, 1 << 20), help=about)
    about = tr("more flags for the compiler, such as -std=c++20")
    add("--flags", metavar="FLAGS", type=_flags, help=about)
    about = tr("the Python that runs solutions, such as pypy3 (default: the active one)")
    add("--python", metavar="COMMAND", type=_command, help=about)


def say_not_used(args: argparse.Namespace, names: Iterable[str], why: str) -> None:
    if given := [f"--{name}" for name in names if vars(args).get(name) is not None]:
        say(", ".join(given), "warning", why)


def add_verbose(parser: OptionGroup) -> None:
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


def add_seed(parser: OptionGroup) -> None:
    about = tr("picks the random cases (default: 1)")
    parser.add_argument("--seed", metavar="N", type=int, help=about)


def seed_of(args: argparse.Namespace) -> int:
    return 1 if vars(args).get("seed") is None else int(args.seed)
