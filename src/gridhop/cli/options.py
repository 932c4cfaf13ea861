"""Options that several commands share."""

import argparse
from collections.abc import Callable
from typing import TypeVar

Number = TypeVar("Number", int, float)


def between(least: Number, most: Number) -> Callable[[str], Number]:
    """An argparse type for numbers of the same kind as `least`."""

    def number(word: str) -> Number:
        value = type(least)(word)
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(f"{word} is not between {least:,} and {most:,}")
        return value

    return number


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", metavar="N", type=int, default=1, help="picks the random cases (default: 1)"
    )
