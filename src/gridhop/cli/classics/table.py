"""The table of problems. Each part of a problem loads only when a command asks for it."""

import argparse
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridhop.classics.solving.solver import Solver
from gridhop.i18n import tr

if TYPE_CHECKING:
    from gridhop.classics.check.suite import Suite
    from gridhop.pictures.picture import Picture

# Each folder, and the names that judges have for its problem.
PROBLEMS = {
    "flea": ["uva10620", "poj1728", "zoj2122", "scau8620", "fleaonachessboard"],
    "puzzle": ["uva227"],
}


def add_problem(parser: argparse.ArgumentParser) -> None:
    names = {alias: name for name, aliases in PROBLEMS.items() for alias in aliases}
    parser.add_argument(
        "problem",
        metavar="PROBLEM",
        type=lambda word: names.get(word.lower(), word.lower()),
        choices=PROBLEMS,
        help=tr("flea (uva10620) or puzzle (uva227)"),
    )


def solver_of(name: str) -> Solver[Any, Any]:
    found: Solver[Any, Any] = import_module(f"gridhop.{name}.solver").SOLVER
    return found


def suite_of(name: str) -> "Suite[Any]":
    found: Suite[Any] = import_module(f"gridhop.{name}.checking.suite").SUITE
    return found


def picture_of(name: str, case: object) -> "Picture":
    found: Picture = import_module(f"gridhop.{name}.show").picture(case)
    return found
