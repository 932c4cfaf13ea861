"""Put the many ways in which statements say a thing into the one that the phrases know."""

import re
from collections.abc import Callable

from gridhop.formats.statement.plain import DOTS, QUOTED, unquoted

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
_NUMBER, _ORDINAL = "|".join(_NUMBERS), "|".join(_ORDINALS)
_QUERY = r"(?:quer(?:y|ies)|operations?|events?)"
_KIND = r"(?:type|kind|format|form)s?"
_SOME = r"\d(?:(?:,? and |,? or |, ?)\d)*"
_BRACKETED = r"(?:[^()]|\([^()]*\))*"

_VALUES = r"(?:all )?(?:the )?(?:values? (?:of )?)?"
_IS_AT_MOST = (
    r"(?:(?:does|do|will|should|shall|can|is guaranteed to) ?(?:not|n't) exceed|won't exceed"
    r"|not exceeds?|(?:is )?<="
    r"|(?:is|are) (?:each |both )?(?:at most|(?:not?|never) (?:greater|more|larger) than"
    r"|less than or equal to))"
)
_ALL_CASES = (
    r"(?:over|across|among|for|in|of) (?:all|the|a single|one)(?: of)?(?: the)?(?: [tq])?"
    r"(?: given)?"
    r" (?:test ?cases|(?<=all )test ?case|tests|cases|inputs?(?: file)?|file|(?:input )?data ?sets"
    r"|sets(?: of input data)?)"
    r"(?: (?:in|of) (?:one|a|a single|each|an|the) (?:input|test)?(?: ?file)?)?"
    r"|over(?:all)? test ?cases|(?:in|per) (?:one|a single|an|the)(?: input| test)? "
    r"(?:input|file|test(?! ?case))"
)

