"""Make a new format from an old one. Nodes refer to each other in circles, so all are copied."""

from dataclasses import fields, replace
from typing import Any

from gridhop.formats.model import Block, Disjoint, Distinct, Format, Graph, Node


def tie(node: Node, **links: object) -> None:
    """Close a circle, in a node that is still being made."""
    for name, value in links.items():
        object.__setattr__(node, name, value)


def revised(format: Format, *changed: Node) -> Format:
    """Each changed node takes the place of the one with its key."""
    originals = {**format.nodes, **{node.key: node for node in changed}}
    copies = {key: replace(node) for key, node in originals.items()}

    def relinked(value: Any) -> Any:
        if isinstance(value, Node):
            return copies[value.key]
        if isinstance(value, Distinct | Disjoint | Graph):
            return type(value)(*map(relinked, value))
        return tuple(map(relinked, value)) if type(value) is tuple else value

    for copy in copies.values():
        tie(copy, **{field.name: relinked(getattr(copy, field.name)) for field in fields(copy)})
    top = copies[format.top.key]
    assert isinstance(top, Block)
    return replace(format, top=top)
