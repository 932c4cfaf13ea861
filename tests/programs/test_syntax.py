"""Comments and strings are found however they are written."""

import pytest

from gridhop.programs.source.syntax import calls, strings, tokens, value_of, without_comments


@pytest.mark.parametrize(
    ("grammar", "text", "values"),
    [
        ("cpp", 'int n = 1\'000; auto s = R"(a"//b)"; // "no"\nchar c = \'"\';', ['a"//b', '"']),
        (
            "cpp",
            '#include "my.h"\n#define URL "http://x" // "no"\n/* 中 */ f("é\\\\");',
            ["http://x", "é\\"],
        ),
        ("cpp", 'rep(i, n) { puts("fopen(a, b)") }}} "x" // "no"', ["fopen(a, b)", "x"]),
        ("python", "f(''" + "'a # b\n''" + "') # 'no'\nprint 'old'", ["a # b\n", "old"]),
        ("rust", 'fn f<\'a>(x: &\'a str) { g("y"); /* "no" */ }', ["y"]),
        ("javascript", 'a = b / 2; c = `x // y`; // "no"', ["x // y"]),
        ("pascal", "writeln('a { b'); { 'no' }", ["a { b"]),
    ],
)
def test_strings(grammar, text, values):
    assert [value_of(string) for string in strings(text, grammar)] == values
    code = without_comments(text, grammar, keep_strings=True)
    assert len(code) == len(text) and not any(word in code for word in ('"no"', "'no'"))


def test_calls_have_their_arguments_even_in_a_macro():
    code = tokens('#define F(x) freopen(#x ".in", g(1, 2), stdin)', "cpp")
    counts = {call.name: len(call.arguments) for call in calls(code)}
    assert counts == {"F": 1, "g": 2, "freopen": 3}
