"""Read the sentences of the Input section, one clause at a time, into a plan of the lines.

clause  = place [verb] items [description]  |  notice  |  kind of query  |  anything else
place   = one line  |  a run of lines  |  each line of that run  |  each case  |  the input
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.statement.notation import Text
from gridhop.formats.statement.plain import unquoted
from gridhop.prose import phrases
from gridhop.prose.items import Cursor, Vocabulary, amount, items_in
from gridhop.prose.limits import COMPARES, is_a_notice
from gridhop.prose.lines import Line, Plan
from gridhop.prose.phrases import NAME
from gridhop.prose.sentences import BRACKETS

_JOINT = re.compile(r"[,;:] ?(?:and )?| and ")
_LACKS_A_SUBJECT = re.compile("^(?= ?[<>∈])")
_ONLY_OPENS = re.compile(
    r"(?i)then|next|finally|after that|(?:in |on )?(?:the )?first|接下来|之后|然后"
)
_ENDS_OF_A_RUN = re.compile(r"\(?(?:(?P<one>\d+) ?\+ ?)?(?P<count>.*?)(?: ?\+ ?(?P<other>\d+))?\)?")


class Said(NamedTuple):
    """Words that give no layout. They are read once all the names are known."""

    sentence: Text
    words: str
    line: int | None  # This numbers the line of the plan that came last.
    is_a_description: bool = False
    kind: int | None = None  # They hold only in this kind of query.


class Reading(NamedTuple):
    plan: Plan = Plan()
    said: Sequence[Said] = ()
    lost: Sequence[Text] = ()  # These speak of lines, and could not be read.
    case_count: str | None = None  # This value was said to count the cases.
    has_several_cases: bool = False


class _Place(NamedTuple):
    times: str | None = None
    is_each_line: bool = False
    is_in_a_case: bool = False


def reading_of(sentences: Sequence[Text], limited: Collection[str]) -> Reading:
    reading = Reading()
    for sentence in sentences:
        if phrases.SEVERAL_CASES.search(sentence.text):
            reading = reading._replace(has_several_cases=True)
        for clause in _clauses(sentence.text):
            reading = _with_clause(reading, sentence, clause, limited)
    return reading._replace(plan=_without_announcements(reading.plan))


def _clauses(sentence: str) -> Iterator[str]:
    """A new clause begins wherever another line is named."""
    start, has_a_place = 0, bool(_place(Cursor(sentence), is_first=False))
    for joint in _JOINT.finditer(sentence):
        rest = sentence[joint.end() :]
        place = _place(Cursor(rest), is_first=False)
        is_outside_brackets = sentence.count("(", 0, joint.start()) == sentence.count(
            ")", 0, joint.start()
        )
        before = sentence[start : joint.start()]
        is_one_run = rest.startswith("每行") and before.endswith("行")
        only_opens = (
            is_one_run
            or phrases.OF_A_CASE.fullmatch(before + joint[0])
            or _ONLY_OPENS.fullmatch(before)
        )
        describes = place and place.is_each_line and has_a_place and _has_items(before)
        if place and is_outside_brackets and not only_opens and not describes:
            yield before
            start = joint.end()
    yield sentence[start:]


def _has_items(clause: str) -> bool:
    return bool(re.search(r"integer|string|character|个", clause))


def _with_clause(
    reading: Reading, sentence: Text, clause: str, limited: Collection[str]
) -> Reading:
    bracketed = [one[1:-1] for one in re.findall(BRACKETS, clause) if COMPARES.search(one)]
    words = re.sub(rf" ?{BRACKETS}", lambda one: "" if COMPARES.search(one[0]) else one[0], clause)
    kind = None
    try:
        if with_kind := _with_kind(reading, words):
            reading, description = with_kind
            kind = len(reading.plan.lines[-1].kinds)
        else:
            reading, description = _with_line(reading, sentence.line, words, limited)
    except NotUnderstood:
        if is_a_notice(words):
            return _saying(_noticing(reading, words), sentence, bracketed, is_a_description=False)
        if (
            _place(Cursor(words), is_first=False)
            and _has_items(words)
            and not phrases.REMARK.match(words)
        ):
            return reading._replace(lost=[*reading.lost, sentence])
        return _saying(reading, sentence, [clause], is_a_description=False)
    items = reading.plan.lines[-1].items
    if len(items) == 1 and items[0].name and not kind:  # As in "an integer n <= 9".
        description = _LACKS_A_SUBJECT.sub(items[0].name, description)
        bracketed = [_LACKS_A_SUBJECT.sub(items[0].name, one) for one in bracketed]
    reading = _saying(reading, sentence, bracketed, is_a_description=False, kind=kind)
    describes = bool(
        kind or phrases.DESCRIPTION.match(description) or not reading.plan.lines[-1].items
    )
    return _saying(reading, sentence, [description], is_a_description=describes, kind=kind)


def _saying(
    reading: Reading,
    sentence: Text,
    parts: Sequence[str],
    *,
    is_a_description: bool,
    kind: int | None = None,
) -> Reading:
    last = len(reading.plan.lines) - 1 if reading.plan.lines else None
    said = [Said(sentence, words, last, is_a_description, kind) for words in parts if words.strip()]
    return reading._replace(said=[*reading.said, *said])


def _noticing(reading: Reading, words: str) -> Reading:
    """ "Then q queries follow" says what counts them."""
    found = re.search(r"\b([A-Za-z]) (?:test ?cases|tests|queries)\b|([A-Za-z])组", words)
    name = found and (found[1] or found[2])
    if name in reading.plan.names and not reading.plan.cases:
        return reading._replace(case_count=name)
    return reading


def _place(cursor: Cursor, *, is_first: bool) -> _Place | None:
    is_in_a_case = bool(cursor.take(phrases.OF_A_CASE))
    if cursor.take(phrases.WHOLE_CASE):
        return _Place(is_in_a_case=True)
    if count := _run(cursor):
        place = _Place(count)
    elif cursor.take(phrases.EACH_LINE):
        place = _Place(is_each_line=True)
    elif (
        cursor.take(phrases.ONE_LINE)
        or is_in_a_case
        or (is_first and cursor.take(phrases.WHOLE_INPUT))
    ):
        place = _Place()
    else:
        return None
    cursor.take(phrases.OF_THE_INPUT)
    return place._replace(is_in_a_case=is_in_a_case or bool(cursor.take(phrases.OF_A_CASE)))


def _run(cursor: Cursor) -> str | None:
    """Return how many lines it has."""
    found = next(filter(None, map(cursor.take, phrases.RUNS)), None)
    if not found or "count" in found.groupdict():
        return found and amount(found["count"])
    first, ends = amount(found["first"]), _ENDS_OF_A_RUN.fullmatch(found["last"])
    if not (ends and first.isdecimal()):
        return "?"
    more = int(ends["one"] or 0) + int(ends["other"] or 0) - int(first) + 1
    return amount(ends["count"]) + (f"{more:+}" if more else "")


def _with_line(
    reading: Reading, line: int, words: str, limited: Collection[str]
) -> tuple[Reading, str]:
    """Return the description too. Raises NotUnderstood."""
    cursor, plan = Cursor(words), reading.plan
    if not (place := _place(cursor, is_first=not plan.lines)):
        raise NotUnderstood("")
    if place.times and (each := phrases.EACH_LINE.match(cursor.rest.lstrip(" ,:的中"))):
        cursor.rest = cursor.rest.lstrip(" ,:的中")[each.end() :]
    after_place = cursor.rest
    cursor.take(phrases.VERB)
    earlier = plan.lines[:-1] if place.is_each_line else plan.lines
    declared = {item.stem for one in earlier for item in one.items}
    try:
        items = items_in(cursor, Vocabulary(limited, declared))
    except NotUnderstood:
        if not (place.times or place.is_each_line):
            raise
        if _has_items(after_place) and not is_a_notice(words):
            raise
        if place.is_each_line and plan.lines:
            return reading, after_place
        items, cursor.rest = [], after_place
    new = Line(line, items, place.times)
    if place.is_each_line:
        return reading._replace(plan=_filling_the_run(reading, new)), cursor.rest
    reading = _entering_cases(reading, place, new)
    is_the_case = (
        new.times is not None and new.times == reading.plan.cases and not reading.plan.case
    )
    reading = reading._replace(
        plan=reading.plan.adding(new._replace(times=None) if is_the_case else new)
    )
    is_one_value = len(items) == 1 and not (items[0].last or items[0].is_a_string or new.times)
    is_first_of_several = reading.has_several_cases and not plan.lines and not place.is_in_a_case
    counts_cases = is_first_of_several or phrases.COUNTS_CASES.search(words)
    if is_one_value and counts_cases and not reading.plan.cases:
        reading = reading._replace(case_count=items[0].stem)
    return reading, cursor.rest


def _filling_the_run(reading: Reading, new: Line) -> Plan:
    plan = reading.plan
    if not plan.lines:
        raise NotUnderstood("")
    *earlier, run = plan.lines
    is_the_case = plan.cases and len(plan.case) == 1
    if not (run.times or is_the_case) or any(item.name for item in run.items):
        raise NotUnderstood("")
    return plan.with_lines([*earlier, run._replace(items=new.items)])


def _entering_cases(reading: Reading, place: _Place, new: Line) -> Reading:
    plan = _without_announcements(reading.plan)
    if plan.cases or not plan.top:
        return reading._replace(plan=plan)
    last, count = plan.top[-1], reading.case_count
    if place.is_in_a_case and not count and len(last.items) == 1 and not last.times:
        count = last.items[0].stem
    follows_the_count = len(plan.top) == 1 and len(last.items) == 1
    is_a_row_of_them = any(item.last == count for item in new.items)
    if count and (place.is_in_a_case or (follows_the_count and not is_a_row_of_them)):
        plan = plan._replace(cases=count)
    return reading._replace(plan=plan)


def _without_announcements(plan: Plan) -> Plan:
    """ "The next t lines describe the cases" is no line of its own."""
    if plan.cases and plan.case and not (plan.case[0].items or plan.case[0].kinds):
        count = plan.case[0].times
        if count is None or plan.cases in re.findall("[A-Za-z]+", count):
            return plan._replace(case=plan.case[1:])
    return plan


def _with_kind(reading: Reading, words: str) -> tuple[Reading, str] | None:
    *earlier, run = reading.plan.lines or [Line(0, ())]
    if not (run.times and (kind := kind_in(words))) or any(item.name for item in run.items):
        return None
    lines = [*earlier, run._replace(items=(), kinds=[*run.kinds, kind[0]])]
    return reading._replace(plan=reading.plan.with_lines(lines)), kind[1]


def kind_in(sentence: str) -> tuple[str, str] | None:
    """Return the line of a kind of query, such as `1 l r`, and the words after it."""
    if not (found := phrases.KIND_OF_QUERY.match(sentence)):
        return None
    first, *names = unquoted(found["words"]).replace("$", "").split() or [""]
    if not (first.isdecimal() and all(re.fullmatch(NAME, name) for name in names)):
        return None
    return " ".join([first, *(re.sub("_[ij]$", "", name) for name in names)]), sentence[
        found.end() :
    ]
