"""The path in a program's own folder that stands for any other. opening.c has its twin.

This file also runs inside a Python program, before its first line, to redirect each path that it
opens. So it imports nothing of gridhop's, nor even `re` until it must, and suits Python 3.8.
"""

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

_SYSTEM = "/dev/", "/proc/", "/sys/", "/usr/", "/bin/"
_IN_A_COMMAND = r"""(?<![^\s"'<>=])(?:[A-Za-z]:[\\/]|~/|/[^\s/]+/|\.\.[\\/])[^\s"'<>|;&]*"""
_TAKE_ONE_PATH = (
    "open remove unlink mkdir rmdir chdir listdir scandir stat lstat truncate utime chmod"
)
_make_folders = os.makedirs


def local_path(path: str) -> str:
    """Return a relative path that stands for one that would leave the program's folder."""
    path = path.replace("\\", "/")
    if path[1:3] == ":/" and path[0].isalpha():
        return "_" + path[0] + path[2:]
    if path.startswith("~/"):
        return "_home" + path[1:]
    if path.startswith("/") and not path.startswith(_SYSTEM):
        return "_root" + path
    if path.startswith("../../../"):
        return "_up/" + path.rpartition("../")[2]
    return path


def real_path(local: str) -> str:
    """Return the path that a local one stands for."""
    import re

    path = re.sub(r"^_([A-Za-z])/", r"\1:/", local)
    return re.sub(r"^_home/", "~/", re.sub(r"^_root/", "/", path))


def _is_called_by_the_program(home: str) -> bool:
    frame: FrameType | None = sys._getframe()
    while frame:
        name = frame.f_code.co_filename
        if name.startswith(home) and name != __file__:
            return True
        frame = frame.f_back
    return False


def _beside_the_program(path: str) -> str:
    """A file that is looked for beside `__file__` belongs in the folder of the run."""
    program = getattr(sys.modules.get("__main__"), "__file__", "")
    folder = os.path.join(os.path.dirname(program), "")
    is_beside = folder and path.replace("/", os.sep).startswith(folder)
    if not is_beside or path.startswith(os.getcwd()) or os.access(path, os.F_OK):
        return ""
    return "" if "__pycache__" in path else path[len(folder) :]


def _redirected(path: "Any", home: str) -> "Any":
    if not isinstance(path, (str, os.PathLike)) or not isinstance(text := os.fspath(path), str):
        return path
    if beside := _beside_the_program(text):
        _make_folders(os.path.dirname(beside) or ".", exist_ok=True)
        return beside
    own = home, os.getcwd(), sys.prefix, sys.base_prefix
    is_a_library = "site-packages" in text or "dist-packages" in text
    if text.startswith(own) or is_a_library or not _is_called_by_the_program(home):
        return path
    local = local_path(text)
    if local == text:
        return path
    if local.startswith("_") and (folder := os.path.dirname(local.rstrip("/"))):
        _make_folders(folder, exist_ok=True)  # On its writer's machine, the folder is there.
    return local


def _redirected_command(command: "Any", home: str) -> "Any":
    if isinstance(command, (list, tuple)):
        return [_redirected_command(word, home) for word in command]
    if not isinstance(command, (str, os.PathLike)):
        return command
    import re

    return re.sub(
        _IN_A_COMMAND, lambda word: _redirected(word[0], home).replace("/", os.sep), str(command)
    )


def _hook(owner: object, name: str, places: "range", redirect: "Callable[[Any, str], Any]") -> None:
    real, home = getattr(owner, name), os.environ["GRIDHOP_RUN"]

    class Hooked:  # A plain function would become a method, if a library keeps it in a class.
        def __call__(self, *arguments: object, **named: object) -> object:
            given = [
                redirect(one, home) if at in places else one for at, one in enumerate(arguments)
            ]
            for key in named.keys() & {"file", "path", "args"}:
                named[key] = redirect(named[key], home)
            return real(*given, **named)

    hooked = Hooked()
    setattr(
        owner,
        name,
        (lambda *given, **named: hooked(*given, **named)) if isinstance(owner, type) else hooked,
    )


class _FileIO(io.FileIO):
    """The real class cannot be changed, so this takes its place."""


def _install() -> None:
    _hook(_FileIO, "__init__", range(1, 2), _redirected)
    vars(io)["FileIO"] = _FileIO
    for owner in (builtins, io):
        _hook(owner, "open", range(1), _redirected)
    for name in _TAKE_ONE_PATH.split():
        _hook(os, name, range(1), _redirected)
    for name in ("rename", "replace"):
        _hook(os, name, range(2), _redirected)
    _hook(os, "system", range(1), _redirected_command)
    if "GRIDHOP_COMMANDS" in os.environ:
        import subprocess

        _hook(subprocess.Popen, "__init__", range(1, 2), _redirected_command)


if __name__ == "sitecustomize" and "GRIDHOP_RUN" in os.environ:
    _install()
