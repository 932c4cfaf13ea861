"""The programs that help to judge a source, and what is said when one of them cannot be used."""

import argparse
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridhop.cli.arguments import is_format
from gridhop.cli.console import Refusal
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.report.parts import compile_error
from gridhop.i18n import N_, tr
from gridhop.judging.builder import BuildFailed, memory_mib_of
from gridhop.problems.files import ProblemError
from gridhop.problems.problem import Problem
from gridhop.programs.failure import Role
from gridhop.programs.run import CannotRun

_DOES_NOT_COMPILE = {
    "reference": N_("the reference does not compile:\n{words}"),
    "generator": N_("the generator does not compile:\n{words}"),
    "validator": N_("the validator does not compile:\n{words}"),
    "checker": N_("the checker does not compile:\n{words}"),
    "interactor": N_("the interactor does not compile:\n{words}"),
}


_NO_TESTLIB = N_(
    "this needs testlib.h, which is not there; get it from github.com/MikeMirzayanov/testlib, "
    "and put it in the same folder as this file, after unpacking any zip"
)


def helper_programs(args: argparse.Namespace) -> dict[Role, Path]:
    """A format in the generator's place is part of the problem, and no program."""
    programs: dict[Role, Path] = {}
    if args.reference:
        programs["reference"] = args.reference
    if args.generator and not is_format(args.generator):
        programs["generator"] = args.generator
    if args.validator and not args.generator:
        raise Refusal(tr("--validator is for the inputs of a generator or a format; name one"))
    if args.validator:
        programs["validator"] = args.validator
    return programs


def prepare_for(problem: Problem, helpers: Iterable[Role]) -> None:
    roles: list[Role] = ["source", *helpers, *problem.programs]
    prepare_to_run_programs(max(memory_mib_of(role, problem) for role in roles))


@contextmanager
def refusing_what_cannot_be_used() -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        raise Refusal(str(error), error.place) from None
    except CannotRun as error:
        raise Refusal(str(error), str(error.program or "gridhop")) from None
    except BuildFailed as failed:
        message = str(failed.error)
        if not isinstance(failed.error, CannotRun) and failed.role != "source":
            message = tr(_DOES_NOT_COMPILE[failed.role], words=compile_error(failed.error))
        if re.search(r"testlib\.h'?(?:: No such file| file not found)", message):
            message = tr(_NO_TESTLIB)
        raise Refusal(message, str(failed.path)) from None