_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<![\w^.])\d{1,3}(?: \d{3})+(?![\w.])", lambda number: number[0].replace(" ", "")),
    (
        r"^(?:(?:also|additionally|moreover|furthermore),? )?(?:it(?: is|'s|’s)(?: also)? "
        r"guarante+d(?:,? that|:|,)?|guaranteed that|you (?:may|can) assume that"
        r"|(?:an )?additional constraints? on the input(?: data)?(?::| is that)) ",
        "",
    ),
    (r"^([\w{}, ]+?) ?∈ ?\[([^,\]]+),([^,\]]+)\]$", r"\2 <= \1 <= \3"),
    (r"^([\w{}, ]+?) ?∈ ?\[([^,\]]+),([^,\]]+)\)$", r"\2 <= \1 < \3"),
    # Sums.
    (rf"^in (?:a single|one|each) input, (the (?:sum|total) .*(?:{_ALL_CASES}).*)", r"\1"),
    (r"^in (?:a single|one|each) input, (the (?:sum|total) .+)", r"\1 in one input"),
    (r"^(?:the )?(?=total length|sum of|total of)", "the "),
    (r"^(?:the )?(?:total|overall) sum of ", "the sum of "),
    (rf"^(?:the )?sum of {_VALUES}(\S+?)(?: values|'s)? ", r"the sum of \1 "),
    (rf"^(?:the )?sums of {_VALUES}(\S+) and (\S+) ", r"the sum of \1 and the sum of \2 "),
    (rf" and (?:the )?sum of {_VALUES}", " and the sum of "),
    (
        rf"^(the (?:sum|total) .+?) (?:{_ALL_CASES}),? (and the sum of \S+) (?:{_ALL_CASES})",
        r"\1 \2 over all test cases",
    ),
    (rf"^(the (?:sum|total) .+?),? (?:{_ALL_CASES})(?!\w),?", r"\1 over all test cases"),
    (rf"^(the (?:sum|total) {_BRACKETED}?) (?:each |both )?{_IS_AT_MOST} ", r"\1 is at most "),
    (r"^(the (?:sum|total) .+) is less than ([^ ]+(?: ?\* ?\S+)?)$", r"\1 is at most \2 - 1"),
    (r"^(the (?:sum|total) .+) \(∑[^()]*<=[^()]*\)$", r"\1"),
    # These only say the same again, or tell when a statement was mended.
    (
        rf" ?\**\((?:i\.e\.|that is,|in other words,"
        rf"|(?:as )?defined in|see |added \d|fixed at){_BRACKETED}\)\**",
        "",
    ),
    (r" ?\(\|\w+\| (?:is|denotes) the length of [\w ]+\.?\)", ""),
    (
        rf"^every {_QUERY} is in one of the formats .*"
        rf"|^(?:each|every) {_QUERY} is in the format {QUOTED}(?:,? (?:or )?{QUOTED})*$"
        rf"|^\w+ is in the format of one of the \w+ kinds of {_QUERY}",
        "1 = 1",
    ),
    (r"^(the (?:given )?graph is simple), (?:that is|i\.e\.|in other words)[, ].*", r"\1"),
    (r"^(?:[^<>=]+\. )?(?:that is|in other words), (?=.*[<>=]|\S+ is )", ""),
    (r"^multiple (?:roads|edges|bridges) may connect the same pair of \w+$", "it may have loops"),
    # Kinds of query.
    (rf"\b{_KIND}[- ]({_SOME}) {_QUERY}", r"query of type \1"),
    (rf"\bthe ({_SOME})\? {_KIND} of {_QUERY}", r"query of type \1"),
    (rf"\b{_QUERY} (?:of|in) (?:the ({_SOME})\? {_KIND}|{_KIND} ({_SOME}))", r"query of type \1\2"),
    (r"^(.+?),? (?:in|for) (?:an? |each |every |all )?(query of type \d)$", r"in a \2, \1"),
    # Counts.
    (r"\b(exactly|at least|at most) once\b", r"\1 1 time"),
    (r"\b(exactly|at least|at most) twice\b", r"\1 2 times"),
    (r"^(there (?:is|exists)) (?=[ijk] )", r"\1 at least 1 "),
    (r"\bone or more\b", "at least 1"),
    (
        r"^(there (?:is|exists)) (?:an?|some) ((?:integer |pair )?(?:[ijk]\b|\(i))",
        r"\1 at least 1 \2",
    ),
    (r"\bis a number with (\d+ digits after)", r"has exactly \1"),
    (
        r"^the sum of (\S+) and (?:the sum of |that of )(\S+) "
        r"(.*?)is at most (.+)",
        r"the sum of \1 \3is at most \4; the sum of \2 \3is at most \4",
    ),
    # Strings.
    (r"\b(?:length[- ](\S+)|(\S+)-character) (strings?)\b", r"\3 of length \1\2"),
    (r"(strings? of length \S+) of ", r"\1 consisting of "),
    (r",? (?:whose lengths? (?:is|are)|with (?:a length|lengths))\b", " of length"),
    (r"(strings? of length) (\d+) to ", r"\1 between \2 and "),
    (r"\bstrings of (?=lower|upper)", "string of "),
    (r",? where each character is (?:either )?", " consisting of "),
    (r"^(.+?) have (?:equal lengths|the same length)$", r"the lengths of \1 are equal"),
    (r"^(the lengths of .+? are) equal and ", r"\1 equal; \1 "),
    (r"^(\S+) does not (?:begin|start) with (?:an? )?", r"the first character of \1 is not "),
    (r"^(\S+) (?:begins|starts) with (?:an? )?", r"the first character of \1 is "),
    (r"^(\S+) ends with (?:an? )?", r"the last character of \1 is "),
    (
        rf"^the first and last characters of (\S+) are ({QUOTED}) and ({QUOTED}),? respectively",
        r"the first character of \1 is \2; the last character of \1 is \3",
    ),
    (
        rf"^(\w+)_\{{i, ?1\}} ?(?:\1_\{{i, ?2\}})? ?{DOTS} ?\1_\{{i, ?(\w)\}} "
        r"is a string of length \2 consisting of",
        r"\1_{i,j} is one of",
    ),
    (r"^no characters except (.+) occur in (\S+)$", r"\2 consists of \1"),
    # Lists and choices.
    (r"^(\S+) (is .+?),? and so is (\S+)$", r"\1 \2; \3 \2"),
    (
        r"^(?:each )?(\S+) is (?:either )?(-?\d+),? or (?:an integer )?"
        r"between (\S+) and (\S+?)(?:,? \(?inclusive\)?)?$",
        r"\1 = \2 or \3 <= \1 <= \4",
    ),
    (r"^(\w+) ?= ?(\d) or (\d)$", r"\1 is \2 or \3"),
    (r"^(\w+) ?= ?(\d(?:, ?\d)+)(?= ?\(|$)", r"\1 is one of \2"),
    (rf"^(\w+)_i ∉ ?\{{ ?(\w+)_1, ?(?:\2_2, ?)?{DOTS}, ?\2_\w ?\}}", r"\1_i != \2_j"),
    (r"^the \w+ (?:coordinates|points|pairs) (?=\()", ""),
    (r"^(all .+?) are integers, except(?: for)? (.+)", r"\1 except \2 are integers"),
    (r"^(all (?:input )?values(?: in the input)?) other than ", r"\1 except "),
    (r"^(\(.+\)) contains (1, ?2,.+?) exactly 1 time each$", r"\1 is a permutation of (\2)"),
    (
        r"^(.+?) contains? each (?:of|integer from|number from) (.+?) exactly 1 time$",
        r"\1 is a permutation of \2",
    ),
    (r"\ba rearrangement of\b", "a permutation of"),
    (
        r"^(?:one can|you can|it is possible to) (?:travel|go|get|move) from "
        r"((?!any|every)\w+ \S+) to (\w+ \S+)(?: (?:by|using|along)(?: using)?"
        r"(?: some| the)? \w+)?$",
        r"\2 is reachable from \1",
    ),
    (r"^there (?:is|exists) a path from (\w+ \S+) to (\w+ \S+)$", r"\2 is reachable from \1"),
    (r"^(.*\b(?:graph|tree)) with n vertices(?: and \w edges)?$", r"\1"),
    (r"^the ([ij])-th character of (\w+)_([ij]) is ([^ a-z])$", r"\2_{\3,\1} is \4"),
    # Conditions.
    (r"^(the (?:sum|total) .+) (?:for|over) all i(?:, ?| and )j\b(.*)", r"\1\2 over all cells"),
    (r" for (?:each|every|all) i and j\b", ""),
    (r"\((?:where|if|for) ", "("),
    (r"\b(if|for) \(([ij] ?!= ?[ij])\)$", r"\1 \2"),
    (r"^for (?:each|every|all) (?:pair )?\(i, ?j\) ?\(([^()]+)\),", r"if \1,"),
    (r"^for (?:each|every|all) (?:integer )?[ij] (?:such that|with|satisfying) ", "if "),
    (r"^for (?=[ij] ?[!<]?[=<]|[01] ?<= ?[ij])", "if "),
    (r"^(\S+) ?(\([^()]*<= ?i ?<=[^()]*<= ?j ?<=[^()]*\))( is .+)", r"\1\3 \2"),
]
_BY_ITS_FORMAT = re.compile(
    rf"\b{_QUERY} (?:in|with|of) (?:the )?{_KIND} ({QUOTED}(?:,? (?:or|and) {QUOTED})*)(?=,)"
)
_LISTED = re.compile(rf"\b([A-Za-z]+)_(\d)(?:, ?\1_\d)*, ?{DOTS},? ?\1_(\w|\{{[^{{}},]+\}})")


