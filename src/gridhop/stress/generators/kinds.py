"""Choose the kind of generator that suits the user's program."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from gridhop.i18n import tr
from gridhop.programs.build import Adaptation
from gridhop.programs.languages import language_of
from gridhop.programs.languages.c import CPP, C
from gridhop.programs.languages.python import PYTHON
from gridhop.programs.redirecting import redirected
from gridhop.programs.run import Limits
from gridhop.stress import budgets
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.c.building import (
    steerable,
    steerable_with_constants,
    with_usual_headers,
)
from gridhop.stress.generators.c.program import open_c
from gridhop.stress.generators.generator import Generator
from gridhop.stress.generators.python.process import open_python

_STEERED = {PYTHON.name: open_python, C.name: open_c, CPP.name: open_c}


def generator_adaptations(path: Path) -> list[Adaptation]:
    if language_of(path) not in (C, CPP):
        return [redirected]
    steered = [steerable_with_constants, steerable]
    return [*steered, *map(with_usual_headers, steered), redirected]


def generator_limits(limits: Limits) -> Limits:
    seconds = budgets.DRAWING_SECONDS + max(limits.seconds, budgets.SILENT_SECONDS)
    return Limits(seconds, max(limits.memory_mib, budgets.GENERATOR_MIB), budgets.GENERATOR_BYTES)


def open_generator(built: BuiltGenerator) -> AbstractContextManager[Generator]:
    return _STEERED.get(built.source.language.name, _open_seeded)(built)


@contextmanager
def _open_seeded(built: BuiltGenerator) -> Iterator[Generator]:
    why = tr("gridhop could not shrink it, because it steers only generators in C, C++ and Python.")
    yield built.seeded(built.build, why)
