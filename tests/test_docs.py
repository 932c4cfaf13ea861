"""The examples in the README and docs/, run as written."""

import doctest
import os
import re
import shutil
import subprocess

import pytest
from support import EXAMPLES, PATH, ROOT, need, posix_only

from gridhop.cli.problems import PROBLEMS, suite_of

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return "".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", text(name)))


@posix_only
@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_commands(name, tmp_path):
    """Where a page shows a command's output, it is the real one."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    env = {**os.environ, "PATH": PATH, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80"}
    for example in re.split(r"(?m)^\$ ", blocks(name, "console"))[1:]:
        command, _, shown = example.partition("\n")
        if is_wrong := "flea_wrong.cpp" in command:
            need("g++")
        done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == is_wrong, done.stderr
        assert shown in ("", done.stdout.decode()), command


def test_library_examples():
    examples = doctest.DocTestParser().get_doctest(blocks("library.md", "pycon"), {}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_mistake_is_explained_in_both_languages(problem):
    for mistake in suite_of(problem).mistakes:
        assert f"| `{mistake.id}` |" in text(f"{problem}.md")
        assert f"| `{mistake.id}` |" in text("zh.md")


def test_links_lead_somewhere():
    for name, page in PAGES.items():
        for target in re.findall(r'(?:\]\(|src=")([^)"#]+)', text(name)):
            assert (page.parent / target).exists(), (name, target)
