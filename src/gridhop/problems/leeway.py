"""Notice when a statement lets an output differ from the answer, in English or in Chinese.

No rule follows from these words. They only make a difference a doubt, and not a failure.
"""

import re

_SMALL = r"(?:\d\s*\\?%|\^\W{0,3}-|10\s*-\s*\d|0\s*\.\s*\d|\de-\d)"
_ERRORS = [
    r"\bat least \w+ (?:correct )?(?:digits after the|decimal (?:places|digits))",
    rf"\b(?:with|to) (?:an? )?(?:precision|accuracy) (?:of )?[^.]{{0,15}}?{_SMALL}",
    rf"(?:\berror\b|误差)[^.]{{0,60}}?{_SMALL}",
    rf"\b(?:within|tolerance|accura\w+|precision|differs?|difference)\b[^.]{{0,40}}?{_SMALL}"
    r".{0,50}\b(?:answer|correct|accepted|jury|judge)",
    rf"\b(?:answers?|outputs?)\b[^.]{{0,60}}\b(?:within|differs?|accura\w+)\b[^.]{{0,50}}?{_SMALL}",
    rf"(?:标准|参考|正确)(?:答案|输出)[^.]{{0,30}}(?:差|满足|≤|\\le)[^.]{{0,80}}?{_SMALL}",
    r"(?:\\max|max)\s*[({\\a-z]*\s*1[^.]{0,30}(?:≤|<|\\le)[^.]{0,12}10\s*\^\W{0,3}-",
]

_MANY = r"(?:multiple|several|many|more than one)"
_ANY = "(?:任意|任何|任一|随意|随便)"
_PLAN = "(?:方案|解|答案|构造|排列|序列|顺序|方法|路径)"
_SEVERAL_ANSWERS = [
    rf"\b(?:if|in case)\b[^.]*\b{_MANY}\b(?! test)[^.]*\b(?:any\b|whichever|arbitrar)",
    rf"\bif\b[^.]*\b{_MANY}\b(?! test)[^.]*\b(?:print|output) (?:one|either)\b",
    r"\b(?:print|output|find|display) any (?:one|of|such|valid|possible|correct|optimal|suitable"
    r"|solution|answer)",
    r"\bany (?:valid|such|correct|optimal|of them|one of)\b[^.]{0,60}"
    r"\b(?:accepted|considered correct|will do|fine)",
    r"\b(?:print(?:ed)?|output|list(?:ed)?)\b[^.]{0,80}\bin (?:any|arbitrary|an arbitrary) order",
    r"\b(?:print|output|display) (?:one (?:such|possible|way|solution|example)|an example)",
    r"\b(?:do not|don't|not required|no need)[a-z ]{0,12} to minimi[sz]e",
    rf"(?:输出|给出|构造)[^,.]{{0,8}}{_ANY}(?:一|的一|顺序)|{_ANY}(?:输出|给出|构造)",
    rf"{_ANY}的?顺序输出|输出的?顺序[^,.]{{0,4}}(?:任意|不限|随意)|任意一[^,.]{{0,8}}(?:即可|均可|都可)以?[,.]",
    rf"(?:输出|给出|构造|求出|表示|描述)[^,.字]{{0,6}}(?<!第)一[种组][^,.字测]{{0,12}}{_PLAN}",
    rf"(?<!对于)(?<!存在){_ANY}一[种组][^,.]{{0,12}}{_PLAN}",
    rf"(?:你|您)(?:所)?(?:构造|给出|找到|求得)的[^,.]{{0,6}}(?:{_PLAN}|环|图|树|矩阵|数组)",
    r"(?:不必|不需要|无需|不要求)最[小大]化",
]
# Unless the statement goes on to say which one it wants, a construction may be any.
_CONSTRUCTION = r"(?:请你?|你需要|要求你?|试|需要你)构造|\bconstruct any\b"
_WANTS_ONE = r"字典序|唯一|方案数|多少种|lexicograph|\bunique\b|number of ways|取模|modulo"

_CHECKERS = [
    r"\b(?:also be|be also|is also|are also) (?:accepted|(?:considered|judged) (?:as )?correct)",
    r"\bother (?:acceptable|valid|correct) (?:outputs|answers|solutions)",
    r"special ?judge|(?<![a-z])spj(?![a-z])|自定义(?:校验|比较)器|(?<![a-z])checker\.cpp",
]


def allows_an_error(prose: str) -> bool:
    return _says_any(_ERRORS, prose)


def allows_several_answers(prose: str) -> bool:
    is_a_construction = _says_any([_CONSTRUCTION], prose) and not _says_any([_WANTS_ONE], prose)
    return is_a_construction or _says_any(_SEVERAL_ANSWERS, prose)


def speaks_of_a_checker(prose: str) -> bool:
    return _says_any(_CHECKERS, prose)


def _says_any(patterns: list[str], prose: str) -> bool:
    return any(re.search(pattern, prose, re.IGNORECASE) for pattern in patterns)
