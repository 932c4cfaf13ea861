"""Whole statements, written for these tests, in the forms in which people paste them."""

import pytest

from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.reading import read_input
from gridhop.problems import stated_rules
from gridhop.problems.files import file_of

MARKDOWN = r"""### Problem Statement
A baker has $N$ trays, and tray $i$ holds $A_i$ buns. Find the fullest tray.

### Constraints
- $1 \leq N \leq 2 \times 10^5$
- $1 \leq A_i \leq 10^9$
- All input values are integers.

### Input
The input is given from Standard Input in the following format:

```
$N$
$A_1$ $A_2$ $\ldots$ $A_N$
```

### Output
Print the number of buns on it.

### Sample Input 1
```
3
4 9 2
```

### Sample Output 1
```
9
```
"""


def copied(*limits):
    row = "A \n1\n\u200b\n  A \n2\n\u200b\n  … A \nN\n\u200b\n "
    return "\n".join(
        [
            *("Problem Statement", "A baker has N trays.", "Constraints", *limits, "Input", "N"),
            *(row, "Output", "Print it.", "Sample Input 1", "Copy", "3", "4 9 2"),
            *("Sample Output 1", "Copy", "9"),
        ]
    )


BROWSER = copied("1≤N≤2×10 \n5\n ", "1≤A \ni\n\u200b\n ≤10 \n9\n ")
CHINESE = """## 题目描述
面包师有 $n$ 个托盘。
## 输入格式
$n$
$a_1$ $a_2$ … $a_n$
## 数据范围
对于 100% 的数据，$1 ≤ n ≤ 2×10^5$，$1 ≤ a_i ≤ 10^9$。
所有输入均为整数。
## 样例输入 1
3
4 9 2
"""


@pytest.mark.parametrize("text", [MARKDOWN, BROWSER, CHINESE], ids=["md", "browser", "zh"])
def test_a_statement_is_read_as_pasted(text):
    format = load_format(text)
    assert format.samples == ["3\n4 9 2\n"]
    read_input(format, "2\n1 1000000000\n")
    read_input(format, "200000\n" + "1 " * 200_000)
    for wrong in ("1\n1000000001\n", "1\n0\n", "0\n\n", "200001\n1\n"):
        with pytest.raises(InvalidInput, match="breaks"):
            read_input(format, wrong)


PROMISE = MARKDOWN.replace("Find the", "It is guaranteed that the counts are distinct. Find the")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (copied("1≤N≤2×105", "1≤Ai≤109"), 4, r"10\^5"),
        (copied("1≤N≤100", "1≤Ai≤109"), 5, r"10\^9"),
        (copied(r"1≤N≤1001 \leq N \leq 1001≤N≤100"), 4, "twice"),
        (PROMISE, 2, "the counts are distinct"),
        (MARKDOWN.replace("A baker has", "You are given a connected graph of"), 2, "connected"),
        (MARKDOWN.replace("4 9 2", "4 0 2"), 23, "sample does not fit"),
    ],
    ids=["lost factor", "lost power", "doubled", "distinct", "connected", "sample"],
)
def test_a_doubtful_statement_is_refused(text, line, words):
    with pytest.raises(FormatError, match=words) as caught:
        load_format(text)
    assert caught.value.line == line


def test_a_promise_may_be_kept_by_a_limit():
    format = load_format(PROMISE.replace("- All input", "- All $A_i$ are distinct.\n- All input"))
    with pytest.raises(InvalidInput):
        read_input(format, "2\n5 5\n")


def test_a_typed_105_is_105():
    format = load_format("N\n1 <= N <= 105\n")
    read_input(format, "105\n")
    with pytest.raises(InvalidInput):
        read_input(format, "106\n")


@pytest.mark.parametrize(
    "samples",
    [
        "## Examples\n### Input\n```\n3\n4 9 2\n```\n### Output\n```\n9\n```",
        "Input\n3\n4 9 2\nOutput\n9",
        "样例 #1\n输入 #1\n3\n4 9 2\n// a remark\n输出 #1\n9",
    ],
)
def test_the_format_and_the_tests_see_the_same_samples(samples):
    text = MARKDOWN.partition("### Sample Input")[0] + samples
    [test] = stated_rules.read(file_of("a.md", text.encode())).settings["tests"]
    assert (test.input.read(-1), test.answer.read(-1)) == (b"3\n4 9 2\n", b"9\n")
    assert load_format(text).samples == ["3\n4 9 2\n"]
    assert len(load_format(text).variables()) == 2
