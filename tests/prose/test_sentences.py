"""Each phrase has a row: some sentences, an input that they allow, and one that they refuse."""

import pytest

from gridhop.formats.drafts import draft_of
from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import format_of, load_format
from gridhop.formats.reading import read_input
from gridhop.prose.importer import notation_in

N = "The first line contains one integer $n$ ($1 \\le n \\le 9$). "
A = N + "The second line contains $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 9$)"
T = "The first line contains a single integer $t$ ($1 \\le t \\le 9$) — the number of test cases. "
X = "an integer $x$ ($1 \\le x \\le 5$). "
PAIR = "two integers $u$ and $v$ ($1 \\le u, v \\le n$)"
EDGES = N + f"Each of the next $n - 1$ lines contains {PAIR}. "
GRAPH = N + f"Each of the next $n$ lines contains {PAIR}. "
S = N + "The second line contains "
ENGLISH = [
    # Places.
    ("The only line contains " + X, "5", "6"),
    ("The first and only line of the input has " + X, "5", "6"),
    ("The input consists of a single line containing " + X, "5", "6"),
    ("In the only input line, there is " + X, "5", "6"),
    (N + "The last line contains " + X, "1/5", "1/6"),
    (N + "The next $n$ lines each contain " + X, "2/5/5", "2/5/6"),
    (N + "The $i$-th of the following $n + 1$ lines contains " + X, "1/5/5", "1/5/6"),
    (N + "Then $n$ lines follow, each describing a hat. Each line contains " + X, "1/5", "1/6"),
    (N + "The next $n$ lines describe hats. The $i$-th of them contains " + X, "1/5", "1/6"),
    (N + "Then follow $n$ lines. Each hat is described by " + X, "1/5", "1/6"),
    # Cases.
    (T + "The only line of each test case contains " + X, "2/1/5", "2/1/6"),
    (T + "The only line describing each test case contains " + X, "2/1/5", "2/1/6"),
    (T + "Then $t$ test cases follow. Each test case consists of " + X, "2/1/5", "2/1/6"),
    (T + "Each test case is given on a new line and consists of " + X, "2/1/5", "2/1/6"),
    (T + "The next $2t$ lines describe the test cases. " + A, "1/2/1 2", "1/2/1 10"),
    (T + "For each test case, the first line contains " + X, "2/1/5", "2/1/6"),
    (
        "Each test contains multiple test cases. The first line contains the number of test cases "
        "$t$ ($1 \\le t \\le 9$). " + N + "The sum of $n$ over all test cases won't exceed $10$.",
        "2/5/5",
        "2/5/6",
    ),
    # Items.
    (
        "The only line contains two integers $a$ ($1 \\le a \\le 5$) and $b$ ($a < b < 9$).",
        "1 2",
        "2 2",
    ),
    ("The only line contains a pair of positive integers $a, b$ ($a, b \\le 5$).", "1 2", "0 2"),
    ("The only line contains one even integer $pos$ ($0 \\le pos \\le 8$).", "8", "7"),
    ("The only line contains an integer $x$ ($-10^9 \\le x \\le 5$).", "-7", "6"),
    (S + "$2n$ space-separated integers $a_i$ ($0 \\le a_i \\le 1$).", "1/0 1", "1/0 2"),
    (S + "$n$ distinct integers, each between $1$ and $20$.", "2/1 20", "2/1 1"),
    (S + "an array $a$ of $n$ non-negative integers ($a_i < 3$).", "2/0 2", "2/-1 2"),
    (S + "$n - 1$ integers $p_2, \\ldots, p_n$ ($1 \\le p_i < i$).", "3/1 2", "3/2 2"),
    (S + "a permutation $p_1, p_2, \\ldots, p_n$.", "2/2 1", "2/2 2"),
    (
        N + "Each of the next $n$ lines contains $n$ integers $a_{i,1}, \\ldots, a_{i,n}$ "
        "($0 \\le a_{i,j} \\le 1$).",
        "2/0 1/1 0",
        "2/0 1/1 2",
    ),
    (
        N
        + "Each of the next $n$ lines contains an integer $k$ ($1 \\le k \\le 3$), followed by $k$ "
        "integers $a_1, \\ldots, a_k$ ($0 \\le a_j \\le 1$).",
        "2/1 0/2 1 1",
        "2/1 0/2 1",
    ),
    (
        N + "The next $n$ lines contain four integers $x_1, y_1, x_2, y_2$ "
        "($0 \\le x_1 < x_2 \\le 9$; $0 \\le y_1, y_2 \\le 9$).",
        "1/1 1 2 1",
        "1/2 1 2 1",
    ),
    # What is said of a list.
    (A + " — the permutation.", "2/2 1", "2/2 0"),
    (A + ". All these numbers are distinct.", "2/2 1", "2/2 2"),
    (A + ". It is guaranteed that its elements are in non-decreasing order.", "2/1 1", "2/2 1"),
    (A + ", where $a_i$ is the power of the $i$-th hat.", "2/1 1", "2/1 10"),
    (A + ". If $a_i = 0$, there is no hat. Hats are numbered from 1.", "2/1 0", "2/1 10"),
    (GRAPH + "All points are distinct.", "2/1 2/2 1", "2/1 2/1 2"),
    # Strings.
    (S + "a string $s$ of length $n$, consisting of lowercase Latin letters.", "2/ab", "2/a"),
    (S + "a string consisting of $n$ small English letters.", "2/ab", "2/aB"),
    (S + "a binary string of length $n$.", "2/01", "2/02"),
    (S + "$n$ characters, each of which is either `L` or `R`.", "2/LR", "2/LU"),
    (S + "a string $s$ of $n$ characters. Each character is `(` or `)`.", "2/()", "2/(x"),
    (S + "$n$ space-separated lowercase letters.", "2/a b", "2/a 1"),
    (S + "a word of at most $3$ uppercase letters.", "1/ABC", "1/"),
    (S + "a string of digits. Its length does not exceed $2$.", "1/00", "1/000"),
    (
        N[:-2] + " — the length of the string. The next line contains a string of zeros and ones.",
        "2/01",
        "2/011",
    ),
    # Graphs and queries.
    (EDGES + "It is guaranteed that the given edges form a tree.", "3/1 2/3 2", "3/1 2/2 1"),
    (EDGES[:-2] + " — the edges of the tree.", "3/1 2/3 2", "3/1 2/2 1"),
    (GRAPH + "There are no self-loops.", "2/1 2/2 1", "2/1 2/2 2"),
    (GRAPH + "No edge appears twice in the input.", "2/1 2/2 2", "2/1 2/2 1"),
    (GRAPH + "From any town, you can reach any other town.", "2/1 2/2 2", "2/1 1/2 2"),
    (
        N + "The next $n$ lines describe the queries.\n\n- `1 x` ($1 \\le x \\le 3$) — add.\n"
        "- `2 x` ($4 \\le x \\le 5$) — ask.",
        "2/1 3/2 4",
        "2/1 4/2 4",
    ),
]
ALL = "对于 $100\\%$ 的数据，"
ROW = "第一行一个整数 $n$。第二行 $n$ 个"
ZH_N = "$1 \\le n \\le 9$"
CHINESE = [
    ("一行两个正整数 $a, b$。", ALL + "$a, b \\le 5$。", "1 5", "0 5"),
    ("输入一个不大于 $5$ 的正整数 $n$，表示人数。", "", "5", "6"),
    ("输入仅一行，为空格隔开的两个数 $a$ 和 $b$。", "$1 \\le a \\le b \\le 5$", "1 5", "5 1"),
    (
        "第一行是两个整数，分别表示点数 $n$ 和边数 $m$。",
        ALL + "$1 \\le n < m \\le 5$。",
        "1 5",
        "5 1",
    ),
    ("第一行是油井数 $N$。", "数据范围：" + ZH_N, "9", "10"),
    (
        ROW + "自然数 $a_{1 \\sim n}$。",
        f"对于所有数据，保证 {ZH_N}，$a_i \\le 3$。",
        "2/0 3",
        "2/-1 3",
    ),
    (ROW + "整数，表示高度。", f"{ALL}{ZH_N}，$h_i \\in [1, 3]$。", "2/1 3", "2/0 3"),
    (ROW + "互不相同的整数 $a_i$。", f"{ALL}{ZH_N}，$|a_i| \\le 9$。", "2/-1 3", "2/3 3"),
    (ROW + "整数。", f"{ALL}{ZH_N}，每个数均为不超过 $3$ 的正整数。", "2/1 3", "2/1 4"),
    (ROW + "在 $1$ 到 $3$ 之间的整数。", ALL + ZH_N, "2/1 3", "2/1 4"),
    (ROW + "整数 $p_i$。", f"{ALL}{ZH_N}，$p$ 构成一个排列。", "2/2 1", "2/1 3"),
    (ROW + "大写字母。", ALL + ZH_N, "2/AB", "2/Ab"),
    ("第一行一个整数 $n$。接下来 $n$ 行，每行一个长度为 $n$ 的 01 串。", ALL + ZH_N, "1/0", "1/2"),
    ("一行一个字符串 $s$。", ALL + "$1 \\le |s| \\le 3$，字符串仅由小写字母组成。", "abc", "aB"),
    (
        "第一行一个整数 $n$。第 $2$ 到第 $(n + 1)$ 行，每行一个整数 $x$。",
        "### 样例解释\n$x > 7$ 不行。\n### 数据范围\n- 子任务 1：$n \\le 2$。\n"
        f"- {ALL}{ZH_N}，$0 \\le x \\le 9$。",
        "3/9/9/9",
        "1/10",
    ),
    (
        "本题有多组数据。第一行一个整数 $T$。对于每组数据：第一行一个正整数 $n$。",
        ALL + "$1 \\le T, n \\le 9$，$\\sum n \\le 10$。",
        "2/5/5",
        "2/5/6",
    ),
    (
        "第一行一个整数 $n$。接下来 $n - 1$ 行，每行两个整数 $u, v$。保证给出的边形成一棵树。",
        f"{ALL}{ZH_N}，$1 \\le u, v \\le n$。",
        "3/1 2/3 2",
        "3/1 2/2 1",
    ),
]


