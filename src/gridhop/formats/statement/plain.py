"""Give LaTeX, Markdown, Unicode signs and a browser's copy their plain forms."""

import html
import re
from collections.abc import Iterator
from functools import partial

from gridhop.formats.errors import FormatError
from gridhop.i18n import N_, tr
from gridhop.text import as_typed

DOTS = "…"
# Quoted characters are moved to a private plane, where no later pattern can take them for syntax.
_PRIVATE = 0xF0000
QUOTED = "[\U000f0000-\U000fffff]+"

_QUOTATION = re.compile(
    r"`([^`]+)`|<code>(.+?)</code>|\\(?:texttt|mathtt)\{([^{}]+)\}|\"([^\"\s]+)\"|[“‘「](\S+?)[”’」]"
    r"|(?<![\w}$])'([^'\s]+)'(?!\w)"
)
BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_COMMANDS = {
    **dict.fromkeys(["le", "leq", "leqq", "leqslant"], "<="),
    **dict.fromkeys(["ge", "geq", "geqq", "geqslant"], ">="),
    **dict.fromkeys(["ne", "neq"], "!="),
    **dict.fromkeys(["times", "cdot", "ast"], "*"),
    **dict.fromkeys(["dots", "ldots", "cdots", "vdots", "ddots", "dotsc", "dotsb"], DOTS),
    **dict.fromkeys(["vert", "lvert", "rvert", "mid"], "|"),
    **dict.fromkeys(["implies", "Rightarrow", "Longrightarrow"], " => "),
    **dict.fromkeys(["left", "right", "displaystyle", "limits", "rm", "it", "big", "bigl"], ""),
    **dict.fromkeys(["bigr", "Big", "Bigl", "Bigr", "textstyle"], ""),
    **dict.fromkeys(["quad", "qquad", "space"], " "),
    "lt": "<",
    "gt": ">",
    "lbrace": "{",
    "rbrace": "}",
    "in": "∈",
    "sum": "∑",
    "Sigma": "∑",
    "min": " min",
    "max": " max",
    "lfloor": " floor(",
    "lceil": " ceil(",
    "ell": "l",
    "rfloor": ")",
    "rceil": ")",
    "land": " and ",
    "lor": " or ",
    "sim": "~",
    "div": "/",
    "bmod": "%",
}
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("≤≦⩽", "<="),
        **dict.fromkeys("≥≧⩾", ">="),
        **dict.fromkeys("×⋅·∗", "*"),
        **dict.fromkeys("⋮⋯︙⋱", DOTS),
        "≠": "!=",
        "∣": "|",
        "Σ": "∑",
        "⟹": " => ",
        "⇒": " => ",
        "$": "",
        "÷": "/",
        "⌊": " floor(",
        "⌋": ")",
        "⌈": " ceil(",
        "⌉": ")",
    }
)
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉₋₊ᵢⱼₖₙₘ", "0123456789-+ijknm", strict=True))

_DOUBLED = re.compile(r"(\d[^≤<]{0,9}[≤<][^≤<,，]{1,20}[≤<][^≤<,，]{1,20})\1")
_TIMES = r"(?:[×⋅·*]|\\times|\\cdot)\s*"
_LOST_POWER_AS_FACTOR = rf"(?P<before>{_TIMES})(?P<power>10[1-9]\d?)(?!\d)"
_ANY_LOST_POWER = rf"(?P<before>{_TIMES}|(?<![\d.,]))(?P<power>10(?:[3-9]|1[0-8]))(?!\d)"
# Only a browser's copy has both ≤ and such a number.
_LOST_IN_A_BROWSER = (
    rf"(?P<before>{_TIMES}|(?<![\d.,]))"
    r"(?P<power>10(?:[2-9]|1[0-8])|2(?:1[5-9]|2[0-4]|3[0-2]|6[0-4]))(?!\d|,\d{3})"
)
_LOST_POWER = N_(
    "{found} looks like a power that was lost in copying; write it as {power}, "
    "and look at the other numbers too"
)
_TWICE = N_(
    "each formula here stands twice, as happens when some pages are copied; "
    "delete one of each, or type the line again, as in 1 <= N <= 10^5"
)


