"""The phrases that describe an input, in English and in Chinese. Each has a row in a test."""

import re

from gridhop.formats.statement.plain import DOTS, QUOTED
from gridhop.prose.sentences import HAN


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{one})" for one in patterns), re.IGNORECASE | re.ASCII)


# ---------------------------------------------------------------- names and amounts

NUMBER_WORDS = {
    **{word: at for at, word in enumerate("一二三四五六七八九十", 1)},
    **{word: at for at, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "两": 2,
}
NUMBER_WORD = rf"(?:(?:{'|'.join(NUMBER_WORDS)})(?![a-z]))"
NAME = r"(?:[A-Za-z][A-Za-z0-9]*'?(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9]))?)"
_SHORT_NAME = rf"(?=[A-Za-z]{{1,3}}(?![A-Za-z]))(?!(?:an|the|and|of|or|its|all|any)\b){NAME}"
_TERM = rf"(?:\d*(?:{_SHORT_NAME}|\([^()<>=]{{1,20}}\))|\d+(?:\.\d+)?|\{{[\w+-]+\}})"
AMOUNT = rf"(?:{NUMBER_WORD}|-?{_TERM}(?: ?[-+*/^] ?{_TERM})*)"

# ---------------------------------------------------------------- where the values stand

_CASE = (
    r"(?:test ?case|test|case|query|(?:input )?data ?set|input set|set(?: of input(?: data)?)?"
    r"|scenario|game)"
)
_EACH_CASE = (
    r"(?:the description of )?(?:each of the|each|every|(?:the )?i-th|the|an?|one) "
    rf"(?:input )?{_CASE}(?:'s|(?<=of the test case)s)?(?: description)?"
)
_THE_INPUT = r"(?:the )?(?:input(?: data| file)?|test file|file|test(?= [a-z]+s\b)(?! case))"
_ORDINAL = r"(?:first|second|third|fourth|fifth|next|following|last|final|only|single|one|\d-?\w\w)"
_LINES = r"(?:following |subsequent |more )?(?:lines|rows|strings)\b"
_THEN = r"(?:(?:and |after that|then|next|finally|following that),? ?)*"
_CHINESE_THEN = (
    r"(?:再?接下来|接下去|之后|然后|随后|其后|此后|以后|以下|下面|后面|紧?接着|最后|往下"
    r"|余下)的?[,:]?"
)
_CHINESE_INPUT = r"(?:输入(?:文件|数据)?[的中]?|文件的?|数据)?"

OF_A_CASE = any_of(
    rf" (?:of|in|for|describing) {_EACH_CASE}\b",
    rf"(?:for|in) {_EACH_CASE}[,:] ?",
    rf"(?:{_CHINESE_THEN})?对?于?(?:每一?组(?:测试)?(?:数据|用例|输入)?|每个测试(?:数据|用例))(?:中|的)*[,:]?",
)
OF_THE_INPUT = any_of(
    rf" (?:of|in) {_THE_INPUT}(?: of the input)?\b",
    r" of each test(?! ?case)(?= contains .*test ?cases)",
)
# Each of these gives the number of lines as `count`, or else as `first` and `last`.
RUNS = [
    any_of(pattern)
    for pattern in (
        rf"{_THEN}(?:in |on )?(?:(?:each|each line|every|(?:the )?[ij]-?th(?: line| one)?) "
        r"(?:of|in) )?"
        rf"(?:the )?(?:next|following|last|subsequent) (?P<count>{AMOUNT}) {_LINES}(?: follow)?",
        rf"{_THEN}(?:each of |(?:the )?[ij]-?th of )(?:the )?(?P<count>{AMOUNT}) "
        rf"(?:next )?{_LINES}",
        rf"{_THEN}(?:there (?:are|follow) |follows? |this is followed by )"
        rf"(?P<count>{AMOUNT}) {_LINES}",
        rf"{_THEN}(?P<count>{AMOUNT}) {_LINES} follows?",
        rf"(?:then|next),? (?P<count>{AMOUNT}) {_LINES}",
        rf"{_CHINESE_INPUT}(?:{_CHINESE_THEN})+(?:有|共|是|输入|包含|给出)*(?!一行|1行)(?P<count>{AMOUNT})行",
        rf"{_CHINESE_INPUT}从?第(?P<first>{AMOUNT})行?(?:到|至| ?~ ?|{DOTS})第?"
        rf"(?P<last>{AMOUNT})行",
        rf"{_CHINESE_INPUT}(?:共|有|包含)*(?!一行|1行)(?P<count>{AMOUNT})行(?=,?每行)",
        rf"lines (?P<first>\d) ?{DOTS} ?(?P<last>{AMOUNT})",
    )
]
# These speak of each line of the run that was named before.
EACH_LINE = any_of(
    r"(?:and |where )?(?:in |on )?(?:each|every|(?:the )?[ij]-?th)"
    r"(?: one| such line| line)?(?: (?:of|among) (?:them|which|these(?: \S+)?(?: lines)?"
    r"|those lines))?"
    r"(?= (?:contain|consist|has|with|start|begin|is|will|describ|there|,))",
    r"(?:each|every|the [ij]-?th) (?!test|case|string|character)\w+"
    r"(?= is (?:described|given|represented) (?:by|with|as)| consists of \w+ integer)",
    r"其中的?每一?行|每一?行",
    r"(?:其中的?)?第\(?[ij](?: ?\+ ?\w+)*\)?行",
)
ONE_LINE = any_of(
    rf"{_THEN}(?:in |on )?(?:the |a )?{_ORDINAL}(?: \(?and(?: the)? (?:only|last)\)?)?(?: input)? "
    r"(?:line|row)\b",
    rf"{_THEN}(?:the )?(?:first|second|third)(?: one)?(?= contains)",
    r"line(?: \d)?(?=:| contains)|(?:it|this line)(?= contains \w+ (?:\S+ )?integer)",
    rf"{_CHINESE_INPUT}(?:{_CHINESE_THEN})?第(?![ij]){AMOUNT}行",
    rf"{_CHINESE_INPUT}(?:{_CHINESE_THEN}|下|再)?(?:仅|只|共|有|是|为|包含|包括|输入)*[一1]行",
)
WHOLE_CASE = any_of(rf"{_EACH_CASE}(?= (?:consists|contains|is|starts|begins)\b)")
WHOLE_INPUT = any_of(
    rf"{_THE_INPUT}(?= (?:consists|contains|starts|begins))",
    r"(?=you are given)",
    r"(?=(?:an?|one|two|three|a single) (?:\S+ )?(?:integer|string))",
    rf"{_CHINESE_INPUT}(?=[仅只共为有是包含括输入]*{NUMBER_WORD}个)|输入(?=[A-Za-z])",
)
_A_LINE = r"(?:a single|a separate|a new|a|one|the only|only one|exactly one) line"
VERB = any_of(
    r"[,:]? ?(?:each |also |will )?(?:(?:contains?|containing|consists? of|consisting of|has|have"
    r"|includes?"
    r"|with|gives?|holds?|(?:starts?|begins?) with|is (?:described|given|represented|specified"
    r"|characterized) (?:by|with|in|as|on)"
    r"|the description of \w+ \w+(?: case)?(?::| -)|is written on|describes? (?:an?|one)"
    r"(?: \w+){1,3}?(?:,? and| with| by| as|:| -)|there (?:is|are)|you are given|(?:is|are)"
    r"(?: given)?|is written)(?!\w)"
    rf"(?: {_A_LINE},?(?: (?:that|which|and))?(?= contain| with| consist))?[,:]? ?)+",
    r"[,:]?(?:中|各|均|都|分别|依次|仅|只|共|首先|先|将|会|即|一行|连续|包含|包括|有|是|为|输入"
    r"|给出|给定|读入|含有?|[,:] ?)*",
)

# ---------------------------------------------------------------- what they are

COUNT = any_of(
    r"(?:only |exactly |just )?(?P<one>(?:an?|the|one) (?:single|only)|single|only one"
    r"|an?(?= [a-z]{3})(?! pair| couple)) ",
    r"(?P<pair>(?:a )?(?:pairs?|couple) of |一对)|(?P<single>单个)",
    rf"(?:the )?(?:exactly )?(?P<count>{AMOUNT})(?: (?=[a-z]{{2}})|个)",
)
NUMBERS = any_of(
    r"(?:integer numbers?|integers?|numbers?|values?|elements|digits?)\b", "整数|数字|数(?!组|列)"
)
NATURAL_NUMBERS = any_of("自然数")
STRINGS = any_of(r"(?:strings?|words?)\b", "字符串|串|单词")
CHARACTERS = any_of(r"(?:characters?|symbols?)\b", "字符(?!串)")
A_LIST_OF = any_of(
    r"(?:an?|the) (?:array|sequence|list|(?P<permutation>permutation))(?: of)? ",
)
A_MEASURE = any_of(
    "the (?:number|length|size|amount) of ",
    rf"(?:(?![个两])[{HAN}]){{1,8}}?个?数[量目]?(?=[A-Za-z])",
)
AND = any_of(
    r",? (?:and(?: then)?|followed by) |, (?:then )?",
    r"[,;]?(?:和|与|以及|及|接下来|然后|随后)?(?:是|有)?",
)

# What may be said of an item, before or after its name, and the limit that this is.
# `{one}` is one of its values, `{all}` is its name, and `{0}` and `{1}` are what the phrase holds.
_BLANKS = r"(?:an? |one |single |a single )?(?:spaces?|whitespaces?)"
_CHINESE_BLANKS = (
    r"也?(?:同一行|每行的?)?(?:相邻|每个?)?(?:两个?)?(?:整?数字?|字符串?)?(?:之间|中间|间)?(?:[以用由]|使用)?(?:[一1单]个)?空格"
    r"(?:隔开|分隔|分开|分割|间隔)开?的?"
)
SPACED = any_of(
    r"(?:single[- ])?space[- ]sep[ae]rated|spaced",
    rf"(?:separated|delimited) (?:by|with) {_BLANKS}",
    _CHINESE_BLANKS,
)
NEUTRAL = any_of(r"(?:initial|given|original|input|more)\b", rf"表示[{HAN}]{{1,8}}?的|且")
_AT_MOST = (
    r"(?:at most|up to|(?:does |do )?not exceed(?:ing)?|doesn't exceed"
    r"|not? (?:more|greater|longer|larger) than)"
)
OF_NUMBERS = [
    (any_of(pattern), limit)
    for pattern, limit in [
        (r"positive|natural|正", "1 <= {one}"),
        (r"non-?negative|非负", "0 <= {one}"),
        (r"even|偶", "{one} is even"),
        (r"odd|奇", "{one} is odd"),
        (
            rf"(?:between|from|in the range(?: from)?) ({AMOUNT}) (?:and|to) ({AMOUNT})"
            r"(?:,? \(?inclusive\)?)?",
            "{0} <= {one} <= {1}",
        ),
        (rf"(?:{_AT_MOST} |不超过|不大于)({AMOUNT})的?", "{one} <= {0}"),
        (r"(?:equal )?(?:either )?(?:to )?(-?\d),? or (?:to )?(-?\d)\b", "{one} is {0} or {1}"),
        (r"能?构成一个排列", "{all} is a permutation"),
        (rf"大于等于({AMOUNT}),?且?小于等于({AMOUNT})的?", "{0} <= {one} <= {1}"),
        (rf"小于({AMOUNT})的?", "{one} < {0}"),
        (r"(?:[只仅]可?能)?[为是非]?(\d)[或即](\d)的?", "{one} is {0} or {1}"),
        (rf"a multiple of ({AMOUNT})", "{one} is a multiple of {0}"),
        (
            rf"(?:范围[是为]|在)?\[?({AMOUNT})(?:到| ?~ ?|,| ?… ?)({AMOUNT})\]?"
            r"(?:之间|区间内|范围内)(?:\(含端点\))?的?",
            "{0} <= {one} <= {1}",
        ),
        (rf"的?绝对值均?不超过({AMOUNT})的?", "-{0} <= {one} <= {0}"),
        (rf"({AMOUNT})的(?:整数)?倍数?", "{one} is a multiple of {0}"),
        (r"(?:sorted )?in (?:the )?non-?decreasing order", "{all} is non-decreasing"),
        (r"(?:sorted )?in (?:the )?(?:strictly )?increasing order", "{all} is increasing"),
        (
            r"(?:forms? )?a permutation(?: of (?:integers|numbers) from 1 to \w)?",
            "{all} is a permutation",
        ),
    ]
]
OF_LISTS = [
    (
        any_of(
            r"(?:pairwise )?(?:distinct|different|unique)",
            r"(?:互不相同|两两不同|各不相同|不同)的?",
        ),
        "{one} are distinct",
    )
]
OF_STRINGS = [
    (any_of(pattern), limit)
    for pattern, limit in [
        (r"binary|0/?1", "{one} consists of `0` and `1`"),
        (r"non-?empty|非空的?", "1 <= |{one}|"),
        (
            r"lowercase(?= (?:string|word))|小写(?:英文)?(?:字母)?(?=字符串|串|单词)",
            "{one} consists of lowercase letters",
        ),
        (r"大写(?:英文)?(?:字母)?(?=字符串|串|单词)", "{one} consists of uppercase letters"),
        (r"bracket(?= (?:string|sequence))|括号", "{one} consists of `(` and `)`"),
        (
            rf"(?:of|with|has|have) (?:an? |the )?(?:lengths?|size) (?:between|from) ({AMOUNT}) "
            rf"(?:and|to) ({AMOUNT})(?:,? \(?inclusive\)?)?",
            "{0} <= |{one}| <= {1}",
        ),
        (
            r"(?:(?:of|with|has|have) (?:an? |the )?length(?: of)?|(?:its|whose) length"
            rf"(?: is)?) {_AT_MOST} ({AMOUNT})(?: characters)?",
            "|{one}| <= {0}",
        ),
        (
            rf"(?:of|with|has) (?:an? |the )?(?:length|size)(?: of| exactly| equal to)? ({AMOUNT})"
            r"(?: each)?",
            "|{one}| = {0}",
        ),
        (
            rf"长度(?:为|在|至少为|不小于)({AMOUNT})(?:到|~|,?且?(?:最大为|不大于|不超过))({AMOUNT})(?:之间)?的?",
            "{0} <= |{one}| <= {1}",
        ),
        (rf"长度(?:不超过|不大于|至多为)({AMOUNT})的?", "|{one}| <= {0}"),
        (rf"长度?均?[为是]({AMOUNT})的?", "|{one}| = {0}"),
    ]
]
# A length, an alphabet or both follow this.
MADE_OF = any_of(
    r"(?:(?:that|which|and) )?(?:only )?(?:consist(?:s|ing)?(?: only)? of|consisting"
    r"|contain(?:s|ing)?|composed of|made of|of)(?: only)? ",
    r"(?:and |where )?(?:each|every)(?: character| one| symbol| of (?:which|them|these characters)"
    r"| character of (?:which|the string|\S+))?"
    r" (?:is(?: given as)?|being|(?:can|could)(?: only)? be)(?: either| one of| equal to)?:? ",
    r"all (?:the |its )?characters(?: (?:of|in) (?:\S+|the string))? are(?: either)? ",
    r"(?:whose characters are all |[仅只]出现)",
    r"且?(?:[仅只均]|全部)?(?:由|包含|含有?|有(?=[大小]写))|每个字符(?:均|都|只可?能)?[为是]|所有字符(?:均|都)?[为是]",
)
HOW_MANY_CHARACTERS = any_of(
    rf"(?:at least (?P<least>{AMOUNT}) and )?(?:exactly |(?P<at_most>{_AT_MOST}) )?"
    rf"(?P<length>{AMOUNT})"
    r"(?: (?=(?:lower|upper|small|capital|character|symbol|letter|digit|latin|english))|个)"
)
# These do not say which letters, and the story may use only two.
SOME_LETTERS = any_of("letters?", "字母(?:组成|构成)?的?")
_LANGUAGE = r"(?:english|latin)"
ALPHABETS = [
    (any_of(pattern), replacement)
    for pattern, replacement in [
        (
            rf" (?:of|from) (?:the )?{_LANGUAGE} alphabet| only$|(?:两|三|四)种|(?:组成|构成)的?$",
            "",
        ),
        (r"^(?:the )?(?:characters|symbols|digits|letters):? (?=[^a-z])", ""),
        (rf"^(?:\w+ )*letters (?={QUOTED})|\b(?:an?|either) (?={QUOTED})", ""),
        (r",? (?:representing|denoting|meaning|for) [a-z ]+?(?=,| or | and )", ""),
        (r"\bsmall\b", "lowercase"),
        (r"\bcapital\b", "uppercase"),
        (rf"{_LANGUAGE} (?=(?:lower|upper))", ""),
        (r"zeroe?s (?:and|or|and/or) ones|^0/?1$", "0 and 1"),
        (r"and/or", "and"),
        (r"question marks?", "?"),
        (rf"^(?:字母|字符)(?={QUOTED})", ""),
        (r"英文(?=[大小]写)", ""),
        (rf"(?<=[\w{QUOTED[1:-2]}]) \((?:an? )?[a-z ]{{3,}}\)", ""),
    ]
]

# A sentence that begins with one of these says more of the item before it.
_GUARANTEED = (
    r"(?:(?:it(?: is|'s|’s)(?: also)? guaranteed,? (?:that )?|where |here,? |i\.e\.,? |and "
    r"|(?:also|similarly|additionally),? |additional constraints? on the input: ?)"
    r"|(?:输入|测试)?(?:数据)?(?:保证|满足)有?[,:]?|在?[一每单]个(?:输入文件|测试点)[中内],?有?"
    r"|其中,?|此外,?|约定|并|对于任意的?[ij](?:\([^()]*\))?,有?|\\forall [ij]∈\[1,\w\],"
    r"|对于所有合法的[^<>=]*?,都有|且|并且|有(?=[\d-]))"
)
OPENING = any_of(rf"{_GUARANTEED}+")
THE_STRING = any_of(
    r"(?:the|this|each|every|all|both)(?: of)?(?: the| these)?(?: given)? (?:strings?|words?)\b",
    r"(?:string|word)(?= \w )",
    r"(?:该|这个|每个|所有|输入的?)?(?:字符串|单词)中?的?",
)
THE_LENGTH = any_of(
    r"(?:its length|the length of (?:the|this|each)(?: given)? (?:string|word))(?: is)? "
)
THESE_NUMBERS = any_of(
    r"(?:all |each )?(?:of )?(?:these|those) (?:numbers|integers|values)\b|(?:its|their) elements"
    r"|all of them|each(?: one| of them| of which)?\b|they\b"
)
THE_NUMBERS = any_of(
    r"(?:all|each)(?: of)?(?: the)?(?: given)? (?:numbers?|integers?|values|elements?)"
    r"(?: (?:in|of) (?:the (?:given )?(?:array|sequence)(?: [a-z]\b)?|[a-z]))?\b",
    r"(?:每个|这些|序列中的(?:每个)?|数列中的(?:每个)?)(?:整数|数字|数|元素)",
)
ARE_DISTINCT_PAIRS = any_of(
    r"(?:all |the |given )*(?:points|pairs|segments|cells) are (?:pairwise )?(?:distinct|different)"
)
ALL_NUMBERS = any_of(
    r"(?:输入中?的?所有|所有输入的?|所有|输入的?)(?:整数|数字|数据|数)?(?=[均都皆为在])"
)
IS = any_of(r" ?(?:is|are)(?: all)? ", r"(?:均|都)?[为是]?", " ")

# ---------------------------------------------------------------- cases and queries

COUNTS_CASES = any_of(
    rf"(?:number|amount) of (?:input )?(?:{_CASE}s|queries|sets)|denoting the test ?cases",
    r"组数|[\w多]组(?:测试|输入)?(?:数据|用例|样例)|(?:测试数据|测试用例|数据)的?(?:个数|数量|数目)",
)
SEVERAL_CASES = any_of(
    rf"(?:multiple|several|many) (?:independent )?{_CASE}s", r"多组(?:测试|输入)?(?:数据|用例)|多测"
)
# A sentence of only these words says that cases or lines follow, and no more.
NOTICE = any_of(
    r"(?:(?:each|every|the|an?|this|their|of|in|on|as|is|are|by|then|next|and|it|them|they|there|only|file"
    r"|tests?|cases?|testcases?|query|queries|sets?|datasets?|data|input|problem|multiple|several|independent"
    r"|contains?|consists?|descriptions?|describes?|described|describing|follows?|followed|following|given"
    r"|lines?|format|form|below|per|one|two|three|four|separate|consecutive|comes?|after|that|single|will|be"
    r"|for|written|has|\d*[a-z])\b|[\d ,:+*-])+",
    r"(?:本题|每个|[单仅且中个]|测试点|测试文件|单个|内|含有|包含|包括|有|多组|多测|测试|数据|用例|输入|文件|总?共|接下来|对于|每一?组|的|格式|如下"
    r"|依次|描述|给出|各|由|组成|构成|从|第|开始|随后|是|程序|只|读入|标准|按|对|询问|之间|没有空行"
    r"|采用|信息|若干|[一两二三四]|行|组|[a-z]\b|[\d ,:+*()-])+",
)
KIND_OF_QUERY = re.compile(
    rf"(?:(?:[Tt]ype|操作) ?\d ?[:.,]? ?(?:格式:?)?)?(?P<words>{QUOTED}|\d(?: {NAME})+"
    rf"(?= ?[-:(,{HAN}]|$))"
)

# ---------------------------------------------------------------- descriptions

DESCRIPTION = any_of(
    r"$| ?[-,:;(]",
    r" (?:denot|describ|represent|indicat|mean|correspond|specif|defin)\w+",
    r" (?:where|which|that|respectively|each|for|from|in|on|of|as|to|equal|is|are|and)\b",
    rf" ?[{HAN}]",
)
# A description is passed over only if it has none of these.
_OF_A_NUMBER = (
    r"[<>=∈∉∑]|\b(?:guarante\w+|assume|even|odd|prime|coprime|divisible|multiples? of|powers? of "
    r"(?:two|\d)|\d,? or -?\d"
    r"|real|decimal|binary|leading|hacks?)\b"
    r"|保证|满足|偶数|奇数|[质素]数|倍数|[实小]数|浮点|进制|不超过|不[大小]于|范围|以内"
)
PROMISES = any_of(
    _OF_A_NUMBER,
    r"\b(?:distinct|different|unique\w*|permutations?|sorted|ordered|\w*clockwise|chronological"
    r"|(?:in|de)creasing|(?:a|de)scending|at (?:least|most)|no|not|never|none|neither|without"
    r"|exactly|only|always|once|twice|either|valid|correct|regular|balanced|convex|polygon"
    r"|positive|negative|non-\w+|such that|satisf\w+|must|cannot|exceed\w*|than|between \d|tree"
    r"|forest|parents?|ancestor|simple|acyclic|connected graph|same|equal|palindrom\w+|encrypted"
    r"|encoded|generated|random\w*|followed|consist\w*|(?:terminat|end)s? with)\b|n't",
    r"不[同会重相降减存为含在是能等少多]|没有|无[重自环]|互不|排列|有序|排序|递[增减]|单调|[升降]序",
    r"从[小大早]到|时间顺序|至[少多][有存包含]|最[少多]有|恰",
    r"[仅只]|一定|必|合法|多边形|前导|(?<![个非])[正负]整?数|[小大]于|之[间内]的?整?数|[棵颗]树|树[边上]|父|连通|随机|加密",
    r"生成|结束|相同|唯一|组成|[时逆]针",
)
# What "the number of" goes on to say is of the task, and can promise less of the input.
MEASURE = any_of(
    r"(?:and |denoting |representing |where \S+ is |\S+ is )?(?:the )?(?:total |maximum |minimum "
    r"|required )?"
    r"(?:number|length|size|amount|difference|description) (?:of|between) ",
    r"(?:分别|依次)?(?:表示|代表).*(?:个数|数量|数目|长度|次数|数|大小)$",
)
PROMISES_OF_A_MEASURE = any_of(_OF_A_NUMBER)
# These hold such words, and yet promise nothing.
HARMLESS = any_of(
    r"(?:listed |given )?in (?:any|arbitrary|some|an arbitrary|no particular|the same) order"
    r"|in order\b|in the order",
    r"(?:(?:is|are) )?not necessarily \w+|(?:is|are) equal to|equals?\b",
    r"(?:without|no) (?:any )?(?:spaces|quotes)",
    r"(?:number|amount) of (?:different|distinct|positive|negative)",
    r"(?:vertices|nodes|vertexes|size) (?:in|of) (?:the |a |this )?(?:given )?(?:tree|permutation)",
    r"(?:length|size) of (?:the |a )?(?:given )?(?:permutation|binary string)s?",
    r"\b(?:no|not) (?:\w+ )?(?:more|less) than(?=.*\b(?:can|may)\b)",
    r"按照?(?:输入|时间|给出的?)?顺序|无向|不一定|不保证|树的(?:[节结]点|点|大小)|[仅只]有?一行",
)
# What a character or a number stands for is no limit.
MEANING = any_of(
    rf"(?:if|when|若|如果) ?(?:{NAME} ?(?:[<>]=?|=) ?|[^,;<>=]*? is(?: equal to)? ?"
    rf"|[^,;<>=]*?[为是])(?:-?\d|{QUOTED})",
    rf"{NAME} ?= ?(?:-?\d|{QUOTED}),?(?= ?(?:if|means|denotes|表示|代表|时))",
    rf"(?:{QUOTED}|\b\d),? (?:otherwise|if)\b",
    r"\botherwise\b|否则",
)
# A sentence of its own is passed over only if it begins like one of these, and promises nothing.
REMARK = any_of(
    rf"(?:here,? |where |the (?:value|integer|number|character) )?(?:{NAME}|{QUOTED}|\d)"
    r" (?:is the|denotes?|means|represents?|indicates?|describes?|corresponds?|stands)\b",
    r"(?:the )?[ij]-?th \w+(?: of [\w -]+?)? (?:is the|denotes|means|represents|describes"
    r"|corresponds|is equal to)\b",
    r"(?:specifically|if|otherwise|you (?:need|have|should) to|(?:it|this|they) (?:means?|denotes?"
    r"|describes?|represents?))\b",
    r"(?:the|this) (?:string|array|sequence) (?:describes|represents|denotes)\b",
    r"(?:the )?\w+ are (?:numbered|indexed|enumerated)\b",
    rf"(?:其中,?)?(?:第.{{1,12}}?|{NAME}(?:, ?{NAME})*|{QUOTED})(?:分别|依次)?(?:表示|代表)|分别"
    r"|依次|表示|含义|意义|若|如果",
    r"第.{1,6}个\w*[\u3400-\u9fff]*数\w?[为是]|每个整?数表示|点用1,.*编号|.{0,6}编号从1开始",
)
# These promise nothing, whatever words they hold.
NO_PROMISE = any_of(
    r"(?:note,? that |please note that )?(?:there (?:is|are) no|.* (?:is|are) not) "
    r"(?:additional |other )?(?:constraints?|limits?|bounds?|restrictions?|bounded|limited"
    r"|guaranteed).*",
    r"it can be (?:shown|proved|proven) that .*|(?:please )?note,? that .*\b(?:32|64)-bit .*",
    r"(?:note,? that )?there (?:can|may|might) be (?:(?!no |only |at ).)*|(?:one \w+ )?per line",
    r"(?:请?注意,?)?(?:输入)?(?:数据)?(?:\w_\w)?并?(?:不保证|不一定)[^,]*|请注意输入顺序",
    r"(?:请?注意,?)?(?:可能(?:有|存在|会)|(?:(?![只仅不])[\u3400-\u9fff]){1,8}可能(?:相同|重复|相等))[^,]*",
    r"additional constraints? on the input|.*(?:输入|读入|数据)量[较很]大.*",
    r"(?:注意,)?(?:输入|图)中?可能会?(?:包含|存在|有)[重边自环和与或]+",
    r"(?:in|for) hacks?\b.*|hacks\b.*|(?:all )?\w+ are independent",
    r"(?:note,? that )?(?:the|some|several|two|multiple|there|they|it)"
    r"(?: (?!no|only|at\b)[\w-]+){0,6} (?:can|may|might) "
    r"(?:be (?:equal|the same|repeated|duplicates|given in (?:any|arbitrary) order)|coincide|repeat"
    r"|contain duplicates)[a-z ]*",
    r"(?:所有)?(?:输入)?(?:的|中)*(?:所有)?(?:数据|数字|数值|数)?(?:均|都|皆)[为是]整数",
    r"(?:具体|变量)?(?:含义|意义)?均?(?:如|见|同|详见)【?题[目面意中](?:描述|所述|所示)*】?",
)
LENGTH_OF_THE_STRING = any_of(
    r"[ ,:-]*(?:denoting |representing )?(?:the )?(?:length|size) of (?:the )?(?:given |binary )?"
    r"(?:string|word|[st]\b)",
    r"[ ,]*(?:表示|代表|为)?字符串\w?的?长度",
)
TREE_EDGES = any_of(r"\btree\b|树")
IS_A_PERMUTATION = any_of(
    r"(?:\b(?:an?|the)(?: given| initial| first| second)?|elements of) permutation",
    r"(?:表示|代表|为|即)?(?:给定的|这个|一个)?排列",
)
# What a whole sentence may say of a graph.
OF_THE_GRAPH = [
    (any_of(pattern), limit)
    for pattern, limit in [
        (
            r"(?:the |these )?(?:given |input |n ?- ?1 |this set of )?\w+ (?:forms?|describes?"
            r"|represents?|makes?) "
            r"(?:an? )?(?:valid |correct )?tree(?: (?:of|with|on) n vertices)?",
            "The graph is a tree",
        ),
        (
            r"(?:给出|给定|输入)?的?(?:边|图|数据)?(?:形成|构成|是|为)一[棵颗]树",
            "The graph is a tree",
        ),
        (
            r"给出的边不重复|任意两个.{1,4}之间(?:至多|最多)(?:存在|只?有)一条.{1,2}|"
            r"no edge (?:appears|is listed|is given)(?: in the input)? (?:twice|more than once)"
            r"(?: in the input)?"
            r"|(?:there is|there exists) at most one \w+ between (?:each|any|every) "
            r"(?:pair of|two) \w+"
            r"|(?:each|any|every) (?:pair of|two) \w+ (?:is|are) connected by "
            r"(?:at most|no more than) one \w+",
            "The graph has no repeated edges",
        ),
        (
            r"from (?:any|each|every) \w+,? (?:you|one) can (?:reach|get to) (?:any|every) other"
            r"(?: \w+)?(?: (?:by|using) (?:the |these )?\w+)?",
            "The graph is connected",
        ),
    ]
]

# ---------------------------------------------------------------- Luogu's hints

FOR_ALL_DATA = any_of(
    r"(?:对于?|在)?(?:100 ?%|所有|全部|全体)的?(?:测试|评测|输入)?(?:数据|点|用例|样例)中?"
    r"(?:来说|而言)?[,:]? ?(?:均|都)?(?:保证|满足|有)*[,:]? ?",
    r"(?:数据范围|数据规模(?:与约定)?):",
    r"for (?:all|100 ?% of)(?: the)? (?:test ?cases|tests|data)[,:]? ?",
)
FOR_SOME_DATA = any_of(
    r"\d ?%|子任务|subtask|特殊(?:性质|限制)|性质 ?[A-Z\d]|测试点|数据点|部分分|第.{1,9}[组个]"
    r"(?:测试)?数据|其[余他]|另外|\d ?(?:分|pts)|^\|"
)
OF_LIMITS = any_of(r"数据(?:范围|规模|限制|约定|说明)|约定|限制|约束|constraints")
OF_A_SAMPLE = any_of(r"样例|解释|sample|example")
OF_THE_DATA = any_of(r"保证|数据|输入|guarantee")
ASIDE = any_of(
    r"http|hack|才(?:能|可以).*分|注意输入输出|译自|翻译|来源|感谢|出题人|供题|分值|捆绑|时限|时间限制|空间限制|读入方式|输入输出(?:方式|量)|输入量|详细|如下表|见下表|(?:NOI|GESP|蓝桥杯)"
)
