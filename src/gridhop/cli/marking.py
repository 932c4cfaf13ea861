"""Check many files side by side, each in a worker process, so that none can stop the rest."""

import glob
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import local
from typing import Any, NamedTuple

from gridhop import i18n
from gridhop.check.check import Check
from gridhop.check.suite import Input
from gridhop.cli.problems import suite_of
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.report import check as report
from gridhop.i18n import looked_up, tr
from gridhop.programs.build import build
from gridhop.programs.languages import language_of
from gridhop.programs.languages.python import own_program
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.scratch import scratch
from gridhop.programs.source import CompileError
from gridhop.reading.encoding import decode
from gridhop.system.own import cores, wait_for

Record = dict[str, Any]  # As `check --json` prints it.


class Job(NamedTuple):
    problem: str
    seed: int
    own: Input[Any] | None
    limits: Limits
    flags: Sequence[str]
    language: str


def name_of_file(path: Path) -> str:
    """A zip from Windows may leave names in GBK."""
    return decode(os.fsencode(path))


def with_wildcards_expanded(paths: Sequence[Path]) -> list[Path]:
    """Windows leaves that to the program."""
    expanded = []
    for path in paths:
        is_pattern = not path.exists() and bool({"*", "?"} & set(str(path)))
        expanded += sorted(map(Path, glob.glob(str(path)))) or [path] if is_pattern else [path]
    return expanded


def submissions(paths: Sequence[Path]) -> tuple[list[Path], int]:
    """The source files, and how many other files there are. One that is missing gets a row too."""
    files = {os.path.abspath(file): file for path in paths for file in _files_in(path)}.values()
    sources = [
        file
        for file in files
        if not file.exists()
        or (file.is_file() and language_of(file) and not file.name.startswith("._"))
    ]
    return sources, len(files) - len(sources)


def _files_in(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names))


def marked(job: Job, files: Sequence[Path], on_done: Callable[[], None]) -> list[Record]:
    own = local()  # Each thread keeps a worker, which keeps the test cases that it has made.

    def mark(file: Path) -> Record:
        if not hasattr(own, "worker"):
            program = own_program("gridhop.cli.marking", [], folder, {"TMPDIR": str(folder)})
            own.worker = program.start((subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL))
        try:
            pickle.dump((job, file), own.worker.stdin)
            own.worker.stdin.flush()
            record: Record = pickle.load(own.worker.stdout)
        except (OSError, EOFError):
            del own.worker
            record = _unchecked(job, file, tr("the process that was checking it ended suddenly"))
        on_done()
        return record

    pool = ThreadPoolExecutor(cores())
    with scratch() as folder:
        try:
            futures = [pool.submit(mark, file) for file in files]
            wait_for(futures)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return [future.result() for future in futures]


def serve() -> None:
    """Be a worker."""
    with suppress(EOFError):
        while True:
            job, file = pickle.load(sys.stdin.buffer)
            i18n.use(job.language)
            prepare_to_run_programs(job.limits.memory_mib)
            pickle.dump(_record(job, file), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _record(job: Job, file: Path) -> Record:
    try:
        with scratch() as folder:
            built = build(file, folder, job.limits.memory_mib, job.flags)
            result = Check(suite_of(job.problem), job.limits).run(built, job.seed, job.own)
    except CompileError as error:
        return report.compile_record(job.problem, name_of_file(file), error)
    except CannotRun as error:
        return _unchecked(job, file, str(error))
    except OSError as error:
        return _unchecked(job, file, looked_up(error.strerror or str(error)))
    return report.record(job.problem, name_of_file(file), result)


def _unchecked(job: Job, file: Path, error: str) -> Record:
    return {
        "problem": job.problem,
        "verdict": None,
        "cases": 0,
        "findings": [],
        "file": name_of_file(file),
        "error": error,
    }
