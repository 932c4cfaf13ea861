"""The headings of a statement, in English and in Chinese."""

import re
from typing import Literal

from gridhop.text import as_typed

# A sample's input or output begins at the first two. An aside ends a sample, and starts no section.
Heading = Literal[
    "sample input",
    "sample output",
    "examples",
    "input",
    "output",
    "limits",
    "story",
    "hints",
    "aside",
]

_NUMBER = r"\s*#?\s*\d*"
_COPY = r"(?:\s*(?:copy|复制))?"
_HEADINGS: dict[Heading, str] = {
    "sample input": rf"(?:(?:sample|example) input|样例{_NUMBER}\s*输入|输入样例|输入\s*#\s*\d)"
    rf"{_NUMBER}{_COPY}",
    "sample output": rf"(?:(?:sample|example) output|样例{_NUMBER}\s*输出|输出样例|输出\s*#\s*\d)"
    rf"{_NUMBER}{_COPY}",
    "examples": rf"(?:examples?|samples?|样例|示例|输入输出样例){_NUMBER}",
    "input": r"input(?: format)?|输入(?:格式|描述)?",
    "output": rf"output(?: format)?|输出(?:格式|描述|{_NUMBER})",
    "limits": r"constraints?|limits?|数据范围(?:与约定|与提示)?|约束(?:条件)?|限制(?:条件)?",
    "story": r"problem(?: statement)?|statement|description|story|notes?"
    r"|题目(?:描述|背景)|问题描述",
    "hints": r"说明|提示|说明/提示",
    "aside": r"(?:hints?|source|scoring|(?:sample )?explanation|来源"
    rf"|数据范围.{{0,6}}|样例.{{0,4}}(?:解释|说明)){_NUMBER}",
}
# These are headings of samples below one such as "Examples".
_BARE: dict[Heading, str] = {
    "sample input": rf"(?:input|输入){_NUMBER}{_COPY}",
    "sample output": rf"(?:output|输出){_NUMBER}{_COPY}",
}


def heading_in(line: str, *, is_below_examples: bool = False) -> Heading | None:
    words = as_typed(line[:80]).strip(" \t#*:【】[]")
    forms = [*(_BARE.items() if is_below_examples else ()), *_HEADINGS.items()]
    return next((heading for heading, form in forms if re.fullmatch(form, words, re.I)), None)
