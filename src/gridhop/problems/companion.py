"""What the browser extension Competitive Companion posts, and the files that keep it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridhop.i18n import tr
from gridhop.problems.files import file_of
from gridhop.problems.packages import hydro
from gridhop.problems.packages.package import MOST_MIB, MOST_SECONDS
from gridhop.problems.packages.tables import Table, json_in

_MOST_PROBLEMS, _MOST_SAMPLES = 500, 1000


class Posted(NamedTuple):
    title: str
    batch: str
    batch_size: int
    files: dict[str, bytes]  # These make a package of Hydro's kind.
    samples: int


def posted(body: bytes) -> Posted:
    """Raises ProblemError."""
    post = json_in(file_of(tr("the post"), body))
    batch, samples = post.table("batch"), post.tables("tests")
    if "tests" not in post or len(samples) > _MOST_SAMPLES:
        raise post.bad("tests")
    if not 1 <= (size := int(batch.number("size", 1))) <= _MOST_PROBLEMS:
        raise batch.bad("size")
    files = {hydro.SETTINGS: _config(post).encode()}
    for number, sample in enumerate(samples, 1):
        files[f"{number}.in"] = sample.text("input").encode(errors="replace")
        files[f"{number}.ans"] = sample.text("output").encode(errors="replace")
    return Posted(post.text("name")[:200], batch.text("id"), size, files, len(samples))


def folder_for(problem: Posted, taken: Sequence[str]) -> str:
    """Return a letter such as B or C2, which is never a path that the post has chosen."""
    letter = re.match(r"([A-Za-z]\d?)(?:\.| -|:) ", problem.title)
    if letter and letter[1].upper() not in taken:
        return letter[1].upper()
    return str(len(taken) + 1)


def _config(post: Table) -> str:
    lines = ["type: interactive" if post.is_true("interactive") else "type: default"]
    milliseconds, mib = post.number("timeLimit"), post.number("memoryLimit")
    if not 10 <= milliseconds <= 1000 * MOST_SECONDS:
        raise post.bad("timeLimit")
    if not 1 <= mib <= MOST_MIB:
        raise post.bad("memoryLimit")
    lines += [f"time: {round(milliseconds)}ms", f"memory: {round(mib)}m"]
    reads, writes = (post.table(side).text("fileName") for side in ("input", "output"))
    # Hydro can name only such a pair. gridhop follows any other files by itself.
    if (task := re.fullmatch(r"([\w-]{1,50})\.in", reads, re.ASCII)) and writes == f"{task[1]}.out":
        lines.append(f'filename: "{task[1]}"')
    return "".join(f"{line}\n" for line in lines)
