"""A package in the legacy ICPC format, for problemtools, DOMjudge and Hydro."""

import re
import textwrap
from string import Template
from typing import Any

from gridhop.classics.check.suite import Suite
from gridhop.classics.export.package import (
    Pair,
    Part,
    package_file,
    pairs,
    statement,
    wrong_programs,
)
from gridhop.programs.running.run import Limits

# Without these flags the default validator accepts wrong spacing, which is half of each problem.
_SETTINGS = f"""\
# The format has no name for the MIT licence, under which gridhop gives out this package.
license: permission
rights_owner: The gridhop developers
validator_flags: case_sensitive space_change_sensitive
limits:
  memory: {Limits.memory_mib}
"""
_FULL_FILES = 8  # For each group. Hydro refuses tests whose time limits add up to more than 60 s.
_FOLDERS = {"TLE": "time_limit_exceeded", "RE": "run_time_error"}
_HYDRO = f"""\
type: default
time: {Limits.seconds:g}s
memory: {Limits.memory_mib}m
checker_type: strict
"""
_SAMPLE_HEADINGS = {"en": ("Sample input", "Sample output"), "zh": ("样例输入", "样例输出")}


def files(problem: str, suite: Suite[Any], seed: int) -> dict[str, str]:
    """The text of each file, by its path."""
    tests, english = pairs(suite, seed, _FULL_FILES), statement(problem, suite, "en")
    validator = Template(package_file(problem, "validator.c")).substitute(suite.limits)
    found = {
        "problem.yaml": package_file(problem, "problem.yaml") + _SETTINGS,
        "domjudge-problem.ini": f"timelimit={Limits.seconds:g}\n",  # problem.yaml rejects it.
        "testdata/config.yaml": _HYDRO,
        "problem.txt": _plain(english, tests[0]),
        "problem_statement/problem.en.tex": _latex(english),
        "input_validators/validator.c": validator,
        "submissions/accepted/solution.c": package_file(problem, "solution.c"),
    }
    for language, headings in _SAMPLE_HEADINGS.items():
        parts = statement(problem, suite, language)
        found[f"problem.{language}.md"] = _markdown(parts, headings, tests[0])
    for wrong in wrong_programs(problem):
        if wrong.tier == "likely":
            folder = _FOLDERS.get(wrong.verdict, "wrong_answer")
            found[f"submissions/{folder}/{wrong.mistake}.c"] = wrong.source
    for test in tests:  # Hydro drops a test whose name does not end in a number.
        folder = "sample" if test is tests[0] else "secret"
        found[f"data/{folder}/{test.name}.in"] = test.input
        found[f"data/{folder}/{test.name}.ans"] = test.output
    return dict(sorted(found.items()))


def _latex(parts: list[Part]) -> str:
    blocks = []
    for part in parts:
        command = r"\problemname" if part is parts[0] else r"\section*"
        blocks += [f"{command}{{{part.heading}}}", *part.paragraphs]
    return re.sub(r"`(.*?)`", r"\\texttt{\1}", "\n\n".join(blocks).replace("#", r"\#")) + "\n"


def _plain(parts: list[Part], sample: Pair) -> str:
    filled = [
        Part(heading, [textwrap.fill(p.replace("`", ""), 80) for p in text])
        for heading, text in parts
    ]
    filled += map(Part, _SAMPLE_HEADINGS["en"], ([sample.input[:-1]], [sample.output[:-1]]))
    blocks = ("\n\n".join([f"{heading}\n{'=' * len(heading)}", *text]) for heading, text in filled)
    return "\n\n".join(blocks) + "\n"


def _markdown(parts: list[Part], headings: tuple[str, str], sample: Pair) -> str:
    blocks = []
    for part in parts:
        blocks.append(f"# {part.heading}" if part is parts[0] else f"## {part.heading}")
        blocks += (paragraph.replace("\n", " ") for paragraph in part.paragraphs)
    blocks += [f"## {headings[0]}", f"```input1\n{sample.input}```"]
    blocks += [f"## {headings[1]}", f"```output1\n{sample.output}```"]
    return "\n\n".join(blocks) + "\n"
