"""Each phrase has a row, with an input that it allows and one that it refuses."""

import pytest
from formats.catalogue import drawn, generator_of

from gridhop.formats.describe import descriptions
from gridhop.formats.drafts import draft_of
from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.reading import read_input
from gridhop.prose.importer import notation_in
from gridhop.stress import budgets

NUMBER = "N; -9 <= N <= 9; "
LIST = "N; A_1 ... A_N; 1 <= N <= 4; -5 <= A_i <= 5; "
TWO_LISTS = "N M; A_1 ... A_N; B_1 ... B_M; 1 <= N, M <= 3; 1 <= A_i, B_j <= 9; "
STRING = "S; 1 <= |S| <= 3; "
DIGITS = STRING + "S consists of digits; "
GRID = "H W; S_1; ...; S_H; 1 <= H, W <= 3; "
GRID += "S_i is a string of length W consisting of `.`, `S` and `G`; "
GRAPH = "N M; u_1 v_1; ...; u_M v_M; 2 <= N <= 4; 1 <= M <= 4; 1 <= u_i, v_i <= N; "
QUERIES = "Q; query_1; ...; query_Q; query:; 1 x; or; 2 x; 1 <= Q <= 3; 0 <= x <= 9; "
CASES = "T; case_1; ...; case_T; case:; n m; 1 <= T <= 3; 1 <= n, m <= 9; "
LOOP, TWICE, APART, PATH = "2 1/1 1", "2 2/1 2/2 1", "3 1/1 2", "3 2/1 2/2 3"
PHRASES = [
    (NUMBER + "N is an even number between 2 and 6", "4", "8"),
    (NUMBER + "N is a positive integer not greater than 3", "3", "4"),
    (NUMBER + "N % 3 = 1", "4", "3"),
    (NUMBER + "N = 1, 2", "2", "3"),
    (NUMBER + "N is -1 or an integer between 1 and 9", "-1", "0"),
    (NUMBER + "1 <= N <= 5 (that is, N is small)", "5", "6"),
    (LIST + "0 <= A_1, A_2, ..., A_N <= 3", "2/0 3", "2/0 4"),
    (LIST + "A_1 = A_N = 0", "3/0 1 0", "3/0 1 1"),
    (LIST + "A_i = -1 or 1 <= A_i <= N", "2/-1 2", "2/0 2"),
    (LIST + "The sum of A_i is odd", "2/1 2", "2/1 3"),
    (LIST + "There are at most two i such that A_i = 2", "3/2 2 1", "3/2 2 2"),
    (LIST + "There exists some i with A_i = 1", "2/0 1", "2/0 0"),
    (LIST + "A_i != A_j (1 <= i < j <= N)", "2/0 1", "2/1 1"),
    (LIST + "For i != j, A_i != A_j", "2/0 1", "2/1 1"),
    (LIST + "A is sorted in the ascending order", "2/1 1", "2/2 1"),
    (LIST + "There are enough apples. That is, A_1 + ... + A_N >= 3", "2/1 2", "2/1 1"),
    (LIST + "(A_1, ..., A_N) contains 1, 2, ..., N exactly once each", "2/2 1", "2/1 3"),
    (GRAPH + "Multiple roads may connect the same pair of towns", TWICE, "2 1/1 3"),
    (TWO_LISTS + "A_i != B_j", "2 1/1 1/2", "2 1/1 2/2"),
    (TWO_LISTS + "A_1, ..., A_N, B_1, ..., B_M are all different", "1 2/1/2 3", "1 2/3/2 3"),
    ("r; r is <, > or =", "=", "!"),
    (STRING + "S_i is L or R", "LR", "LU"),
    (STRING + "S consists of lowercase letters and spaces", "a b", "a-b"),
    (
        STRING + "S consists of digits and spaces; The first character of S is not a space",
        "1 ",
        " 1",
    ),
    (STRING + "S consists of uppercase English letters from `A` through `J`", "AJ", "K"),
    (STRING + "S consists of digits (`1`, ..., `9`) and `?`", "1?", "0"),
    (STRING + "No characters except `I` and `D` occur in S", "ID", "A"),
    ("S; S is a length-2 string of `0` and `1`", "01", "011"),
    (
        "S; S is a string consisting of digits whose length is between 1 and 2, inclusive",
        "12",
        "123",
    ),
    (DIGITS + "S does not begin with a `0`", "10", "01"),
    (DIGITS + "The first and last characters of S are `1` and `2`, respectively", "102", "120"),
    (DIGITS + "S contains at least two occurrences of `7`", "717", "71"),
    (GRID + "Each of `S` and `G` occurs exactly once among S_1, ..., S_H", "2 1/G/S", "2 2/SG/.S"),
    (GRID + "There is exactly one square with `S`", "1 2/.S", "1 2/.G"),
    (GRID + "S_i contains at least one `.`", "2 2/.S/G.", "2 2/../GS"),
    (GRID + "S_{1,1} and S_{H,W} are `.`", "2 2/.S/G.", "2 2/../.S"),
    (GRAPH + "The graph has no loops", TWICE, LOOP),
    (GRAPH + "The graph has neither self-loops nor multi-edges", PATH, TWICE),
    (GRAPH + "The graph has no loops and is connected", PATH, APART),
    (GRAPH + "Any pair of cities can be reached from each other by using some roads", PATH, APART),
    (QUERIES + "For each type-2 query, x <= 3", "2/1 9/2 3", "1/2 4"),
    (QUERIES + "In the first type of query, x is odd", "2/1 9/2 2", "1/1 4"),
    (QUERIES + "In a query in the format `2 x`, x <= 3", "1/1 9", "1/2 4"),
    (QUERIES + "There is at least one query of the second kind", "1/2 1", "1/1 1"),
    (
        CASES + "The sum of n and the sum of m over all test cases do not exceed 9",
        "2/4 5/5 4",
        "2/4 5/5 5",
    ),
    ("A; (empty line); B; 1 <= A, B <= 9", "1//2", "1/2"),
    (NUMBER + "N 是偶数", "2", "3"),
    (NUMBER + "N 为奇数", "3", "2"),
    (NUMBER + "对于 100% 的数据，N 是正整数", "1", "0"),
    (LIST + "A_i 互不相同，所有数均为整数", "2/1 2", "2/1 1"),
    (LIST + "A 是 1 到 N 的排列", "2/2 1", "2/1 3"),
    (LIST + "A 是一个排列", "2/2 1", "2/1 3"),
    (LIST + "A 严格递增", "2/1 2", "2/1 1"),
    (LIST + "A 单调不降", "2/1 1", "2/2 1"),
    (LIST + "A_i 之和不超过 3", "2/1 2", "2/2 2"),
    (CASES + "所有测试数据中 n 之和不超过 5", "2/2 9/3 9", "2/3 1/3 1"),
    ("X; 0 <= X <= 1; X 是实数，最多 2 位小数", "0.25", "0.125"),
    ("X; 0 <= X <= 1; X 小数点后最多 1 位", "0.2", "0.25"),
    ("S; S 是长度为 2 的字符串，仅由小写字母组成", "ab", "aB"),
    ("S; S 的长度为 2; S 只包含大写字母和数字", "A1", "a1"),
    (STRING + "S 的长度不超过 2; S 由大小写字母和空格组成", "aB", "aBc"),
    ("c; c 是 L 或 R", "L", "U"),
    (GRAPH + "保证图连通", PATH, APART),
    (GRAPH + "给定的图是一棵树", PATH, TWICE),
    (GRAPH + "没有重边和自环", PATH, LOOP),
    (GRAPH + "图是简单无向图", PATH, TWICE),
    (GRAPH + "可能有重边和自环", LOOP, "2 1/1 3"),
    ("N; 1 <= N <= 200 000", "200000", "200001"),
    ("n; a1, a2, ..., an; 1 <= n <= 3; 1 <= ai <= 9", "2/1 9", "2/1 10"),
    ("Q; q_1; ...; q_Q; q:; ? l r; or; ! x; 1 <= Q, l, r, x <= 3", "1/? 1 2", "1/? 1"),
    *(
        (CASES + sentence, "2/5 1/5 1", "2/5 1/6 1")
        for sentence in [
            "It's guaranteed that the sum of n doesn't exceed 10",
            "The sum of n overall test cases does not exceed 10",
            "The sum of n in one input file does not exceed 10",
            "The sum of n over all test cases does not exceed 10 (∑ n <= 10)",
            "In a single input, the sum of n over the test cases is at most 10",
            "The total sum of the values of n across all tests is not greater than 10",
            "The sums of n and m over all test cases do not exceed 10",
        ]
    ),
    (STRING + "S consists of A and B; S contains exactly one A", "BAB", "AAB"),
    ("c; c is one of `.`, `#`, `1`, `2`, …, `9`", "7", "0"),
    (LIST + "A_1, ..., A_N contain each of 1, ..., N exactly once", "2/2 1", "2/1 3"),
    (LIST + "A is a rearrangement of 1, ..., N", "2/2 1", "2/1 1"),
    (LIST + "There exists i such that A_i = 1", "2/0 1", "2/0 0"),
    (GRAPH + "The graph is simple, that is, it has no loops or multi-edges", PATH, TWICE),
    (GRAPH + "Vertex N can be reached from vertex 1", PATH, APART),
    (GRAPH + "The graph is directed; There is a path from vertex 1 to vertex N", PATH, "2 1/2 1"),
    (GRAPH + "The graph is directed; Every vertex is reachable from vertex 1", PATH, "3 2/1 2/3 2"),
    (
        "N; P_2 ... P_N; 2 <= N <= 5; 1 <= P_i <= N; The parents P_i form a tree",
        "3/3 1",
        "3/3 2",
    ),
    (
        LIST + "Q; y_1 x_1; ...; y_Q x_Q; 1 <= Q <= 3; 1 <= y_i <= N; A_{y_i} < x_i <= 9",
        "2/5 0/1/2 1",
        "2/5 0/1/1 1",
    ),
    (
        GRID + "Q; r_1 c_1; ...; r_Q c_Q; 1 <= Q <= 2; 1 <= r_i <= H; 1 <= c_i <= W; "
        "Cell (r_i, c_i) is `.`",
        "2 2/S./GG/1/1 2",
        "2 2/S./GG/1/2 1",
    ),
    (GRID + "r c; 1 <= r <= H; 1 <= c <= W; Cell (r, c) is `.`", "1 2/S./1 2", "1 2/S./1 1"),
]


