"""Find the problems of a contest: those of a .cdf, or else one for each folder of tests."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.problems.files import (
    Files,
    ProblemError,
    below,
    file_at,
    files_in_folder,
    files_in_zip,
    shown_path,
)
from gridhop.problems.finding import USUAL_FOLDERS, readings_in
from gridhop.problems.packages import lemon
from gridhop.problems.pairing import names_a_side, natural_order, paired
from gridhop.problems.problem import Reading
from gridhop.problems.scoring import is_a_group

_PARTS_OF_A_PACKAGE = "secret", "testdata", *USUAL_FOLDERS
_OUTSIDE = N_("this is not used, since it lies in no problem's folder")


class Contest(NamedTuple):
    """It may be no contest at all, unless sources are named after its problems."""

    problems: dict[str, Callable[[], list[Reading]]]
    unused: Callable[[], list[tuple[str, str]]] = list
    needs_subfolder: Mapping[str, bool] = {}  # A contest may say where each program must lie.


def contest_at(inputs: Sequence[Path]) -> Contest:
    """With no input named, look in the usual places."""
    usual = [Path(name) for name in USUAL_FOLDERS if os.path.isdir(name)]
    if len(inputs) > 1:
        return Contest({})
    if settings := _lemons_file(inputs[0] if inputs else Path()):
        data = files_in_folder(settings.parent / "data")
        files = {f"data/{name}": file for name, file in data.items()}
        return _in_files({**files, settings.name: file_at(settings)}, shown_path(settings))
    for path in [*inputs, *usual][:1]:
        if path.is_dir():
            return _in_files(files_in_folder(path), shown_path(path))
        if path.suffix.lower() == ".zip" and path.is_file():
            return _in_files(_unwrapped(files_in_zip(file_at(path))), shown_path(path))
    return Contest({})


def _lemons_file(path: Path) -> Path | None:
    if path.suffix == lemon.SUFFIX:
        return path
    is_its_data = Path(os.path.abspath(path)).name == "data"
    folder = Path(os.path.normpath(path / "..")) if is_its_data else path
    found = sorted(folder.glob(f"*{lemon.SUFFIX}")) if (folder / "data").is_dir() else []
    if len(found) > 1:
        message = tr("there are several contests here; name one .cdf with --input")
        raise ProblemError(message, shown_path(folder))
    return found[0] if found else None


def _unwrapped(files: Files) -> Files:
    """A zip often holds one folder, which holds all the rest."""
    tops = {name.split("/")[0] for name in files}
    inner = below(tops.pop(), files) if len(tops) == 1 else {}
    is_a_wrapper = any(name.endswith(lemon.SUFFIX) for name in inner) or len(_folders(inner)) > 1
    return inner if is_a_wrapper else files


def _in_files(files: Files, place: str) -> Contest:
    for name in files:
        if name.endswith(lemon.SUFFIX) and "/" not in name:
            readings = lemon.read(files, name)
            return Contest(
                {task: partial(list, [one]) for task, one in readings.items()},
                needs_subfolder=lemon.needs_subfolder(files[name]),
            )
    problems: dict[str, Callable[[], list[Reading]]] = {}
    for name in _folders(files):
        problems[name] = partial(readings_in, below(name, files), str(Path(place, name)))
    zips = [name for name in files if "/" not in name and name.lower().endswith(".zip")]
    for name in zips:
        problems.setdefault(
            Path(name).stem, partial(readings_in, {name: files[name]}, files[name].place)
        )
    rest = {
        name: file
        for name, file in files.items()
        if name.split("/")[0] not in problems and name not in zips
    }
    return Contest(
        problems, lambda: [(one.input.place, tr(_OUTSIDE)) for one in paired(rest).tests]
    )


def _folders(files: Files) -> list[str]:
    names = {name.split("/")[0] for name in files if "/" in name}
    parts = {name for name in names if names_a_side(name) or is_a_group(name)}
    return sorted(names - parts - set(_PARTS_OF_A_PACKAGE), key=natural_order)
