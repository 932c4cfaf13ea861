"""Compile, or else restore what the same compiler made of the same files before."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from gridhop.programs.caching import store
from gridhop.programs.caching.dependencies import Dependencies, are_unchanged
from gridhop.programs.source.source import Source

_ABOUT = "about.json"


def cached(
    source: Source,
    recipe: Sequence[object],
    outputs: Sequence[str],
    compile: Callable[[], str],
    dependencies: Callable[[float], Dependencies] = lambda _: {},
) -> str:
    """Return the compiler's words.

    The recipe tells one compiler and command from another. The outputs are glob patterns in the
    source's folder. `dependencies` is given the time at which the compiler started.
    """
    if not (cache := store.cache_folder()):
        return compile()
    key = store.key_of(recipe, source.path.name, source.copies)
    if (words := _restored(store.load(cache, key), source.folder)) is not None:
        return words
    start = time.time()
    words = compile()
    with suppress(OSError):
        about = json.dumps({"words": words, "dependencies": dependencies(start)})
        made = (path for glob in outputs for path in source.folder.glob(glob) if path.is_file())
        files = {path.relative_to(source.folder).as_posix(): path.read_bytes() for path in made}
        store.save(cache, key, {**files, _ABOUT: about.encode()})
    return words


def _restored(files: dict[str, bytes] | None, folder: Path) -> str | None:
    if not files or _ABOUT not in files:
        return None
    about = json.loads(files.pop(_ABOUT))
    if not (files and are_unchanged(about["dependencies"], folder)):
        return None
    try:
        for name, data in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o700)
    except OSError:  # The compiler will meet the same fault, and report it.
        return None
    return str(about["words"])
