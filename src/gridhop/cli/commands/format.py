"""`gridhop format`."""

import argparse
from itertools import islice
from pathlib import Path

from rich.cells import cell_len

from gridhop.cli.console import console, ignoring_closed_pipe, print_result, say
from gridhop.cli.report.parts import print_text
from gridhop.cli.report.rules import say_notes_on, say_what_is_not_used
from gridhop.cli.running import refusing_what_cannot_be_used
from gridhop.formats.describe import descriptions
from gridhop.formats.drafts import draft_of
from gridhop.formats.model import Format
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.i18n.wrapping import padded
from gridhop.problems import stated_rules
from gridhop.problems.choices import readings_with_tests
from gridhop.problems.files import ProblemError, file_at
from gridhop.problems.format_file import breaches, opened_format, placed_in, text_of_format
from gridhop.problems.problem import Problem
from gridhop.problems.stated_rules import rules_in_words
from gridhop.problems.tests import as_meant, as_saved
from gridhop.programs.running.timing import Stopwatch
from gridhop.prose.importer import notation_in, notation_of_plan
from gridhop.prose.shapes import plan_of_inputs
from gridhop.stress import budgets
from gridhop.stress.generators.from_format import format_generator
from gridhop.stress.schedule import Attempt
from gridhop.text import decode_file

ABOUT = N_("Say how an input format is understood, or check input files against it.")
EXAMPLES = """\
  gridhop format format.txt
  gridhop format statement.md --notation > format.txt
  gridhop format statement.md --input tests
  gridhop format --input tests > format.txt"""
FOOTNOTE = N_("An input that breaks the format exits 1. A format that is not understood exits 2.")
_SHOWN, _DRAWN = 3, 30


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr("a statement, or the layout and the limits of an input")
    add("file", metavar="FILE", type=Path, nargs="?", help=about)
    add = parser.add_mutually_exclusive_group().add_argument
    about = tr("print a statement as plain notation, even if it is not understood")
    add("--notation", action="store_true", help=about)
    about = tr(
        "check this file, or the inputs in this folder or zip; with no FILE, draft their layout"
    )
    add("--input", metavar="PATH", type=Path, help=about)


def run(args: argparse.Namespace) -> int:
    with refusing_what_cannot_be_used():
        if not args.file:
            _print_layout_of(args.input)
            return 0
        if args.notation:
            _print_as_notation(args.file)
            return 0
        format = opened_format(args.file)
        say_notes_on(format, str(args.file))
        if args.input:
            return _check(format, Problem.of(readings_with_tests(args.input)))
    with ignoring_closed_pipe():
        _print_meaning(format)
    return 0


def _print_as_notation(path: Path) -> None:
    """A statement that stops is printed too, as a draft. Its rules of judging must not be lost."""
    with placed_in(path):
        text, stop = draft_of(notation_in(text_of_format(path)))
        rules = list(rules_in_words(stated_rules.read(file_at(path)).settings))
        print_result(printable("\n".join([text, *(["", "Output", *rules] if rules else [])])))
        if stop:
            raise stop


def _print_layout_of(place: Path | None) -> None:
    if not place:
        raise ProblemError(tr("name a statement or a format, or give tests with --input"))
    problem = Problem.of(readings_with_tests(place))
    say_what_is_not_used(problem.unused)
    inputs = [decode_file(as_meant(as_saved(test)).input) for test in problem.tests]
    if not (plan := plan_of_inputs(inputs)):
        raise ProblemError(tr("gridhop sees no layout that all these inputs have"), str(place))
    print_result(draft_of(notation_of_plan(plan)).text)
    say(str(place), "note", tr("this is a draft, since tests do not show their limits"))


def _check(format: Format, problem: Problem) -> int:
    say_what_is_not_used(problem.unused)
    tests = problem.tests
    faults = list(breaches(format, tests))
    for fault in faults:
        say(fault.place, "error", str(fault))
    summary = tr_n(
        "{valid:,} of {count:,} input fits the format.",
        "{valid:,} of {count:,} inputs fit the format.",
        len(tests),
        valid=len(tests) - len(faults),
    )
    with ignoring_closed_pipe():
        console().print(summary, style="bold red" if faults else "bold green")
    return 1 if faults else 0


def _print_meaning(format: Format) -> None:
    out, rows = console(), list(descriptions(format))
    width = max((cell_len(name) for name, _ in rows), default=0)
    for name, meaning in rows:
        out.print(printable(f"  {padded(name, width)}  {meaning}"), soft_wrap=True)
    generator = format_generator(format, Stopwatch())
    drawn = (generator.generate(Attempt(1, seed, budgets.TINY // 2), 9) for seed in range(_DRAWN))
    texts = dict.fromkeys(samples[0].text for samples in islice(filter(None, drawn), 3 * _SHOWN))
    # The inputs with the most different words show the most.
    varied = sorted(texts, key=lambda text: -len(set(text.split())))[:_SHOWN]
    for number, text in enumerate(sorted(varied, key=len), 1):
        print_text(out, tr("Example {number}", number=number), text)
