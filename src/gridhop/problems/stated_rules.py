"""Read what a pasted statement says beyond the input's format: limits, rules and samples."""

import html
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.problems import leeway
from gridhop.problems.files import File, ProblemError, file_of
from gridhop.problems.packages.package import LEAST_MIB, LEAST_SECONDS, MOST_MIB, MOST_SECONDS
from gridhop.problems.problem import Reading, Settings, Tolerance, Unmet
from gridhop.problems.tests import Test
from gridhop.statements.pages import as_markdown
from gridhop.statements.statement import Statement, statement_of
from gridhop.text import as_typed, decode_file

MOST_BYTES = 1 << 20
PAGES = ".html", ".htm"
STATEMENTS = ".md", *PAGES

_NUMBER = r"(\d{1,9}(?:\.\d+)?)"
_TIME = re.compile(
    rf"(?i)(?:time limit(?: per test)?|时间限制|时限)[\s:|*]*(?:C/C\+\+\s*)?{_NUMBER}\s*"
    r"(ms|millisecond|毫秒|s|秒)"
)
_MEMORY = re.compile(
    rf"(?i)(?:memory limit(?: per test)?|(?:内存|空间)限制)[\s:|*]*(?:C/C\+\+\s*)?{_NUMBER}\s*"
    r"([kmg])(?:i?b\b|ilob|ega|iga|ebi|\b)"
)
_MIB = {"k": 1 / 1024, "m": 1, "g": 1024}

_SPEAKS_OF_ERROR = re.compile(
    r"(?i)(?:absolute|relative)[\w ,]{0,30}(?:error|precision|accuracy)"
    r"|\berror (?:of|is|does)"
    r"|(?:absolute|relative) difference from the (?:judge|correct|true|answer)|误差"
)
# A power may have lost its raising in the copy, as in 10 - 6.
_SMALL_NUMBER = re.compile(
    r"(?:(?P<factor>\d(?:\.\d+)?)\s*(?:\\times|\\cdot|[×*⋅·])\s*)?"
    r"\{?10\}?\s*\^?\s*[{(]?\s*-\s*(?P<power>\d\d?)\b"
    r"|(?P<plain>\b\d(?:\.\d+)?[eE]-\d\d?\b|(?<![\d.])0\.\d+)(?!\d|\s*\\?%)"
)
_IS_A_PROMISE = re.compile(r"(?i)^\s*it is guaranteed|保证")  # That is of the data, not the output.
_ANY_CASE = re.compile(
    r"(?i)\b(?:print|output)[^.]{0,60}\bin any (?:case|register)|\bjudge is case-insensitive"
    r"|\b(?:checker|answer|output) is (?:case[- ]insensitive|not case[- ]sensitive)"
    r"|(?:输出|答案|字符串)[^.]{0,30}(?:不区分大小写|任意大小写|大小写不敏感)"
)
_INTERACTIVE = re.compile(
    r"(?i)this is an? interactive (?:problem|task)|this (?:problem|task) is interactive|交互题"
)

_NO_INTERACTOR = N_("this problem is interactive; name an interactor with --interactor")


def most_bytes(name: str) -> int:
    """A saved page holds its scripts and styles too."""
    return 8 * MOST_BYTES if name.lower().endswith(PAGES) else MOST_BYTES


def is_statement(file: File) -> bool:
    suffix = Path(file.place).suffix.lower()
    is_text = suffix == ".txt" and file.size <= MOST_BYTES
    return suffix in STATEMENTS or (
        is_text and bool(statement_of(decode_file(file.read(-1))).examples)
    )


