"""Say which of a problem's rules were used and where each came from, and what was not used."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.cli.console import say
from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.conventions import LIKE_TESTLIB
from gridhop.problems.problem import Helper, Problem, Tolerance

if TYPE_CHECKING:
    from gridhop.formats.model import Format

_MOST_NAMED = 10  # Files that are not used for the same reason are named up to so many.
_COMPARISONS = {
    "lines": N_("comparison by lines"),
    "words": N_("comparison by words"),
    "exact": N_("exact comparison"),
    "exact lines": N_("exact comparison of lines"),
    "exact lines, then empty ones": N_("exact comparison of lines"),
    "exact lines, then blanks": N_("exact comparison of lines"),
    "words by line": N_("comparison by the words of each line"),
}


def say_what_is_used(problem: Problem, place: str = "gridhop") -> None:
    if problem.format:
        say_notes_on(problem.format, problem.origins["format"])
    if line := _rules_line(problem):
        say(place, "note", line)
    say_what_is_not_used(problem.unused)


def say_notes_on(format: "Format", place: str) -> None:
    for line, note in format.notes:
        say(f"{place}:{line}", "note", note)


def say_what_is_not_used(unused: Sequence[tuple[str, str]]) -> None:
    by_reason: dict[str, list[str]] = {}
    for place, why in unused:
        by_reason.setdefault(why, []).append(place)
    for why, places in by_reason.items():
        names = ", ".join(places[:_MOST_NAMED])
        if more := len(places[_MOST_NAMED:]):
            names = tr("{names} and {count:,} more", names=names, count=more)
        say(names, "warning", why)


def _rules_line(problem: Problem) -> str | None:
    """Return None if options gave all the rules, since the user knows those."""
    by_origin: dict[str | None, list[str]] = {}
    for setting, words in _rules(problem):
        by_origin.setdefault(problem.origins.get(setting), []).append(words)
    if not problem.tests and all(not origin or origin.startswith("--") for origin in by_origin):
        return None
    parts = [_tests(problem)] if problem.tests else []
    for origin, rules in by_origin.items():
        message = N_("{rules} from {place}") if origin else N_("{rules} by default")
        parts.append(tr(message, rules=", ".join(rules), place=origin))
    return "; ".join(parts)


def _tests(problem: Problem) -> str:
    place = problem.origins["tests"]
    place = tr("the current folder") if place == "." else place
    count = len(problem.tests)
    return tr_n("{count:,} test in {place}", "{count:,} tests in {place}", count, place=place)


def _rules(problem: Problem) -> Iterator[tuple[str, str]]:
    """Yield each setting that matters, with the words for it."""
    each = [problem.for_test(test) for test in problem.tests] or [problem]
    yield "seconds", tr("{range} s", range=_range([one.seconds for one in each]))
    yield "memory_mib", f"{_range([one.memory_mib for one in each])} MiB"
    if problem.scoring and problem.scoring.has_groups:
        yield "scoring", tr("{count:,} subtasks", count=len(problem.scoring.subtasks))
    if problem.interactor:
        yield "interactor", tr("interactor {name}", name=_name(problem.interactor))
    if problem.checker:
        yield "checker", tr("checker {name}", name=_name(problem.checker))
    if problem.main_solution:
        yield "main_solution", tr("the answers of {name}", name=_name(problem.main_solution))
    if not (problem.checker or problem.interactor):
        yield from _comparison(problem)
    for setting, names in (("reads", problem.reads), ("writes", problem.writes)):
        yield from ((setting, tr("the file {name}", name=name)) for name in names if name != "-")


def _comparison(problem: Problem) -> Iterator[tuple[str, str]]:
    if problem.names_its_comparison:
        yield "compare", tr(_COMPARISONS[problem.compare])
    elif problem.has_several_answers:
        yield "has_several_answers", tr("several right answers")
    elif problem.allows_an_error and not problem.tolerance:
        yield "allows_an_error", tr("an error of unknown size")
    if problem.ignores_case:
        yield "ignores_case", tr("any letter case")
    if problem.tolerance:
        yield "tolerance", _tolerance(problem.tolerance)


def _tolerance(tolerance: Tolerance) -> str:
    absolute, relative = tolerance
    if absolute == relative:
        return tr("tolerance {size:g}", size=absolute)
    parts = [tr("absolute tolerance {size:g}", size=absolute)] if absolute else []
    parts += [tr("relative tolerance {size:g}", size=relative)] if relative else []
    return ", ".join(parts)


def _name(helper: Helper) -> str:
    name = Path(helper.path).name
    return name if helper.convention in LIKE_TESTLIB else f"{name} ({helper.convention})"


def _range(values: list[float]) -> str:
    least, most = min(values), max(values)
    return f"{most:g}" if least == most else f"{least:g}-{most:g}"