def as_notation(text):
    return draft_of(notation_in(text))


def lines(text):
    return text.replace("; ", "\n").replace("/", "\n") + "\n"


@pytest.mark.parametrize(("text", "good", "bad"), PHRASES)
def test_phrases(text, good, bad):
    text = text.replace("; ", "\n")
    for format in map(load_format, [text, as_notation(text)[0]]):
        read_input(format, lines(good))
        with pytest.raises(InvalidInput):
            read_input(format, lines(bad))
    samples = list(drawn(generator_of(text), budgets.TINY, range(1, 6)))
    assert samples and all(read_input(format, sample.text.decode()) for sample in samples)


def statement(story="", output="", sample="2/1 2"):
    parts = {"Problem Statement": story, "Constraints": "1 <= N <= 10^2/1 <= A_i <= 9"}
    parts |= {"Input": "N/A_1 ... A_N", "Output": output, "Sample Input 1": sample}
    return lines("/".join(f"## {heading}/{text}" for heading, text in parts.items()))


@pytest.mark.parametrize(
    "text",
    [
        lines(GRAPH + "The graph has multiple edges and no self-loops"),
        lines(GRAPH + "The graph has no loops and has multiple edges"),
        lines(
            GRAPH.replace("M", "K")
            + "M; x_1 y_1; ...; x_M y_M; 1 <= M, x_i, y_i <= N; The graph is connected"
        ),
        lines(LIST + "A_1 + A_3 + ... + A_N = 4"),
        lines(LIST + "A_1 < A_3 < ... < A_N"),
        lines(TWO_LISTS + "A_i != A_j (1 <= i < j <= M)"),
        lines(
            "A_{1,1} A_{1,2} A_{1,3}; A_{2,1} A_{2,2} A_{2,3}; A_{3,1} A_{3,2} A_{3,3}; "
            "0 <= A_{i,j} <= 9; A_{i,j} = 0 (1 <= i <= 2)"
        ),
        statement(output="The answer will not exceed 1000."),
        lines(LIST + "0 <= A_1, A_3, ..., A_N <= 2"),
        lines(LIST + "A_1, A_2, ..., A_{N-1} are distinct"),
        statement(output="It is guaranteed that such a jar exists."),
        statement(story="It is guaranteed that the answer exists."),
        statement(story="There are N jars, where N is odd."),
        statement(story="You are given N distinct integers A_1, ..., A_N."),
        "N\n" + "1 <= N <= 9\n" * 2000,
    ],
)
def test_what_could_be_misread_stops(text):
    with pytest.raises(FormatError):
        load_format(text)


