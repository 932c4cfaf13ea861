"""Give a C or C++ program wider numbers, to see whether their size is what matters."""

from collections.abc import Iterator, Sequence

from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import (
    Edit,
    Token,
    calls,
    edited,
    start_with_std,
    tokens,
    word_at,
)
from gridhop.programs.source.variant import Variant, support_files

_OTHER_SIZES = "long", "short", "char", "double", "__int128"
_WIDER_FUNCTIONS = "pow", "sqrt", "cbrt", "log", "log2", "log10", "hypot", "floor", "ceil", "round"
_PLACE_OF_THE_FORMAT = {
    "scanf": 0,
    "printf": 0,
    "fscanf": 1,
    "fprintf": 1,
    "sscanf": 1,
    "sprintf": 1,
}
_MOST_ARGUMENTS = 100


def wider_integers(source: Source) -> list[Edit]:
    code = tokens(source.text, source.language.grammar)
    return [edit for at in range(len(code)) if (edit := _wider_integer(code, at))] + list(
        _wider_sums(code)
    )


def wider_reals(source: Source) -> list[Edit]:
    code, edits = tokens(source.text, source.language.grammar), []
    for at, token in enumerate(code):
        before, after = word_at(code, at - 1), word_at(code, at + 1)
        if token.text in ("double", "float") and before not in ("long", "define"):
            edits.append(Edit(token.start, token.end, "long double"))
        elif token.text in _WIDER_FUNCTIONS and after == "(" and _is_used(code, at):
            edits.append(Edit(start_with_std(code, at), token.end, f"{token.text}l"))
    return edits


def widened(source: Source, edits: Sequence[Edit]) -> Variant:
    text = edited(source.text, edits)
    text = edited(text, list(_fitted_formats(tokens(text, source.language.grammar))))
    support = support_files(__package__, "wide.h")
    return Variant("wide", text, flags=["-include", *support], support=support, may_trim=True)


def _wider_integer(code: Sequence[Token], at: int) -> Edit | None:
    token, before, after = code[at], word_at(code, at - 1), word_at(code, at + 1)
    has_another_size = before in _OTHER_SIZES or after in _OTHER_SIZES
    if token.text == "int":
        is_of_main = "main" in (after, word_at(code, at - 2))
        if not (has_another_size or is_of_main or before == "define"):
            is_a_cast = after == "(" and word_at(code, at + 2) not in ("*", "&", ")")
            return Edit(token.start, token.end, "(long long)" if is_a_cast else "long long")
    elif token.text == "unsigned" and not has_another_size and after != "int":
        return Edit(token.start, token.end, "unsigned long long")
    elif token.text == "long" and not has_another_size:  # It has 32 bits on Windows.
        return Edit(token.start, token.end, "long long")
    elif token.text == "1" and (after, word_at(code, at + 2)) == ("<", "<") and before != "<":
        return Edit(token.start, token.end, "1LL")
    return None


def _wider_sums(code: Sequence[Token]) -> Iterator[Edit]:
    """`accumulate` adds up in the type of its first value."""
    for call in calls(code):
        if call.name == "accumulate" and len(call.arguments) >= 3:
            first, *rest = (code[at] for at in call.arguments[2])
            if first.text.isdecimal() and not rest:
                yield Edit(first.start, first.end, f"{first.text}LL")


def _fitted_formats(code: Sequence[Token]) -> Iterator[Edit]:
    for call in calls(code):
        place = _PLACE_OF_THE_FORMAT.get(call.name)
        if place is None or not 0 < len(call.arguments) - place - 1 < _MOST_ARGUMENTS:
            continue
        format, *values = call.arguments[place:]
        texts = [_on_one_line(code, value) for value in values]
        if any("__VA_ARGS__" in text or "..." in text for text in texts):
            continue
        operand = "*({})" if "scanf" in call.name else "({}) + 0"
        sizes = ", ".join(f"gridhop_size({operand.format(text)})" for text in texts)
        start, end = code[format[0]].start, code[format[-1]].end
        yield Edit(start, start, "gridhop_format(")
        yield Edit(end, end, f", gridhop_sizes({len(texts)}, {sizes}))")


def _on_one_line(code: Sequence[Token], indices: range) -> str:
    pieces = []
    for at in indices:
        is_apart = at > indices.start and code[at - 1].end < code[at].start
        pieces.append(
            " " * is_apart + code[at].text.replace("\\", "" if code[at].kind == "sign" else "\\")
        )
    return "".join(pieces)


def _is_used(code: Sequence[Token], at: int) -> bool:
    """It is neither a method, nor a function that the program defines."""
    name = code[at].text
    is_defined = any(
        token.text == name
        and code[other - 1].kind == "word"
        and code[other - 1].text not in ("return", "else")
        for other, token in enumerate(code)
    )
    return word_at(code, at - 1) not in (".", "->") and not is_defined
