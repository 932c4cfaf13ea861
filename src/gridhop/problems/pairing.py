"""Pair inputs with their answers by name, and say which files are left over.

An answer is named as its input is, but with a word such as `out` where that has one such as `in`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from gridhop.i18n import N_, tr
from gridhop.problems.files import ARCHIVES, File, Files, ProblemError
from gridhop.problems.tests import Test
from gridhop.text import agreeing

Side = Literal["input", "answer"]

_WORDS: dict[Side, str] = {
    "input": "inputs?|inp|in",
    "answer": "outputs?|outp?|ou|answers?|ans|expected",
}
_EITHER = "|".join(_WORDS.values())
_ANY_WORD = re.compile(rf"(?<![a-z])(?:{_EITHER})(?![a-z])")
# As in 1.in, ADD.IN1, sum.in.1a and 1.in.txt.
_SIDE_AS_EXTENSION = re.compile(rf"\.({_EITHER}|a$)\d*(?:\.\d\w*)?(?:\.txt)?$")
_PLAIN_EXTENSION = re.compile(r"(?:\.(?:txt|dat|\d\w*))?$")
_LAST_EXTENSION = re.compile(r"\.(?:txt|dat|\*|out|ans)$")
_NO_TEST = re.compile(r"(?:readme|license|licence|makefile|cmakelists|requirements)(?:\.txt)?$")
_PROGRAM_STARTS = b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
# A file with any other extension could be a test, under a name that gridhop does not know.
_OTHER_KINDS = re.compile(
    r"\.(?:c|cc|cpp|cxx|c\+\+|h|hpp|java|kt|py3?|pyc|js|rs|go|pas|cs|sh|bat|cmd|exe|o|obj|class|jar"
    r"|md|pdf|docx?|xlsx?|csv|html?|tex|png|jpe?g|gif|svg|ya?ml|json|xml|toml|ini|conf|cdf|desc"
    r"|hint|interaction|download|log|layout|dev|cbp|bak|db)$"
)
_MOST_WORDS = 4  # Only the last so many in a path can stand for its side.

_NO_INPUT = N_("this looks like an answer, but no input is named to match, so it is not used")
_OTHER_ANSWER = N_("this is not used, since {answer} is the answer to the same input")
_NO_PATTERN = N_("this is not used, since it is not named as a test is, such as 1.in or input1.txt")
UNREAD_ARCHIVE = N_("this archive may hold tests, and gridhop reads only zips; unpack it")


class Paired(NamedTuple):
    tests: list[Test]
    unused: list[tuple[str, str]]  # Each is a place, and why it was not used.


def natural_order(name: str) -> list[tuple[int, str]]:
    """Put test2 before test10."""
    parts = re.findall(r"(\d{0,99})(\D*)", name.casefold())
    return [(int(digits or -1), rest) for digits, rest in parts]


def names_a_side(folder: str) -> bool:
    """As the folders in/ and out/ do."""
    return bool(re.fullmatch(_EITHER, folder.lower()))


def paired(files: Files) -> Paired:
    """Raises ProblemError for an archive, which the caller must open if it can."""
    for name in files:
        if name.lower().endswith(ARCHIVES) and not _is_hidden(name):
            raise ProblemError(tr(UNREAD_ARCHIVE), files[name].place)
    names = sorted((name for name in files if _could_be_a_test(name, files)), key=natural_order)
    answers = _answers_by_input([name for name in names if _may_be_paired(name)])
    taken = {name for found in answers.values() for name in found}
    inputs = [
        name for name in names if name in answers or (name not in taken and _side(name) == "input")
    ]
    tests = [
        Test(short, files[name], files[answers[name][0]] if name in answers else None)
        for name, short in zip(inputs, short_names(inputs), strict=True)
    ]
    unused = []
    for best, *others in answers.values():
        message = tr(_OTHER_ANSWER, answer=PurePosixPath(best).name)
        unused += [(files[other].place, message) for other in others]
    for name in sorted(set(names) - taken - set(inputs), key=natural_order):
        unused.append((files[name].place, tr(_NO_INPUT if _side(name) else _NO_PATTERN)))
    return Paired(tests, unused)


def answer_beside(input: str, files: Files) -> File | None:
    """The user has named this file as an input, whatever it is called."""
    others = [name for name in files if name != input and _may_be_paired(name)]
    found = _matching(input, _index(name for name in others if _could_be_a_test(name, files)))
    return files[found[0]] if found else None


def short_names(inputs: Sequence[str]) -> list[str]:
    """Leave out the folders that all share, and the extensions unless those tell them apart."""
    folders = [name.split("/")[:-1] for name in inputs]
    shared = min((agreeing(folders[0], folder) for folder in folders), default=0)
    names = ["/".join(name.split("/")[shared:]) for name in inputs]
    stems = [re.sub(r"(?i)\.(?:in|inp|txt|dat)$", "", name) for name in names]
    return stems if len(set(stems)) == len(stems) else names


def _answers_by_input(names: Sequence[str]) -> dict[str, list[str]]:
    """Return the answers of each input that has any, the likeliest first."""
    index, answers = _index(names), {}
    taken: set[str] = set()
    # A name that says that it is an input goes first, so that 1.in gets 1.out before 1.txt does.
    for name in sorted(names, key=lambda name: _side(name) != "input"):
        if name not in taken and _side(name) != "answer":
            matching = _matching(name, index)
            found = [other for other in matching if other != name and other not in taken]
            if found:
                answers[name] = found
                taken.update(found)
    return answers


def _index(names: Iterable[str]) -> dict[str, list[str]]:
    """Return the possible answers that have each pattern."""
    index: dict[str, list[str]] = {}
    for name in names:
        if _side_by_extension(name) != "input":
            for pattern in _patterns(name, "answer"):
                index.setdefault(pattern, []).append(name)
    return index


def _matching(input: str, index: dict[str, list[str]]) -> list[str]:
    """A .ans comes first, since a .out is often the user's own output."""
    patterns = list(_patterns(input, "input"))
    if not _side_by_extension(input):  # As 01 has 01.a, and 1.txt has 1.out.
        patterns.append(re.sub(r"\.(?:txt|dat)$", "", input.lower()) + ".*")
    found = dict.fromkeys(name for pattern in patterns for name in index.get(pattern, ()))
    return sorted(found, key=lambda name: (not _is_called_an_answer(name), -agreeing(name, input)))


