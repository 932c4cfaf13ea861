"""Name, save and report the new tests that catch what the old ones have passed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from gridhop.cli.console import console
from gridhop.cli.files import try_to_save
from gridhop.cli.report.parts import print_notes
from gridhop.cli.report.table import one_line
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.weak_tests import NewTest
from gridhop.marking.whole_class import Mark
from gridhop.workflows.test import Marksheet

_NAME = "stress"
_UNCAUGHT = N_(
    "No new test catches {names}: only the sanitizers see the fault, or the reference cannot "
    "answer that input. Run gridhop stress on such a program to see it."
)


def with_new_tests_saved(sheet: Marksheet, folder: Path | None) -> Marksheet:
    """Each gets a name that no old test has, so that it can be added to them."""
    taken = {Path(test.name).name for test in sheet.tests}
    names = (_NAME if number == 1 else f"{_NAME}_{number}" for number in count(1))
    free = (name for name in names if name not in taken)
    tests = []
    for test, name in zip(sheet.new_tests, free, strict=False):
        path = folder and try_to_save(folder, name, test.input, test.answer)
        tests.append(test._replace(name=path.stem if path else name, is_saved=bool(path)))

    def with_names(mark: Mark[Scorecard]) -> Mark[Scorecard]:
        caught_by = [test.name for test in tests if mark.file in test.catches]
        return replace(mark, card=mark.card and replace(mark.card, caught_by=caught_by))

    return sheet._replace(marks=list(map(with_names, sheet.marks)), new_tests=tests)


def print_weak_tests(sheet: Marksheet, folder: Path | None) -> None:
    wrong = [mark for mark in sheet.marks if mark.card and mark.card.fails_only_under_stress]
    if not wrong:
        return
    out = console()
    out.print("\n" + how_weak(len(wrong)), style="bold yellow", soft_wrap=True)
    notes = [_whom_it_catches(test, wrong) for test in sheet.new_tests]
    if uncaught := [mark.name for mark in wrong if mark.card and not mark.card.caught_by]:
        notes.append(tr(_UNCAUGHT, names=", ".join(uncaught)))
    print_notes(out, notes)
    if not sheet.new_tests:
        return
    if all(test.is_saved for test in sheet.new_tests):
        where = tr("The new tests are in {folder}, with their answers.", folder=folder)
    else:
        where = tr("To keep the new tests, add --save DIR.")
    print_notes(
        out, [joined([where, tr("The scores stand until you add them to your tests.")])], ""
    )


def how_weak(count: int) -> str:
    return tr_n(
        "The tests are too weak: {count:,} program passes them all, but is wrong.",
        "The tests are too weak: {count:,} programs pass them all, but are wrong.",
        count,
    )


def _whom_it_catches(test: NewTest, wrong: Sequence[Mark[Scorecard]]) -> str:
    names = ", ".join(one_line(mark.name) for mark in wrong if mark.file in test.catches)
    message = N_("The new test {name}, of {size:,} bytes, catches {names}.")
    return tr(message, name=test.name, size=len(test.input), names=names)
