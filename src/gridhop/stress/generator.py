"""Get inputs from the user's generator: by steering it if it can be steered, or else by seeds."""

import os
import pickle
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event, Thread

from gridhop.programs.languages.python import PYTHON, own_program
from gridhop.programs.meter import Meter, kill
from gridhop.programs.run import (
    Cancelled,
    Limits,
    Outcome,
    Stop,
    head,
    past_limit,
    require_room,
    run,
)
from gridhop.programs.source import Build
from gridhop.reading.encoding import decode
from gridhop.stress.draws import Draw, Sample
from gridhop.stress.plan import Attempt
from gridhop.stress.worker import Order, Reply

DRAWING_SECONDS = 6  # A run that is still drawing after this is abandoned, which is no fault.
_OUTPUT_BYTES = 128 << 20


class GeneratorFailed(Exception):
    def __init__(self, outcome: Outcome, limits: Limits) -> None:
        self.outcome, self.limits = outcome, limits


class Seeded:
    """Runs the generator with a seed as its argument, as testlib's generators expect."""

    def __init__(self, build: Build, limits: Limits, closing: Event) -> None:
        self._build, self._limits, self._closing = build, limits, closing

    def new(self, attempt: Attempt, _seconds: float) -> Sample | None:
        command = [*self._build.program.command, str(attempt.seed)]
        program = replace(self._build.program, command=command)
        outcome = run(program, "", self._limits, self._closing)
        if outcome.stopped:
            raise GeneratorFailed(self._build.named(outcome), self._limits)
        return Sample(outcome.stdout.replace("\r\n", "\n"))

    def close(self) -> None:
        pass


class Steerable:
    """Runs a Python generator in workers that stay alive, one for each thread that asks."""

    def __init__(self, build: Build, limits: Limits, closing: Event) -> None:
        self._build, self._limits, self._closing = build, limits, closing
        self._arguments: tuple[str, ...] = ()
        self._idle: SimpleQueue[_Worker] = SimpleQueue()

    def is_steered(self) -> bool:
        """Does it draw from `random`? It gets a seed as its argument if it fails without one."""
        for arguments in ((), ("1",)):
            self._arguments = arguments
            try:
                reply = self._reply(Order(0, 1000, DRAWING_SECONDS))
            except GeneratorFailed as failure:
                if failure.outcome.stopped != "RE":
                    raise
                return False  # It ends its own process, which only a worker minds.
            if not reply.error:
                break
        if reply.draws:
            self._unless_failed(reply)
        return reply.draws > 0

    def new(self, attempt: Attempt, seconds: float, *, recorded: bool = False) -> Sample | None:
        seconds = min(seconds, DRAWING_SECONDS)
        return _sample(
            self._fill(Order(attempt.seed, attempt.budget, seconds, recorded, attempt.turn))
        )

    def replay(self, draws: Sequence[Draw]) -> Sample | None:
        values = defaultdict(list)
        for draw in draws:
            values[draw.site].append(draw.value)
        return _sample(self._fill(Order(dict(values), 2 * len(draws) + 200, DRAWING_SECONDS)))

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def _fill(self, order: Order) -> Reply:
        return self._unless_failed(self._reply(order))

    def _reply(self, order: Order) -> Reply:
        try:
            worker = self._idle.get_nowait()
        except Empty:
            worker = _Worker(self._build, self._limits, self._closing)
        reply = worker.fill(order._replace(arguments=self._arguments))
        self._idle.put(worker)
        return reply

    def _unless_failed(self, reply: Reply) -> Reply:
        if reply.error:
            outcome = Outcome("RE", 1, decode(reply.text or b""), reply.error, 0)
            raise GeneratorFailed(self._build.named(outcome), self._limits)
        return reply


def _sample(reply: Reply) -> Sample | None:
    if reply.text is None:
        return None
    return Sample(
        decode(reply.text).replace("\r\n", "\n"), list(map(Draw._make, reply.record or ()))
    )


def generator_of(build: Build, limits: Limits, closing: Event) -> Seeded | Steerable:
    limits = Limits(
        DRAWING_SECONDS + max(limits.seconds, 2), max(limits.memory_mib, 2048), _OUTPUT_BYTES
    )
    if build.source and build.source.language is PYTHON:
        steerable = Steerable(build, limits, closing)
        try:
            if steerable.is_steered():
                return steerable
        except GeneratorFailed:
            steerable.close()
            raise
        steerable.close()
    return Seeded(build, limits, closing)


class _Worker:
    """A process that runs `worker.serve`, and a thread that holds it to the limits."""

    def __init__(self, build: Build, limits: Limits, closing: Event) -> None:
        assert build.source
        folder = build.program.folder
        self._limits, self._closing = limits, closing
        self._output = folder / f"input-{id(self)}"
        self._output.touch()
        self._errors = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
        paths = folder / build.source.copy, build.source.path.absolute(), self._output
        # The order of a set of strings must not change from one process to the next.
        environment = {**build.program.environment, "PYTHONHASHSEED": "0"}
        program = own_program("gridhop.stress.worker", list(map(str, paths)), folder, environment)
        self._process = program.start((subprocess.PIPE, subprocess.PIPE, self._errors))
        self._stopped: Stop | None = None
        self._job: Order | None = None
        self._closed = Event()
        self._watcher = Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def fill(self, order: Order) -> Reply:
        """After an exception, this worker is closed."""
        assert self._process.stdin and self._process.stdout
        self._job = order
        try:
            pickle.dump(order, self._process.stdin)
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
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        errors = head(self._errors)
        self.close()
        if self._closing.is_set():
            return Cancelled()
        if not self._stopped:
            self._check_for_room()
        outcome = Outcome(self._stopped or "RE", self._process.returncode, "", errors, 0)
        return GeneratorFailed(outcome, self._limits)

    def _watch(self) -> None:
        meter, watched = None, None
        while not self._closed.wait(0.05):
            if (job := self._job) is None:
                continue
            if job is not watched:  # Most jobs are over before the next look, and cost nothing.
                meter, watched = None, job
                continue
            if meter is None:
                meter = Meter(self._process.pid)
                meter.restart()
            size = max(self._output.stat().st_size, os.fstat(self._errors.fileno()).st_size)
            self._stopped = "OLE" if size > _OUTPUT_BYTES else past_limit(meter, self._limits)
            if self._stopped or self._closing.is_set():
                kill(self._process)
                return
