"""A launcher for one Python program, which runs it in copies of its own process.

Its arguments are the program, and the libraries to import beforehand. The program itself runs only
in a copy, so no run can leave anything for the next.
"""

import _thread
import atexit
import gc
import os
import sys

TYPE_CHECKING = False  # A module that is imported here would hide a program's failure to import it.
if TYPE_CHECKING:
    from types import CodeType, ModuleType

    from gridhop.system import launcher
else:
    import launcher

    ModuleType = type(sys)

_OWN_FRAMES = 3  # These lie under the program's own, and must not count against its recursion.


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


if __name__ == "__main__":
    _code = _prepare(sys.argv[1], sys.argv[2:])
    gc.freeze()
    if launcher.serve(_fork):
        _run(_code)
