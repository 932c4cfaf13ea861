"""Find the range that `rand() % n + 1` hides, and tell it to `steer.c` before the draw.

The range only guides the choice of a value that `rand` could return anyway. So a wrong guess here
costs some coverage, and never makes an input invalid.
"""

import re

from gridhop.programs.syntax import without_comments

ENGINES = r"mt19937(?:_64)?|default_random_engine|minstd_rand0?|ranlux\d+\w*|knuth_b|random_device"


def _brackets(depth: int) -> str:
    inner = f"|{_brackets(depth - 1)}" if depth else ""
    return rf"[(\[](?:[^()\[\]\n;{{}}]{inner})*+[)\]]"


_GROUP = _brackets(4)
_WORD = r"(?:\d[\d.]*[eE][+-]\d+|\w[\w.']*+|\.\d+)"
# A value, with any casts before it, and any calls, indices and members after it.
_OPERAND = rf"(?:{_GROUP} *)*(?:{_GROUP}|{_WORD})(?: *{_GROUP}|(?:\.|->|::)\w+)*+"
_OFFSET_AFTER = re.compile(rf"\s*([+-]) *({_OPERAND})(?!\s*(?:[*/%<]|\+\+|--))")
_OFFSET_BEFORE = re.compile(
    r"(?:[(=,;]|<<|\breturn)\s*(-?\w+|\(\w+\))\s*\+\s*(?:\([\w ]+\)\s*)?\(?\s*$"
)
_HARMLESS_CALL = r"size|length|min|max|strlen|sizeof|abs|sqrt|pow|int|long|unsigned|ll|LL"
_MACRO = re.compile(r"#[ \t]*define[ \t]+(\w+)\((?:.*\\\n)*.*")


def with_ranges(text: str) -> str:
    code = without_comments(text, "cpp")
    call = rf"(?<![\w.>:])(?:std::)?(?:{'|'.join(_raw_sources(code))})\s*\(\s*\)"
    factor = r"(?P<factor>(?<![\w.>:])(?:std::)?rand\s*\(\s*\))\s*\*\s*(?:\([\w ]+\)\s*)?"
    draws = rf"(?:{factor})?(?P<call>{call})(?=\s*%(?!=) *(?P<modulus>{_OPERAND})(?P<end>))"
    unsafe = [m.span() for m in _MACRO.finditer(code) if _is_given_side_effects(m[1], code)]
    for match in reversed(list(re.finditer(draws, code))):
        is_unsafe = any(start <= match.start() < end for start, end in unsafe)
        is_cut = re.match(r"\s*(?:\+\+|--|<(?!<))", code[match.end("end") :][:9])
        if is_unsafe or is_cut or _has_side_effects(match["modulus"]):
            continue
        modulus = text[slice(*match.span("modulus"))]
        expect = f"gridhop_expect(gridhop_number({modulus}), {_offset(code, match)})"
        start, end = match.span("call")
        text = f"{text[:start]}({expect}, {text[start:end]}){text[end:]}"
        if match["factor"]:
            start, end = match.span("factor")
            text = f"{text[:start]}gridhop_first_factor(){text[end:]}"
    return text


def _raw_sources(code: str) -> list[str]:
    """Return the names that give an engine's values as they are: engines, and plain wrappers."""
    names = ["rand", "random", "lrand48"]
    names += re.findall(rf"\b(?:{ENGINES})\b\s*&?\s*(\w+)", code)
    names += re.findall(rf"(\w+)\s*=\s*(?:std::)?(?:{ENGINES})\b", code)
    raw = rf"(?:{'|'.join(names)})"
    names += re.findall(rf"(\w+)\s*\(\s*(?:void)?\s*\)\s*\{{\s*return\s+{raw}\s*\(\s*\)\s*;", code)
    return names + re.findall(rf"(?m)define\s+(\w+)(?:\(\))?\s+\(?{raw}(?:\(\))?\)?\s*$", code)


def _has_side_effects(expression: str, also_harmless: str = "min") -> bool:
    """The range is worked out a second time, so doing that must change nothing."""
    unknown_call = rf"\b(?!(?:{_HARMLESS_CALL}|{also_harmless})\b)[A-Za-z_]\w*\s*\("
    return bool(re.search(rf"\+\+|--|(?<![=!<>])=(?!=)|<<=|>>=|{unknown_call}", expression))


def _is_given_side_effects(macro: str, code: str) -> bool:
    uses = re.findall(rf"\b{macro}\s*({_GROUP})", code)
    return any(_has_side_effects(arguments, also_harmless=macro) for arguments in uses)


def _offset(code: str, draw: re.Match[str]) -> str:
    after = _OFFSET_AFTER.match(code, draw.end("end"))
    if after and not (_has_side_effects(after[2]) or re.search("['\"]", after[2])):
        return f"{after[1]}gridhop_number({after[2]})"
    before = _OFFSET_BEFORE.search(code[max(draw.start() - 60, 0) : draw.start()])
    return f"gridhop_number({before[1]})" if before else "0"
