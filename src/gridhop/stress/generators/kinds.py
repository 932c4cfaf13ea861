"""Choose the kind of generator that suits the user's program."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from gridhop.i18n import tr
from gridhop.programs.files.mentioned import redirected
from gridhop.programs.languages.c import CPP, C
from gridhop.programs.languages.python import PYTHON
from gridhop.programs.running.run import Limits
from gridhop.programs.source.source import Source
from gridhop.programs.source.variant import Variant
from gridhop.stress import budgets
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.c.building import steered_variants
from gridhop.stress.generators.c.program import open_c
from gridhop.stress.generators.generator import Generator
from gridhop.stress.generators.python.process import open_python

_STEERED = {PYTHON.name: open_python, C.name: open_c, CPP.name: open_c}


def generator_variants(source: Source) -> list[Variant]:
    """The first of these that compiles is used."""
    steered = steered_variants(source) if source.language.is_c else []
    return [*steered, *redirected(source)]


def generator_limits(limits: Limits) -> Limits:
    seconds = budgets.DRAWING_SECONDS + max(limits.seconds, budgets.SILENT_SECONDS)
    return Limits(seconds, max(limits.memory_mib, budgets.GENERATOR_MIB), budgets.GENERATOR_BYTES)


def open_generator(built: BuiltGenerator) -> AbstractContextManager[Generator]:
    return _STEERED.get(built.source.language.name, _open_seeded)(built)


@contextmanager
def _open_seeded(built: BuiltGenerator) -> Iterator[Generator]:
    why = tr("gridhop could not shrink it, because it steers only generators in C, C++ and Python.")
    yield built.seeded(built.build, why)
