"""The file in which the editor's extension cph keeps a source's tests and limits."""

import re
from pathlib import Path

from gridhop.i18n import tr
from gridhop.problems.files import File, file_of
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import json_in
from gridhop.problems.problem import Reading
from gridhop.problems.tests import Test


def files_for(source: Path) -> list[Path]:
    """Each name has a hash of the source's path, which may be that of another machine."""
    name = re.compile(rf"\.?{re.escape(source.name)}_[0-9a-f]+\.prob", re.IGNORECASE)
    return sorted(path for path in source.parent.glob(".cph/*.prob") if name.fullmatch(path.name))


def read(file: File) -> Reading:
    package, kept = Package({"": file}, ""), json_in(file)
    package.account_for("", kept)
    kept.has_no_effect("name", "url", "group", "srcPath", "local", "testType", "languages", "batch")
    kept.has_no_effect("input", "output")  # cph gives every program the standard streams.
    seconds, mib = kept.number("timeLimit") / 1000, kept.number("memoryLimit")
    package.settings |= package.limits(seconds or None, mib or None)
    tests = []
    for number, case in enumerate(kept.tables("tests"), 1):
        case.has_no_effect("id")
        place = tr("test {number} of {file}", number=number, file=file.place)
        input, answer = (case.text(key).encode(errors="replace") for key in ("input", "output"))
        if input or answer:  # A new test starts as two empty boxes.
            answer_file = file_of(place, answer) if answer else None
            tests.append(Test(str(number), file_of(place, input), answer_file))
    package.settings["tests"] = tests
    if kept.is_true("interactive"):
        package.lacks("interactor", tr("the package names none"))
    if kept.text("customCheckerPath").strip():
        package.lacks("checker", tr("cph's own is called as --checker-type qduoj says"))
    return package.reading()