def _is_called_an_answer(name: str) -> bool:
    words = _ANY_WORD.findall(PurePosixPath(name.lower()).name)
    return name.lower().endswith(".a") or any(
        word.startswith(("ans", "exp")) for word in words[-1:]
    )


def _patterns(name: str, side: Side) -> Iterator[str]:
    """Yield the name with a star for some of the words that name this side."""
    name = name.lower()
    extension = _SIDE_AS_EXTENSION.search(name)
    spans = [word.span() for word in _ANY_WORD.finditer(name) if _side_of_word(word[0]) == side]
    if side == "answer" and name.endswith(".a"):
        spans.append((len(name) - 1, len(name)))
    spans = spans[-_MOST_WORDS:]
    for count in range(1, len(spans) + 1):
        for chosen in combinations(spans, count):
            if extension and extension.span(1) not in chosen:
                continue  # An extension always names the side, and so ans.in is no answer.
            pattern = name
            for start, end in reversed(chosen):
                pattern = f"{pattern[:start]}*{pattern[end:]}"
            yield pattern
            if "*" in (bare := _LAST_EXTENSION.sub("", pattern)):
                yield bare


def _side(name: str) -> Side | None:
    """Say what a file seems to be, from its name alone."""
    if not _may_be_paired(name):
        return None
    if side := _side_by_extension(name):
        return side
    path = PurePosixPath(name.lower())
    words = [*_ANY_WORD.findall(path.name), *filter(names_a_side, path.parts[-2:-1])]
    if words:
        return _side_of_word(words[-1])
    folders = list(filter(names_a_side, path.parts[:-1]))
    if folders:
        return _side_of_word(folders[-1])
    return "input" if path.name.isdecimal() else None  # Polygon's inputs are 01, 02 and so on.


def _side_by_extension(name: str) -> Side | None:
    extension = _SIDE_AS_EXTENSION.search(name.lower())
    return _side_of_word(extension[1]) if extension else None


def _side_of_word(word: str) -> Side:
    return "input" if re.fullmatch(_WORDS["input"], word) else "answer"


def _may_be_paired(name: str) -> bool:
    suffix = PurePosixPath(name.lower()).suffix
    return bool(_side_by_extension(name) or _PLAIN_EXTENSION.match(suffix))


def _could_be_a_test(name: str, files: Files) -> bool:
    base = PurePosixPath(name.lower()).name
    if _is_hidden(name) or _OTHER_KINDS.search(base) or _NO_TEST.match(base):
        return False
    may_be_a_program = base.endswith(".out") or "." not in base  # As a compiler's a.out is.
    return not (may_be_a_program and files[name].size and files[name].read(4) in _PROGRAM_STARTS)


def _is_hidden(name: str) -> bool:
    return PurePosixPath(name).name.startswith(".")
