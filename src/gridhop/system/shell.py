"""Commands that the user types, and those that gridhop suggests."""

import re
import shlex
import sys

_WINDOWS = sys.platform == "win32"


def user_command(line: str) -> list[str] | str:
    """Return what Popen needs to run a command line as the user typed it."""
    return line if _WINDOWS else ["/bin/sh", "-c", line]


def is_command_missing(code: int) -> bool:
    """Does this exit code of a `user_command` say that it could not be started?"""
    return not _WINDOWS and code in (126, 127)


def words_of(line: str) -> list[str]:
    """Split as a shell would. On Windows, a backslash is part of a path."""
    return shlex.split(line.replace("\\", "\\\\") if _WINDOWS else line)


def shell_word(word: str) -> str | None:
    """Quote the word so that the user's shell takes it as it is, if that can be done."""
    if not _WINDOWS:
        return shlex.quote(word)
    if re.search(r'[%!$`"“”„]', word):  # Either cmd or PowerShell reads these inside quotes.
        return None
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'


def echo_command(text: str) -> str | None:
    """Return a command that prints these lines of letters and digits, if every shell has one."""
    if text.count("\n") == 1:
        return f"echo {text.strip()}"
    return None if _WINDOWS else "printf " + shlex.quote(text.replace("\n", r"\n"))
