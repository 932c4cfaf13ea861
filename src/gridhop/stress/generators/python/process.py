"""Run a Python generator in workers that stay alive, one for each thread that asks."""

import os
import pickle
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Thread

from gridhop.i18n import N_, tr
from gridhop.programs.running.meter import Meter, ProcessTree, kill
from gridhop.programs.running.run import (
    Cancelled,
    Outcome,
    Stop,
    has_ended,
    head,
    past_limit,
    require_room,
)
from gridhop.programs.running.workers import own_program
from gridhop.stress.budgets import DRAWING_SECONDS, PROBE_SEEDS
from gridhop.stress.draws.requests import Reply, Request
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.generator import (
    SEED,
    Generator,
    GeneratorFailed,
    stdin_with,
    with_seed,
)
from gridhop.stress.generators.python.constants import constants_in
from gridhop.system.copies import Idle
from gridhop.system.pauses import pauses
from gridhop.text import decode

_WORKER = "gridhop.stress.generators.python.worker"
_WAIT_SECONDS = 0.003  # Most requests are over by then, and a new worker takes far longer.
_DRAWS_ELSEWHERE = N_(
    "gridhop could not shrink it, because the generator does not draw from Python's random."
)


@contextmanager
def open_python(built: BuiltGenerator) -> Iterator[Generator]:
    idle = Idle[_Worker]()

    def ask(request: Request) -> Reply:
        worker = idle.take(_WAIT_SECONDS) or _Worker(built)
        reply = worker.handle(request)
        idle.put(worker)
        return reply

    def handle(request: Request) -> Reply:
        if (reply := ask(request)).error:
            outcome = Outcome("RE", 1, b"".join(reply.inputs or ()), reply.error, 0)
            raise GeneratorFailed(built.build.program.retold(outcome), built.limits)
        return reply

    try:
        if (arguments := _arguments_if_steered(ask, built.arguments)) is None:
            yield built.seeded(built.build, tr(_DRAWS_ELSEWHERE))
        else:
            yield built.steered(handle, arguments, constants_in(built.source.text))
    finally:
        while worker := idle.take():
            worker.close()


def _arguments_if_steered(
    ask: Callable[[Request], Reply], given: Sequence[str] | None
) -> Sequence[str] | None:
    """Unless the user gives arguments, a generator gets a seed only if it fails without one."""

    def probe(arguments: Sequence[str], seed: int) -> Reply:
        request = Request(0, 1000, DRAWING_SECONDS, arguments=with_seed(arguments, seed))
        return ask(request._replace(stdin=stdin_with(seed)))

    try:
        if given is None and not (reply := probe([], PROBE_SEEDS[-1])).error:
            return [] if reply.draws else None
        arguments = [SEED] if given is None else given
        return arguments if any(probe(arguments, seed).draws for seed in PROBE_SEEDS) else None
    except GeneratorFailed as error:
        if error.failure.verdict != "RE":
            raise
        return None  # It ends its own process, which only a worker minds.


class _Worker:
    """A process that runs `worker.serve`, and a thread that holds it to the limits."""

    def __init__(self, built: BuiltGenerator) -> None:
        build, source, folder = built.build, built.source, built.build.program.folder
        self._limits, self._cancel = built.limits, built.cancel
        self._output = folder / f"input-{os.getpid()}-{id(self)}"
        self._output.touch()
        self._errors = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
        paths = folder / source.copy, source.path.absolute(), self._output
        # The order of a set of strings must not change from one process to the next.
        environment = {**build.program.environment, "PYTHONHASHSEED": "0"}
        program = own_program(
            _WORKER, list(map(str, paths)), folder, environment, source.settings.python[0]
        )
        self._process = program.start_worker(self._errors)
        assert self._process.stdin
        pickle.dump(built.copies, self._process.stdin)
        self._stopped: Stop | None = None
        self._job: Request | None = None
        self._closed = Event()
        self._watcher = Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def handle(self, request: Request) -> Reply:
        """After an exception, this worker is closed."""
        assert self._process.stdin and self._process.stdout
        self._job = request
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            reply: Reply = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self._failure() from None
        self._job = None
        if reply.error:
            self._check_for_room()
        return reply

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        kill(self._process)
        for file in (self._process.stdin, self._process.stdout, self._errors):
            with suppress(OSError):
                assert file
                file.close()

    def _check_for_room(self) -> None:
        with self._output.open("ab", buffering=0) as output:
            require_room(output)

    def _failure(self) -> Exception:
        has_ended(self._process, 1)
        errors = decode(head(self._errors))
        self.close()
        if self._cancel.is_set():
            return Cancelled()
        if not self._stopped:
            self._check_for_room()
        outcome = Outcome(self._stopped or "RE", self._process.returncode, b"", errors, 0)
        return GeneratorFailed(outcome, self._limits)

    def _watch(self) -> None:
        meter, watched, paused = None, None, pauses()
        while not self._closed.wait(0.05):
            if (job := self._job) is None:
                continue
            if job is not watched or paused != pauses():  # Most jobs are over before the next look.
                meter, watched, paused = None, job, pauses()
                continue
            if meter is None:
                meter = Meter(ProcessTree(self._process.pid).usage)
                meter.restart()
            size = max(self._output.stat().st_size, os.fstat(self._errors.fileno()).st_size)
            is_flood = size > self._limits.output_bytes
            self._stopped = "OLE" if is_flood else past_limit(meter, self._limits)
            if self._stopped or self._cancel.is_set():
                kill(self._process)
                return
