"""What a statement says of limits, rounding and samples."""

import pytest

from gridhop.problems import stated_rules
from gridhop.problems.files import file_of
from gridhop.statements.statement import statement_of


def read(text):
    reading = stated_rules.read(file_of("a.md", text.encode()))
    return {key: value for key, value in reading.settings.items() if key != "tests"}, reading.unmet


def samples_in(text):
    return [example[1:] for example in statement_of(text).examples]


SEVERAL = {"has_several_answers": True}


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("Time Limit: 2 sec / Memory Limit: 1024 MiB", {"seconds": 2, "memory_mib": 1024}),
        (
            "time limit per test2.5 seconds\nmemory limit per test64 megabytes",
            {"seconds": 2.5, "memory_mib": 64},
        ),
        ("时间限制：500ms 内存限制：128.00MB", {"seconds": 0.5, "memory_mib": 128}),
        ("An absolute or relative error of $10^{-6}$ is fine.", {"tolerance": (1e-6, 1e-6)}),
        ("Its relative error must stay below 10<sup> - 4</sup>.", {"tolerance": (0, 1e-4)}),
        ("绝对误差不超过 0.01 即可。", {"tolerance": (0.01, 0)}),
        ("Keep the absolute error below 5×10⁻³.", {"tolerance": (0.005, 0)}),
        ("If several routes are shortest, print any of them.", SEVERAL),
        ("The numbers may be printed in any order.", SEVERAL),
        ("若有多解，输出任意一组。", SEVERAL),
        ("You may print each letter in any case.", {"ignores_case": True}),
        ("If several routes are shortest, print the one that is smallest.", {}),
        ("You may do the moves in any order. Print the least cost.", {}),
        ("Print the absolute difference, which is at most 10^9.", {}),
    ],
)
def test_rules(text, settings):
    assert read(text) == (settings, [])


def test_what_cannot_be_honoured_is_named():
    assert "--interactor" in read("This is an interactive problem.")[1][0].message


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("A relative error of 5% is fine.", "allows_an_error"),
        ("Your answer must be within 10^{-4} of the correct answer.", "allows_an_error"),
        ("与标准答案相差不超过 0.01 就算对。", "allows_an_error"),
        ("Print two such numbers. Any of them will be accepted.", "has_several_answers"),
        ("输出一种可行的方案。", "has_several_answers"),
        ("请你构造一个这样的数列。", "has_several_answers"),
        ("本题使用SPJ。", "has_several_answers"),
        ("请你构造字典序最小的数列。", None),
        ("从任意一个城市都可以到达首都。", None),
    ],
)
def test_words_that_give_no_rule_make_a_difference_a_doubt(text, setting):
    assert list(read(text)[0]) == ([setting] if setting else [])


@pytest.mark.parametrize(
    "text",
    [
        "```input1\n1 2\n```\n```input2\n3\n```\n```output1\n# #\n```\n```output2\n4\n```",
        "### 样例输入 #1\n```\n1 2\n```\n### 样例输出 #1\n```\n# #\n\n```\n"
        "输入 #2复制\n3\n输出 #2复制\n4\n说明/提示\n5",
        "Input\nTwo numbers.\nOutput\nTheir sum.\nExamples\nInputCopy\n1 2\nOutputCopy\n# #\n"
        "Input\nCopy\n3\nOutput\nCopy\n4\nNote\n5",
        "Sample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n# #\nThere are two cells to paint.\n\n"
        "Sample Input 2\n3\n\nSample Output 2\n4\n",
    ],
)
def test_samples(text):
    assert samples_in(text) == [("1 2\n", "# #\n"), ("3\n", "4\n")]


WRAPPED = """He takes the first of them and leaves the second, so that he gets all of the
points that there are.
"""


@pytest.mark.parametrize(
    ("below", "output"),
    [
        ("    \n    4\n    \n\nSee below\n\n  * a list\n\n* * *\n", "4\n"),
        ("    4\n\n    5\n\n* * *\n", "4\n\n5\n"),
        ("4\n\n---\n", "4\n"),
        ("4\n\n" + WRAPPED, "4\n"),
        ("    *\n   ***\n", "    *\n   ***\n"),
        ("#.#\n---\n", "#.#\n---\n"),
    ],
)
def test_a_sample_ends_where_its_block_does(below, output):
    text = f"### Sample Input 1\n\n    1\n\n### Sample Output 1\n\n{below}\n### Sample Input 2\n2"
    assert samples_in(text) == [("1\n", output), ("2\n", None)]
