"""What a compiler or a sanitizer says of one source line."""

from typing import Literal, NamedTuple

from gridhop.i18n import N_, tr
from gridhop.programs.verdicts import quoted

_SENTENCES = {
    "compiler": N_("The compiler warns at {file}:{line}: {warning}"),
    "sanitizer": N_("The sanitizers complain at {file}:{line}: {complaint}"),
}


class Diagnostic(NamedTuple):
    tool: Literal["compiler", "sanitizer"]
    file: str
    line: int
    message: str
    code: str  # The text of that line.

    def note(self) -> str:
        values = {"warning": self.message, "complaint": self.message}
        sentence = tr(_SENTENCES[self.tool], file=self.file, line=self.line, **values)
        return quoted(sentence, [self.code] if self.code else [])
