"""Check many files side by side, each in a worker process, so that none can stop the rest."""

import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import local

from gridhop import i18n
from gridhop.classics.check.check import Check, Options, Result
from gridhop.cli.classics.report.check import Record, record
from gridhop.cli.classics.table import suite_of
from gridhop.cli.process import prepare_to_run_programs
from gridhop.i18n import cause_of, tr
from gridhop.marking.submissions import name_of_file
from gridhop.programs.languages.python import own_program
from gridhop.programs.run import CannotRun
from gridhop.programs.scratch import scratch
from gridhop.programs.timing import Stopwatch
from gridhop.system.own import cores, wait_for

# A file's record comes with its build warnings, and with the seconds of each activity.
Mark = tuple[Record, Sequence[str], dict[str, float]]


def marked(
    problem: str, options: Options, files: Sequence[Path], on_done: Callable[[Path], None]
) -> list[Mark]:
    own = local()  # Each thread keeps a worker, which keeps the test cases that it has made.

    def mark(file: Path) -> Mark:
        if not hasattr(own, "worker"):
            program = own_program(
                "gridhop.cli.classics.workers", [], folder, {"TMPDIR": str(folder)}
            )
            own.worker = program.start_worker(subprocess.DEVNULL)
        try:
            pickle.dump((problem, options, i18n.current(), file), own.worker.stdin)
            own.worker.stdin.flush()
            reply: Mark = pickle.load(own.worker.stdout)
        except (OSError, EOFError):
            del own.worker
            error = tr("the process that was checking it ended suddenly")
            reply = record(problem, name_of_file(file), error), [], {}
        on_done(file)
        return reply

    pool = ThreadPoolExecutor(cores())
    with scratch() as folder:
        try:
            futures = [pool.submit(mark, file) for file in files]
            wait_for(futures)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return [future.result() for future in futures]


def serve() -> None:
    """Check the files that the parent sends, until it ends."""
    with suppress(EOFError):
        while True:
            problem, options, language, file = pickle.load(sys.stdin.buffer)
            i18n.use(language)
            prepare_to_run_programs(options.limits.memory_mib)
            stopwatch, name = Stopwatch(), name_of_file(file)
            warnings: Sequence[str] = []
            try:
                result = Check(suite_of(problem), options, stopwatch).run(file)
                done = record(problem, name, result)
                warnings = result.build.warnings if isinstance(result, Result) else []
            except CannotRun as error:
                done = record(problem, name, str(error))
            except OSError as error:
                done = record(problem, name, cause_of(error))
            pickle.dump((done, warnings, stopwatch.seconds), sys.stdout.buffer)
            sys.stdout.buffer.flush()
