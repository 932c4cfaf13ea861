"""Changes to the declarations of C and C++. Each needs a build of its own."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from gridhop.explaining.edits.edit import Kind, SmallEdit
from gridhop.explaining.edits.in_c import CDialect, is_a_constant, is_a_number
from gridhop.explaining.edits.view import form_of, view_of
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import Edit, nodes_in, text_of

_NUMBER = r"(?:\d+(?:\.\d*)?e\d+|0x[\da-f]+|\d+)"


def zeroings(source: Source) -> list[Edit]:
    """Give each local number or array that starts with no value the value zero."""
    edits = []
    for variable in CDialect(view_of(source)).declared:
        declarator = variable.declarator
        declaration = declarator.parent if declarator else None
        if not (declarator and declaration and _starts_unset(declarator, declaration)):
            continue
        if not is_a_number(variable.type.replace("[]", "")):
            continue
        end = declarator.end_byte
        if declarator.type == "identifier":
            edits.append(Edit(end, end, " = 0"))
        elif re.fullmatch(r"\w+[\d\[\]+* ]+", text_of(declarator)):
            edits.append(Edit(end, end, " = {0}"))
        else:  # An array whose size varies takes no first value.
            clearing = f" __builtin_memset({variable.name}, 0, sizeof {variable.name});"
            edits.append(Edit(declaration.end_byte, declaration.end_byte, clearing))
    return edits


def _starts_unset(declarator: Node, declaration: Node) -> bool:
    is_in_a_block = (
        declaration.parent is not None and declaration.parent.type == "compound_statement"
    )
    is_plain = declarator.type in ("identifier", "array_declarator")
    starts_at_zero = re.match(r"(?:static|extern)\b", text_of(declaration))
    return declaration.type == "declaration" and is_in_a_block and is_plain and not starts_at_zero


def larger_arrays(source: Source) -> list[Edit]:
    """A list may lack a digit, but a table that grew so much would take too much memory."""
    edits = []
    for node in nodes_in(view_of(source)):
        if node.type != "array_declarator" or not (size := node.child_by_field_name("size")):
            continue
        is_a_table = "array_declarator" in (form_of(node.parent), form_of(node.children[0]))
        text, times = text_of(size), 2 if is_a_table else 10
        larger = str(times * int(text) + 5) if text.isdecimal() else f"{times} * ({text}) + 5"
        edits.append(Edit(size.start_byte, size.end_byte, larger))
    return edits


def other_constants(source: Source) -> Iterator[SmallEdit]:
    """A named constant may be too small for infinity, or be the wrong modulus."""
    top = view_of(source)
    mentions = Counter(re.findall(r"\w+", text_of(top)))
    for name, value, kind in _named_constants(top):
        if mentions[name] < 2 or not re.search(_NUMBER, text_of(value)):
            continue
        start, end = value.start_byte, value.start_byte + len(text_of(value).rstrip())
        if re.fullmatch(r"(?i)mod|m|p", name):
            yield from (
                SmallEdit(Kind.CONSTANT, (Edit(start, end, one),))
                for one in ("1000000007", "998244353")
            )
        elif re.search(r"(?i)inf|oo|big", name):
            wider = (
                [Edit(kind.start_byte, kind.end_byte, "long long")]
                if kind and text_of(kind) == "int"
                else []
            )
            yield SmallEdit(Kind.FAR_CONSTANT, (*wider, Edit(start, end, "2000000000000000000")))
            yield SmallEdit(Kind.FAR_CONSTANT, (Edit(start, end, "1000000000"),))


def _named_constants(top: Node) -> Iterator[tuple[str, Node, Node | None]]:
    for node in nodes_in(top):
        value = node.child_by_field_name("value")
        if node.type == "preproc_def" and value:
            yield text_of(node.named_children[0]), value, None
        elif node.type == "init_declarator" and value and node.parent:
            declaration = node.parent
            kind = declaration.child_by_field_name("type")
            if is_a_constant(declaration) or declaration.parent == top:
                yield text_of(node.named_children[0]), value, kind
