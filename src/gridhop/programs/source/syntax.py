"""The one place that parses a program's source.

tree-sitter says where the comments and strings are, however they are written. It leaves unread the
body of a macro, code that is broken, and Pascal, whose grammar is under a licence unlike ours.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib import import_module
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import tree_sitter

Grammar = Literal["c", "cpp", "python", "java", "javascript", "go", "rust", "pascal"]

MACROS = "preproc_def", "preproc_function_def"

_COMMENTS = "comment", "line_comment", "block_comment"
_STRINGS = (
    *("string", "string_literal", "raw_string_literal", "interpreted_string_literal"),
    *("template_string", "regex", "char_literal", "character_literal", "rune_literal"),
)
_KINDS = {**dict.fromkeys(_COMMENTS, "comment"), **dict.fromkeys(_STRINGS, "string")}
_CODE = r"(?P<word>\d(?:'?\w)*|\w+)|(?P<sign>::|->|:=|[=!<>]=|&&|\S)"
_AS_IN_C = (
    r"(?P<comment>//.*|/\*(?s:.*?)\*/)"
    r"""|(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\\w*|\\.|[^'\\\n])')"""
)
_UNPARSED: dict[Grammar, str] = {
    "python": r"""(?P<comment>#.*)|(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""",
    "pascal": r"(?P<comment>//.*|\{[^}]*\}|\(\*(?s:.*?)\*\))|(?P<string>'(?:[^'\n]|'')*')",
}
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


class Token(NamedTuple):
    kind: str  # It is comment, string, word or sign.
    text: str
    start: int  # This counts characters.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Invocation(NamedTuple):
    """A name with brackets after it, which may also be a macro or a declaration."""

    name: str
    owner: str  # This stands before `.`, `->` or `::`. It is `?` for an expression, or else empty.
    at: int  # These are indices of tokens.
    arguments: Sequence[range]
    end: int  # This is that of its closing bracket.


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def tree_of(text: str, grammar: Grammar) -> "tree_sitter.Node":
    """Its offsets count the bytes of the text in UTF-8."""
    import tree_sitter

    return tree_sitter.Parser(_language(grammar)).parse(text.encode()).root_node


def text_of(node: "tree_sitter.Node") -> str:
    return (node.text or b"").decode()


def span_of(node: "tree_sitter.Node", text: str) -> tuple[int, int]:
    """Return where a node of this text's tree starts and ends, in characters."""
    offsets = _character_offsets(text)
    return offsets[node.start_byte], offsets[node.end_byte]


def nodes_in(top: "tree_sitter.Node") -> Iterator["tree_sitter.Node"]:
    """Yield each node before those inside it."""
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


@lru_cache(maxsize=8)
def c_nodes(text: str, grammar: Grammar) -> Sequence["tree_sitter.Node"]:
    """Return the nodes of C or C++, and those of each macro's body, which is parsed as a block."""
    nodes = list(nodes_in(tree_of(text, grammar)))
    data = text.encode()
    bodies = bytearray(b" " * len(data))
    for macro in nodes:
        if macro.type in MACROS and (body := macro.child_by_field_name("value")):
            place = slice(body.start_byte, body.end_byte)
            bodies[place] = data[place].replace(b"\\\n", b" \n")
            bodies[macro.start_byte : macro.start_byte + 4] = b"\n;}{"
    blocks = bodies.replace(b"\n;}{", b"   {", 1).decode() + "\n;}"
    return [*nodes, *nodes_in(tree_of(blocks, grammar))]


def operator_of(node: "tree_sitter.Node | None") -> str:
    operator = node and node.child_by_field_name("operator")
    return text_of(operator) if operator else ""


def called_in(node: "tree_sitter.Node | None") -> str:
    """Return the name of the function, without `std::`, if this is a call."""
    function = node and node.child_by_field_name("function")
    return text_of(function).removeprefix("std::") if function else ""


def bare(node: "tree_sitter.Node") -> "tree_sitter.Node":
    """Return an expression without the brackets and the casts round it."""
    while node.type in ("parenthesized_expression", "cast_expression") and node.named_children:
        node = node.named_children[-1]
    return node


def wrapped_in(node: "tree_sitter.Node", text: str, before: str, after: str) -> list[Edit]:
    start, end = span_of(node, text)
    return [Edit(start, start, before), Edit(end, end, after)]


@lru_cache(maxsize=32)
def tokens(text: str, grammar: Grammar) -> Sequence[Token]:
    """Return all but the comments."""
    return [token for token in _with_comments(text, grammar) if token.kind != "comment"]


@lru_cache(maxsize=32)
def without_comments(text: str, grammar: Grammar, *, keep_strings: bool = False) -> str:
    """Blank the comments, and the insides of the strings. Everything keeps its place."""
    edits = []
    for token in _with_comments(text, grammar):
        if token.kind == "comment":
            edits.append(Edit(token.start, token.end, re.sub(".", " ", token.text)))
        elif token.kind == "string" and not keep_strings and not _is_included(token, text):
            edits.append(Edit(token.start, token.end, re.sub("[^\"'\n]", " ", token.text)))
    return edited(text, edits)


def strings(text: str, grammar: Grammar) -> list[Token]:
    """The name of a header is no string."""
    found = (token for token in tokens(text, grammar) if token.kind == "string")
    return [token for token in found if not _is_included(token, text)]


def value_of(string: Token) -> str:
    """Return what is between the quotes. Of the escapes, only that of a backslash is read."""
    quoted = re.fullmatch(
        r"""(?s)\w*#*(?:(?<=R)"\((.*)\)"|(["'`]{3}|["'`])(.*)\2#*)""", string.text
    )
    inside = (quoted[1] or quoted[3] or "") if quoted else ""
    return inside.replace("\\\\", "\\")


def calls(code: Sequence[Token]) -> Iterator[Invocation]:
    """Yield the inner ones first."""
    open_brackets: list[list[int]] = []  # Each has its own index, and then those of its commas.
    for at, token in enumerate(code):
        if token.text in _OPENING:
            open_brackets.append([at])
        elif token.text == "," and open_brackets:
            open_brackets[-1].append(at)
        elif token.text in _CLOSING and open_brackets:
            marks = [*open_brackets.pop(), at]
            name = code[marks[0] - 1]
            if token.text == ")" and marks[0] and name.kind == "word":
                between = (range(mark + 1, end) for mark, end in pairwise(marks))
                owner = _owner_of(code, marks[0] - 1)
                yield Invocation(name.text, owner, marks[0] - 1, list(filter(None, between)), at)


def word_at(code: Sequence[Token], at: int) -> str:
    return code[at].text if 0 <= at < len(code) else ""


def _owner_of(code: Sequence[Token], at: int) -> str:
    if at < 2 or code[at - 1].text not in (".", "->", "::"):
        return ""
    if code[at - 2].kind == "word":
        return code[at - 2].text
    return "" if code[at - 1].text == "::" else "?"


def start_with_std(code: Sequence[Token], at: int) -> int:
    """Return where this name starts, together with any `std::` or `::` before it."""
    for before in ("::", "std"):
        if not (at and code[at - 1].text == before):
            break
        at -= 1
    return code[at].start


def declared_names(text: str, grammar: Grammar) -> set[str]:
    """Return the names that C or C++ code gives to its own functions, variables and macros."""
    names = set()
    for node in nodes_in(tree_of(text, grammar)):
        name = node.child_by_field_name("name" if node.type.startswith("preproc") else "declarator")
        if name and name.text and name.type in ("identifier", "field_identifier"):
            names.add(name.text.decode())
    return names


def edited(text: str, edits: Sequence[Edit]) -> str:
    """The edits must not overlap. Those at the same place keep their order."""
    pieces: list[str] = []
    at = 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        pieces += text[at:start], new
        at = end
    return "".join([*pieces, text[at:]])


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


@lru_cache(maxsize=32)
def _with_comments(text: str, grammar: Grammar) -> Sequence[Token]:
    parsed = {} if grammar == "pascal" else _comments_and_strings(text, grammar)
    unparsed = re.compile(f"{_UNPARSED.get(grammar, _AS_IN_C)}|{_CODE}")
    found, at = [], 0
    while match := unparsed.search(text, at):
        found.append(
            parsed.get(match.start()) or Token(str(match.lastgroup), match[0], match.start())
        )
        at = found[-1].end
    return found


def _comments_and_strings(text: str, grammar: Grammar) -> dict[int, Token]:
    """Return each by where it starts."""
    found = {}
    for node in nodes_in(tree_of(text, grammar)):
        if (kind := _KINDS.get(node.type)) and node.is_named and not node.has_error:
            start, end = span_of(node, text)
            if end > start:
                found[start] = Token(kind, text[start:end], start)
    return found


@lru_cache(maxsize=8)
def _character_offsets(text: str) -> Sequence[int]:
    """Return the number of characters before each byte."""
    if text.isascii():
        return range(len(text) + 1)
    starts_character = (byte & 0xC0 != 0x80 for byte in text.encode())
    return [0, *accumulate(starts_character)]


@cache
def _language(grammar: Grammar) -> "tree_sitter.Language":
    import tree_sitter

    return tree_sitter.Language(import_module(f"tree_sitter_{grammar}").language())


def _is_included(string: Token, text: str) -> bool:
    return text[max(string.start - 20, 0) : string.start].rstrip(" \t").endswith("include")
