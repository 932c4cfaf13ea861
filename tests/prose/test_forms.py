"""One statement, in the forms in which people have it, and statements that are made at random."""

from random import Random

import pytest
from formats.catalogue import drawn, generator_of
from support import gridhop

from gridhop.formats.drafts import draft_of
from gridhop.formats.errors import FormatError
from gridhop.prose.importer import notation_in
from gridhop.statements.pages import as_markdown
from gridhop.stress import budgets

NOTATION = "n\na_1 ... a_n\n\nConstraints\n1 <= n <= 10^5\n1 <= a_i <= 10^9\n"
FIRST = "The first line contains an integer {} — the number of hats."
SECOND = "The second line contains {} integers {}."
TEX = [
    FIRST.format(r"$n$ ($1 \le n \le 10^5$)"),
    SECOND.format("$n$", r"$a_1, a_2, \ldots, a_n$ ($1 \le a_i \le 10^9$)"),
]


def markdown(output="Print the largest."):
    paragraphs = ["## Description", "Hats.", "## Input", *TEX, "## Output", output]
    return "\n\n".join([*paragraphs, "```input1\n2\n4 9\n```", "```output1\n9\n```\n"])


def page(paragraphs):
    return f"""<!DOCTYPE html><html><head><script>var a = 1 < 2;</script></head><body>
<div>Input is on the left.</div><div class="problem-statement">
<div class="time-limit"><div>time limit per test</div>2 seconds</div>
<div class="input-file"><div class="property-title">input</div>standard input</div>
<div class="output-file"><div class="property-title">output</div>standard output</div>
<div><p>Hats.</p></div>
<div class="input-specification"><div class="section-title">Input</div>
<p>{"</p><p>".join(paragraphs)}</p></div>
<div class="output-specification"><div class="section-title">Output</div><p>Print it.</p></div>
<div class="sample-tests"><div class="section-title">Example</div><div class="sample-test">
<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">2</div><div class="test-example-line">4 9</div></pre></div>
<div class="output"><div class="title">Output</div><pre>9<br></pre></div>
</div></div></div></body>"""


def drawn_by(template):
    """Put each formula as a library that draws it leaves it."""
    parts = (line.split("$") for line in TEX)
    return [
        "".join(template.format(one) if at % 2 else one for at, one in enumerate(line))
        for line in parts
    ]


MATHJAX = '<span class="MathJax"><nobr>105</nobr></span><script type="math/tex">{}</script>'
KATEX = '<span class="katex"><math><annotation>{}</annotation></math><span>105</span></span>'
COPY = """input
standard input
output
standard output
Hats.

Input
The first line contains an integer 𝑛
 (1≤𝑛≤105
) — the number of hats.

The second line contains n
 integers a1,a2,…,an
 (1≤ai≤109
).

Output
Print it.

Example
InputCopy
2
4 9
OutputCopy
9
"""


@pytest.mark.parametrize(
    "text",
    [
        markdown(),
        page(drawn_by("$$${}$$$")),
        page(drawn_by(MATHJAX)),
        page(drawn_by(KATEX)),
    ],
    ids=["markdown", "source", "mathjax", "katex"],
)
def test_each_form_gives_the_same_notation(text):
    draft, stop = draft_of(notation_in(as_markdown(text)))
    assert not stop and NOTATION in draft and "2\n4 9\n" in draft


def test_a_copy_that_lost_its_powers_stops_and_proposes_them():
    draft, stop = draft_of(notation_in(COPY))
    assert "lost in copying" in str(stop)
    assert [line for line in draft.splitlines() if line[:1] == "?"] == [
        "? 1 <= n <= 10^5",
        "? 1 <= ai <= 10^9",
    ]
    assert not draft_of(notation_in(draft.replace("\n? ", "\n"))).stop


def test_a_failure_says_that_it_rests_on_the_statement(tmp_path):
    (tmp_path / "a.html").write_text(page(drawn_by(MATHJAX)), "utf-8")
    (tmp_path / "right.py").write_text("input()\nprint(max(map(int, input().split())))\n")
    (tmp_path / "mine.py").write_text("input()\nprint(input().split()[-1])\n")
    done = gridhop("stress", "mine.py", "right.py", "a.html", cwd=tmp_path)
    assert done.returncode == 1 and "gridhop format a.html" in done.out
    assert "2 s" in done.err


