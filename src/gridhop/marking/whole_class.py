"""Mark the files of a class side by side. Each gets a row, and none can stop the rest."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from gridhop.i18n import N_, cause_of, tr
from gridhop.judging.verdicts import Verdict
from gridhop.marking.submissions import Submissions
from gridhop.problems.files import shown_path
from gridhop.problems.pairing import natural_order
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.timing import Status
from gridhop.system.own import cores, wait_for


class HasVerdict(Protocol):
    @property
    def verdict(self) -> Verdict | None: ...


Card = TypeVar("Card", bound=HasVerdict, covariant=True)


@dataclass(frozen=True)
class Mark(Generic[Card]):
    """It has either a card, whose kind is the command's own, or an error."""

    file: Path
    card: Card | None = None
    error: str | None = None  # This says why it could not be marked.

    @property
    def name(self) -> str:
        return shown_path(self.file)

    @property
    def verdict(self) -> Verdict | None:
        return self.card.verdict if self.card else None


def exit_code_of_all(verdicts: Iterable[Verdict | None]) -> int:
    """None stands for a file that could not be marked."""
    seen = set(verdicts)
    if seen - {"AC", None}:
        return 1
    return 2 if None in seen else 0


Draft = TypeVar("Draft", bound=HasVerdict)


class Marker:
    def __init__(self, submissions: Submissions) -> None:
        self._submissions = submissions
        self._label, self._done = N_("building"), 0
        self._runs, self._all_runs = 0, 0

    @property
    def has_several(self) -> bool:
        return len(self._submissions.sources) > 1

    def status(self) -> Status:
        files = len(self._submissions.sources)
        label = tr(self._label, done=self._done, files=files)
        if 0 < self._runs < self._all_runs:
            runs = tr("{done:,} of {runs:,} tests run", done=self._runs, runs=self._all_runs)
            return f"{label}; {runs}" if files > 1 else runs, self._runs / self._all_runs
        return label, self._done / files if files > 1 else None

    def counting_tests(self, tests: int) -> Callable[[], None]:
        """Return what to call after each test of each program."""
        self._all_runs = tests * len(self._submissions.sources)

        def count() -> None:
            self._runs += 1

        return count

    def side_by_side(
        self, card_of: Callable[[Path], Card], cancel: Callable[[], object]
    ) -> list[Mark[Card]]:
        """`cancel` must end the work that is under way, if the marking is cut short."""
        self._label, self._done = N_("checked {done:,} of {files:,}"), 0
        pool = ThreadPoolExecutor(cores())
        try:
            futures = [pool.submit(self._mark, file, card_of) for file in self._submissions.sources]
            wait_for(futures)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            cancel()
            raise
        finally:
            pool.shutdown()
        marks = [future.result() for future in futures]
        marks += [Mark(file, error=why) for file, why in self._submissions.unusable.items()]
        return sorted(marks, key=lambda mark: natural_order(mark.name))

    def one_by_one(
        self, marks: Sequence[Mark[Draft]], revise: Callable[[Path, Draft], Card], label: str
    ) -> list[Mark[Card]]:
        """Go over the cards again, for work that needs the whole machine."""
        self._label, self._done, self._runs = label, 0, 0

        def revised(mark: Mark[Draft]) -> Mark[Card]:
            if (draft := mark.card) is None:
                return Mark(mark.file, error=mark.error)
            return self._mark(mark.file, lambda file: revise(file, draft))

        return [revised(mark) for mark in marks]

    def _mark(self, file: Path, card_of: Callable[[Path], Card]) -> Mark[Card]:
        try:
            return Mark(file, card_of(file))
        except CannotRun as error:
            return Mark(file, error=str(error))
        except OSError as error:
            return Mark(file, error=cause_of(error))
        finally:
            self._done += 1
