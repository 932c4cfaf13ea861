"""Account for every sentence that describes the input, and end in the plain notation."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise

from gridhop.formats.building.soundness import no_limit
from gridhop.formats.building.value_types import no_alphabet_for
from gridhop.formats.errors import FormatError, NotUnderstood
from gridhop.formats.statement.input_section import is_prose
from gridhop.formats.statement.notation import Notation, Text, as_line
from gridhop.formats.statement.plain import fault_of_copy
from gridhop.formats.statement.sections import Sections, notation_of, sections_of
from gridhop.i18n import N_, tr
from gridhop.prose import phrases
from gridhop.prose.clauses import Said, kind_in, reading_of
from gridhop.prose.dangers import unsaid
from gridhop.prose.hints import limits_among, limits_for_all_data
from gridhop.prose.limits import COMPARES, filled, limits_in
from gridhop.prose.lines import Item, Line, Plan, layout_of_plan
from gridhop.prose.sentences import BRACKETS, HAN, paragraphs_in, sentences_in
from gridhop.prose.shapes import fits, plan_of_inputs

_LONGEST_SENTENCE, _MOST_SENTENCES = 700, 100
_ENDS_AT_A_LARGE_NUMBER = re.compile(r"<=? ?(?:\d ?\* ?)?\d\d")
_NOT_UNDERSTOOD = N_("this is not understood: {words}")
_NO_LAYOUT = N_("the layout above is only what the samples show, so compare it with the statement")
_COUNT_OF_CASES = N_("the input has several cases, but gridhop did not see what counts them")


def notation_in(text: str) -> Notation:
    """The text is a typed format, or a statement of any style. Raises FormatError."""
    sections = sections_of(text)
    return _imported(sections) if is_prose(sections.lines["input"]) else notation_of(sections)


def notation_of_plan(plan: Plan) -> Notation:
    """It has no limits yet."""
    return Notation(layout_of_plan(plan), [], [], [], [], {}, list(_strings_untold(plan, [])))


def _strings_untold(plan: Plan, limits: Sequence[Text]) -> Iterator[FormatError]:
    """The notation knows a string only by its alphabet."""
    for line, item in plan.items:
        tells_its_characters = rf"\b{re.escape(item.stem)}(?:_\S+?)? ?(?:consist|is|∈|=|[{HAN}])"
        if item.is_a_string and not any(
            re.search(tells_its_characters, text) for _, text in limits
        ):
            label = line.label(item)
            yield no_alphabet_for(label, line.place)
            if not any(
                re.search(rf"\|{re.escape(item.stem)}\S*\| [<=]", text) for _, text in limits
            ):
                yield no_limit(f"|{label}|", line.place)


def _imported(sections: Sections) -> Notation:
    lines = sections.lines
    sentences = [one for one in sentences_in(lines["input"]) if re.search(r"\w", one.text)]
    hints = list(limits_among([*lines["limits"], *lines["hints"]]))
    hints += limits_for_all_data([*lines["story"], *lines["remarks"]])
    _refuse_what_is_too_long([*sentences, *hints])
    story = [*paragraphs_in(lines["story"])]
    told = [*sentences_in(story), *sentences, *hints]
    words = " ".join(text for _, text in told)

    limited = _limited_names(told)
    reading = reading_of(sentences, limited)
    plan = _all_named(_with_kinds_of(story, reading.plan), [*sentences, *hints])
    faults = [_not_understood(sentence) for sentence in reading.lost]
    inputs = [sample.text for sample in sections.samples]
    if not _is_whole(plan) or not all(fits(plan, one) for one in inputs):
        plan, fault = _with_the_samples_layout(plan, inputs, sentences[0].line)
        faults.append(fault)
    elif not plan.cases and (reading.has_several_cases or phrases.SEVERAL_CASES.search(words)):
        faults.append(FormatError(tr(_COUNT_OF_CASES), sentences[0].line))

    said = [*reading.said, *(Said(hint, hint.text, None) for hint in hints)]
    limits = list[Text]()
    for one in said:
        try:
            limits += (Text(one.sentence.line, limit) for limit in _limits(one, plan))
        except NotUnderstood:
            faults.append(_not_understood(Text(one.sentence.line, one.words)))
    limits += _limits_in_the_story(story, plan)
    limits += [one for one in _qualities(plan) if not _is_said_again(one.text, limits)]
    limits += _lengths_told_apart(plan, reading.said)
    limits = [*limits, *_understood_by_all(plan, limits, words)]
    limits, lost_powers = _without_lost_powers(limits, sections)
    faults += _strings_untold(plan, limits)
    faults += lost_powers or unsaid(plan, limits, words)
    return Notation(
        layout_of_plan(plan),
        list({text: Text(line, text) for line, text in limits}.values()),
        story,
        [*paragraphs_in(lines["remarks"])],
        sections.samples,
        _quoted_by_line(limits),
        sorted(faults, key=lambda fault: fault.line),
    )


def _refuse_what_is_too_long(sentences: Sequence[Text]) -> None:
    too_long = [one for one in sentences if len(one.text) > _LONGEST_SENTENCE]
    for line, _ in [*too_long, *sentences[_MOST_SENTENCES:]]:
        raise FormatError(tr("this description is too long to be read; type a format"), line)


def _limited_names(sentences: Sequence[Text]) -> set[str]:
    """These stand beside a comparison's sign, alone or in a list."""
    names: set[str] = set()
    for _, text in sentences:
        parts = re.split(r" ?(?:[<>]=?|!=|∈) ?", re.sub(r"_\{[^{}]*\}|_[A-Za-z\d]|[|']", "", text))
        for before, after in pairwise(parts):
            beside = [_first_names(before[::-1])[::-1], _first_names(after)]
            names.update(re.findall("[A-Za-z]+", " ".join(beside)))
    return names - {"min", "max", "and", "the", "where"}