def test_a_statement_that_stops_can_be_saved_and_mended():
    text, stop = as_notation(statement(output="It is guaranteed that such a jar exists."))
    assert stop
    with pytest.raises(FormatError, match="still in doubt"):
        load_format(text)
    mended = load_format(text.replace("? It is guaranteed that such a jar exists.", "A_1 = 1"))
    with pytest.raises(InvalidInput):
        read_input(mended, "1\n2\n")


def test_a_count_and_a_named_cell_are_described_in_their_own_words():
    format = load_format(lines(GRID + "There is exactly one `S`; S_{1,1} is `G`"))
    described = str(list(descriptions(format)))
    assert "how often a character of S = 'S'" in described and "'exactly 1'" in described
    assert "a character of S = 'G' if" in described


def test_a_description_reads_as_a_statement_does():
    text = CASES + "m <= 3^n; The sum of n over all test cases is at most 200000"
    described = dict(descriptions(load_format(lines(text))))
    assert described["the sum of n over all cases"] == "at most 2*10^5"
    assert "m <= 3^n" in described["m"]
    tree = dict(descriptions(load_format(lines(GRAPH + "The graph is a tree"))))
    assert "from 1 to N" in tree["u_i"] and tree["(u_i, v_i)"].endswith("a tree")


def test_the_model_is_frozen():
    with pytest.raises(AttributeError):
        load_format(lines(NUMBER)).variables()[0].rules = ()


@pytest.mark.parametrize(
    "text",
    [
        lines(NUMBER + "N is a prime"),
        lines(TWO_LISTS + "A_i < B_j"),
        statement(output="It is guaranteed that such a jar exists."),
    ],
)
def test_a_line_that_stops_suggests_a_validator(text):
    with pytest.raises(FormatError, match="--validator"):
        load_format(text)


def test_a_description_names_an_order_and_an_alphabet_in_short():
    assert (
        "; increasing;" in dict(descriptions(load_format(lines(LIST + "A_1 < ... < A_N"))))["A_i"]
    )
    text = "N; S; 1 <= N <= 20; 1 <= |S| <= 10; |S| <= N; S consists of lowercase letters"
    described = dict(descriptions(load_format(lines(text))))["S"]
    assert described.startswith("a string of 1 to 10 characters from a-z; ")


def test_a_description_counts_the_kinds_of_query_from_one():
    layout = "Q; query_1; ...; query_Q; query:; 1 x; or; 2 x; 1 <= Q, x <= 9"
    format = load_format(lines(f"{layout}; There is at least one query of type 2"))
    assert dict(descriptions(format))["how often query kind = 2"] == "at least 1"
