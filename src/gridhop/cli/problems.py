"""The table of problems. Each part of a problem loads only when a command asks for it."""

import argparse
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridhop.problem import Format

if TYPE_CHECKING:
    from gridhop.drawing import Picture
    from gridhop.suite import Suite

PROBLEMS = {"flea": "uva10620", "puzzle": "uva227"}  # Folder and alias.


def add_problem(parser: argparse.ArgumentParser) -> None:
    names = {alias: name for name, alias in PROBLEMS.items()}
    parser.add_argument(
        "problem",
        metavar="PROBLEM",
        type=lambda word: names.get(word.lower(), word.lower()),
        choices=PROBLEMS,
        help=" or ".join(f"{name} ({alias})" for name, alias in PROBLEMS.items()),
    )


def format_of(name: str) -> Format[Any, Any]:
    found: Format[Any, Any] = import_module(f"gridhop.{name}.format").FORMAT
    return found


def suite_of(name: str) -> "Suite[Any]":
    found: Suite[Any] = import_module(f"gridhop.{name}.suite").SUITE
    return found


def picture_of(name: str, case: object) -> "Picture":
    found: Picture = import_module(f"gridhop.{name}.picture").picture(case)
    return found
