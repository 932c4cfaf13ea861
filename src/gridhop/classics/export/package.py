"""What every format is made from: a problem's `package` folder, and its likely tier."""

import tomllib
from collections.abc import Iterable, Sequence
from string import Template
from typing import Any, NamedTuple

from gridhop.classics.check.classic import Tier
from gridhop.classics.check.suite import Suite
from gridhop.judging.verdicts import Verdict
from gridhop.text import packaged_text


class WrongProgram(NamedTuple):
    mistake: str
    verdict: Verdict
    tier: Tier
    source: str


def package_file(problem: str, name: str) -> str:
    return packaged_text(f"gridhop.{problem}", f"package/{name}")


def edited(source: str, edits: Iterable[Sequence[str]]) -> str:
    for old, new in edits:
        if source.count(old) != 1:
            raise ValueError(f"{old!r} is not in the source exactly once")
        source = source.replace(old, new)
    return source


def wrong_programs(problem: str) -> list[WrongProgram]:
    code = package_file(problem, "solution.c").partition("\n")[2]
    found = []
    for mistake, entry in tomllib.loads(package_file(problem, "wrong.toml")).items():
        source = f"/* Wrong on purpose: {mistake}. */\n{edited(code, entry['edits'])}"
        found.append(WrongProgram(mistake, entry["verdict"], entry.get("tier", "likely"), source))
    return found


class Part(NamedTuple):
    heading: str
    paragraphs: list[str]  # `Code` stands between backticks.


def statement(problem: str, suite: Suite[Any], language: str) -> list[Part]:
    """The story under its title, the input, and the output."""
    limits = {key: f"{value:,}" for key, value in suite.limits.items()}
    text = Template(package_file(problem, f"statement.{language}.txt")).substitute(limits)
    parts = (part.strip().split("\n\n") for part in text.split("== ")[1:])
    return [Part(heading, paragraphs) for heading, *paragraphs in parts]


class Pair(NamedTuple):
    name: str  # The name of its group, and then a number.
    input: str
    output: str


def pairs(suite: Suite[Any], seed: int, full_files: int) -> list[Pair]:
    """List the tests, sample first. A group gets at most as many cases as so many files hold."""
    found = []
    for group in suite.groups:
        if group.tier == "likely":
            whole = group.input(seed)
            cases = whole.cases[: full_files * suite.limits["max_cases"]]
            for number, input in enumerate(whole.of(cases).split(group.per_file), 1):
                name = f"{group.name}-{number:02}"
                found.append(Pair(name, suite.write(input), suite.expected(input)))
    return found
