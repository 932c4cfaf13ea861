"""Check each file of a class in a worker process, since `check` keeps Python itself busy."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import local
from typing import NamedTuple

from gridhop import i18n
from gridhop.classics.check.check import Check, Findings, Options
from gridhop.cli.classics.report.check import JsonObject, record
from gridhop.cli.classics.table import suite_of
from gridhop.cli.running import prepare_to_run_programs
from gridhop.i18n import tr
from gridhop.judging.verdicts import Verdict
from gridhop.problems.files import shown_path
from gridhop.programs.running.meter import kill
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.running.workers import own_program


class CheckCard(NamedTuple):
    verdict: Verdict
    record: JsonObject
    warnings: Sequence[str]  # These are from its build.
    seconds: dict[str, float]  # For each activity.


class Workers:
    """Each thread keeps a worker, which keeps the test cases that it has made."""

    def __init__(self, problem: str, options: Options, folder: Path) -> None:
        self._problem, self._options = problem, options
        self._program = own_program(__name__, [], folder, {"TMPDIR": str(folder)})
        self._own = local()
        self._started: list[subprocess.Popen[bytes]] = []

    def check(self, file: Path) -> CheckCard:
        """Raises CannotRun or OSError, as the worker did."""
        if not hasattr(self._own, "worker"):
            self._own.worker = self._program.start_worker(subprocess.DEVNULL)
            self._started.append(self._own.worker)
        worker = self._own.worker
        try:
            pickle.dump((self._problem, self._options, i18n.current(), file), worker.stdin)
            worker.stdin.flush()
            reply: CheckCard | Exception = pickle.load(worker.stdout)
        except (OSError, EOFError):
            del self._own.worker
            raise CannotRun(tr("the process that was checking it ended suddenly")) from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def end(self) -> None:
        for worker in self._started:
            kill(worker)


def serve() -> None:
    """Check the files that the parent sends, until it ends."""
    with suppress(EOFError):
        while True:
            problem, options, language, file = pickle.load(sys.stdin.buffer)
            i18n.use(language)
            prepare_to_run_programs(options.limits.memory_mib)
            try:
                reply: CheckCard | Exception = _card(problem, options, file)
            except (CannotRun, OSError) as error:
                reply = error
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _card(problem: str, options: Options, file: Path) -> CheckCard:
    stopwatch = Stopwatch()
    result = Check(suite_of(problem), options, stopwatch).run(file)
    done = record(problem, shown_path(file), result)
    warnings = result.build.warnings if isinstance(result, Findings) and result.build else []
    return CheckCard(done["verdict"], done, warnings, stopwatch.seconds)
