"""Get ready to run programs, and say so when one of them, or the problem, cannot be used."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from gridhop.cli.console import Refusal, say
from gridhop.cli.progress import progress
from gridhop.cli.report.parts import compile_error
from gridhop.cli.report.rules import say_what_is_not_used
from gridhop.i18n import N_, tr
from gridhop.judging.failure import compile_failure
from gridhop.problems.files import ProblemError
from gridhop.problems.problem import Problem, Role
from gridhop.programs.running.run import CannotRun
from gridhop.programs.source.source import MOST_STACK_MIB, Language
from gridhop.system.children import take_charge, widen_stack
from gridhop.system.own import unwind_when_told_to_end
from gridhop.system.pauses import pause_programs_too
from gridhop.workflows.job import Job
from gridhop.workflows.workspace import BuildFailed, Workspace, memory_mib_of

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


def prepare_to_run_programs(memory_mib: int) -> None:
    """Programs inherit these changes to gridhop's process, and none outlives the command."""
    unwind_when_told_to_end()
    take_charge()
    pause_programs_too()
    widen_stack(min(memory_mib, MOST_STACK_MIB))


def workspace_for(job: Job, problem: Problem, language: Language | None) -> Workspace:
    roles: list[Role] = ["source", *job.helpers, *problem.programs]
    prepare_to_run_programs(max(memory_mib_of(role, problem) for role in roles))
    return Workspace(job, problem, language)


def progress_of(workspace: Workspace) -> AbstractContextManager[None]:
    return progress(lambda: workspace.status(), delay=0.3)


def say_this_is_no_sandbox() -> None:
    say("gridhop", "note", tr("each program runs with your rights: this is no sandbox"))


@contextmanager
def refusing_what_cannot_be_used() -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        say_what_is_not_used(error.unused)
        raise Refusal(str(error), error.place) from None
    except CannotRun as error:
        raise Refusal(str(error), str(error.program or "gridhop")) from None
    except BuildFailed as failed:
        words = compile_error(compile_failure(failed.error))
        if re.search(r"testlib\.h'?(?:: No such file| file not found)", words):
            raise Refusal(tr(_NO_TESTLIB), str(failed.path)) from None
        raise Refusal(tr(_DOES_NOT_COMPILE[failed.role], words=words), str(failed.path)) from None
