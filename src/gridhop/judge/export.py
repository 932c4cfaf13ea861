"""A problem as a package in the legacy ICPC format."""

import io
import re
import textwrap
import zipfile
from string import Template
from typing import Any

from gridhop.judge.programs import package_file, wrong_programs
from gridhop.judge.run import Limits
from gridhop.suite import Suite

# Without these flags the default validator accepts wrong spacing, which is half of each problem.
_SETTINGS = f"""\
# The format has no name for the MIT licence, under which gridhop gives out this package.
license: permission
rights_owner: The gridhop developers
validator_flags: case_sensitive space_change_sensitive
limits:
  memory: {Limits.memory_mib}
"""


def package(problem: str, suite: Suite[Any], seed: int) -> dict[str, str]:
    """The text of each file, by its path."""
    about = package_file(problem, "problem.yaml")
    name = about.splitlines()[0].removeprefix("name: ")
    limits = {key: f"{value:,}" for key, value in suite.limits.items()}
    statement = Template(package_file(problem, "statement.txt")).substitute(limits)
    validator = Template(package_file(problem, "validator.c")).substitute(suite.limits)
    files = {
        "problem.yaml": about + _SETTINGS,
        "domjudge-problem.ini": f"timelimit='{Limits.seconds:g}'\n",  # problem.yaml rejects it.
        "problem_statement/problem.en.tex": _latex(name, statement),
        "input_validators/validator.c": validator,
        "submissions/accepted/solution.c": package_file(problem, "solution.c"),
    }
    for wrong in wrong_programs(problem):
        if wrong.tier == "likely":
            folder = "time_limit_exceeded" if wrong.verdict == "TLE" else "wrong_answer"
            files[f"submissions/{folder}/{wrong.mistake}.c"] = wrong.source
    for group in suite.groups:
        for stem, input in group.files(seed).items() if group.tier == "likely" else ():
            folder = "sample" if group.name == "sample" else "secret"
            files[f"data/{folder}/{stem}.in"] = suite.write(input)
            files[f"data/{folder}/{stem}.ans"] = suite.expected(input)
    sample = files["data/sample/sample.in"], files["data/sample/sample.ans"]
    files["problem.txt"] = _plain(name, statement, *sample)
    return dict(sorted(files.items()))


def zipped(files: dict[str, str]) -> bytes:
    """With no date or system of its own, so that the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, text in files.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _latex(name: str, statement: str) -> str:
    text = re.sub(r"`(.*?)`", r"\\texttt{\1}", statement.replace("#", r"\#"))
    text = re.sub(r"(?m)^== (.*)", r"\\section*{\1}", text)
    return f"\\problemname{{{name}}}\n\n{text}"


def _plain(name: str, statement: str, sample: str, answers: str) -> str:
    paragraphs = (textwrap.fill(text, 80) for text in statement.replace("`", "").split("\n\n"))
    text = "\n\n".join(
        [f"== {name}", *paragraphs, "== Sample input", sample + "\n== Sample output"]
    )
    return re.sub(r"(?m)^== (.*)", lambda h: f"{h[1]}\n{'=' * len(h[1])}", text) + f"\n\n{answers}"
