"""Bytes to cases to answers to bytes, by the batch path where it pays."""

from collections.abc import Iterator

from gridhop.problem import Answer, Case, Format
from gridhop.text import Source

# Below these sizes, importing NumPy or setting up its arrays costs more than it saves.
BATCH_INPUT_BYTES = 128 << 10
BATCH_BLOCK_BYTES = 2 << 10


def judge_output(problem: Format[Case, Answer], source: Source) -> Iterator[bytes | memoryview]:
    """The judge's output, piece by piece."""
    rest = 0
    while not source.ended:
        for case in problem.read(source):
            yield problem.text(source.cases, problem.answer(case)).encode()
        if rest:
            rest -= 1
        elif not (source.strict or source.ended) and source.bytes_read >= BATCH_INPUT_BYTES:
            while len(block := source.at_hand()) >= BATCH_BLOCK_BYTES:
                run = problem.batch(block, source.cases + 1)
                if not run.cases:
                    # Without a rest, a file full of odd cases would be scanned once for each.
                    rest = len(block) // BATCH_BLOCK_BYTES
                    break
                source.skip(run.size, run.lines, run.cases)
                yield run.output