def _first_names(text: str) -> str:
    found = re.match(r"[A-Za-z]+(?: ?, ?[A-Za-z]+)*", text)
    return found[0] if found else ""


def _with_kinds_of(story: Sequence[Text], plan: Plan) -> Plan:
    """The kinds of query may be listed only in the story."""
    found = (kind_in(text) for _, text in sentences_in(story))
    kinds = list(dict.fromkeys(kind[0] for kind in found if kind))
    is_numbered = [kind.split()[0] for kind in kinds] == [str(at + 1) for at in range(len(kinds))]
    if not (plan.lines and is_numbered and len(kinds) > 1):
        return plan
    *earlier, last = plan.lines
    if last.items or last.kinds or not last.times:
        return plan
    return plan.with_lines([*earlier, last._replace(kinds=kinds)])


def _all_named(plan: Plan, sentences: Sequence[Text]) -> Plan:
    """If just one item has no name, and the limits have just one name left, they are the same."""
    compared = " ".join(text for _, text in sentences if COMPARES.search(text))
    unnamed = [(line, item) for line, item in plan.items if not item.name]
    is_a_list = unnamed and (unnamed[0][0].times or unnamed[0][1].last)
    pattern = (
        r"\|([A-Za-z])(?:_\w)?\|"
        if unnamed and unnamed[0][1].is_a_string
        else r"\b([A-Za-z])_\{?[ij]"
        if is_a_list
        else r"\b([A-Za-z]) ?<"
    )
    spare = list({*re.findall(pattern, compared, re.ASCII)} - {*plan.names, "i", "j"})
    given = iter(spare if len(spare) == len(unnamed) == 1 else ())
    taken = {*plan.names, *re.findall(r"\b[A-Za-z]\b|\b[A-Za-z](?=_)", compared, re.ASCII)}

    def named(item: Item) -> Item:
        letters = "stw" if item.is_a_string else "abcdxyzefgh"
        names = (letter + "x" * more for more in count() for letter in letters)
        name = item.name or next(given, None) or next(one for one in names if one not in taken)
        taken.add(name)
        return item._replace(name=name)

    return plan.with_lines(
        [line._replace(items=list(map(named, line.items))) for line in plan.lines]
    )


def _is_whole(plan: Plan) -> bool:
    return bool(plan.top) and all(line.items or line.kinds for line in plan.lines)


def _with_the_samples_layout(
    plan: Plan, inputs: Sequence[str], line: int
) -> tuple[Plan, FormatError]:
    if shown := plan_of_inputs(inputs, like=plan):
        message = N_("the sentences give no layout that fits the samples")
        return shown, FormatError(tr(message), line, tr(_NO_LAYOUT))
    message = N_("the sentences give no layout that fits the samples")
    kept = plan._replace(
        top=[one for one in plan.top if one.items], case=[one for one in plan.case if one.items]
    )
    return kept, FormatError(tr(message), line, tr("the layout above does not fit the samples"))


def _qualities(plan: Plan) -> Iterator[Text]:
    for line, item in plan.items:
        yield from (Text(line.place, limit) for limit in filled(item.limits, line, item))


