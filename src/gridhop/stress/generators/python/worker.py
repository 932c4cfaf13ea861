"""The generator's process. It stays alive, and runs the script afresh for each request."""

import atexit
import os
import pickle
import secrets  # noqa: F401  This and tempfile keep the real `random`, for seeds and for names of files.
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import IO, Any, TextIO

from gridhop.programs.running.run_folder import Copies, RunFolder
from gridhop.stress.budgets import GENERATOR_BYTES
from gridhop.stress.draws.requests import Reply, Request, RunPlan, handle
from gridhop.stress.generators.python import steering
from gridhop.stress.generators.python.constants import SETTER, with_constants_settable
from gridhop.stress.generators.written import inputs_in
from gridhop.system.own import wake_when_orphaned
from gridhop.text import without_crlf

_mkstemp = tempfile.mkstemp
_RETRIES = 100  # A recursion that overflows with fewer draws than this is not retrying.


def _temporary_file(*args: Any, **named: Any) -> tuple[int, str]:
    """CYaRon's `IO()` writes to a temporary file and then deletes it, so give it one that stays."""
    descriptor, name = _mkstemp(*args, **named)
    caller = sys._getframe(1)
    if caller.f_globals["__name__"] != "cyaron.io" or caller.f_locals.get("file_type") != "i":
        return descriptor, name
    os.close(descriptor)
    return os.open(f"{len(os.listdir())}.in", os.O_RDWR | os.O_CREAT), name


def _new_stdout() -> TextIO:
    return open(1, "w", encoding="utf-8", newline="\n", closefd=False)


def _is_open(stream: TextIO) -> bool:
    try:
        return not stream.closed
    except ValueError:  # Its buffer was detached.
        return False


class Script:
    def __init__(self, copy: str, original: str, output: IO[bytes], copies: Copies) -> None:
        with open(copy, "rb") as file:
            self._code = compile(with_constants_settable(file.read()), copy, "exec")
        self._name, self._output = os.path.basename(original), output
        self._home = os.path.dirname(copy)
        self._folder = RunFolder(Path(self._home), copies)
        self._modules = len(sys.modules)
        self._stdout = _new_stdout()
        self._at_exit: list[Callable[[], object]] = []
        self._thread_errors: list[BaseException | None] = []
        threading.excepthook = lambda died: self._thread_errors.append(died.exc_value)
        vars(atexit)["register"] = self._register
        vars(tempfile)["mkstemp"] = _temporary_file
        sys.path[:0] = [self._home, os.path.dirname(original)]

    def handle(self, request: Request) -> Reply:
        deadline = time.monotonic() + request.seconds
        execute = partial(self._run, request, deadline)
        return handle(request, execute, lambda: time.monotonic() > deadline)

    def _run(self, request: Request, deadline: float, plan: RunPlan) -> Reply:
        self._output.seek(0)
        self._output.truncate()
        os.dup2(self._output.fileno(), 1)  # The last run may have closed it.
        steering.begin(run := steering.ScriptRun(plan, deadline))
        if not _is_open(self._stdout):
            self._stdout = _new_stdout()
        sys.stdout = vars(sys)["__stdout__"] = self._stdout
        os.chdir(self._folder.path)
        error = self._execute(request, run)
        os.chdir(self._home)  # Windows cannot delete a folder that is in use.
        files = self._folder.take_written(GENERATOR_BYTES)
        if run.is_abandoned:
            return Reply(None, run.draws)
        self._output.seek(0)
        return Reply(
            inputs_in(without_crlf(self._output.read()), files), run.draws, run.record, error
        )

    def _execute(self, request: Request, run: steering.ScriptRun) -> str | None:
        """Run the script as `python` would. Returns its error, if it has one."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = os.path.join(self._folder.path, self._name)
        sys.argv = [main.__file__, *request.arguments]
        lowered = request.constants
        vars(main)[SETTER] = lambda number, own: type(own)(lowered[number]) if lowered else own
        if request.stdin:
            self._give(request.stdin)
        try:
            try:
                exec(self._code, vars(main))
            finally:
                self._finish()
        except SystemExit as stop:
            return f"SystemExit: {stop.code}" if stop.code else None
        except steering.Abandoned:
            return None
        except BaseException as error:
            # A retry by recursion is a rejection loop, which a strategy may never satisfy.
            run.is_abandoned |= isinstance(error, RecursionError) and run.draws > _RETRIES
            return self._described(error)
        finally:
            for stream in (sys.stdout, self._stdout):
                with suppress(Exception):  # The script may have closed it.
                    stream.flush()
            sys.stdout = self._stdout
            vars(main).clear()  # Which flushes any file that it has left open.
            self._forget_helpers()
        return None

    def _give(self, stdin: bytes) -> None:
        reading, writing = os.pipe()
        os.write(writing, stdin)
        os.close(writing)
        if reading:  # It is 0 if the last run has closed standard input.
            os.dup2(reading, 0)
            os.close(reading)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115

    def _register(self, function: Callable[..., object], *args: object, **named: object) -> object:
        """Stands in for `atexit.register`, with which some scripts print."""
        if sys._getframe(1).f_code.co_filename.startswith(self._home):
            self._at_exit.append(partial(function, *args, **named))
        return function

    def _finish(self) -> None:
        """Do what the interpreter would do at its exit."""
        for thread in threading.enumerate():
            if not (thread.daemon or thread is threading.current_thread()):
                thread.join()
        errors, self._thread_errors = self._thread_errors, []
        for error in errors:
            if error and not isinstance(error, SystemExit):
                raise error
        while self._at_exit:
            self._at_exit.pop()()

    def _described(self, error: BaseException) -> str:
        """Return the traceback, without gridhop's frames."""
        report = traceback.TracebackException.from_exception(error)
        ours = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
        return "".join(report.format())

    def _forget_helpers(self) -> None:
        """The user's own modules run afresh too, since they may hold state. Libraries stay."""
        if len(sys.modules) != self._modules:
            for name, module in list(sys.modules.items()):
                if str(getattr(module, "__file__", "")).startswith(self._home):
                    del sys.modules[name]
            self._modules = len(sys.modules)


def _end_with(parent: int) -> None:
    """If gridhop is killed, nothing else would end a script that hangs."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def serve(copy: str, original: str, output_path: str) -> None:
    """Take pickled requests on standard input, and reply on standard output."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    wake_when_orphaned()
    steering.install()
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    with open(output_path, "w+b", buffering=0) as output, suppress(EOFError):
        script = Script(copy, original, output, pickle.load(requests))
        while True:
            pickle.dump(script.handle(pickle.load(requests)), replies)
            replies.flush()
