"""gridhop's own programs, which work beside it."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from gridhop.programs.running.run import Program


def own_program(
    module: str,
    arguments: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    python: str = sys.executable,
) -> Program:
    """Return a program that runs the `serve` function of one of gridhop's modules."""
    code = f"import sys; sys.path.append(sys.argv[1]); import {module} as m; m.serve(*sys.argv[2:])"
    command = [python, "-B", "-P", "-c", code, str(Path(__file__).parents[3]), *arguments]
    return Program(command, folder, environment=environment)
