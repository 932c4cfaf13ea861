"""Run a solution that reads and writes named files, as many contests require.

The name of its input is learnt from the complaint that it makes when the file is missing.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.programs.build import Adaptation
from gridhop.programs.file_names import is_input, is_log, is_output
from gridhop.programs.folder import is_inside
from gridhop.programs.local_paths import local_path, real_path
from gridhop.programs.paths import (
    files_named,
    folders_named,
    literals,
    uses_files,
)
from gridhop.programs.redirecting import redirected
from gridhop.programs.run import CannotRun, Limits, Outcome
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.source import Build, FileNames
from gridhop.text import without_crlf

_MISSING = re.compile(
    r"(?m)^No such file to read: (.+)|No such file or directory: '(?P<escaped>.+)'"
    r"|FileNotFoundException: (.+) \(|NoSuchFileException: (.+)|ENOENT: .* open '(.+)'"
    r"|open (.+): no such file"
)
_PROBES_WORDS = re.compile(r"\nNo such file to read: .+\n")
_NO_INPUT = b"\n"  # With one byte there, it shows whether a program reads standard input.
_FILE_NAME = re.compile(r"\w\.\w+$")
_MOST_INPUTS = 4  # A template may look for its input under several names.

_WHICH_INPUT = N_(
    "it opens {names}, and gridhop cannot tell whether that is its input; "
    "name the file that is, with --reads NAME, or add --reads - for standard input"
)
_WHICH_OUTPUT = N_(
    "it writes to {names}, and gridhop cannot tell which is its output; "
    "name the file that is, with --writes NAME, or add --writes - for standard output"
)


_RunWith = Callable[[Sequence[str]], Outcome]  # Runs it with its input in each of these files.


def solution_adaptation(names: FileNames) -> Adaptation:
    return partial(redirected, names_missing_files=not names.reads)


class SolutionRunner:
    """Gives a solution its input wherever it reads it, and returns its output as `stdout`."""

    def __init__(
        self,
        build: Build,
        cancel: Event,
        names: FileNames,
        given: Mapping[str, bytes] | None = None,
    ) -> None:
        """The `given` files lie in the folder of each run."""
        assert build.source
        self._given = given or {}
        self._source, self._names = build.source, names
        self._uses_files = uses_files(build.source)
        copies = folders_named(build.source) if self._uses_files else {}
        if names.reads:  # Any other file that it reads is then the user's own.
            copies = {**copies, **files_named(build.source)}
        self._rule = build.source.required_files or FileNames()
        if self._rule.reads:  # An input that a student has left beside the source is no test's.
            copies = {name: file for name, file in copies.items() if not (file and is_input(name))}
        self.slips: dict[str, None] = {}  # These say how it has broken the rule, in order.
        self._runner = ProcessRunner(build, cancel, copies)
        # What the runs so far have shown.
        self._inputs = tuple(local_path(name) for name in names.reads if name != "-")
        self._output: str | None = None
        self._logs: frozenset[str] = frozenset()
        self._has_answered = False

    def __call__(self, stdin: bytes, limits: Limits, *, is_plain: bool = False) -> Outcome:
        def run(inputs: Sequence[str]) -> Outcome:
            files = {**self._given, **dict.fromkeys(inputs, stdin)}
            offered = stdin if _allows_streams(self._rule.reads) else _NO_INPUT
            return self._runner(offered, limits, files=files, is_plain=is_plain)

        if not (self._uses_files or self._rule.has_a_file):
            outcome = run(())
            self._has_answered |= _has_answered(outcome)
            return outcome
        is_known = self._names.reads or not self._uses_files
        outcome = run(self._inputs) if is_known else self._learning_inputs(run)
        self._has_answered |= _has_answered(outcome)
        name = self._named_output(outcome) if self._names.writes else self._seen_output(outcome)
        if self._rule.reads or self._rule.writes:
            self.slips |= dict.fromkeys(self._slips_in(outcome, name))
            outcome = replace(outcome, stderr=_PROBES_WORDS.sub("", outcome.stderr))
        if name is None:
            return outcome if _allows_streams(self._rule.writes) else replace(outcome, stdout=b"")
        self._output, data = name, outcome.files[name]
        stopped = "OLE" if len(data) > limits.output_bytes else outcome.stopped
        return replace(outcome, stopped=stopped, stdout=without_crlf(data))

    def files_used(self) -> list[str]:
        """Return the files that it was seen to use, as its source spells them."""
        spelt = {local_path(text): text for text in literals(self._source)}
        used = [name for name in self._inputs if name in spelt or not self._names.reads]
        if self._output:
            used.append(self._output)
        return [spelt.get(name) or real_path(name) for name in used]

    def way_of_answering(self) -> str | None:
        """Say which files it uses, if it has been seen to answer."""
        names = ", ".join(self.files_used())
        return (names or tr("the standard streams")) if self._has_answered else None

    def note(self) -> str | None:
        if self._rule.reads or self._rule.writes or not (names := self.files_used()):
            return None
        message = N_(
            "it uses {names} for its input or output, and gridhop followed it; "
            "a judge that uses standard input and output would refuse it"
        )
        return tr(message, names=", ".join(names))

    def _slips_in(self, outcome: Outcome, output: str | None) -> Iterator[str]:
        missing = _MISSING.search(outcome.stderr)
        if (
            missing
            and self._rule.reads
            and set(self._rule.reads).isdisjoint(literals(self._source))
        ):
            yield tr("opened {name}", name=real_path(_name_in(missing)))
        if outcome.has_read_stdin and not _allows_streams(self._rule.reads):
            yield tr("read standard input")
        has_printed = bool(outcome.stdout.strip())
        if output or not self._rule.writes or (has_printed and "-" in self._rule.writes):
            return
        yield from (tr("wrote {name}", name=real_path(name)) for name in sorted(outcome.files)[:3])
        if has_printed:
            yield tr("printed to standard output")

    def _learning_inputs(self, run: _RunWith) -> Outcome:
        inputs, outcome = self._providing_missing_files(run)
        has_shown_nothing = not (inputs or self._has_answered or _has_answered(outcome))
        if has_shown_nothing and outcome.stopped != "TLE":
            inputs, outcome = self._providing_named_files(run) or (inputs, outcome)
        may_be_other_data = outcome.has_read_stdin and not any(map(is_input, inputs))
        if inputs and may_be_other_data:
            raise self._cannot_tell(_WHICH_INPUT, inputs)
        self._inputs = max(self._inputs, inputs, key=len)
        return outcome

    def _providing_missing_files(self, run: _RunWith) -> tuple[tuple[str, ...], Outcome]:
        inputs = self._inputs
        outcome = run(inputs)
        while missing := _missing_file(outcome):
            inputs = (*inputs, missing)
            is_doubtful = len(inputs) > 1 and not (is_input(missing) or is_output(missing))
            if is_doubtful or len(inputs) > _MOST_INPUTS or not is_inside(missing):
                raise self._cannot_tell(_WHICH_INPUT, inputs)
            outcome = run(inputs)
        return inputs, outcome

    def _providing_named_files(self, run: _RunWith) -> tuple[tuple[str, ...], Outcome] | None:
        """Some languages do not name a file that is missing, and some programs hide the error."""
        paths = [local_path(text) for text in literals(self._source) if _FILE_NAME.search(text)]
        inputs = tuple(path for path in paths if is_inside(path) and not is_output(path))
        with suppress(OSError):
            if inputs and _has_answered(outcome := run(inputs)):
                return inputs, outcome
        return None

    def _named_output(self, outcome: Outcome) -> str | None:
        named = map(local_path, self._names.writes)
        return next((name for name in named if name in outcome.files), None)

    def _seen_output(self, outcome: Outcome) -> str | None:
        """Return the name of the file that holds the output, or None for standard output."""
        written = sorted(name for name in outcome.files if not self._is_log(name))
        outputs = [name for name in written if is_output(name)]
        if not outcome.stdout.strip():
            likely = outputs or written
            if len(likely) > 1:
                raise self._cannot_tell(_WHICH_OUTPUT, written)
            return likely[0] if likely else None
        if not any(outcome.files[name] for name in written):
            return None
        if not (self._inputs or outputs):  # It uses the standard streams, and keeps notes besides.
            self._logs |= set(written)
            return None
        if self._inputs and len(outputs) == 1:
            return outputs[0]
        raise self._cannot_tell(_WHICH_OUTPUT, [*written, tr("standard output")])

    def _is_log(self, name: str) -> bool:
        """A task may be called log, and then log.out is its output."""
        tasks = {PureWindowsPath(input).stem for input in self._inputs}
        is_the_tasks = is_output(name) and PureWindowsPath(name).stem in tasks
        return name in self._logs or (is_log(name) and not is_the_tasks)

    def _cannot_tell(self, message: str, names: Sequence[str]) -> CannotRun:
        shown = ", ".join(dict.fromkeys(map(real_path, names)))
        return CannotRun(tr(message, names=shown), self._source.path)


def _missing_file(outcome: Outcome) -> str | None:
    if not (found := _MISSING.search(outcome.stderr)) or _has_answered(outcome):
        return None
    return _name_in(found)


def _allows_streams(names: Sequence[str]) -> bool:
    return not names or "-" in names


def _name_in(found: re.Match[str]) -> str:
    name = found[found.lastindex or 0]
    return name.replace("\\\\", "\\") if found["escaped"] else name


def _has_answered(outcome: Outcome) -> bool:
    return not outcome.stopped and bool(outcome.stdout or any(outcome.files.values()))
