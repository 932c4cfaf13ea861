"""Leave out what lies among the tests, but belongs to another problem or to the program itself."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.problems.files import File
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test
from gridhop.programs.languages import language_of
from gridhop.programs.source.syntax import without_comments
from gridhop.text import decode_file

_OF_ANOTHER = N_("this is not used, since it is named after {source}")
_OWN_OUTPUT = N_(
    "this is not used as an answer, since {source} itself writes it; "
    "if it is the right answer, rename it to end in .ans"
)
_MOST_SOURCE_BYTES = 1 << 20


def without_other_problems(problem: Problem, source: Path, helpers: Collection[Path]) -> Problem:
    """Tests such as B_1.in belong to B.py, if this source has tests that are named after it."""
    not_problems = {path.name for path in helpers}
    beside = (
        [path for path in source.parent.iterdir() if language_of(path)] if source.is_file() else []
    )
    # The source comes first, so that it wins over a file of the same name in another language.
    sources = [source, *(path for path in beside if path.name not in not_problems)]
    owners = {test: _named_after(test, sources) for test in problem.tests}
    if source not in owners.values():
        return problem
    others = {test: owner for test, owner in owners.items() if owner not in (source, None)}
    unused = [(test.input.place, tr(_OF_ANOTHER, source=owner)) for test, owner in others.items()]
    tests = [test for test in problem.tests if test not in others]
    return replace(problem, tests=tests, unused=[*problem.unused, *unused])


def without_own_output(problem: Problem, sources: Sequence[Path]) -> Problem:
    """A run by hand leaves its output beside the source, where it looks like an answer."""
    tests, unused = [], list(problem.unused)
    for test in problem.tests:
        answer = test.answer
        writers = (source for source in sources if answer and _writes(source, answer))
        if answer and (writer := next(writers, None)):
            unused.append((answer.place, tr(_OWN_OUTPUT, source=writer.name)))
            test = replace(test, answer=None)
        tests.append(test)
    return replace(problem, tests=tests, unused=unused)


def _named_after(test: Test, sources: Sequence[Path]) -> Path | None:
    def fits(source: Path) -> bool:
        not_next = r"\d" if source.stem[-1:].isdecimal() else "[a-z]"
        return bool(re.match(rf"(?i){re.escape(source.stem)}(?!{not_next})", test.name))

    return max(filter(fits, sources), key=lambda source: len(source.stem), default=None)


def _writes(source: Path, answer: File) -> bool:
    path, language = answer.path, language_of(source)
    if not (path and language and source.is_file() and path.parent.samefile(source.parent)):
        return False
    with source.open("rb") as file:
        text = decode_file(file.read(_MOST_SOURCE_BYTES))
    # The text is read, since a run here may skip a freopen that a run by hand does not.
    code = without_comments(text, language.grammar, keep_strings=True)
    name, stem, suffix = (re.escape(part) for part in (path.name, path.stem, path.suffix))
    is_named = re.search(rf"(?i)[\"'/\\]{name}[\"']", code)
    is_joined = re.search(rf"[\"'}}s]{suffix}[\"']", code) and re.search(
        rf"[(\"']{stem}[)\"']", code
    )
    return bool(is_named or (path.suffix and is_joined))
