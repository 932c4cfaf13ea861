"""Learn which file a solution reads, from the complaint that it makes when the file is missing."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.programs.files.confining import local_path, real_path
from gridhop.programs.files.mentioned import literals
from gridhop.programs.files.purposes import is_input, is_output
from gridhop.programs.running.run import CannotRun, Outcome
from gridhop.programs.running.run_folder import is_inside
from gridhop.programs.source.source import Source

_MISSING = re.compile(
    r"(?m)^No such file to read: (.+)|No such file or directory: '(?P<escaped>.+)'"
    r"|FileNotFoundException: (.+) \(|NoSuchFileException: (.+)|ENOENT: .* open '(.+)'"
    r"|open (.+): no such file"
)
_FILE_NAME = re.compile(r"\w\.\w+$")
_MOST_INPUTS = 4  # A template may look for its input under several names.
_WHICH_INPUT = N_(
    "it opens {names}, and gridhop cannot tell whether that is its input; "
    "name the file that is, with --reads NAME, or add --reads - for standard input"
)

RunWith = Callable[[Sequence[str]], Outcome]  # This runs it with its input in each of these files.


class Fed(NamedTuple):
    inputs: Sequence[str]
    outcome: Outcome


def fed_where_it_looks(source: Source, run: RunWith, known: Sequence[str], is_new: bool) -> Fed:
    """`is_new` says that it has not been seen to answer. Raises CannotRun."""
    fed = _with_missing_files(source, run, known)
    has_shown_nothing = is_new and not fed.inputs and not has_answered(fed.outcome)
    if has_shown_nothing and fed.outcome.stopped != "TLE":
        fed = _with_mentioned_files(source, run) or fed
    may_be_other_data = fed.outcome.has_read_stdin and not any(map(is_input, fed.inputs))
    if fed.inputs and may_be_other_data:
        raise which_file(_WHICH_INPUT, fed.inputs, source)
    return fed


def _with_missing_files(source: Source, run: RunWith, inputs: Sequence[str]) -> Fed:
    outcome = run(inputs)
    while not has_answered(outcome) and (missing := missing_file(outcome)):
        inputs = [*inputs, missing]
        is_doubtful = len(inputs) > 1 and not (is_input(missing) or is_output(missing))
        if is_doubtful or len(inputs) > _MOST_INPUTS or not is_inside(missing):
            raise which_file(_WHICH_INPUT, inputs, source)
        outcome = run(inputs)
    return Fed(inputs, outcome)


def _with_mentioned_files(source: Source, run: RunWith) -> Fed | None:
    """Some languages do not name a file that is missing, and some programs hide the error."""
    paths = [local_path(text) for text in literals(source) if _FILE_NAME.search(text)]
    inputs = [path for path in paths if is_inside(path) and not is_output(path)]
    with suppress(OSError):  # A string may be no name that a file can have.
        if inputs and has_answered(outcome := run(inputs)):
            return Fed(inputs, outcome)
    return None


def missing_file(outcome: Outcome) -> str | None:
    if not (found := _MISSING.search(outcome.stderr)):
        return None
    name = found[found.lastindex or 0]
    return name.replace("\\\\", "\\") if found["escaped"] else name


def has_answered(outcome: Outcome) -> bool:
    return not outcome.stopped and bool(outcome.stdout or any(outcome.files.values()))


def which_file(message: str, names: Sequence[str], source: Source) -> CannotRun:
    shown = ", ".join(dict.fromkeys(map(real_path, names)))
    return CannotRun(tr(message, names=shown), source.path)
