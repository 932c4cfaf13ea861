"""Find what a statement's story promises of the input, where no limit says the same."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridhop.formats.errors import FormatError
from gridhop.formats.model import Format
from gridhop.formats.parsing.facts import Stated
from gridhop.formats.parsing.formulas import Names
from gridhop.formats.parsing.limits import stated_in
from gridhop.formats.parsing.plain import plain, unquoted
from gridhop.formats.parsing.sections import Text
from gridhop.i18n import N_, tr

_PROMISES = {
    "tree": r"\b(?:tree|forest)\b(?! with 2\^)|一棵树",
    "connected": r"(?<!dis)connected,?(?: (?:simple|undirected|weighted|directed))* graph"
    r"|graph is connected|(?:travel|reach|get|go) (?:between|from) (?:any|every|all)"
    r"|连通图|保证.*连通",
    "simple": r"\bsimple\b[\w ,]*\bgraph|简单图|[无没有]重边"
    r"|\b(?:no|without|neither)\b[^.]*(?:loops?|multi-?edges|multiple edges)",
    "acyclic": r"\bacyclic|\bDAG\b|有向无环",
    "distinct": r"\b(?:distinct|permutations?)\b|\b(?:all|pairwise) different|\bno two\b"
    r"|互不相同|两两不同|排列",
    "sorted": r"\b(?:strictly increasing|non-decreasing|sorted)\b|单调|递增",
}
_IS_GIVEN = re.compile(
    r"(?i)\b(?:given|we have|has an?|you have|there (?:is|are)|here,|consider an?|guaranteed)"
    r"|给定|给出|有一|保证"
)
# What follows one of these is about the task, and not about the input.
_IS_ASKED = re.compile(
    r"(?i)\b(?:find|print|determine|how many|number of|count|called|said|if|whether|chooses?"
    r"|such that|is defined|wants?|let|compute|calculate|among|check)\b|求|输出|如果|若"
)
_GUARANTEE = re.compile(r"(?i)guaranteed(?: that)?|you (?:may|can) assume(?: that)?|保证")
_FOLLOWS_BY_ITSELF = re.compile(r"(?i)constraints|\banswers?\b|can be (?:proved|proven|shown)")
_MESSAGE = N_(
    "the story says something of the input that no limit says: {sentence}\n"
    "Add it to the limits in a form such as 'The graph is connected' or 'All A_i are distinct', "
    "put // before this line if it can safely be ignored, or write a generator."
)


def is_directed(story: Sequence[Text]) -> bool:
    return any(re.search(r"(?i)\bdirected (?:\w+ )?graph|有向图", text) for _, text in story)


def stated_promises(story: Sequence[Text], names: Names) -> list[Stated]:
    """A guarantee that reads as a limit is one."""
    return [one for sentence in _sentences(story) for one in _as_limit(sentence, names) or ()]


def require_promises_kept(story: Sequence[Text], format: Format, names: Names) -> None:
    kept = _kept(format)
    for line, sentence in _sentences(story):
        given = _IS_ASKED.split(sentence)[0] if _IS_GIVEN.search(sentence) else ""
        is_guarantee = _GUARANTEE.search(sentence) and not _FOLLOWS_BY_ITSELF.search(sentence)
        words = sentence if is_guarantee else given
        made = {kind for kind, pattern in _PROMISES.items() if re.search(pattern, words, re.I)}
        is_unread = is_guarantee and not made and _as_limit(Text(line, sentence), names) is None
        if made - kept or is_unread:
            raise FormatError(tr(_MESSAGE, sentence=unquoted(plain(sentence[:300]))), line)


def _sentences(story: Sequence[Text]) -> Iterator[Text]:
    for line, text in story:
        yield from (Text(line, one) for one in re.split(r"(?<=[.?!]) +(?=[A-Z])|。", text))


def _as_limit(sentence: Text, names: Names) -> list[Stated] | None:
    if found := _GUARANTEE.search(sentence.text):
        with suppress(FormatError):
            text = plain(sentence.text[found.end() :][:500])
            return list(stated_in(Text(sentence.line, text), names))
    return None


def _kept(format: Format) -> set[str]:
    repetitions, variables = format.repetitions(), format.variables()
    kept = {name for r in repetitions if r.graph for name in r.graph.properties}
    if any(r.distinct for r in repetitions) or any(v.order for v in variables):
        kept |= {"distinct"}
    if any(v.order for v in variables):
        kept |= {"sorted"}
    if "no repeats" in kept or any(r.graph and r.distinct for r in repetitions):
        kept |= {"simple", "distinct"}
    # A list in which each node has an earlier parent is a tree.
    has_parents = any(
        v.block.owner
        and any(r.key in b.rest.atoms() for b in v.bounds for r in v.block.repetitions()[-1:])
        and not v.order
        and v.block.repetitions()[-1].first == 2
        for v in variables
    )
    if "acyclic" in kept or has_parents:
        kept |= {"tree", "simple"} | ({"connected"} if has_parents else set())
    return kept
