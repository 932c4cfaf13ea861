"""Run a solution that may read and write named files, as many contests require."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from gridhop.i18n import N_, tr
from gridhop.programs.files.confining import local_path, real_path
from gridhop.programs.files.finding_input import (
    RunWith,
    fed_where_it_looks,
    has_answered,
    missing_file,
    which_file,
)
from gridhop.programs.files.mentioned import (
    asks_whether_its_input_exists,
    code_of,
    files_named,
    folders_named,
    literals,
    uses_files,
)
from gridhop.programs.files.purposes import is_input, is_log, is_output
from gridhop.programs.running.run import Limits, Outcome, Program
from gridhop.programs.running.run_folder import Copies
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.source.source import FileNames, Source
from gridhop.text import without_crlf

_MISSING_FILE_LINE = re.compile(r"\nNo such file to read: .+\n")
_STDOUT_TO_A_FILE = re.compile(
    r"(?i)freopen.*stdout|sys\.stdout\s*=|setOut|assign\w*\s*\(\s*output|cout\.rdbuf"
    r"|ofstream\s+cout|define\s+cout"
)
_DECOY_STDIN = b"\n"  # With one byte there, it shows whether a program reads standard input.
_WHICH_OUTPUT = N_(
    "it writes to {names}, and gridhop cannot tell which is its output; "
    "name the file that is, with --writes NAME, or add --writes - for standard output"
)
_FOLLOWED = N_(
    "it uses {names} for its input or output, and gridhop followed it; "
    "a judge that uses standard input and output would refuse it"
)


class SolutionRunner:
    """Gives a solution its input wherever it reads it, and returns its output as `stdout`."""

    def __init__(self, program: Program, source: Source, names: FileNames) -> None:
        """The user or a package has named these files. If they are required, no others count."""
        self._source, self._named = source, names
        self._required = source.settings.required_files or FileNames()
        self._uses_files = uses_files(source)
        self._reads_file_or_stdin = asks_whether_its_input_exists(source)
        self._runner = ProcessRunner(program, source.settings.cancel, self._copies())
        # The fields below are learnt from the runs.
        self._inputs: Sequence[str] = [local_path(name) for name in names.reads if name != "-"]
        self._output: str | None = None
        self._logs: set[str] = set()
        self._has_answered = False
        self.slips: dict[str, None] = {}  # These say how it has broken the rule, in order.

    def __call__(
        self,
        stdin: bytes,
        limits: Limits,
        *,
        is_plain: bool = False,
        given: Mapping[str, bytes] | None = None,
    ) -> Outcome:
        """The `given` files lie in the folder of the run."""

        def run(inputs: Sequence[str]) -> Outcome:
            files = {**(given or {}), **dict.fromkeys(inputs, stdin)}
            offered = stdin if _allows_streams(self._required.reads) else _DECOY_STDIN
            return self._runner(offered, limits, files=files, is_plain=is_plain)

        if not (self._uses_files or self._required.has_a_file):
            outcome = run(())
            self._has_answered |= has_answered(outcome)
            return outcome
        return self._with_its_output(self._fed(run), limits)

    def files_used(self) -> list[str]:
        """Return the files that it was seen to use, as its source spells them."""
        spelt = {local_path(text): text for text in literals(self._source)}
        used = [name for name in self._inputs if name in spelt or not self._named.reads]
        if self._output:
            used.append(self._output)
        return [spelt.get(name) or real_path(name) for name in used]

    def way_of_answering(self) -> str | None:
        """Say which files it uses, if it has been seen to answer and knows only one way."""
        if not self._has_answered or (self._reads_file_or_stdin and not self._inputs):
            return None
        return ", ".join(self.files_used()) or tr("the standard streams")

    def note(self) -> str | None:
        if self._required.reads or self._required.writes or not (names := self.files_used()):
            return None
        return tr(_FOLLOWED, names=", ".join(names))

    def _copies(self) -> Copies:
        if not self._uses_files:
            return {}
        copies = dict(folders_named(self._source))
        if self._named.reads:  # Any other file that it reads is then the user's own.
            copies |= files_named(self._source)
        if self._required.reads:  # An input that a student has left beside the source is no test's.
            copies = {name: file for name, file in copies.items() if not (file and is_input(name))}
        return copies

    def _fed(self, run: RunWith) -> Outcome:
        if self._named.reads or not self._uses_files:
            outcome = run(self._inputs)
        else:
            is_new = not self._has_answered
            inputs, outcome = fed_where_it_looks(self._source, run, self._inputs, is_new)
            self._inputs = max(self._inputs, inputs, key=len)
        self._has_answered |= has_answered(outcome)
        return outcome

    def _with_its_output(self, outcome: Outcome, limits: Limits) -> Outcome:
        name = (
            self._named_output(outcome)
            if self._named.writes
            else self._inferred_output_file(outcome)
        )
        if self._required.reads or self._required.writes:
            self.slips |= dict.fromkeys(self._slips_in_reading(outcome))
            self.slips |= dict.fromkeys(self._slips_in_writing(outcome, name))
            outcome = replace(outcome, stderr=_MISSING_FILE_LINE.sub("", outcome.stderr))
        if name is None:
            return (
                outcome if _allows_streams(self._required.writes) else replace(outcome, stdout=b"")
            )
        self._output = name
        if len(outcome.files[name]) > limits.output_bytes:
            outcome = replace(outcome, stopped="OLE")
        return replace(outcome, stdout=without_crlf(outcome.files[name]))

    def _slips_in_reading(self, outcome: Outcome) -> Iterator[str]:
        if not self._required.reads:
            return
        missing = missing_file(outcome)
        if missing and set(self._required.reads).isdisjoint(literals(self._source)):
            yield tr("opened {name}", name=real_path(missing))
        if outcome.has_read_stdin and "-" not in self._required.reads:
            yield tr("read standard input")

    def _slips_in_writing(self, outcome: Outcome, output: str | None) -> Iterator[str]:
        has_printed = bool(outcome.stdout.strip())
        has_kept_the_rule = output or (has_printed and "-" in self._required.writes)
        if has_kept_the_rule or not self._required.writes:
            return
        for name in sorted(outcome.files)[:3]:
            yield tr("wrote {name}", name=real_path(name))
        if has_printed:
            yield tr("printed to standard output")

    def _named_output(self, outcome: Outcome) -> str | None:
        named = map(local_path, self._named.writes)
        return next((name for name in named if name in outcome.files), None)

    def _inferred_output_file(self, outcome: Outcome) -> str | None:
        """Return the name of the file that holds the output, or None for standard output."""
        written = sorted(name for name in outcome.files if not self._is_log(name))
        outputs = [name for name in written if is_output(name)]
        if not outcome.stdout.strip():
            likely = outputs or written
            if len(likely) > 1:
                raise which_file(_WHICH_OUTPUT, written, self._source)
            if likely and not (outputs or self._inputs or _sends_stdout_to_a_file(self._source)):
                # The file may be a log, and the answer may be empty.
                raise which_file(_WHICH_OUTPUT, [*written, tr("standard output")], self._source)
            return likely[0] if likely else None
        if not any(outcome.files[name] for name in written):
            return None
        if not (self._inputs or outputs):  # It uses the standard streams, and keeps notes besides.
            self._logs |= set(written)
            return None
        if self._inputs and len(outputs) == 1:
            return outputs[0]
        raise which_file(_WHICH_OUTPUT, [*written, tr("standard output")], self._source)

    def _is_log(self, name: str) -> bool:
        """A task may be called log, and then log.out is its output."""
        tasks = {PureWindowsPath(input).stem for input in self._inputs}
        is_the_tasks = is_output(name) and PureWindowsPath(name).stem in tasks
        return name in self._logs or (is_log(name) and not is_the_tasks)


def _sends_stdout_to_a_file(source: Source) -> bool:
    return bool(_STDOUT_TO_A_FILE.search(code_of(source)))


def _allows_streams(names: Sequence[str]) -> bool:
    return not names or "-" in names