def lines(text):
    return text.replace("/", "\n") + "\n"


def statement(sentences, sample, hints="", story="Count the hats."):
    parts = {"Description": story, "Input": sentences, "Output": "Print it."}
    text = "".join(f"## {heading}\n\n{words}\n\n" for heading, words in parts.items())
    return f"{text}```input1\n{lines(sample)}```\n\n## 说明/提示\n\n{hints}\n"


@pytest.mark.parametrize(
    ("sentences", "hints", "good", "bad"), [(one, "", *rest) for one, *rest in ENGLISH] + CHINESE
)
def test_sentences(sentences, hints, good, bad):
    notation = notation_in(statement(sentences, good, hints))
    for format in (format_of(notation), load_format(draft_of(notation).text)):
        read_input(format, lines(good))
        with pytest.raises(InvalidInput):
            read_input(format, lines(bad))


@pytest.mark.parametrize(
    ("sentences", "sample", "more", "doubt"),
    [
        (A + ". No three of them add up to a square.", "1/1", {}, "square"),
        (A + ". The hats fit, all of them, in one box.", "1/1", {}, "one box"),
        (A + " — the heights, sorted by size.", "1/1", {}, "sorted"),
        (A + ". It is guaranteed that an answer exists.", "1/1", {}, "answer exists"),
        (S + "$n$ composite integers $a_i$ ($4 \\le a_i \\le 9$).", "1/4", {}, "composite"),
        (S + "$n$ digits $c_1 \\ldots c_n$, where $1$ means a clown.", "2/01", {}, "c_i"),
        (N + "The next line contains an integer $k$ ($1 \\le k \\le s$).", "1/1", {}, "k <= s"),
        (EDGES, "2/1 2", {}, "a tree"),
        (A, "2/1", {}, "samples show"),
        (A, "1/10", {}, "breaks"),
        (
            "There are multiple test cases. "
            "The first line contains two integers $a, b$ ($0 < a, b < 9$).",
            "1 1",
            {},
            "several cases",
        ),
        (
            S + "$n$ integers $p_i$ ($0 \\le p_i \\le n$).",
            "1/1",
            {"story": "Each has a number, such that all the numbers are distinct."},
            "distinct",
        ),
        (
            ROW + "整数 $a_i$。",
            "1/1",
            {"hints": ALL + "$n \\le 9$，$0 \\le a_i \\le 9$。"},
            "... <= n",
        ),
        (
            ROW + "正整数 $a_i$。",
            "1/1",
            {"hints": ZH_N + "\n\n对于 $30\\%$ 的数据，$a_i \\le 9$。"},
            "a_i <= ...",
        ),
        ("The only line contains an integer $n$ ($1 \\le n \\le 100.000$).", "1", {}, "100000"),
        ("第一行一个整数 $n$。第二行 $n$ 个字母。", "2/bw", {"hints": ALL + ZH_N}, "字母"),
        ("一行两个整数 $l, r$。", "1 2", {"hints": ALL + "$1 \\le l, r \\le 9$。"}, "l <= r"),
        ("一行一个整数 $n$。", "1", {"hints": f"{ALL}{ZH_N}，保证有解。"}, "有解"),
    ],
)
def test_what_is_not_accounted_for_stops_and_is_in_the_draft(sentences, sample, more, doubt):
    text, stop = draft_of(notation_in(statement(sentences, sample, **more)))
    assert stop
    assert any(line.startswith("? ") and doubt in line for line in text.splitlines()), text
    with pytest.raises(FormatError):
        load_format(text)
