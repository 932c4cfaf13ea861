"""A stream of input as numbered lines, with its limits, errors and warnings."""

import re
from collections.abc import Callable, Iterator
from io import BufferedIOBase

from gridhop.classics.solving import line_ends
from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.system.own import is_ready
from gridhop.text import BYTE_ORDER_MARKS, as_typed, decoded, not_text

MAX_DIGITS = 1000
MAX_CASE_BYTES = 256 << 20
MAX_TITLES = 3
BLOCK_BYTES = 1 << 20

_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_LOOK_PAST_END = 4096
_PLAIN = re.compile(rb"[\x01-\x7f]*")
_NOT_ASCII = {
    "\r": N_("found a CR with no LF; save the file as plain ASCII"),
    "\ufeff": N_("found a byte-order mark; save the file as plain ASCII"),
    "\x1a": N_("found Ctrl-Z; save the file as plain ASCII"),
}


class InputError(ValueError):
    """What is wrong with the input, and on which line."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def too_many_digits() -> str:
    return tr("a number has more than {most:,} digits, which is the limit", most=MAX_DIGITS)


def byte_table(before: bytes, after: bytes) -> bytes:
    """A table for `Scanner.take`: each byte of `before` becomes that of `after`, others NUL."""
    pairs = dict(zip(before, after, strict=True))
    return bytes(pairs.get(byte, 0) for byte in range(256))


def _not_a_case(line: str) -> str:
    return tr("{line} is not part of a case; remove it", line=quote(line))


def _is_fence(line: str) -> bool:
    return "```" in line and bool(re.fullmatch(r"\s*```+[\w+#-]*\s*", line))


_BLANKS = byte_table(b" \t\n", b" \t\n")


class Scanner:
    """One input, read only as far as it is needed. Nothing here depends on how reads split it."""

    def __init__(
        self,
        stream: BufferedIOBase,
        *,
        strict: bool = False,
        before_read: Callable[[], object] = lambda: None,
    ) -> None:
        self.strict = strict
        self.line_number = 0  # Of the last line read.
        self.cases = 0
        self.ended = False
        self.final_newline = True
        self.bytes_read = 0
        self.is_guessed = False  # Whether the encoding had to be guessed.
        self.before_waiting: Callable[[], object] = lambda: None  # For a read that may block.
        self._unread: str | None = None
        self._stream = stream
        self._before_read = before_read
        fix_line_ends = line_ends.without_crlf if strict else line_ends.with_lf
        self._chunks = fix_line_ends(self._utf_8_chunks())
        self._buffer = b""
        self._at = 0
        self._case_line = 1
        self._case_bytes = 0
        self._titles: list[tuple[int, str]] = []
        self._warnings: dict[str, tuple[int, str, int]] = {}

    def line(self) -> str | None:
        """The next line as it was meant to be typed, or None at the end of the stream."""
        pieces: list[bytes] = []
        tail = b""
        while self._at < len(self._buffer) or self._fill():
            if not self._buffer:  # Only part of a character or of a line end has arrived.
                continue
            end = self._buffer.find(b"\n", self._at) + 1
            pieces.append(self._buffer[self._at : end or None])
            self._refuse_bad_bytes(tail + pieces[-1])
            self._advance(len(pieces[-1]))
            if end:
                break
            tail = (tail + pieces[-1])[-MAX_DIGITS:]
        if not pieces:
            return None
        self.line_number += 1
        self.final_newline = pieces[-1].endswith(b"\n")
        pieces[-1] = pieces[-1].removesuffix(b"\n")
        data = b"".join(pieces)
        del pieces  # A line may be hundreds of megabytes long.
        text = data.decode()
        if self.strict and (odd := data.translate(None, bytes(range(32, 127)) + b"\t")):
            found = text[data.index(odd[0])]
            message = _NOT_ASCII.get(found, N_("found {found}; save the file as plain ASCII"))
            self.forbid(tr(message, found=ascii(found)))
        return text if self.strict else as_typed(text)

    def nonblank_line(self) -> str | None:
        """The next line that is neither blank nor the fence of a block of code."""
        if (line := self._unread) is not None:
            self._unread = None
            return line
        while (line := self.line()) is not None and (not line.strip() or _is_fence(line)):
            self.forbid(_not_a_case(line) if line.strip() else tr("the line is empty; remove it"))
            self.take(_BLANKS)
        return line

    def unread(self, line: str | None) -> None:
        """Give back what `nonblank_line` has just returned."""
        self._unread = line

    def take(self, table: bytes) -> bytes:
        """Read, translated, the whole lines at hand that hold only bytes known to `table`.

        This is `line` in bulk, for cases with millions of lines. It looks ahead only as far as
        the case has come, so a short case pays nothing for a full buffer.
        """
        text = self._buffer[self._at : self._at + self._case_bytes].translate(table)
        if (odd := text.find(0)) >= 0:
            text = text[:odd]
        if self.strict and (empty := (b"\n" + text).find(b"\n\n")) >= 0:
            text = text[:empty]
        text = text[: text.rfind(b"\n") + 1]
        self._advance(len(text))
        self.line_number += text.count(b"\n")
        return text

    def buffered(self) -> memoryview:
        """The unread bytes that have arrived, for a batch path."""
        return memoryview(self._buffer)[self._at :]

    def skip(self, size: int, lines: int, cases: int) -> None:
        """Pass over whole cases that a batch path has answered."""
        self._at += size
        self.line_number += lines
        self.count(cases)

    def count(self, cases: int = 1) -> None:
        """Note that so many more cases have been read."""
        self.cases += cases
        self._case_line, self._case_bytes = self.line_number + 1, 0

    def title(self, line: str, number: int | None = None) -> None:
        """Set aside a line above the first case, until `accept_titles`."""
        self.forbid(_not_a_case(line), number)
        self._titles.append((number or self.line_number, quote(line)))
        if len(self._titles) > MAX_TITLES:
            message = N_(
                "{title} is not a case, and more than {most} lines at the top are not cases; "
                "is this the right file?"
            )
            self._refuse_titles(message)

    def accept_titles(self) -> None:
        """A case has begun, so the lines above it were titles indeed."""
        for line, title in self._titles:
            message = tr("took {title} for a title and skipped it; remove it", title=title)
            self.warn("title", message, line)
        self._titles.clear()

    def end(self) -> None:
        """Stop reading, and warn of further text if that takes no waiting."""
        self.ended = True
        if self._titles:
            message = N_("{title} is not a case, and no case follows; is this the right file?")
            self._refuse_titles(message)
        rest = self._buffer[self._at : self._at + _LOOK_PAST_END]
        while len(rest) < _LOOK_PAST_END and is_ready(self._stream) and self._fill():
            rest += self._buffer[: _LOOK_PAST_END - len(rest)]
        for number, data in enumerate(rest.split(b"\n"), self.line_number + 1):
            text = as_typed(data.decode(errors="ignore")).strip()
            if text and (self.strict or not _is_fence(text)):
                self.warn_of_rest(text, number)
                break
            if data.strip():
                self.forbid(tr("found an invisible character after the end; remove it"), number)

    def warn_of_rest(self, text: str, line: int | None = None) -> None:
        message = N_("{text} comes after the end of the input; remove it or move the end")
        self.warn("rest", tr(message, text=quote(text)), line)

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(line or max(self.line_number, 1), message)

    def forbid(self, message: str, line: int | None = None) -> None:
        """Note something harmless that the original statement does not allow."""
        if self.strict:
            raise self.error(message, line)

    def warn(self, kind: str, message: str, line: int | None = None) -> None:
        self.forbid(message, line)
        line, message, count = self._warnings.get(kind, (line or self.line_number, message, 0))
        self._warnings[kind] = line, message, count + 1

    def warnings(self) -> list[tuple[int, str]]:
        """The line and message of the first warning of each kind."""
        repeated = N_("{warning} ({count:,} times in all)")
        return [
            (line, message if count == 1 else tr(repeated, warning=message, count=count))
            for line, message, count in self._warnings.values()
        ]

    def _refuse_titles(self, message: str) -> None:
        line, title = self._titles[0]
        raise self.error(tr(message, title=title, most=MAX_TITLES), line)

    def _refuse_bad_bytes(self, data: bytes) -> None:
        """Check each piece as it comes, so that an endless line is refused before it ends."""
        text, nul, _ = data.partition(b"\0")
        if len(text) > MAX_DIGITS and b"0" * (MAX_DIGITS + 1) in text.translate(_DIGITS_AS_ZEROS):
            raise self.error(too_many_digits(), self.line_number + 1)
        if nul:
            raise self.error(not_text(), self.line_number + 1)

    def _advance(self, size: int) -> None:
        self._at += size
        self._case_bytes += size
        if self._case_bytes > MAX_CASE_BYTES:
            message = N_("no case ends within {most} MiB of here, which is the limit")
            raise self.error(tr(message, most=MAX_CASE_BYTES >> 20), self._case_line)

    def _fill(self) -> bool:
        """Read once more; False at the end of the stream."""
        chunk = next(self._chunks, None)
        self._buffer, self._at = chunk or b"", 0
        return chunk is not None

    def _read(self) -> bytes:
        """Wait for some bytes, then add what else is ready, since a pipe gives little at a time."""
        if not is_ready(self._stream):
            self.before_waiting()
        self._before_read()
        pieces = [self._stream.read1(BLOCK_BYTES)]
        size = len(pieces[0])
        # A large read means a program, not a person, and its next write is a moment away.
        while len(pieces[-1]) >= 4096 and size < BLOCK_BYTES and is_ready(self._stream, 0.001):
            pieces.append(self._stream.read1(BLOCK_BYTES - size))
            size += len(pieces[-1])
        self.bytes_read += size
        return b"".join(pieces)

    def _utf_8_chunks(self) -> Iterator[bytes]:
        """Plain ASCII passes as it comes. From the first other byte on, the rest is one text."""
        reads = iter(self._read, b"")
        for chunk in reads:
            if chunk.isascii() and b"\0" not in chunk:
                yield chunk
                continue
            rest = _PLAIN.sub(b"", chunk, count=1)
            yield chunk.removesuffix(rest)
            is_typed = self._stream.isatty()  # A person waits for an answer after each line.
            yield from self._decoded(rest if is_typed else self._joined(rest, reads))

    def _joined(self, start: bytes, reads: Iterator[bytes]) -> bytes:
        data = bytearray(start)
        for chunk in reads:
            data += chunk
            if len(data) > MAX_CASE_BYTES:
                message = N_(
                    "an input that is not plain ASCII may have {most} MiB at most; "
                    "save it as plain ASCII"
                )
                raise self.error(tr(message, most=MAX_CASE_BYTES >> 20), self.line_number + 1)
        return bytes(data)

    def _decoded(self, data: bytes) -> Iterator[bytes]:
        if data.startswith(BYTE_ORDER_MARKS):
            self.forbid(tr(_NOT_ASCII["\ufeff"]), self.line_number + 1)
        found = decoded(data)
        self.is_guessed = found.is_guessed
        for start in range(0, len(found.text), BLOCK_BYTES):
            yield found.text[start : start + BLOCK_BYTES].encode()