def read(file: File) -> Reading:
    if file.size > most_bytes(file.place):
        raise ProblemError(tr("this is too long to be a statement; is it an input?"), file.place)
    statement = statement_of(as_markdown(decode_file(file.read(-1))))
    prose, unmet = _plain(statement.prose), []
    settings = _limits(prose)
    tolerances = {sentence: _tolerance(sentence) for sentence in _about_errors(prose)}
    found = list(filter(None, tolerances.values()))
    if len(sizes := {max(one) for one in found}) == 1:
        settings["tolerance"] = max(found, key=sum)  # A later remark may name only one kind.
    elif sizes or leeway.allows_an_error(prose):
        settings["allows_an_error"] = True
    if _ANY_CASE.search(prose):
        settings["ignores_case"] = True
    # A checker, or another accepted output, may be there only for what has been found above.
    is_explained = settings.keys() & {"tolerance", "allows_an_error", "ignores_case"}
    has_hint = leeway.speaks_of_a_checker(prose)
    if leeway.allows_several_answers(prose) or (has_hint and not is_explained):
        settings["has_several_answers"] = True
    if _INTERACTIVE.search(prose):
        unmet.append(Unmet(file.place, tr(_NO_INTERACTOR), ["interactor"]))
    else:
        settings["tests"] = list(_tests(statement))
    return Reading(file.place, settings, unmet=unmet)


def _plain(text: str) -> str:
    """Return the words on one line, without markup."""
    text = re.sub(r"<sup\b[^>]*>", "^", text)
    text = re.sub(r"</?(?:p|div|span|sup|sub|var|br|b|i|ul|li|strong|em|code)\b[^<>]*>", " ", text)
    text = re.sub(
        "⁻([⁰¹²³⁴-⁹]+)",
        lambda power: "^-" + "".join(str(unicodedata.digit(c)) for c in power[1]),
        text,
    )
    text = re.sub(r"\\(?:text|mathrm|rm|,| )|[$`]|\*\*", "", as_typed(html.unescape(text)))
    return " ".join(re.sub(r"\n\s*\n(?=\s*#)", ". ", text).split())


def _limits(prose: str) -> Settings:
    settings: Settings = {}
    if time := _TIME.search(prose):
        is_in_seconds = time[2].lower() in ("s", "秒")
        seconds = float(time[1]) / (1 if is_in_seconds else 1000)
        if LEAST_SECONDS <= seconds <= MOST_SECONDS:
            settings["seconds"] = seconds
    if memory := _MEMORY.search(prose):
        mib = round(float(memory[1]) * _MIB[memory[2].lower()])
        if 0 < mib <= MOST_MIB:
            settings["memory_mib"] = max(mib, LEAST_MIB)
    return settings


def _about_errors(prose: str) -> Iterator[str]:
    for sentence in re.split(r"(?<!\d)\.|\.(?!\d)", prose):
        if _SPEAKS_OF_ERROR.search(sentence) and not _IS_A_PROMISE.search(sentence):
            yield sentence.strip()


def _tolerance(sentence: str) -> Tolerance | None:
    sizes = set()
    for found in _SMALL_NUMBER.finditer(sentence):
        sizes.add(float(found["plain"] or f"{found['factor'] or 1}e-{found['power']}"))
    if len(sizes) != 1:
        return None
    size = sizes.pop()
    is_relative = re.search(r"(?i)relative|相对", sentence)
    is_absolute = re.search(r"(?i)absolute|绝对", sentence) or not is_relative
    return Tolerance(size if is_absolute else 0, size if is_relative else 0)


def _tests(statement: Statement) -> Iterator[Test]:
    for number, sample in enumerate(statement.examples, 1):
        name = tr("sample {number}", number=number)
        answer = None if sample.output is None else file_of(name, sample.output.encode())
        yield Test(name, file_of(name, sample.input.encode()), answer)


def rules_in_words(settings: Settings) -> Iterator[str]:
    """Say again what a statement's rules are, in words that `read` understands."""
    if "seconds" in settings:
        yield f"Time limit: {settings['seconds']:g} s."
    if "memory_mib" in settings:
        yield f"Memory limit: {settings['memory_mib']} MiB."
    if tolerance := settings.get("tolerance"):
        kinds = ["absolute"] * bool(tolerance[0]) + ["relative"] * bool(tolerance[1])
        yield f"The {' or '.join(kinds)} error is at most {Decimal(str(max(tolerance))):f}."
    if settings.get("allows_an_error"):
        yield "A small absolute or relative error is allowed."
    if settings.get("ignores_case"):
        yield "The output is case-insensitive."
    if settings.get("has_several_answers"):
        yield "If there are several answers, print any of them."
