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

from gridhop import i18n
from gridhop.check.check import Check, Options
from gridhop.cli.problems import suite_of
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.report.check import Record, record
from gridhop.i18n import looked_up, tr
from gridhop.programs.languages import language_of
from gridhop.programs.languages.python import own_program
from gridhop.programs.run import CannotRun
from gridhop.programs.scratch import scratch
from gridhop.programs.timing import Stopwatch
from gridhop.reading.encoding import decode
from gridhop.system.own import cores, wait_for

Mark = tuple[Record, dict[str, float]]  # A file's record comes with the seconds of each activity.


def name_of_file(path: Path) -> str:
    """A zip from Windows may leave names in GBK."""
    return decode(os.fsencode(path))


def with_wildcards_expanded(paths: Sequence[Path]) -> list[Path]:
    """Windows leaves wildcards for the program to expand."""
    expanded = []
    for path in paths:
        is_pattern = not path.exists() and bool({"*", "?"} & set(str(path)))
        expanded += sorted(map(Path, glob.glob(str(path)))) or [path] if is_pattern else [path]
    return expanded


def submissions(paths: Sequence[Path]) -> tuple[list[Path], int]:
    """Return the source files, even missing ones, and how many other files there are."""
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


def marked(
    problem: str, options: Options, files: Sequence[Path], on_done: Callable[[Path], None]
) -> list[Mark]:
    own = local()  # Each thread keeps a worker, which keeps the test cases that it has made.

    def mark(file: Path) -> Mark:
        if not hasattr(own, "worker"):
            program = own_program("gridhop.cli.marking", [], folder, {"TMPDIR": str(folder)})
            own.worker = program.start_worker(subprocess.DEVNULL)
        try:
            pickle.dump((problem, options, i18n.current(), file), own.worker.stdin)
            own.worker.stdin.flush()
            reply: Mark = pickle.load(own.worker.stdout)
        except (OSError, EOFError):
            del own.worker
            error = tr("the process that was checking it ended suddenly")
            reply = record(problem, name_of_file(file), error), {}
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
            try:
                done = record(problem, name, Check(suite_of(problem), options, stopwatch).run(file))
            except CannotRun as error:
                done = record(problem, name, str(error))
            except OSError as error:
                done = record(problem, name, looked_up(error.strerror or str(error)))
            pickle.dump((done, stopwatch.seconds), sys.stdout.buffer)
            sys.stdout.buffer.flush()
