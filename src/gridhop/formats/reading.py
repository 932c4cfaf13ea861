"""Read an input back into values, and say which rule it breaks, if any."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from gridhop.formats.errors import InvalidInput
from gridhop.formats.model import Block, Choice, Format, Line, Repetition, Variable
from gridhop.formats.polynomial import Atom
from gridhop.formats.printing import word_of
from gridhop.formats.sources import Given
from gridhop.formats.walk import Broken, Columns, TooLarge, Walk, count_of
from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote

_NUMBER = re.compile(r"(-?[0-9]{1,1001})(?:\.([0-9]{1,1001}))?")


def read_input(format: Format, text: str) -> Columns:
    """Raises InvalidInput. Blanks between words, and empty lines at the end, do not matter."""
    reader = _Reader(format, text)
    try:
        reader.read()
    except InvalidInput as error:
        unread: InvalidInput | None = error
    else:
        unread = None
    # A count that is out of range explains more than the line that then does not fit.
    walk = Walk(Given(reader.columns), budget=2 * len(text) + 10**6)
    try:
        walk.over(format)
    except Broken as broken:
        raise _breach(format, broken, walk, reader) from None
    except (LookupError, ValueError, TooLarge):
        if not unread:
            raise
    if unread:
        raise unread
    return reader.columns


def _breach(format: Format, broken: Broken, walk: Walk, reader: "_Reader") -> InvalidInput:
    rule, line = format.texts.get(broken.line, ""), reader.line
    if not (variable := broken.variable) or not reader.lines[variable]:
        return InvalidInput(
            tr("this breaks line {line} of the format: {rule}", line=broken.line, rule=rule), line
        )
    is_whole_list = any(
        total.rule.line == broken.line for r in format.repetitions() for total in r.sums
    )
    at = min(len(walk.columns[variable]) - is_whole_list, len(reader.lines[variable]) - 1)
    line = min(reader.lines[variable][at], reader.last_line + 1)
    if is_whole_list or not any(r.line == broken.line for r in variable.rules if not r.is_derived):
        message = N_("this breaks line {line} of the format: {rule}")
        return InvalidInput(tr(message, line=broken.line, rule=rule), line)
    name = variable.label_in_limits
    value = word_of(variable, reader.columns[variable][at])[:40]
    message = N_("{name} is {value}, which breaks line {line} of the format: {rule}")
    return InvalidInput(tr(message, name=name, value=value, line=broken.line, rule=rule), line)


class _Reader:
    def __init__(self, format: Format, text: str) -> None:
        self.columns: Columns = defaultdict(list)
        self.lines: dict[Variable, list[int]] = defaultdict(list)  # Each value is on one of these.
        self.line = 0
        self._format, self._texts = format, text.rstrip().split("\n") if text.strip() else []
        self._whole_lines = text.split("\n")  # A string may have blanks at its ends.
        self.last_line = len(self._texts)
        self._values: dict[Atom, int] = {}
        self._words: deque[str] = deque()

    def read(self) -> None:
        try:
            self._block(self._format.top)
        except Broken:
            raise InvalidInput(
                tr("a count here is negative, or is no whole number"), self.line
            ) from None
        if self.line < len(self._texts):
            raise InvalidInput(tr("the input should have ended before this line"), self.line + 1)

    def _peek(self) -> list[str]:
        return self._texts[self.line].split() if self.line < len(self._texts) else []

    def _keep(self, variable: Variable, value: int, line: int | None = None) -> None:
        self._values[variable.key] = value
        self.columns[variable].append(value)
        self.lines[variable].append(line or self.line)

    def _block(self, block: Block) -> None:
        for part in block.parts:
            if isinstance(part, Choice):
                self._block(self._kind(part))
            elif isinstance(part, Repetition):
                self._lines(part)
            else:
                self._words = deque(self._peek())
                self.line += 1
                self._line(part)
                if self._words:
                    message = tr(
                        "this line should have ended before {word}", word=quote(self._words[0])
                    )
                    raise InvalidInput(message, self.line)

    def _kind(self, choice: Choice) -> Block:
        words = tuple(self._peek())
        for number, kind in enumerate(choice.kinds):
            if words[: len(kind.fixed_start)] == kind.fixed_start:
                self._keep(choice.variable, number, self.line + 1)
                return kind
        raise InvalidInput(tr("this line begins none of the kinds in the format"), self.line + 1)

    def _lines(self, run: Repetition) -> None:
        if run.closing_line is None:
            for _ in self._items(run):
                self._block(run.body)
            return
        count = next(v for v in run.parent.variables if v.key == run.last.atom)
        self._keep(count, run.first - 1, self.line + 1)
        while self.line < len(self._texts) and not (
            run.closing_line and self._peek() == run.closing_line
        ):
            self.columns[count][-1] += 1
            self._block(run.body)

    def _items(self, repetition: Repetition) -> Iterator[None]:
        count = count_of(repetition, self._values)
        if count > len(self._texts) + len(self._words) + 10**6:
            raise InvalidInput(tr("the input ends too soon"), len(self._texts) + 1)
        for item in range(count):
            for variable in repetition.parallel:
                self._values[variable.key] = self.columns[variable][item - count]
            yield None

    def _line(self, line: Line) -> None:
        for part in line:
            if isinstance(part, str):
                if (word := self._word(quote(part))) != part:
                    raise self._misfit(word, quote(part))
            elif isinstance(part, Variable):
                self._keep(part, self._value(part, self._word(part.label)))
            elif part.separator:
                for _ in self._items(part):
                    self._line(part.item_line)
            else:
                self._joined(part)

    def _joined(self, row: Repetition) -> None:
        variables = row.body.variables
        length = next((v for v in row.parent.variables if v.characters is variables[0]), None)
        if length and " " in variables[0].choices:
            word = "".join(self._whole_lines[self.line - 1 : self.line])
            self._words.clear()
            self._keep(length, len(word))
        elif length:
            word = self._words.popleft() if self._words else ""
            self._keep(length, len(word))
        else:
            count = count_of(row, self._values) * len(variables)
            word = self._word(variables[0].label) if count else ""
            if len(word) != count:
                raise self._misfit(word, tr("{count:,} characters with no blanks", count=count))
        for at, character in enumerate(word):
            variable = variables[at % len(variables)]
            self._keep(variable, self._value(variable, character))

    def _word(self, wanted: str) -> str:
        if self._words:
            return self._words.popleft()
        if self.line > len(self._texts):
            raise InvalidInput(tr("the input ends too soon"), self.line)
        raise InvalidInput(tr("this line ends where {wanted} should be", wanted=wanted), self.line)

    def _value(self, variable: Variable, word: str) -> int:
        if variable.choices:
            if word not in variable.choices:
                message = N_("{name} is {value}, which breaks line {line} of the format: {rule}")
                rule, name = (
                    self._format.texts.get(variable.type_line),
                    variable.label,
                )
                raise InvalidInput(
                    tr(message, name=name, value=quote(word), line=variable.type_line, rule=rule),
                    self.line,
                )
            return variable.choices.index(word)
        found = _NUMBER.fullmatch(word)
        if not found or len(fraction := found[2] or "") > variable.decimals:
            wanted = (
                N_("a number with at most {count} decimals for {name}")
                if variable.decimals
                else N_("a whole number for {name}")
            )
            raise self._misfit(word, tr(wanted, name=variable.label, count=variable.decimals))
        return int(found[1] + fraction.ljust(variable.decimals, "0"))

    def _misfit(self, word: str, wanted: str) -> InvalidInput:
        return InvalidInput(
            tr("found {word}, where there should be {wanted}", word=quote(word), wanted=wanted),
            self.line,
        )
