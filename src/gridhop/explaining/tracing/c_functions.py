"""What the instrumenter must know of a function of C or C++."""

import re
from collections.abc import Collection, Sequence

from tree_sitter import Node

from gridhop.explaining.tracing.c_variables import layers_of
from gridhop.programs.source.syntax import called_in, operator_of, text_of

_NAMED_AS_A_HELPER = re.compile(
    r"(?i)_*(?:fast_?|quick_?|q)?(?:read|rd|re|scan|in|input|get|gc|gi|nc|next|write|wr|wt|print|pr"
    r"|out|output|put|pc|debug|dbg|dump|operator *(?:<<|>>))"
    r"(?:_?(?:int|ll|long|ch|char|str|ln|line|vec))?_*\d?"
)
_READS_OR_PRINTS = re.compile(
    r"getchar|putchar|scanf|printf|f?read|fwrite|puts|\bc(?:in|out|err)\b|stream"
)


def helpers_among(functions: Sequence[Node]) -> set[str]:
    """Return the names of those that only read or print. A call to one is a single step."""
    helpers: set[str] = set()
    for function in functions:
        name, text = name_of(function), text_of(function)
        calls_a_helper = any(re.search(rf"\b{re.escape(other)}\b", text) for other in helpers)
        if _NAMED_AS_A_HELPER.fullmatch(name) and (_READS_OR_PRINTS.search(text) or calls_a_helper):
            helpers.add(name)
    return helpers


def name_of(function: Node) -> str:
    """A lambda goes by the variable that it is given to."""
    if function.type == "lambda_expression":
        holder = function.parent
        while holder and holder.type in ("argument_list", "call_expression"):
            holder = holder.parent
        named = holder and (
            holder.child_by_field_name("declarator") or holder.child_by_field_name("left")
        )
        return text_of(named) if named else "lambda"
    if not (declarator := function.child_by_field_name("declarator")):
        return ""
    *_, last = layers_of(declarator)
    return text_of(last).rpartition("::")[2]


def head_of(node: Node) -> str:
    body = node.child_by_field_name("body")
    return text_of(node).removesuffix(text_of(body) if body else "")


def parameters_of(function: Node) -> list[Node]:
    listings = (layer.child_by_field_name("parameters") for layer in _layers(function))
    listing = next(filter(None, listings), None)
    kinds = "parameter_declaration", "optional_parameter_declaration"
    parameters = [one for one in listing.named_children if one.type in kinds] if listing else []
    return [one for one in parameters if one.child_by_field_name("declarator")]


def return_type_of(function: Node) -> str:
    """It is `auto` if it is not written, and empty if the value cannot be had."""
    layers = _layers(function)
    trailing = [
        one for layer in layers for one in layer.children if one.type == "trailing_return_type"
    ]
    kind = function.child_by_field_name("type")
    if trailing:
        written = text_of(trailing[0]).removeprefix("->")
    elif function.type == "lambda_expression":
        written = "auto"
    elif kind and not any(layer.type == "parenthesized_declarator" for layer in layers):
        qualifiers = [text_of(one) for one in function.children if text_of(one) == "const"]
        marks = [
            text_of(layer.children[0])
            for layer in layers
            if layer.type.startswith(("pointer", "reference"))
        ]
        written = " ".join([*qualifiers, text_of(kind), *marks])
    else:
        return ""
    written = " ".join(written.split())
    is_deduced_oddly = written != "auto" and re.search(r"\bauto\b", written)
    return "" if written == "void" or "&&" in written or is_deduced_oddly else written


def is_a_method(function: Node) -> bool:
    owner = function.parent
    if owner and owner.type == "template_declaration":
        owner = owner.parent
    is_in_a_class = owner is not None and owner.type == "field_declaration_list"
    return is_in_a_class and not re.search(r"\b(?:static|friend)\b", head_of(function))


def only_reads_input(body: Node, helpers: Collection[str]) -> bool:
    if body.type == "compound_statement":
        return bool(body.named_children) and all(
            only_reads_input(one, helpers) for one in body.named_children
        )
    if body.type in ("for_statement", "for_range_loop"):
        return only_reads_input(body.named_children[-1], helpers)
    parts = body.named_children
    if body.type != "expression_statement" or not parts or parts[0].type == "comma_expression":
        return False
    value = parts[0].child_by_field_name("right") if operator_of(parts[0]) == "=" else parts[0]
    function = called_in(value)
    is_a_reader = function in helpers and re.search(r"(?i)r(?:ead|d|e$)|in(?!t)|scan", function)
    return bool(is_a_reader or re.match(r"(?:std::)?(?:cin\s*>>|scanf\s*\()", text_of(body)))


def _layers(function: Node) -> list[Node]:
    declarator = function.child_by_field_name("declarator")
    return list(layers_of(declarator)) if declarator else []