def reworded(text: str) -> str:
    """An ordinal becomes its number and a question mark, so that a count is not taken for one."""
    text = re.sub(rf"(?i)\b(exactly|at least|at most|with) ({_NUMBER})\b", _with_digits, text)
    text = re.sub(
        rf"(?:(?:{_ORDINAL})(?:,? and |,? or |, ))*(?:{_ORDINAL})(?= {_KIND})", _as_numbers, text
    )
    text = _BY_ITS_FORMAT.sub(_by_number, text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return _with_any_item(text)


def _with_digits(found: re.Match[str]) -> str:
    return f"{found[1]} {_NUMBERS.index(found[2].lower())}"


def _by_number(found: re.Match[str]) -> str:
    """A kind may be named by its line, as in `2 l r`."""
    numbers = [unquoted(line).split()[0] for line in re.findall(QUOTED, found[1])]
    return f"query of type {' or '.join(numbers)}"


def _as_numbers(found: re.Match[str]) -> str:
    return re.sub(_ORDINAL, lambda word: str(_ORDINALS.index(word[0]) + 1), found[0]) + "?"


def _with_any_item(text: str) -> str:
    """Write `0 <= a_1, ..., a_n <= 9` as `0 <= a_i <= 9`, with the range of i."""
    if re.search(r"[a-z]{2} |[(∈]|\{ ?[A-Za-z]+_", text) or not (
        lists := list(_LISTED.finditer(text))[:3]
    ):
        return text
    ranges = []
    for found, letter in zip(lists, "ijk", strict=False):
        numbers = list(map(int, re.findall(r"_(\d),", found[0])))
        if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            continue
        text = text.replace(found[0], f"{found[1]}_{letter}")
        ranges.append(f"{found[2]} <= {letter} <= {found[3]}")
    return f"{text} ({', '.join(ranges)})"