def _limits_in_the_story(story: Sequence[Text], plan: Plan) -> Iterator[Text]:
    """A story may give a limit where it brings in the value, as in "n towns (n <= 9)"."""
    for line, sentence in sentences_in(story):
        for kind, name in re.findall(r"(正|非负)整数([A-Za-z])(?![A-Za-z(])", sentence):
            if name in plan.names and re.search("给[定出你]|输入|有", sentence):
                yield Text(line, f"{int(kind == '正')} <= {name}")
        for bracketed in (
            [sentence, *re.findall(BRACKETS, sentence)] if len(sentence) < _LONGEST_SENTENCE else ()
        ):
            if _ENDS_AT_A_LARGE_NUMBER.search(bracketed):
                with suppress(NotUnderstood):
                    limits = limits_in(bracketed, plan, None, is_a_description=False)
                    yield from (Text(line, limit) for limit in limits)


def _is_said_again(quality: str, limits: Sequence[Text]) -> bool:
    """ "Positive" adds nothing to 1 <= n <= 9."""
    return any(text.startswith(f"{quality} <") for _, text in limits)


def _limits(said: Said, plan: Plan) -> list[str]:
    line = _line_of(said, plan)
    text, limits = said.words, list[str]()
    if line and said.is_a_description:
        text, limits = _without_nouns(text, line)
    limits += limits_in(text, plan, line, is_a_description=said.is_a_description)
    return [f"In a query of type {said.kind}, {limit}" if said.kind else limit for limit in limits]


def _without_nouns(description: str, line: Line) -> tuple[str, list[str]]:
    """ "The edges of the tree" and "the permutation" are limits."""
    rows = [item for item in line.items if item.last]
    if len(rows) == 1 and phrases.IS_A_PERMUTATION.search(description):
        limits = filled(["{all} is a permutation"], line, rows[0])
        return phrases.IS_A_PERMUTATION.sub(" ", description), list(limits)
    if _could_be_a_tree(line):
        return phrases.TREE_EDGES.sub("", description), []
    return description, []


def _could_be_a_tree(line: Line) -> bool:
    return (line.times or "").endswith("-1") and len(line.items) > 1


def _lengths_told_apart(plan: Plan, said: Sequence[Said]) -> Iterator[Text]:
    """The length of a string may be only in the description of a number."""
    strings = [(line, item) for line, item in plan.items if item.is_a_string]
    if len(strings) != 1 or any("|" in limit for limit in strings[0][1].limits):
        return
    for one in said:
        is_its_length = one.is_a_description and phrases.LENGTH_OF_THE_STRING.match(one.words)
        if is_its_length and (line := _line_of(one, plan)) and line.items:
            yield Text(line.place, f"|{strings[0][0].label(strings[0][1])}| = {line.items[0].stem}")


def _line_of(said: Said, plan: Plan) -> Line | None:
    return next(iter(plan.lines[said.line :]), None) if said.line is not None else None


def _understood_by_all(plan: Plan, limits: Sequence[Text], words: str) -> Iterator[Text]:
    """A string is never empty, and the N - 1 edges in a story of a tree are that tree."""
    for line, item in plan.items:
        length = f"|{line.label(item)}|"
        has_least = any(
            re.search(rf"<=? ?{re.escape(length)}|^{re.escape(length)} =", text)
            for _, text in limits
        )
        if item.is_a_string and not has_least:
            yield Text(line.place, f"1 <= {length}")
    trees = [line for line in plan.lines if _could_be_a_tree(line)]
    if len(trees) == 1 and phrases.TREE_EDGES.search(words):
        yield Text(trees[0].place, "The graph is a tree")


def _without_lost_powers(
    limits: Sequence[Text], sections: Sections
) -> tuple[list[Text], list[FormatError]]:
    kept, faults = [], []
    for line, text in limits:
        copied = text.replace("<=", "≤")
        if fault := fault_of_copy(copied, line, has_lost_powers=sections.has_lost_powers):
            faults.append(fault)
        else:
            kept.append(Text(line, text))
    return kept, faults


def _not_understood(sentence: Text) -> FormatError:
    words = as_line(sentence.text).strip(" ,;:").removeprefix("- ")
    return FormatError(tr(_NOT_UNDERSTOOD, words=words), sentence.line, words)


def _quoted_by_line(limits: Sequence[Text]) -> dict[int, str]:
    quoted: dict[int, list[str]] = {}
    for line, text in limits:
        quoted.setdefault(line, []).append(as_line(text))
    return {line: "; ".join(texts) for line, texts in quoted.items()}
