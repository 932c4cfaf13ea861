"""The examples in the README and docs/, run as written."""

import doctest
import json
import os
import re
import shutil
import subprocess

import pytest
from support import EXAMPLES, PATH, ROOT, gridhop, need, posix_only, thorough_but, uncounted

from gridhop import i18n
from gridhop.cli.classics.table import PROBLEMS, suite_of
from gridhop.i18n import tr

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, kind):
    return "".join(re.findall(rf"(?ms)^```{kind}\n(.*?)^```", text(name)))


@posix_only
@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_commands(name, tmp_path):
    """Where a page shows a command's output, it is the real one."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    env = {**os.environ, "PATH": PATH, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80"}
    for example in re.split(r"(?m)^\$ ", blocks(name, "console"))[1:]:
        command, _, shown = example.partition("\n")
        if ".cpp" in command:
            need("g++")
        is_wrong = ".cpp" in command and " trace " not in command
        before = set(tmp_path.rglob("*"))
        done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == is_wrong, done.stderr
        if shown:
            assert uncounted(shown) == uncounted(done.stdout.decode()), command
        else:  # It must at least say something, or write a file.
            assert done.stdout or done.stderr or set(tmp_path.rglob("*")) - before, command


def test_library_examples():
    examples = doctest.DocTestParser().get_doctest(blocks("library.md", "pycon"), {}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_tables_hold_each_mistakes_own_advice(problem):
    for code, page in (("zh", "zh.md"), ("en", f"{problem}.md")):
        i18n.use(code)
        rows = [f"| `{m.id}` | {tr(m.what)} | {tr(m.fix)} |\n" for m in suite_of(problem).mistakes]
        assert "|---|---|---|\n" + "".join(rows) in text(page)


# For each generator, the inputs that no one step makes smaller.
SMALLEST = [
    ["1\n1000\n", "3\n1 1 1\n"],
    ["aaaa\n"],
    ["2 1\n.\n.\n", "1 4\n....\n"],
    ["3\n1 2\n1 3\n"],
    ["2 1\n1 2\n"],
    ["1\n2\n1 1\n", "2\n1\n1\n1\n1\n", "1\n1\n1000\n"],
]


@pytest.mark.parametrize("number", thorough_but(range(len(SMALLEST)), [0, 3]))
@pytest.mark.parametrize("suffix", ["py", pytest.param("cpp", marks=pytest.mark.thorough)])
def test_each_generator_to_copy_is_steered_and_shrunk(suffix, number, tmp_path):
    if suffix == "py":
        code = re.findall(r"(?ms)^```python\n(.*?)^```", text("python-generators.md"))[number]
    else:
        need("g++")
        top, *mains = re.findall(r"(?ms)^```cpp\n(.*?)^```", text("generators.md"))
        code = top + mains[number]
    # It fails on any input of four words, or with four characters in a word.
    size = "text = open(0).read()\nprint(max(map(len, [text.split(), *text.split()])) < 4)"
    paths = [tmp_path / name for name in ("mine.py", "right.py", f"gen.{suffix}")]
    for path, source in zip(paths, [size, "print(True)", code], strict=True):
        path.write_text(source)
    [finding] = json.loads(gridhop("stress", *paths, "--json").out)["findings"]
    assert finding["input"] in SMALLEST[number]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def test_links_lead_somewhere():
    for name, page in PAGES.items():
        for file, anchor in re.findall(r'(?:\]\(|src=")([^)"#]*)#?([^)"]*)', text(name)):
            target = page.parent / file if file else page
            assert target.exists(), (name, file)
            assert not anchor or anchor in anchors(target), (name, file, anchor)
