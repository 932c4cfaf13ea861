"""Bytes to cases to answers to bytes, by the batch path where it pays."""

from collections.abc import Callable, Iterator

from gridhop.reading.format import NO_RUN, Answer, Case, Format
from gridhop.reading.scanner import Scanner

# Below these sizes, importing NumPy or setting up its arrays costs more than it saves.
BATCH_INPUT_BYTES = 128 << 10
BATCH_BLOCK_BYTES = 2 << 10


def judge_output(
    problem: Format[Case, Answer], scanner: Scanner, as_json: bool = False
) -> Iterator[bytes | memoryview]:
    """The judge's output, or a line of JSON for each case, piece by piece."""
    text = _json_line(problem) if as_json else problem.text
    pause = 0  # How many reads to leave to the reader before the batch path is tried again.
    while not scanner.ended:
        for case in problem.read(scanner):
            yield text(scanner.cases, problem.answer(case)).encode()
        if pause:
            pause -= 1
        elif not (scanner.strict or scanner.ended) and scanner.bytes_read >= BATCH_INPUT_BYTES:
            while len(block := scanner.buffered()) >= BATCH_BLOCK_BYTES:
                try:
                    run = problem.batch(block, scanner.cases + 1, as_json)
                except ImportError:  # There is no room for NumPy.
                    run = NO_RUN
                if not run.cases:
                    # Without a pause, a file full of odd cases would be scanned once for each.
                    pause = len(block) // BATCH_BLOCK_BYTES
                    break
                scanner.skip(run.size, run.lines, run.cases)
                yield run.output


def _json_line(problem: Format[Case, Answer]) -> Callable[[int, Answer], str]:
    import json

    return lambda number, answer: json.dumps({"case": number} | problem.record(answer)) + "\n"
