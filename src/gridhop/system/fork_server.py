"""A launcher for one Python program, which runs it in copies of its own process.

Its arguments are where to fork, the program, and the libraries to import beforehand. It forks at
the program's start, or at its first use of a stream. All the rest runs only in a copy, so no run
can leave anything for the next.
"""

import _thread
import atexit
import gc
import io
import os
import sys
import time

TYPE_CHECKING = False  # A module that is imported here would hide a program's failure to import it.
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType

    from gridhop.system import launcher
else:
    import launcher

    ModuleType = type(sys)

# These lie under the program's own, and must not count against its recursion. In Python 3.11,
# the call of `exec` counts as one.
_OWN_FRAMES = 3 if sys.version_info < (3, 12) else 2


def _fork(launch: launcher.Launch) -> int:
    _, folder, _, streams = launch
    os.chdir(folder)
    pid = os.fork()
    try:  # noqa: SIM105  It would need an import.
        os.setpgid(pid, pid)  # Both do this, since either may come first.
    except OSError:  # The copy has already ended.
        pass
    if not pid:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
    return pid


def _allow_for_own_frames() -> None:
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + _OWN_FRAMES)
    vars(sys)["getrecursionlimit"] = lambda: get_limit() - _OWN_FRAMES
    vars(sys)["setrecursionlimit"] = lambda n: set_limit(n + _OWN_FRAMES if 0 < n < 2**30 else n)


def _state() -> tuple[int, int, int]:
    return len(sys.modules), atexit._ncallbacks(), _thread._count()


def _run(code: "CodeType") -> None:
    """Run the program as `python` would. Python's shutdown is skipped if it has nothing to do."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=sys.modules["builtins"])
    vars(main).update(__annotations__={}, __cached__=None)
    before = _state()
    try:
        exec(code, vars(main))
    except SystemExit as stop:
        if stop.code not in (None, 0):
            raise
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)
    new_types = set(map(type, gc.get_objects()))  # An open file is one that has a `__del__`.
    is_plain = sys.stdout is sys.__stdout__ and sys.stderr is sys.__stderr__
    if is_plain and _state() == before and not any(hasattr(t, "__del__") for t in new_types):
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError):  # The program has closed it, which the shutdown allows for.
            return
        os._exit(0)


def _prepare(path: str, libraries: list[str]) -> "CodeType":
    del sys.modules["launcher"]
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    for library in libraries:
        try:
            __import__(library)
        except Exception:  # The program will meet the same fault, and report it.
            break
    _allow_for_own_frames()
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def _serve(head_start_ms: int) -> None:
    """This returns only in a copy."""
    gc.freeze()
    if not launcher.serve(_fork, head_start_ms):
        os._exit(0)


def _serve_at_the_first_use_of_a_stream() -> None:
    __import__("resource")  # Or `os.wait4` would, and `_run` would think that the program had.
    builtins, plain_open = vars(sys.modules["builtins"]), open

    def serving_first(function: "Callable[..., object]") -> "Callable[..., object]":
        def call(*arguments: object, **options: object) -> object:
            if builtins["open"] is not plain_open:
                builtins["open"] = plain_open
                _serve(int(1000 * time.process_time()))
            return function(*arguments, **options)

        return call

    uses = "read", "readall", "readinto", "write", "fileno"
    watched = type("FileIO", (io.FileIO,), {n: serving_first(getattr(io.FileIO, n)) for n in uses})
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        old, file = getattr(sys, name), watched(number, "w" if number else "r", closefd=False)
        buffer = io.BufferedWriter(file) if number else io.BufferedReader(file)
        new = io.TextIOWrapper(buffer, old.encoding, old.errors, "\n", old.line_buffering)
        vars(sys).update({name: new, f"__{name}__": new})
    builtins["open"] = serving_first(plain_open)


if __name__ == "__main__":
    _forks_at_the_start = sys.argv[1] == "start"
    _code = _prepare(sys.argv[2], sys.argv[3:])
    if _forks_at_the_start:
        _serve(0)
    else:
        _serve_at_the_first_use_of_a_stream()
    _run(_code)
