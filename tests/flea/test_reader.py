import pytest
from support import example, solved

from gridhop.flea.solver import SOLVER

SAMPLE, ANSWERS = example("flea.in"), example("flea.out")
CASE, ANSWER = "10 2 3 3 2\n", "After 3 jumps the flea lands at (11, 9).\n"
END = "0 0 0 0 0\n"
WIDE = {ord(c): ord(c) + 0xFEE0 for c in "0123456789"} | {ord(" "): "，"}

SAME_AS_CLEAN = {
    "commas": SAMPLE.replace(" ", ", "),
    "semicolons": SAMPLE.replace(" ", ";"),
    "quoted": "".join('"' + line.replace(" ", '","') + '"\n' for line in SAMPLE.splitlines()),
    "empty spreadsheet rows": SAMPLE.replace("\n", "\n,,,,\n", 3),
    "full width": SAMPLE.translate(WIDE),
    "full width in GBK": SAMPLE.translate(WIDE).encode("gbk"),
    "no-break spaces": SAMPLE.replace(" ", "\xa0"),
    "no-break spaces in Latin-1": SAMPLE.replace(" ", "\xa0").encode("latin-1"),
    "floats": SAMPLE.replace(" ", ".0 "),
    "signs and zeros": SAMPLE.replace(" ", " +0"),
    "a number a line": SAMPLE.replace(" ", "\n"),
    "one line": SAMPLE.replace("\n", " "),
    "blank lines": "\n" + SAMPLE.replace("\n", "\n \n\n"),
    "quoted thousands": "".join(
        ",".join(f'"{int(n):,}"' for n in line.split()) + "\n" for line in SAMPLE.splitlines()
    ),
    "each case in one quoted cell": "".join(
        f'"{line}"\n' for line in SAMPLE.replace(" ", ",").split()
    ),
    "decimal commas before zeros": SAMPLE.replace(" ", ",0;"),
    "points written with commas": "10 2,3 3,2\n" + SAMPLE.partition("\n")[2],
    "fenced": f"```text\n{SAMPLE}```\n",
    "fenced with no closing zeros": f"```\n{SAMPLE.removesuffix(END)}```",
    "direction marks": "\u202a" + SAMPLE.replace("\n", "\u202c\n"),
    "no closing zeros": SAMPLE.removesuffix(END),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_same_as_clean_but_not_strict(name):
    assert solved(SOLVER, SAME_AS_CLEAN[name]) == (ANSWERS, [], None)
    assert solved(SOLVER, SAME_AS_CLEAN[name], strict=True)[2]


def test_numbers_of_any_sign_and_size():
    assert solved(SOLVER, "5 −2 3 1 1")[0] == "After 0 jumps the flea lands at (-2, 3).\n"
    big = 10**999
    landing = f"After {big} jumps the flea lands at ({big + 1}, {2 * big * big + 1}).\n"
    assert solved(SOLVER, f"{big} 1 1 1 {2 * big}")[0] == landing


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("10.000 2 3 3 2\n", 1, "took '10.000' for 10"),
        *(
            (f"\ufeff输入样例\r\n{CASE}".encode(codec), 1, "title")
            for codec in ("utf-16-le", "utf-16-be")
        ),
        ("S,x,y,dx,dy\n" + CASE, 1, "title"),
        ("UVa 10620\n\n输入样例1\n" + CASE, 1, "2 times"),
        (CASE + "0 1 2 3 4\n" + CASE, 2, "S is 0"),
        (CASE + END + "\n" + CASE, 4, "after the end"),
        (CASE + "0 0 0 0 0 that is all\n", 2, "after the end"),
        ("10 2 3 3 2 0 0 0 0 0 0\n", 1, "after the end"),
    ],
)
def test_warnings(text, line, words):
    output, [(where, message)], error = solved(SOLVER, text)
    assert (output, where, error) == (ANSWER, line, None)
    assert words in message
    assert solved(SOLVER, text, strict=True)[2]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("10 2 3 3\n" + CASE, "4 numbers, then 5"),
        ("10 2 3\n3 2 7\n" + CASE, "3 numbers, then 3"),
        ("407 1,270 1323 1 1\n" + CASE, "comma inside"),
        ("1,000 1,501 2,001 1,499 1,500\n", "'1,000' has a comma"),
        ("10,5;2,5;3,5;3,5;2,5\n", "'10,5' has a comma"),
        ('"10,5",2,3,3\n', "'10,5' has a comma"),
        ("407 1 270 1323 1 1\n" + CASE, "6 numbers"),
        ("1 10 2 3 3 0 2 3 3 2 9\n", "11 numbers"),
        ("10 2 7.3 3 2\n", "'7.3'"),
        ("1O 2 3 3 2\n", "'1O'"),
        ("1O\n2\n3\n3\n2\n", "'1O'"),
        ("-10 2 3 3 2\n", "at least 1"),
        ("10 2\n3", "ends after 3 numbers"),
        ("9" * 1001 + " 2 3 3 2\n", "1,000 digits"),
        ("９" * 1001 + " 2 3 3 2\n", "1,000 digits"),
    ],
)
@pytest.mark.parametrize("before", [0, 2])
def test_errors_name_their_line_and_keep_earlier_answers(bad, words, before):
    output, _, (line, message) = solved(SOLVER, CASE * before + bad)
    assert (output, line) == (ANSWER * before, before + 1)
    assert words in message


@pytest.mark.parametrize("text", ["a\nb\nc\nd\n" + CASE, "title\n", "title\n" + END])
def test_titles_need_a_case_close_below(text):
    output, warnings, (line, _) = solved(SOLVER, text)
    assert (output, warnings, line) == ("", [], 1)


@pytest.mark.parametrize("line", ["1001 1 1 1 1", "5 -1 1 1 1", "5 1 1 0 1", "5 1 1 1 0"])
def test_strict_keeps_the_statements_limits(line):
    assert solved(SOLVER, f"{CASE}{line}\n{END}")[2] is None
    assert solved(SOLVER, f"{CASE}{line}\n{END}", strict=True)[2][0] == 2


def test_strict_allows_white_space_and_large_values():
    assert solved(SOLVER, f"10\t2  3 3 2 \n1000 {10**999} 0 1 1\n{END}", strict=True)[2] is None
