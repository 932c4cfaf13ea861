"""Turn a source file into a program, as a judge would, and say what a judge may refuse."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.programs.background import FIRST_BUILDS
from gridhop.programs.languages import language_of, unknown_language
from gridhop.programs.pitfalls import TYPING, Occurrence, occurrences
from gridhop.programs.run import CannotRun
from gridhop.programs.source import Build, CompileError, FileNames, Language, Source, WantHeader
from gridhop.programs.syntax import without_comments
from gridhop.system.children import stack_limit
from gridhop.text import decode_file, decoded, not_text

Adaptation = Callable[[Source], Source]

_FIRST_CHARACTERS = 200  # A NUL further on may be a stray one, which compilers forgive.


def build(
    path: Path,
    folder: Path,
    memory_mib: int,
    flags: Sequence[str] = (),
    adaptations: Sequence[Adaptation] = (),
    cancel: Event | None = None,
    want_header: WantHeader | None = None,
    announce: Callable[[Build], None] = lambda _: None,
    python: Sequence[str] = (sys.executable,),
    required_files: FileNames | None = None,
) -> Build:
    """Build with the first adaptation that compiles, or else as it is.

    Raises CompileError or CannotRun."""
    data, language = path.read_bytes(), language_of(path)
    if language is None:
        raise CannotRun(unknown_language())
    text = decode_file(data)
    if "\0" in text[:_FIRST_CHARACTERS]:
        raise CannotRun(not_text())
    source = Source(
        path,
        text,
        language,
        folder,
        memory_mib,
        flags,
        neighbours=_neighbours(path, text, language),
        encoding=decoded(data).encoding,
        cancel=cancel or Event(),
        want_header=want_header,
        announce=announce,
        python=python,
        required_files=required_files,
    )
    stack_mib = stack_limit(source.stack_mib)
    try:
        with FIRST_BUILDS.one():
            built = _adapted(source, adaptations)
    except CompileError as error:
        _try_the_tools(source)
        raise CompileError(str(error), error.hint or _hint(source, str(error))) from None
    notes = list(built.notes)
    if stack_mib < source.stack_mib:
        message = N_("this machine allows a stack of only {mib} MiB, where a judge gives more")
        notes.append(tr(message, mib=stack_mib))
    warnings = [*_warnings(built.source or source), *built.warnings]
    return replace(built, notes=notes, warnings=warnings)


def _adapted(source: Source, adaptations: Sequence[Adaptation]) -> Build:
    for adapt in adaptations:
        with suppress(CompileError):
            if (adapted := adapt(source)) is not source:
                return build_source(adapted)
    return build_source(source)


def build_source(source: Source) -> Build:
    for name, text in {**source.neighbours, source.copy: source.text}.items():
        if not name.startswith(".."):  # Those further off are read where they are.
            source.write(name, source.rewritten(text))
    return source.language.build(source)


def _neighbours(path: Path, text: str, language: Language) -> dict[str, str]:
    """Return the text of each file that the source needs, by its path from the source's folder."""
    found: dict[str, str] = {}
    waiting = [(path, text)]
    while waiting:
        importer, text = waiting.pop()
        code = without_comments(text, language.grammar, keep_strings=True)
        for pattern in language.imports(code):
            for other in sorted(importer.parent.glob(pattern)):
                name = Path(os.path.relpath(other, path.parent)).as_posix()
                if other.is_file() and name != path.name and name not in found:
                    found[name] = decode_file(other.read_bytes())
                    waiting.append((other, found[name]))
    return found


def _try_the_tools(source: Source) -> None:
    """Raise CannotRun if a program that does nothing fails to build as well."""
    try:
        empty, folder = source.language.empty, source.folder / "empty"
        build_source(replace(source, text=empty, folder=folder, neighbours={}))
    except CompileError as error:
        message = N_(
            "even an empty {language} program does not build, "
            "so the tools or their flags are at fault: {words}"
        )
        words = "\n".join(str(error).strip().splitlines()[:8])
        raise CannotRun(tr(message, language=source.language.name, words=words)) from None


def _occurrences(source: Source) -> list[Occurrence]:
    pitfalls = [*TYPING, *source.language.pitfalls]
    return list(occurrences(source.text, source.language.grammar, pitfalls))


def _described(source: Source, occurrence: Occurrence) -> str:
    return f"{source.path.name}:{occurrence.line}: " + tr(
        occurrence.pitfall.hint, found=occurrence.found
    )


def _hint(source: Source, words: str) -> str | None:
    """Describe the first pitfall at, or just before, a line that the compiler complains of."""
    place = rf'{re.escape(source.path.name)}(?::|\(|", line )(\d+)'
    blamed = {int(number) for number in re.findall(place, words)}
    near = [
        s
        for s in _occurrences(source)
        if blamed & {s.line, s.line + 1} and not s.pitfall.in_strings
    ]
    if not near:
        return None
    first = min(near, key=lambda occurrence: occurrence.line)
    return f"{_described(source, first)}\n    {source.line(first.line)[:200]}"


def _warnings(source: Source) -> Iterator[str]:
    name = source.path.name
    if source.encoding.startswith(("utf-16", "utf-32")):
        message = N_("{file} is saved as {codec}, which a judge may refuse; save it as UTF-8")
        yield tr(message, file=name, codec=source.encoding[:6].upper())
    elif source.language.name == "Python" and source.encoding != "utf-8":
        message = N_("{file} is not saved as UTF-8, which a judge's Python may refuse; save it so")
        yield tr(message, file=name)
    if source.neighbours:
        message = N_("{file} needs {others} beside it, but a judge takes one file; paste them in")
        yield tr(message, file=name, others=", ".join(source.neighbours))
    firsts = {s.pitfall: s for s in reversed(_occurrences(source)) if s.pitfall.may_build}
    yield from (_described(source, occurrence) for occurrence in sorted(firsts.values()))
