"""`gridhop receive`."""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from gridhop.cli.arguments import between
from gridhop.cli.console import print_result, say
from gridhop.cli.files import holds, staged
from gridhop.cli.listening import listener
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.problems.companion import Posted, folder_for, posted
from gridhop.problems.files import ProblemError

ABOUT = N_(
    "Wait for the browser extension Competitive Companion, and keep the samples and limits\n"
    "that it sends where gridhop test finds them."
)
EXAMPLES = """\
  gridhop receive
  gridhop test mine.cpp"""
FOOTNOTE = N_("One problem goes in the folder tests. A contest gets a folder for each problem.")

# The extension posts to all of these, unasked.
_PORTS = 1327, 4244, 6174, 10042, 10043, 10045, 27121
_TAKEN = N_(
    "this already holds other files, so {title} is not kept; move them away, or use a new folder"
)


def configure(parser: argparse.ArgumentParser) -> None:
    about = tr("listen on this port, which you have added in the extension's settings")
    parser.add_argument("--port", metavar="N", type=between(1, 65535), help=about)


def run(args: argparse.Namespace) -> int:
    with listener(
        [args.port] if args.port else _PORTS, partial(say, "gridhop", "warning")
    ) as server:
        message = N_(
            "waiting on port {port}; open a problem in your browser, "
            "and press the green plus of Competitive Companion"
        )
        say("gridhop", "note", tr(message, port=server.server_address[1]))
        letters: list[str] = []
        are_kept = []
        for problem in _one_batch(server.posts()):
            letters.append(folder_for(problem, letters))
            home = Path(letters[-1]) if problem.batch_size > 1 else Path()
            are_kept.append(_keep(problem, home / "tests"))
    return 0 if all(are_kept) else 2


def _one_batch(bodies: Iterable[bytes]) -> Iterator[Posted]:
    first, count = None, 0
    for body in bodies:
        try:
            problem = posted(body)
        except ProblemError as error:
            say(error.place, "warning", str(error))
            continue
        first = first or problem
        if problem.batch != first.batch:
            say(
                problem.title, "warning", tr("this is not kept, since a contest is still coming in")
            )
            continue
        yield problem
        count += 1
        if count >= first.batch_size:
            return


def _keep(problem: Posted, folder: Path) -> bool:
    """The samples of two problems must not mix, so the folder must be new, empty, or the same."""
    is_in_use = folder.exists() and any(folder.iterdir())
    if is_in_use and not all(holds(folder / name, data) for name, data in problem.files.items()):
        say(str(folder), "error", tr(_TAKEN, title=problem.title))
        return False
    if not is_in_use:
        folder.parent.mkdir(exist_ok=True)
        with staged(folder) as draft:
            draft.mkdir()
            for name, data in problem.files.items():
                (draft / name).write_bytes(data)
    line = tr_n(
        "{title}: {count:,} sample in {folder}",
        "{title}: {count:,} samples in {folder}",
        problem.samples,
        title=problem.title.replace("\n", " "),
        folder=folder,
    )
    print_result(printable(line))
    return True
