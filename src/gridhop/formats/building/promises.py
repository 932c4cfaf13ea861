"""Find what a statement promises of the input, where no limit says the same."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridhop.formats.building.blocks import names_in
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Format, Property, Repetition, Role, Variable
from gridhop.formats.statement.notation import Notation, Text
from gridhop.formats.statement.plain import plain, unquoted
from gridhop.formats.syntax.facts import Stated
from gridhop.formats.syntax.formulas import Names
from gridhop.formats.syntax.limits import stated_in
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
_GUARANTEE = re.compile(r"(?i)(?<!not )guaranteed(?: that)?|you (?:may|can) assume(?: that)?|保证")
_LIMITS_THE_ANSWER = re.compile(
    r"(?i)不会(?:多于|超过|大于)"
    r"|\b(?:will not|won't|will never) (?:exceed|be (?:more|greater|larger))"
)
_NO_PROMISE = re.compile(
    r"(?i)not necessarily \w+|(?:not guaranteed|^for example|不保证|例如).*|不一定\w{2,4}"
    r"|(?:需要?|[还你您]要|为了|尽量|才能|在|必须)保证.*"
)
_FOLLOWS_BY_ITSELF = re.compile(r"(?i)constraints|can be (?:proved|proven|shown)")
_NAME_OF_A_LIST = re.compile(r"(?<!\w)(?:(?!A [a-z]{3})[A-Z](?![A-Za-z])|[a-z](?=_))")
_NEAR_CHARACTERS = 30
_OF_GRAPHS = {"tree", "connected", "simple", "acyclic"}
_PARITY = re.compile(
    r"(?:\b[Ww]here|\bHere,) (?P<name>\w+) is (?:an )?(?P<parity>even|odd)\b"
    r"|\bgiven an (?P<kind>even|odd) (?:positive )?(?:number|integer) (?P<given>\w+)"
)
_MESSAGE = N_(
    "the story says something of the input that no limit says: {sentence}\n"
    "Add it to the limits in a form such as 'The graph is connected' or 'All A_i are distinct', "
    "or put // before this line. "
    "If an input could then break it, give stress a --validator that checks it."
)


def is_directed(notation: Notation) -> bool:
    return any(
        re.search(r"(?i)\bdirected (?:\w+ )?graph|有向图", text) for _, text in notation.story
    )


def stated_promises(notation: Notation, names: Names) -> Iterator[tuple[Text, list[Stated]]]:
    """A promise that reads as a limit is one. Yield its words, and what they state."""
    for sentence in _sentences([*notation.story, *notation.remarks]):
        for promise in _promises_in(sentence, names):
            with suppress(FormatError):
                yield promise, list(stated_in(promise, names))


def unkept_promises(notation: Notation, format: Format) -> Iterator[FormatError]:
    names = names_in(format)
    read = {promise for promise, _ in stated_promises(notation, names)}
    kept, story = _kept(format), set(_sentences(notation.story))
    for sentence in _sentences([*notation.story, *notation.remarks]):
        text = _NO_PROMISE.sub("", sentence.text)
        limits_the_answer = sentence not in story and _LIMITS_THE_ANSWER.search(text)
        is_promised = limits_the_answer or _GUARANTEE.search(text)
        is_guarantee = is_promised and not _FOLLOWS_BY_ITSELF.search(text)
        given = _IS_ASKED.split(text)[0] if sentence in story and _IS_GIVEN.search(text) else ""
        words = text if is_guarantee else given
        made = {kind for kind, pattern in _PROMISES.items() if re.search(pattern, words, re.I)}
        is_unread = is_guarantee and not made and read.isdisjoint(_promises_in(sentence, names))
        is_of_another_list = any(
            _is_of_another_list(kind, words, format) for kind in made - _OF_GRAPHS
        )
        if made - kept or is_unread or is_of_another_list:
            shown = unquoted(plain(text[:300]))
            yield FormatError(tr(_MESSAGE, sentence=shown), sentence.line, shown)


def _sentences(lines: Sequence[Text]) -> Iterator[Text]:
    for line, text in lines:
        yield from (Text(line, one) for one in re.split(r"(?<=[.?!]) +(?=[A-Z])|。", text))


def _promises_in(sentence: Text, names: Names) -> Iterator[Text]:
    line, text = sentence
    if found := _GUARANTEE.search(text):
        yield Text(line, plain(text[found.end() :][:500]))
    for found in _PARITY.finditer(text.replace("$", "")):
        if names.get(name := found["name"] or found["given"]) == 0:
            yield Text(line, f"{name} is {found['parity'] or found['kind']}")


def _is_of_another_list(kind: str, words: str, format: Format) -> bool:
    """Does it promise this of one list, while the limits say it only of another?"""
    words = plain(words[:1000])
    if not (promise := re.search(_PROMISES[kind], words, re.I)):
        return False
    lists = {variable.name: variable for variable in format.variables() if variable.subscripts}
    mentions = [one for one in _NAME_OF_A_LIST.finditer(words) if one[0] in lists]
    # It is either "distinct integers X_1, ..." or "X is a sequence of distinct integers".
    after = [one for one in mentions if 0 <= one.start() - promise.end() <= _NEAR_CHARACTERS]
    before = [one for one in mentions if one.start() < promise.start()]
    if not (after or before):
        return False
    variable = lists[(after[0] if after else before[-1])[0]]
    if variable.order or kind == "sorted":
        return not variable.order
    around = variable.block.repetitions()
    is_an_end = any(one.graph and Property.NO_REPEATS in one.graph.properties for one in around)
    distinct = [one for repetition in format.repetitions() for one in repetition.distinct]
    return not (is_an_end or any(variable in one.variables for one in distinct))


def _kept(format: Format) -> set[str]:
    """Return the kinds of promise that the limits make too."""
    lists, variables = format.repetitions(), format.variables()
    has = {property for one in lists if one.graph for property in one.graph.properties}
    is_sorted, has_parents = any(one.order for one in variables), any(map(_is_a_parent, variables))
    has_no_edge_twice = Property.NO_REPEATS in has or any(r.graph and r.distinct for r in lists)
    is_a_tree = Property.ACYCLIC in has or has_parents
    promises = {
        "sorted": is_sorted,
        "distinct": is_sorted or has_no_edge_twice or any(one.distinct for one in lists),
        "simple": has_no_edge_twice or is_a_tree,
        "tree": is_a_tree,
        "acyclic": Property.ACYCLIC in has,
        "connected": Property.CONNECTED in has or has_parents,
    }
    kept = {kind for kind, is_kept in promises.items() if is_kept}
    if not any(one.subscripts or one.role is Role.CHARACTER for one in variables):
        return kept | _OF_GRAPHS  # With no list in the input, a graph is only a part of the task.
    return kept if any(map(_could_hold_a_graph, variables)) else kept | {"tree"}


def _could_hold_a_graph(variable: Variable) -> bool:
    """If nothing could, then the trees of a story have leaves and bark."""
    is_in_a_list = bool(variable.block.repetitions())
    is_of_a_matrix = variable.subscripts > 1 or variable.role is Role.CHARACTER
    depends_on_others = any(bound.rest.constant is None for bound in variable.bounds)
    return is_of_a_matrix or (is_in_a_list and depends_on_others) or _is_in_a_pair(variable)


def _is_in_a_pair(variable: Variable) -> bool:
    return bool(variable.subscripts) and len(variable.block.variables) > 1


def _is_a_parent(variable: Variable) -> bool:
    """A list in which each node has an earlier parent is a tree."""
    owner = variable.block.owner
    if not isinstance(owner, Repetition) or variable.order:
        return False
    if variable.tree_line:
        return True
    is_below_its_index = any(owner.key in bound.rest.atoms() for bound in variable.bounds)
    return is_below_its_index and owner.first == variable.outer_range[0] + 1
