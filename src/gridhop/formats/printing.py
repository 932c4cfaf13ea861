"""Lay out the values of a walk as the text of an input."""

from collections.abc import Iterator, Sequence
from itertools import islice

from gridhop.formats.model import Block, Choice, Format, Line, Repetition, Variable
from gridhop.formats.polynomial import Atom
from gridhop.formats.walk import Broken, Columns, count_of


def printed(format: Format, columns: Columns) -> str:
    return "".join(_Printer(columns).block(format.top))


def word_of(variable: Variable, value: int) -> str:
    if variable.choices:
        return variable.choices[value]
    if not variable.decimals:
        return str(value)
    whole, fraction = divmod(abs(value), 10**variable.decimals)
    text = f"{'-' * (value < 0)}{whole}.{fraction:0{variable.decimals}}"
    return text if variable.pads_decimals else text.rstrip("0").rstrip(".")


class _Printer:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._waiting = {variable: iter(column) for variable, column in columns.items()}
        self._printed = dict.fromkeys(columns, 0)
        self._values: dict[Atom, int] = {}

    def block(self, block: Block) -> Iterator[str]:
        for variable in block.variables:
            self._values[variable.key] = next(self._waiting[variable])
            self._printed[variable] += 1
        for part in block.parts:
            if isinstance(part, Choice):
                yield from self.block(part.kinds[self._values[part.variable.key]])
            elif isinstance(part, Repetition):
                yield from self._lines(part)
            else:
                yield self._line(part) + "\n"

    def _line(self, line: Line) -> str:
        words = (
            part
            if isinstance(part, str)
            else word_of(part, self._values[part.key])
            if isinstance(part, Variable)
            else self._row(part)
            for part in line
        )
        return " ".join(filter(None, words))

    def _row(self, row: Repetition) -> str:
        if row.body.children:  # Its items are strings.
            return " ".join("".join(self.block(row.body))[:-1] for _ in self._items(row))
        return row.separator.join(map(str, self._table(row)))

    def _lines(self, run: Repetition) -> Iterator[str]:
        if not run.body.children and run.closing_line is None:
            lines = (line for line in run.body.parts if isinstance(line, tuple))
            words = (
                [w.replace("%", "%%") if isinstance(w, str) else "%s" for w in line]
                for line in lines
            )
            item = "".join(" ".join(line) + "\n" for line in words)
            yield item * count_of(run, self._values) % tuple(self._table(run))
            return
        for _ in self._items(run):
            text = "".join(self.block(run.body))
            if run.closing_line and text.partition("\n")[0].split() == run.closing_line:
                raise Broken(run.line, None)
            yield text

    def _items(self, repetition: Repetition) -> Iterator[None]:
        count = count_of(repetition, self._values)
        for item in range(count):
            for variable in repetition.parallel:
                self._values[variable.key] = self._columns[variable][
                    self._printed[variable] - count + item
                ]
            yield None

    def _table(self, repetition: Repetition) -> Sequence[object]:
        """Return all the words of a list that has no list inside it, item by item."""
        count, variables = count_of(repetition, self._values), repetition.body.variables
        table: list[object] = [None] * (count * len(variables))
        for at, variable in enumerate(variables if count else ()):
            column = islice(self._waiting[variable], count)
            self._printed[variable] += count
            if variable.choices:
                table[at :: len(variables)] = map(variable.choices.__getitem__, column)
            elif variable.decimals:
                table[at :: len(variables)] = (word_of(variable, value) for value in column)
            else:
                table[at :: len(variables)] = column
        return table
