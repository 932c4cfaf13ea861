"""Read what a sentence says of a graph. A negation covers only its own words."""

import re

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.model import Property

_PROMISES = {
    r"(?:a )?dag|directed acyclic": {Property.DIRECTED, Property.ACYCLIC},
    r"tree": {Property.CONNECTED, Property.ACYCLIC, Property.NO_LOOPS, Property.NO_REPEATS},
    r"forest|acyclic": {Property.ACYCLIC},
    r"simple": {Property.NO_LOOPS, Property.NO_REPEATS},
    r"connected": {Property.CONNECTED},
    r"undirected": set(),
    r"directed": {Property.DIRECTED},
}
_DENIALS = {
    r"cycles?": {Property.ACYCLIC},
    r"(?:self[- ]?)?loops?": {Property.NO_LOOPS},
    r"(?:multi-?|(?:multiple|repeated|parallel|duplicate) )edges?": {Property.NO_REPEATS},
}
_FILLER = re.compile(
    r"\b(?:the|given|input|graph|in|is|an?|and|or|nor|it|has|have|there|are|edges|forms?|rooted"
    r"|weighted|contains?|with|does|do|any|these|this|described|provided|roads|valid|make)\b|[ ,]"
)
# Each of these begins a clause. The first three deny what follows, up to the next of them.
_CLAUSE = re.compile(
    r"\b(no|neither|without|not (?:contain|have)|has|have|contains?|with|is|are|forms?)\b"
)


def properties_in(sentence: str) -> frozenset[Property]:
    sentence = re.sub(
        r"^(?:the (?:given )?graph )?g\b", "graph", sentence.lower().replace("n't", " not")
    )
    first, *others = _CLAUSE.split(sentence)
    found: list[set[Property]] = []
    for opening, clause in [("", first), *zip(others[::2], others[1::2], strict=True)]:
        is_denied = opening.startswith(("n", "without"))
        for pattern, properties in (_DENIALS if is_denied else _PROMISES).items():
            clause, count = re.subn(rf"\b(?:{pattern})\b", " ", clause)
            found += [properties] * count
        if is_denied:  # As in "no loops and connected", where the last word stands by itself.
            clause, count = re.subn(r"\band +connected\b", " ", clause)
            found += [{Property.CONNECTED}] * count
        if _FILLER.sub("", clause):
            raise NotUnderstood("")
    if not found:
        raise NotUnderstood("")
    return frozenset().union(*found)
