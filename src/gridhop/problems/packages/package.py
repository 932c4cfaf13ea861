"""What the readers of packages share: a package's files, and the rules that are being gathered."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.problems.files import File, Files, ProblemError, below, file_of, with_zips_opened
from gridhop.problems.packages.tables import Table
from gridhop.problems.pairing import paired, short_names
from gridhop.problems.problem import Convention, Helper, Reading, Role, Settings, Tolerance, Unmet
from gridhop.problems.tests import Test
from gridhop.programs.languages import is_source_name

EMPTY = "/dev/null"  # A checker may need no answer, and then this stands for one.
LEAST_SECONDS, MOST_SECONDS = 0.01, 3600.0
LEAST_MIB, MOST_MIB = 16, 1 << 20  # A smaller limit is below what a runtime itself takes.

# These do what testlib's checkers of the same names do, which judges have built in.
_WORDS: Settings = {"compare": "words"}
_BUILT_IN: dict[str, Settings] = {
    **dict.fromkeys(["wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp"], _WORDS),
    **dict.fromkeys(["yesno", "nyesno"], _WORDS | {"ignores_case": True}),
    **dict.fromkeys(["acmp", "rcmp"], _WORDS | {"tolerance": Tolerance(1.5e-6, 0)}),
    **dict.fromkeys(["dcmp", "rcmp6"], _WORDS | {"tolerance": Tolerance(1e-6, 1e-6)}),
    "rcmp4": _WORDS | {"tolerance": Tolerance(1e-4, 1e-4)},
    "rcmp9": _WORDS | {"tolerance": Tolerance(1e-9, 1e-9)},
    "rncmp": _WORDS | {"tolerance": Tolerance(1.5e-5, 0)},
    "lcmp": {"compare": "words by line"},
    "fcmp": {"compare": "exact lines, then blanks"},
    "bcmp": {"compare": "exact"},
}
_LACKS: dict[Role, str] = {
    "checker": N_("this problem needs a checker, and {why}; name one with --checker"),
    "interactor": N_(
        "this problem is interactive, and {why}; name an interactor with --interactor"
    ),
}
_UNKNOWN = N_(
    "gridhop does not know these settings, and they may affect a mark: {keys}; "
    "if they do not, remove them"
)
_TWO_LIMITS = N_("the test {name} has other limits in another group; give {option}")
_LIMIT_OPTIONS = {"seconds": "--time-limit", "memory_mib": "--memory-limit"}
_NOT_LISTED = N_("this is not used, since {settings} does not list it")


class Package:
    """A reader gathers what it learns here. `origin` is the package's file of settings."""

    def __init__(self, files: Files, origin: str) -> None:
        self.files, self.origin = files, files[origin]
        self.settings: Settings = {}
        self.own_settings: dict[Test, Settings] = {}
        self.unused: list[tuple[str, str]] = []
        self._unmet: list[Unmet] = []
        self._tables: dict[str, Table] = {}
        self._top = self.origin.path.parent.resolve() if self.origin.path else None

    def table(self, name: str, read: Callable[[File], Table]) -> Table:
        """Each of its keys must be read, or be known to have no effect, or the run stops."""
        if name not in self._tables:
            file = self.file(name)
            self._tables[name] = read(file) if file else Table(None, self.origin.place)
        return self._tables[name]

    def account_for(self, name: str, table: Table) -> None:
        self._tables[name] = table

    def reading(self) -> Reading:
        for table in self._tables.values():
            if keys := ", ".join(map(quote, dict.fromkeys(table.unread()))):
                self._unmet.append(Unmet(table.place, tr(_UNKNOWN, keys=keys)))
        for test in self.settings.get("tests", ()):
            for file in filter(None, [test.input, test.answer]):
                self._inside(file)
        own = {test: settings for test, settings in self.own_settings.items() if settings}
        return Reading(self.origin.place, self.settings, own, self._unmet, self.unused)

    def error(self, message: str, **values: object) -> ProblemError:
        return ProblemError(tr(message, **values), self.origin.place)

    def refuse(self, what: str) -> None:
        message = N_("gridhop cannot judge this kind of problem: it has {setting}")
        self.cannot_honour(tr(message, setting=what))

    def cannot_honour(self, message: str, *replaced_by: str) -> None:
        self._unmet.append(Unmet(self.origin.place, message, replaced_by))

    def lacks(self, role: Role, why: str) -> None:
        others = ["compare"] if role == "checker" else []
        self.cannot_honour(tr(_LACKS[role], why=why), role, *others)

    def file(self, name: str) -> File | None:
        """A name is only looked up among the package's own, so it cannot lead outside."""
        found = self.files.get(posixpath.normpath(name.replace("\\", "/")))
        return self._inside(found) if found else None

    def source_named(self, stem: str) -> str:
        """Return the name of its source in any usual language, or else the likeliest name."""
        names = [stem + suffix for suffix in (".cpp", ".cc", ".c", ".pas", ".py")]
        return next(filter(self.file, names), names[0])

    def limits(self, seconds: float | None, mib: float | None) -> Settings:
        limits: Settings = {}
        if seconds is not None:
            if not LEAST_SECONDS <= seconds <= MOST_SECONDS:
                raise self.error(
                    N_("a time limit of {seconds:g} s cannot be meant"), seconds=seconds
                )
            limits["seconds"] = seconds
        if mib is not None:
            if not 0 < mib <= MOST_MIB:
                raise self.error(N_("a memory limit of {mib:g} MiB cannot be meant"), mib=mib)
            limits["memory_mib"] = max(round(mib), LEAST_MIB)
        return limits

    def give(self, test: Test, own: Settings) -> None:
        """A test that is in several groups runs once, so they must agree on its limits."""
        earlier = self.own_settings.get(test, own)
        for setting, option in _LIMIT_OPTIONS.items():
            if earlier.get(setting) != own.get(setting):
                self.cannot_honour(tr(_TWO_LIMITS, name=test.name, option=option), setting)
        self.own_settings[test] = own

    def find_tests(self, files: Files) -> list[Test]:
        """Pair these by their names."""
        tests, unused = paired(with_zips_opened(files))
        self.settings["tests"] = tests
        self.unused += unused
        return tests

    def list_tests(self, pairs: Sequence[tuple[str, str | None]], others: Files) -> list[Test]:
        """Take the tests that the settings name. Any test among the `others` is named as unused."""
        tests = {}
        different = list(dict.fromkeys(pairs))
        for pair, name in zip(different, short_names([one for one, _ in different]), strict=True):
            input, answer = (self._listed(one) if one else None for one in pair)
            assert input
            tests[pair] = Test(name, input, answer)
        self.settings["tests"] = list(tests.values())
        self._name_the_unlisted(tests.values(), others)
        return [tests[pair] for pair in pairs]

    def use_built_in(self, name: str) -> None:
        if name in _BUILT_IN:
            self.settings |= _BUILT_IN[name]
        else:
            self.lacks("checker", tr("gridhop does not have {name} built in", name=quote(name)))

    def use_helper(
        self, role: Role, name: str, convention: Convention, extra_files: Iterable[str] = ()
    ) -> None:
        self.settings["convention"] = convention
        if not name:
            self.lacks(role, tr("the package names none"))
        elif not self.file(name):
            self.lacks(role, tr("{name} is not in the package", name=quote(name)))
        elif role == "checker":
            self.settings["checker"] = self.helper(name, convention, extra_files)
        else:
            self.settings["interactor"] = self.helper(name, convention, extra_files)

    def helper(self, name: str, convention: Convention, extra_files: Iterable[str] = ()) -> Helper:
        main = self._listed(name)
        files = {PurePosixPath(extra).name: self._listed(extra) for extra in extra_files}
        files |= needed_by(posixpath.normpath(name.replace("\\", "/")), self.files)
        inside = {name: self._inside(file) for name, file in files.items()}
        return Helper(Path(main.place), convention, inside)

    def _listed(self, name: str) -> File:
        if name == EMPTY:
            return file_of(name, b"")
        if not (file := self.file(name)):
            raise self.error(N_("this names {name}, which is not in the package"), name=quote(name))
        return file

    def _name_the_unlisted(self, tests: Iterable[Test], others: Files) -> None:
        used = {file.place for test in tests for file in (test.input, test.answer) if file}
        rest = {name: file for name, file in others.items() if file.place not in used}
        unlisted, unused = paired(with_zips_opened(rest))
        message = tr(_NOT_LISTED, settings=Path(self.origin.place).name)
        places = [*(test.input.place for test in unlisted), *(place for place, _ in unused)]
        self.unused += [(place, message) for place in places]

    def _inside(self, file: File) -> File:
        if self._top and file.path and not file.path.resolve().is_relative_to(self._top):
            message = tr("this is a link that leads out of the package; put the file itself here")
            raise ProblemError(message, file.place)
        return file


def testlib_in(files: Files) -> File | None:
    copies = (name for name in files if PurePosixPath(name).name == "testlib.h")
    return next((files[name] for name in sorted(copies, key=len)), None)


def needed_by(helper: str, files: Files) -> dict[str, File]:
    """A helper is built from a copy, so its headers and modules are copied with it."""
    folder, own_name = posixpath.split(helper)
    needed = {name: file for name, file in below(folder, files).items() if _may_be_needed(name)}
    if testlib := testlib_in(files):
        needed.setdefault("testlib.h", testlib)
    return {**needed, own_name: files[helper]}


def _may_be_needed(name: str) -> bool:
    parts = name.split("/")
    is_plain = len(parts) <= 2 and all(part.strip(". ") and ":" not in part for part in parts)
    return is_plain and is_source_name(Path(name))
