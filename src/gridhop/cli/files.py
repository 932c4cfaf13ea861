"""Write files whole or not at all."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from shutil import rmtree

from gridhop.cli.console import Refusal, say
from gridhop.i18n import N_, cause_of, tr
from gridhop.system.own import unwind_when_told_to_end

# Every table that any release has written starts so.
_OWN_TITLES = '"file","verdict",', '"rank","student",', '"文件","结果",', '"名次","学生",'
_OWN_LAST_TITLES = 'note"', '备注"'  # A coach may have added a column.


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


def write_test(folder: Path, name: str, input: bytes, output: bytes | None) -> Path:
    """Write NAME.in, and NAME.out if the answer is known. Nothing else is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        stem = name if number == 1 else f"{name}_{number}"
        files = {folder / f"{stem}.in": input, folder / f"{stem}.out": output}
        files[folder / f"{stem}.ans"] = None  # An old one would be taken for its answer.
        if all(not path.exists() or holds(path, data) for path, data in files.items()):
            break
    for path, data in files.items():
        if data is not None:
            write_file(path, data)
    return folder / f"{stem}.in"


def try_to_save(folder: Path, name: str, input: bytes, output: bytes | None) -> Path | None:
    """The report matters more than its files, so a failure here is only a warning."""
    try:
        return write_test(folder, name, input, output)
    except OSError as error:
        cause = cause_of(error)
        say(str(folder), "warning", tr("the input could not be saved here: {cause}", cause=cause))
        return None


def check_folder_name(folder: Path | None) -> None:
    """It is made only when there is something to save, but a fault should come before the work."""
    if not folder:
        return
    there = next(path for path in [folder.absolute(), *folder.absolute().parents] if path.exists())
    if not (there.is_dir() and os.access(there, os.W_OK)):
        code = errno.EACCES if there.is_dir() else errno.ENOTDIR
        raise OSError(code, os.strerror(code), str(folder))


def check_file_name(path: Path, inputs: Iterable[str | Path | None]) -> None:
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise Refusal(tr("name a file in a folder that exists"), str(path))
    refuse_to_replace(path, inputs)


def refuse_to_replace(output: Path, inputs: Iterable[str | Path | None]) -> None:
    named = (0 if path == "-" else path for path in inputs if path)  # 0 is standard input.
    files = (os.stat(file) for file in named if os.path.exists(file))
    if output.is_file() and any(os.path.samestat(file, output.stat()) for file in files):
        raise Refusal(
            tr("this file is one of the inputs; name another for the output"), str(output)
        )


def check_spreadsheet_name(path: Path, inputs: Iterable[str | Path | None]) -> None:
    """Any other file may be a roster, or in `--csv *.c` the first student's source."""
    check_file_name(path, inputs)
    if not path.is_file():
        return
    with path.open("rb") as file:
        titles = file.readline(1 << 20).rstrip()
    starts = tuple(title.encode("utf-8-sig") for title in _OWN_TITLES)
    is_own = titles.startswith(starts) and titles.endswith(tuple(map(str.encode, _OWN_LAST_TITLES)))
    if titles and not is_own:
        message = N_("gridhop did not write this file, and --csv would replace it; name a new one")
        raise Refusal(tr(message), str(path))


def holds(path: Path, data: bytes | None) -> bool:
    return data is not None and path.is_file() and path.read_bytes() == data