def plain(line: str) -> str:
    text = _QUOTATION.sub(_hidden, html.unescape(html.unescape(line)))
    text = re.sub(
        r"<s>.*?</s>|</?(?:var|span|font|strong|em)\b[^<>]*>|<br ?/?>|\*\*(?![\d(])|\\[()\[\]]",
        "",
        as_typed(text),
    )
    text = re.sub(r"(?<=\d)(?:\{,\}| ?\\[, ] ?)(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"\\hspace\*?\{[^}]*\}|\\[,;:! ]|\\\\", " ", text)
    text = re.sub(
        r"\\(?:math(?:rm|it|bf|sf)|text(?:rm|it|bf)?|operatorname|rm|bm|boldsymbol)\s*\{([^{}]*)\}",
        r"\1",
        text,
    )
    text = re.sub(r"\{\\(?:rm|it) ([^{}]*)\}", r"\1", text)
    text = re.sub(rf"\\[dt]?frac\s*({BRACES}|\w)\s*({BRACES}|\w)", r"((\1)/(\2))", text)
    text = re.sub(rf"\\(?:text)?color\{{\w+\}}({BRACES})?", lambda m: (m[1] or "")[1:-1], text)
    text = re.sub(r"\\not\s*=", "!=", re.sub(r"\\not\s*\\?in\b", "∉", text))
    text = re.sub(r"\\([A-Za-z]+)", lambda found: _COMMANDS.get(found[1], found[0]), text)
    text = re.sub(r"\\([_*{}#.|%&-])", r"\1", text).translate(_SIGNS)
    for mark, table in (("^", _RAISED), ("_", _LOWERED)):
        text = re.sub(f"[{''.join(table)}]+", rf"{mark}{{\g<0>}}", text).translate(
            str.maketrans(table)
        )
    text = re.sub(rf"\.{{3,}}|(?<=\}} )\.\.(?= \w)|\. \. \.|{DOTS}+", DOTS, text).replace("**", "^")
    return " ".join(re.sub(r"\s*([_^])\s*", r"\1", text).split())


def _hidden(quotation: re.Match[str]) -> str:
    text = quotation[quotation.lastindex or 0]
    return "".join(chr(_PRIVATE + min(ord(character), 0xFFFD)) for character in text)


def unquoted(text: str) -> str:
    return re.sub(QUOTED, lambda found: "".join(chr(ord(c) - _PRIVATE) for c in found[0]), text)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line, after joining the powers and indices that a browser puts on lines apart."""
    joint = "\x01"  # This stands for a line end that was removed, so that lines keep their numbers.
    text = text.replace(joint, " ").replace("\xa0", " ")
    part, end = r"\n([^\s\x01]+(?:\x01+[^\s\x01]*)*)", r"\n\u200b[ \t]*\n ?"
    joins = [
        (r"\n?\ue020\n?=", "!="),
        (rf"(?<=∑) ?{part}{part}{end}", r"_{\1}^{\2} "),
        (rf"(?<=\w) ?{part}{end}", r"_{\1}"),
        (rf"(?<=[≤<=(,]) ?{part}{part}{end}", r"((\2)/(\1))"),
        (r"([≤<≥>×][^\n]*[\w)]|[\s−-]10|[\s−-]2) \n(−?\w{1,3})\n ", r"\1^{\2}"),
        (r"([≤<≥>×−-] ?10)\n(\d{1,2})(?:\n(?= ?[≤<.,(]| [a-z])|(?=\n|\Z))", r"\1^{\2}"),
    ]

    def join(replacement: str, found: re.Match[str]) -> str:
        return found.expand(replacement) + joint * found[0].count("\n")

    for pattern, joined in joins * 3:  # An index may have an index of its own.
        text = re.sub(pattern, partial(join, joined), text)
    number = 1
    for line in text.split("\n"):
        yield number, line.replace(joint, "")
        number += 1 + line.count(joint)


def fault_of_copy(text: str, line: int, *, has_lost_powers: bool) -> FormatError | None:
    """`has_lost_powers` says that the text was pasted, and yet has no power anywhere."""
    words = re.sub(r"\s", "", text)
    has_both_forms = re.search("[≤≥≠]", text) and re.search(r"\\(?:le|ge|ne|lt)", text)
    if has_both_forms or _DOUBLED.search(words[:300]):
        return FormatError(tr(_TWICE), line, plain(text))
    pattern = _LOST_POWER_AS_FACTOR
    if has_lost_powers:
        pattern = _LOST_IN_A_BROWSER if "≤" in text else _ANY_LOST_POWER
    if not (lost := re.search(pattern, text)):
        return None
    message = tr(_LOST_POWER, found=lost["power"], power=_raised(lost["power"]))
    proposal = re.sub(pattern, lambda one: one["before"] + _raised(one["power"]), text)
    return FormatError(message, line, plain(proposal))


def _raised(digits: str) -> str:
    return re.sub("^(?:10|2)", r"\g<0>^", digits)
