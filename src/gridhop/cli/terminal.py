"""The Rich console for results."""

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # For `main` to handle, as in every other command.


def console(*, stderr: bool = False) -> Console:
    """Strings are printed as they are, never read as markup."""
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)
