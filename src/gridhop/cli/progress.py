"""A progress bar that appears only on a terminal, and only if the work takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gridhop.i18n.quoting import printable

if TYPE_CHECKING:
    from threading import Event

    from gridhop.programs.running.timing import Status


@contextmanager
def progress(
    status: Callable[[], "Status"], *, delay: float, wanted: bool = True
) -> Iterator[None]:
    """Poll `status` from a thread, so that the work itself pays nothing."""
    if not (wanted and sys.stderr.isatty()):
        yield
        return
    from threading import Event, Thread

    done = Event()
    painter = Thread(target=_paint, args=(status, delay, done), daemon=True)
    painter.start()
    try:
        yield
    finally:
        done.set()
        painter.join()


def _paint(status: Callable[[], "Status"], delay: float, done: "Event") -> None:
    if done.wait(delay):
        return
    # Each file that an import opens waits a turn for the busy main thread, 5 ms by default.
    sys.setswitchinterval(0.0001)
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=None)
        while not done.is_set():
            label, share = status()
            total = None if share is None else 1
            bar.update(task, description=printable(label), total=total, completed=share)
            bar.refresh()
            done.wait(0.1)
