"""Run a solution that reads and writes named files, as many contests require.

The name of its input is learnt from the complaint that it makes when the file is missing.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PureWindowsPath
from threading import Event
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.programs.build import Adaptation
from gridhop.programs.file_names import is_input, is_log, is_output
from gridhop.programs.folder import is_inside
from gridhop.programs.languages.c import CPP, C
from gridhop.programs.languages.c_files import naming_missing_files
from gridhop.programs.output import as_text
from gridhop.programs.paths import (
    files_named,
    folders_named,
    literals,
    local_path,
    uses_files,
    with_local_paths,
)
from gridhop.programs.run import CannotRun, Limits, Outcome
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.source import Build, Source

_MISSING = re.compile(
    r"(?m)^No such file to read: (.+)|No such file or directory: '(?P<escaped>.+)'"
    r"|FileNotFoundException: (.+) \(|NoSuchFileException: (.+)|ENOENT: .* open '(.+)'"
    r"|open (.+): no such file"
)
_MOST_INPUTS = 4  # A template may look for its input under several names.

_WHICH_INPUT = N_(
    "it opens {names}, and gridhop cannot tell whether that is its input; "
    "name the file that is, with --reads NAME, or add --reads - for standard input"
)
_WHICH_OUTPUT = N_(
    "it writes to {names}, and gridhop cannot tell which is its output; "
    "name the file that is, with --writes NAME, or add --writes - for standard output"
)


class FileNames(NamedTuple):
    """The user has named these as the solutions' input and output. None need be named."""

    reads: Sequence[str] = ()
    writes: Sequence[str] = ()


def solution_adaptations(names: FileNames) -> list[Adaptation]:
    def traced(source: Source) -> Source:
        is_needed = source.language in (C, CPP) and not names.reads
        return with_local_paths(naming_missing_files(source) if is_needed else source)

    return [traced, with_local_paths]


class SolutionRunner:
    """Gives a solution its input wherever it reads it, and returns its output as `stdout`."""

    def __init__(self, build: Build, cancel: Event, names: FileNames) -> None:
        assert build.source
        self._source, self._names = build.source, names
        self._uses_files = uses_files(build.source)
        copies = folders_named(build.source) if self._uses_files else {}
        if names.reads:  # Any other file that it reads is then the user's own.
            copies = {**copies, **files_named(build.source)}
        self._runner = ProcessRunner(build, cancel, copies)
        self._inputs = tuple(local_path(name) for name in names.reads if name != "-")
        self._output: str | None = None
        self._logs: frozenset[str] = frozenset()
        self._has_answered = False

    def __call__(
        self,
        stdin: str,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        *,
        is_plain: bool = False,
    ) -> Outcome:
        if not self._uses_files:
            return self._runner(stdin, limits, is_plain=is_plain)
        outcome = self._with_input(stdin, limits, is_plain)
        self._has_answered |= _has_answered(outcome)
        if (name := self._output_of(outcome)) is None:
            return outcome
        self._output, data = name, outcome.files[name]
        stopped = "OLE" if len(data) > limits.output_bytes else outcome.stopped
        return replace(outcome, stopped=stopped, stdout=as_text(data))

    def note(self) -> str | None:
        """Say which files it was seen to use."""
        spelt = {local_path(text): text for text in literals(self._source)}
        reads = [name for name in self._inputs if name in spelt or not self._names.reads]
        names = [spelt.get(name, name) for name in [*reads, *filter(None, [self._output])]]
        if not names:
            return None
        message = N_(
            "it uses {names} for its input or output, and gridhop followed it; "
            "a judge that uses standard input and output would refuse it"
        )
        return tr(message, names=", ".join(names))

    def _with_input(self, stdin: str, limits: Limits, is_plain: bool) -> Outcome:
        def run(names: Sequence[str]) -> Outcome:
            return self._runner(stdin, limits, files=dict.fromkeys(names, stdin), is_plain=is_plain)

        outcome = run(inputs := self._inputs)
        if self._names.reads:
            return outcome
        while missing := _missing_file(outcome):
            inputs = (*inputs, missing)
            is_doubtful = len(inputs) > 1 and not (is_input(missing) or is_output(missing))
            if is_doubtful or len(inputs) > _MOST_INPUTS or not is_inside(missing):
                raise self._cannot_tell(_WHICH_INPUT, inputs)
            outcome = run(inputs)
        if not (inputs or self._has_answered or _has_answered(outcome) or outcome.stopped == "TLE"):
            # Some languages do not name a file that is missing, and some programs hide the error.
            named = [local_path(t) for t in literals(self._source) if re.search(r"\w\.\w+$", t)]
            guesses = tuple(name for name in named if is_inside(name) and not is_output(name))
            with suppress(OSError):
                if guesses and _has_answered(again := run(guesses)):
                    inputs, outcome = guesses, again
        if inputs and outcome.has_read_stdin and not any(map(is_input, inputs)):
            raise self._cannot_tell(_WHICH_INPUT, inputs)
        self._inputs = max(self._inputs, inputs, key=len)
        return outcome

    def _output_of(self, outcome: Outcome) -> str | None:
        """Return the name of the file that holds the output, or None for standard output."""
        if self._names.writes:
            named = map(local_path, self._names.writes)
            return next((name for name in named if name in outcome.files), None)
        stems = {PureWindowsPath(name).stem for name in self._inputs}  # As in log.in and log.out.
        names = [
            name
            for name in outcome.files.keys() - self._logs
            if not is_log(name) or (is_output(name) and PureWindowsPath(name).stem in stems)
        ]
        outputs = [name for name in names if is_output(name)]
        if not outcome.stdout.strip():
            if len(likely := outputs or names) < 2:
                return likely[0] if likely else None
        elif not any(outcome.files[name] for name in names):
            return None
        elif not (self._inputs or outputs):
            self._logs |= set(names)
            return None
        elif self._inputs and len(outputs) == 1:
            return outputs[0]
        printed = [tr("standard output")] if outcome.stdout.strip() else []
        raise self._cannot_tell(_WHICH_OUTPUT, [*sorted(names), *printed])

    def _cannot_tell(self, message: str, names: Sequence[str]) -> CannotRun:
        return CannotRun(tr(message, names=", ".join(dict.fromkeys(names))), self._source.path)


def _missing_file(outcome: Outcome) -> str | None:
    if not (found := _MISSING.search(outcome.stderr)) or _has_answered(outcome):
        return None
    name = found[found.lastindex or 0]
    return name.replace("\\\\", "\\") if found["escaped"] else name


def _has_answered(outcome: Outcome) -> bool:
    return not outcome.stopped and bool(outcome.stdout or any(outcome.files.values()))