def test_a_draft_keeps_the_rules_of_judging(tmp_path):
    (tmp_path / "s.md").write_text(markdown("If there are multiple answers, print any."), "utf-8")
    draft = gridhop("format", "s.md", "--notation", cwd=tmp_path).out
    (tmp_path / "format.txt").write_text(draft, "utf-8")
    (tmp_path / "one.py").write_text("print(1)\n")
    (tmp_path / "other.py").write_text("print(2)\n")
    done = gridhop("stress", "one.py", "other.py", "format.txt", cwd=tmp_path)
    assert done.returncode == 2 and "--checker" in done.out + done.err


def test_tests_alone_give_a_layout_that_does_not_run(tmp_path):
    (tmp_path / "1.in").write_text("2\n3 1\nabc\n1 2\n2 2\nab\n1 1\n2 2\n")
    done = gridhop("format", "--input", tmp_path)
    assert "case:\nn m\ns\na_1 b_1\n...\na_m b_m" in done.out and "? s consists of" in done.out
    (tmp_path / "format.txt").write_text(done.out)
    assert gridhop("format", tmp_path / "format.txt").returncode == 2


def random_statement(rng):
    """Return its sentences, and for each line after the first its shape and its largest value."""
    shapes = [
        (rng.choice(["one", "row", "run"]), rng.randint(1, 99)) for _ in range(rng.randint(1, 3))
    ]
    is_chinese = rng.random() < 0.5
    sentences = [
        "第一行一个整数 $n$。" if is_chinese else "The first line contains an integer $n$."
    ]
    limits = [r"$1 \le n \le 6$"]
    for name, (shape, most) in zip("abc", shapes, strict=False):
        english, chinese = {
            "one": ("The next line contains one integer ${0}$.", "接下来一行一个整数 ${0}$。"),
            "row": (
                "The next line has $n$ integers ${0}_1, \\dots, {0}_n$.",
                "下一行 $n$ 个整数 ${0}_i$。",
            ),
            "run": (
                "Each of the next $n$ lines has an integer ${0}_i$.",
                "之后 $n$ 行，每行一个数 ${0}_i$。",
            ),
        }[shape]
        sentences.append((chinese if is_chinese else english).format(name))
        limits.append(rf"$-{most} \le {name}{'' if shape == 'one' else '_i'} \le {most}$")
    rng.shuffle(limits)
    last = (
        "保证 " + "，".join(limits) + "。"
        if is_chinese
        else f"It is guaranteed that {'; '.join(limits)}."
    )
    return [*sentences, last], shapes


def wrapped(sentences):
    return "## Description\nHats.\n## Input\n" + "\n\n".join(sentences) + "\n## Output\nPrint it.\n"


@pytest.mark.parametrize("seed", range(25))
def test_what_is_drawn_from_random_sentences_keeps_to_them(seed):
    sentences, shapes = random_statement(Random(seed))
    draft, stop = draft_of(notation_in(wrapped(sentences)))
    samples = list(drawn(generator_of(draft), budgets.TINY, range(1, 9)))
    assert samples and not stop
    for sample in samples:
        [n], *rows = (list(map(int, line.split())) for line in sample.text.splitlines())
        for shape, most in shapes:
            for _ in range(n if shape == "run" else 1):
                row = rows.pop(0)
                assert len(row) == (n if shape == "row" else 1) and max(map(abs, row)) <= most
        assert 1 <= n <= 6 and not rows


def test_broken_sentences_are_read_or_stop_but_never_crash():
    rng, stops = Random(3), 0
    for _ in range(150):
        text = list(wrapped(random_statement(rng)[0]))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(31, len(text))
            text[at : at + rng.randint(0, 6)] = rng.choice(
                ["", "(", ")", "$", "{", "_", ", ", "个", "1"]
            )
        try:
            stops += bool(draft_of(notation_in("".join(text))).stop)
        except FormatError:
            stops += 1
    assert stops > 75
