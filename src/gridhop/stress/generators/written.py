"""Find the inputs among all that a generator has printed and written."""

from collections.abc import Mapping

from gridhop.programs.files.purposes import is_input, is_log, is_output
from gridhop.text import without_crlf


def inputs_in(stdout: bytes, files: Mapping[str, bytes]) -> list[bytes]:
    """A generator may also write answers and logs, and may print how far it has got."""
    names = sorted(name for name, data in files.items() if data and not is_log(name))
    inputs = [name for name in names if is_input(name) and not is_output(name)]
    if not inputs and not stdout.strip():
        inputs = [name for name in names if not is_output(name)] or names
    return [without_crlf(files[name]) for name in inputs] or [stdout]
