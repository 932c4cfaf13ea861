"""What a problem offers to `solve`: its input and its output."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from gridhop.classics.solving.scanner import Scanner

Case = TypeVar("Case")
Answer = TypeVar("Answer")
Output = bytes | memoryview


class Batch(NamedTuple):
    """The clean cases at the start of a block, as a batch path has found them."""

    size: int
    lines: int
    cases: int
    output: Callable[[], Output]  # This does the rest of the work, on any thread.


NO_BATCH = Batch(0, 0, 0, bytes)


class Solver(NamedTuple, Generic[Case, Answer]):
    """A problem's input and output. Each problem has one as `solver.SOLVER`."""

    read: Callable[[Scanner], Iterator[Case]]  # The cases up to the next line that ends one.
    answer: Callable[[Case], Answer]
    text: Callable[[int, Answer], str]  # The judge's output for the case with this number.
    record: Callable[[Answer], dict[str, object]]  # The same for --json.
    # Given the number of the block's first case, and whether to write JSON.
    batch: Callable[[memoryview, int, bool], Batch]

    def cases(self, scanner: Scanner) -> Iterator[Case]:
        while not scanner.ended:
            yield from self.read(scanner)
