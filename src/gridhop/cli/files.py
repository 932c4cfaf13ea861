"""Write files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from shutil import rmtree

from gridhop.system.own import unwind_when_told_to_end


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A name beside `path` at which to make a file or folder. It becomes `path` on success."""
    unwind_when_told_to_end()
    target = Path(os.path.realpath(path))
    draft = target.parent / f".gridhop-{os.urandom(6).hex()}"
    try:
        yield draft
        if draft.is_dir() and target.is_dir():  # Keep that folder: the user may be in it.
            for entry in sorted(draft.iterdir()):
                entry.rename(target / entry.name)
        else:
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.is_dir():
            rmtree(draft)
        elif draft.exists():
            draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    is_special = path.exists() and not path.is_file()  # A device or a pipe must not be replaced.
    with nullcontext(path) if is_special else staged(path) as draft:
        draft.write_bytes(data)


def write_test(folder: Path, name: str, input: str, output: str) -> Path:
    """Write NAME.in and NAME.out, under another name if that would replace something else."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        stem = name if number == 1 else f"{name}_{number}"
        files = {folder / f"{stem}.in": input.encode(), folder / f"{stem}.out": output.encode()}
        if not any(path.exists() and path.read_bytes() != data for path, data in files.items()):
            break
    for path, data in files.items():
        write_file(path, data)
    return folder / f"{stem}.in"
