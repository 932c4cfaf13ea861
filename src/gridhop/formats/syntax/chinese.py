"""Put the stock phrases of Chinese statements into their English forms."""

import re

_OF = r"\s*的?\s*"
_IS = r"\s*(?:均|都|皆)?(?:是|为)\s*"
_REWRITES = [
    (
        r"^(?:图中?)?(?:可能(?:有|存在|含有)[重边自环和与或,]+|不(?:一定|保证)连通)$",
        "it may have loops",
    ),
    (
        r"^(?:对于\s*(?:100\s*%|所有|全部)\s*的?(?:测试)?(?:数据|点)|(?:输入|数据)?保证|其中)[,:]?\s*(?:保证)?",
        "",
    ),
    (
        rf"^(?:所有|全部)?(?:输入)?(?:中)?的?(?:所有)?(?:数值|数据|数字|值|数)?{_IS}整数$",
        "all values are integers",
    ),
    (r"小写(?:英文)?字母", " lowercase letters "),
    (r"大小写(?:英文)?字母|大 lowercase letters ", " letters "),
    (r"大写(?:英文)?字母", " uppercase letters "),
    (r"(?:英文)?字母", " letters "),
    (r"数字", " digits "),
    (r"空格", " spaces "),
    (r"字符(?!串)", ""),
    (
        r"^所有(?:测试)?(?:数据|用例)中?的?,?\s*(.+?)\s*(?:之和|的总?和|总和)",
        r"the sum of \1 over all test cases ",
    ),
    (rf"^(?:所有)?(.+?){_OF}(?:长度之和|长度的?总?和|总长度?)", r"the total length of \1 "),
    (r"^(?:所有)?(.+?)\s*(?:之和|的总?和|总和)", r"the sum of \1 "),
    (r"^(the .*?)\s*(?:不超过|不大于|至多为?|最多为?)", r"\1 is at most "),
    (
        rf"^(.+?){_IS}(?:一个)?\s*(.+?)\s*(?:到|至|~)\s*(.+?){_OF}(?:一个)?排列$",
        r"\1 is a permutation of \2 to \3",
    ),
    (rf"{_IS}(?:一个)?排列$", " is a permutation"),
    (r"\s*(?:互不相同|两两不同|各不相同|两两不相同|互不相等)$", " are distinct"),
    (rf"{_IS}偶数$", " is even"),
    (rf"{_IS}奇数$", " is odd"),
    (rf"{_IS}正整数$", " is a positive integer"),
    (rf"{_IS}整数$", " is an integer"),
    (r"\s*严格(?:单调)?递增$", " is strictly increasing"),
    (r"\s*(?:单调)?(?:不降|不减|非递减)$", " is non-decreasing"),
    (
        rf"(?:{_IS}实数)?,?\s*(?:最多|至多)(?:有|保留)?\s*(\d+)\s*位小数$",
        r" has at most \1 decimals",
    ),
    (rf"(?:{_IS}实数)?,?\s*小数点后(?:最多|至多)有?\s*(\d+)\s*位$", r" has at most \1 decimals"),
    (rf"{_IS}(?:一个)?长度为\s*(.+?){_OF}(?:字符串|(?=[,仅只由]))", r" is a string of length \1 "),
    (rf"{_IS}(?:一个)?(?=[仅只]?(?:由|包含).*字符串$)", " is a string "),
    (r"^(.+?)的长度(?:为|是)", r"the length of \1 is "),
    (r"^(.+?)的长度不超过", r"the length of \1 is at most "),
    (
        r",?\s*且?[仅只]?(?:由(.+?)(?:组成|构成)|(?:包含|含有?)(?!重边|自环|环)(.+?))(?:的字符串)?$",
        r" consisting of \1\2",
    ),
    (r"(?:没有|不含|不包含|不存在|无)(?=重边|自环|环)", " no "),
    (
        r"(?:给定|给出|输入|所给)的?|(?:构成|形成|是|为)(?=一[棵个张]|树|连通|简单|[有无]向)|一[棵个张]|这些边",
        " ",
    ),
    *[("自环", " loops "), ("重边", " repeated edges "), (" no 环", " acyclic "), ("树", " tree ")],
    *[("连通的?", " connected "), ("简单", " simple "), ("无向", " undirected ")],
    *[("有向", " directed "), ("图中?", " graph ")],
    (r"[仅只]可?能(?=[为是])", ""),
    (_IS, " is "),
    (r"或者?", " or "),
    (r"并且|以及|[和与及且]", " and "),
]


def in_english(text: str) -> str:
    if re.search("[\u3400-\u9fff]", text):
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
    return " ".join(text.split())
