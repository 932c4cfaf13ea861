"""Find the simplest layout that some inputs show. It is only ever a draft."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from gridhop.formats.errors import FormatError
from gridhop.formats.polynomial import Atom, Polynomial
from gridhop.formats.syntax.formulas import Name, expression
from gridhop.prose.lines import Item, Line, Plan

Rows = Sequence[Sequence[str]]
_MOST_LINES, _MOST_VALUES, _MOST_BEGINNINGS = 6, 6, 80
_SMALL = 20_000  # A larger input shows no more of its layout.
_NUMBER = re.compile(r"-?\d{1,40}(?:\.\d+)?")


def fits(plan: Plan, text: str) -> bool:
    """Has the input as many lines and words as the plan says? Its limits are not looked at."""
    return _fits(plan, _rows(text))


def _rows(text: str) -> Rows:
    return [line.split() for line in text.rstrip().split("\n")]


def _fits(plan: Plan, rows: Rows) -> bool:
    values: dict[str, int] = {}
    try:
        at = _after(plan.top, rows, 0, values)
        for _ in range(min(_value(plan.cases, values), len(rows) + 1) if plan.cases else 0):
            at = _after(plan.case, rows, at, values)
    except (LookupError, ArithmeticError, FormatError):
        return False
    return at >= len(rows)


def _after(lines: Sequence[Line], rows: Rows, at: int, values: dict[str, int]) -> int:
    """Return where these lines end. Raises LookupError if they do not fit."""
    for line in lines:
        count = _value(line.times, values) if line.times else 1
        if not 0 <= count <= len(rows) - at + 1:
            raise LookupError
        for row in [*rows[at : at + count], ()][:count]:
            _take(line, row, values)
        at += count
    return at


def _take(line: Line, row: Sequence[str], values: dict[str, int]) -> None:
    if line.kinds:
        shapes = [(kind.split()[0], len(kind.split())) for kind in line.kinds]
        if (row[0], len(row)) not in shapes:
            raise LookupError
        return
    at = 0
    for item in line.items:
        if item.last:
            at += _value(item.last, values) - item.first + 1
        else:
            word = row[at]
            values[item.stem] = int(word) if word.isdecimal() and len(word) < 20 else -1
            at += 1
    is_joined = len(line.items) == len(row) == 1 and len(row[0]) == at  # As a row of digits may be.
    if at != len(row) and not is_joined:
        raise LookupError


def _value(count: str, values: Mapping[str, int]) -> int:
    if count in values:
        return values[count]
    formula = _formula(re.sub("_[ij]", "", count), tuple(values))
    known: dict[Atom, int] = {Name(name): value for name, value in values.items()}
    return int(formula.value(known))


@cache
def _formula(count: str, names: tuple[str, ...]) -> Polynomial:
    return expression(count, dict.fromkeys(names, 0))


def plan_of_inputs(texts: Sequence[str], like: Plan = Plan()) -> Plan | None:  # noqa: B008
    """Where it can, it takes its names from the other plan."""
    small = [text for text in texts if len(text) <= _SMALL] or sorted(texts, key=len)[:1]
    inputs = sorted(map(_rows, small), key=len, reverse=True)
    if not inputs or not inputs[0][0]:
        return None
    candidates = sorted(_plans(inputs[0]), key=lambda plan: _cost(plan, like))
    fitting = (plan for plan in candidates if all(_fits(plan, rows) for rows in inputs))
    return next((_named_like(plan, like) for plan in fitting), None)


def _cost(plan: Plan, like: Plan) -> float:
    """Few lines are simplest. A count is seldom n - 1, and seldom counts two things."""
    counts = [item.last for _, item in plan.items if item.last]
    counts += filter(None, [plan.cases, *(line.times for line in plan.lines)])
    are_odd = sum(not count.isalpha() for count in counts)
    are_reused = len(counts) - len(set(counts))
    differs = bool(like.cases) and not plan.cases
    return len(plan.lines) + len(plan.items) / 6 + are_odd * 0.7 + are_reused / 2 + differs


def _plans(rows: Rows) -> Iterator[Plan]:
    if len(rows) > 1 and len(rows[0]) == 1 and rows[0][0].isdecimal():
        yield from (Plan([Line(1, [Item("t")])], "t", lines) for lines, _ in _sequences(rows, 1))
    yield from (Plan(lines) for lines, end in _sequences(rows, 0) if end == len(rows))


def _sequences(rows: Rows, start: int) -> Iterator[tuple[list[Line], int]]:
    """Yield lists of lines that the rows from here may begin with, and where each ends."""
    waiting = deque([(list[Line](), start, dict[str, int]())])
    for _ in range(_MOST_BEGINNINGS):
        if not waiting:
            return
        lines, at, values = waiting.popleft()
        for line in _lines(rows[at], values, len(lines)):
            known = dict(values)
            try:
                end = _after([line], rows, at, known)
            except LookupError:
                continue
            yield [*lines, line], end
            if end < len(rows) and len(lines) + 1 < _MOST_LINES:
                waiting.append(([*lines, line], end, values if line.times else known))


def _lines(row: Sequence[str], values: Mapping[str, int], at: int) -> Iterator[Line]:
    counts = {
        form: _value(form, values)
        for name in values
        for form in (name, f"{name}-1", f"{name}+1", f"2*{name}")
    }
    names = [
        "v" + "abcdefghijklmnopqrstuvwxyz"[at % 26] + "abcdefgh"[n] for n in range(_MOST_VALUES + 1)
    ]
    ways = [
        [Item(names[0], not _NUMBER.fullmatch(row[0]), count)]
        for count, size in counts.items()
        if size == len(row) > 0
    ]
    if 0 < len(row) <= _MOST_VALUES:
        ways.append(
            [
                Item(name, not _NUMBER.fullmatch(word))
                for name, word in zip(names, row, strict=False)
            ]
        )
    if len(row) > 1 and row[0] == str(len(row) - 1):
        ways.append([Item(names[0]), Item(names[1], last=names[0])])
    for items in ways:
        yield Line(1, items)
        yield from (Line(1, items, count) for count, size in counts.items() if size > 0)


def _named_like(plan: Plan, like: Plan) -> Plan:
    names: dict[str, str] = {"t": like.cases or "t"} if plan.cases else {}
    for line, other in zip(plan.lines, like.lines, strict=False):
        if len(line.items) == len(other.items):
            names |= {
                one.name: model.stem
                for one, model in zip(line.items, other.items, strict=True)
                if model.stem not in names.values()
            }
    for line, item in plan.items:
        letters = (
            "stw" if item.is_a_string else "abcdxyzuvw" if line.times or item.last else "nmkqxyz"
        )
        spare = (
            one
            for one in [*letters, *"ABCDEFGHKLMNOPQRSTUVWXYZ", item.name]
            if one not in names.values()
        )
        names.setdefault(item.name, next(spare))

    def renamed(text: str | None) -> str | None:
        return text and re.sub("[a-z]+", lambda name: names[name[0]], text)

    models = {item.stem: item for _, item in like.items}

    def renamed_item(item: Item) -> Item:
        model = models.get(names[item.name], item)
        return item._replace(
            name=names[item.name],
            last=renamed(item.last),
            is_a_string=item.is_a_string or model.is_a_string,
            limits=model.limits,
        )

    lines = [
        Line(1, list(map(renamed_item, line.items)), renamed(line.times)) for line in plan.lines
    ]
    return plan._replace(cases=renamed(plan.cases)).with_lines(lines)
