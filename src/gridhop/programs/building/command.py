"""A command that the user gives in place of a source file."""

import re
from pathlib import Path

from gridhop.i18n import tr
from gridhop.programs.running.run import CannotRun, Limits, Program, run
from gridhop.system.shell import is_command_missing, user_command, words_of
from gridhop.text import decode

_CANNOT_START = re.compile(
    r"Could not find or load main class|Could not create the Java|initialization of VM"
    r"|Unable to access jarfile|python[\w.]*: No module named"
)
_NO_SUCH_FILE = re.compile(
    r"(?i)no such file|cannot (?:find|open)|can't open|could not open|not found|not exist"
)


def from_command(line: str, folder: Path, limits: Limits, stdin: bytes) -> Program:
    """Raises CannotRun if a brief trial on `stdin` shows that the command does not start."""
    program = Program(user_command(line), folder, in_folder=False)
    outcome = run(program, stdin, Limits(min(limits.seconds, 1), limits.memory_mib))
    words = (outcome.stderr or decode(outcome.stdout)).strip()
    is_missing = is_command_missing(outcome.code) or _misses_a_file(line, words)
    if outcome.stopped == "RE" and (is_missing or _CANNOT_START.search(words)):
        start = "\n".join(words.splitlines()[:8])
        raise CannotRun(tr("the command did not start: {words}", words=start))
    return program


def _misses_a_file(line: str, complaint: str) -> bool:
    """Does the command name a file that is not there, and its error say so?"""
    if not _NO_SUCH_FILE.search(complaint):
        return False
    try:
        names = [word for word in words_of(line) if re.fullmatch(r"[^-(].*\.\w{1,5}", word)]
    except ValueError:
        return False
    return any(Path(name).name in complaint and not Path(name).exists() for name in names)
