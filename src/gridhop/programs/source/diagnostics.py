"""What a compiler, a sanitizer or a language's runtime says of one source line."""

from typing import Literal, NamedTuple

from gridhop.i18n import tr
from gridhop.i18n.quoting import quoted


class Diagnostic(NamedTuple):
    tool: Literal["compiler", "sanitizer", "runtime"]
    file: str
    line: int  # It is 0 if the tool names none.
    message: str
    code: str = ""  # The text of that line.
    is_memory_error: bool = False

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.line

    def note(self) -> str:
        return quoted(self._sentence(), [self.code] if self.code else [])

    def _sentence(self) -> str:
        file, line, message = self.file, self.line, self.message
        if self.tool == "runtime":
            return f"{file}:{line}: {message}" if line else message
        if self.tool == "compiler":
            return tr(
                "This may be unrelated, but the compiler warns at {file}:{line}: {warning}",
                file=file,
                line=line,
                warning=message,
            )
        if not line and message:
            return tr("It goes outside an array, at a line that this compiler cannot name.")
        if not line:
            return tr("It overflows or leaves an array, at a line that this compiler cannot name.")
        return tr(
            "The sanitizers complain at {file}:{line}: {complaint}",
            file=file,
            line=line,
            complaint=message,
        )
