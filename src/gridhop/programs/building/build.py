"""Turn a source file into a program, as a judge would, and say what a judge may refuse."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from gridhop.i18n import N_, tr
from gridhop.programs.languages import language_of, unknown_language
from gridhop.programs.running.run import CannotRun, Outcome
from gridhop.programs.source.pitfalls import TYPING, Occurrence, occurrences
from gridhop.programs.source.source import (
    NESTED,
    Build,
    BuildSettings,
    CompileError,
    Language,
    Source,
)
from gridhop.programs.source.syntax import without_comments
from gridhop.programs.source.variant import PLAIN, Unbuilt, Variant
from gridhop.system.children import is_bad_address, stack_limit
from gridhop.system.own import memory_cap_mib
from gridhop.text import decode_file, decoded, not_text

_FIRST_CHARACTERS = 200  # A NUL further on may be a stray one, which compilers forgive.
_SMALL_STACK = N_("this machine allows a stack of only {mib} MiB, where a judge gives more")
_NOT_CONFINED = N_(
    "it opens files in a way that gridhop cannot lead into a folder of its own, so it was not run, "
    "lest it change yours; use plain fopen, freopen or ofstream, or the standard streams"
)
_LIBRARIES_MIB = 64
_NO_MEMORY = re.compile(
    r"(?i)bad_alloc|MemoryError|out of memory|can't start new thread|failed to map segment"
    r"|allocate memory|memory allocation|failed to reserve|Resource temporarily unavailable"
)
_MEMORY_CAP = N_(
    "it may have failed only because your shell caps memory at {mib:,} MiB; "
    "lift that with ulimit -v unlimited, or run gridhop in a new shell"
)


def read_source(
    path: Path, folder: Path, settings: BuildSettings, units: Sequence[Path] = ()
) -> Source:
    """It will be built in the folder. Raises CannotRun."""
    data, language = path.read_bytes(), language_of(path)
    if language is None:
        raise CannotRun(unknown_language())
    text = decode_file(data)
    if "\0" in text[:_FIRST_CHARACTERS]:
        raise CannotRun(not_text())
    neighbours = _neighbours(path, text, language)
    for unit in units:
        neighbours[unit.name] = decode_file(unit.read_bytes())
        neighbours |= _neighbours(unit, neighbours[unit.name], language)
    folder.mkdir(parents=True, exist_ok=True)
    source = Source(path, text, language, folder, settings, neighbours, decoded(data).encoding)
    return replace(source, units=[unit.name for unit in units])


def build(source: Source) -> Build:
    """Raises CompileError or CannotRun."""
    try:
        return _with_remarks(_built(source, source.language.build))
    except CompileError as error:
        _try_the_tools(source)
        raise CompileError(str(error), error.hint or _hint(source, str(error))) from None


def build_confined(plain: Source, variants: Sequence[Variant]) -> Build:
    """Build the first of these that compiles. The plain source only shows a compile error."""
    for variant in variants:
        if variant is PLAIN:
            return build(plain)
        with suppress(CompileError):
            return _with_remarks(_built(plain.as_variant(variant), plain.language.build))
    build(plain)  # This raises the user's own compile error, if there is one.
    raise CannotRun(tr(_NOT_CONFINED), plain.path)


def build_variant(source: Source, variant: Variant) -> Build | Unbuilt:
    """Build it as the source itself is built, but for what the variant adds."""
    language = source.language
    try:
        folder = mkdtemp(prefix=f"{source.folder.name}-", dir=source.folder.parent)
        changed = replace(source.as_variant(variant), folder=Path(folder))
        return _built(changed, language.build_once or language.build)
    except (CompileError, CannotRun, OSError) as error:
        return Unbuilt(str(error))


def _built(source: Source, compile: Callable[[Source], Build]) -> Build:
    source.write_copies()
    built = compile(source)
    return replace(built, program=replace(built.program, retold=partial(_retold, built)))


def _retold(built: Build, outcome: Outcome) -> Outcome:
    """Use the user's name for the file. Raises CannotRun if the machine is at fault."""
    source = built.source
    if cap := _cap_that_may_have_ended(outcome, built):
        raise CannotRun(tr(_MEMORY_CAP, mib=cap), source.path)
    if not outcome.stderr:
        return outcome
    if outcome.stopped == "RE" and (lack := source.language.lack_in(source, outcome.stderr)):
        raise CannotRun(lack, source.path)
    stderr = source.renamed(outcome.stderr, built.copy)
    return outcome if stderr == outcome.stderr else replace(outcome, stderr=stderr)


def _cap_that_may_have_ended(outcome: Outcome, built: Build) -> int | None:
    """Return the shell's cap on memory, if the run may have failed for that alone."""
    if outcome.stopped not in ("RE", "MLE") or not (cap := memory_cap_mib()):
        return None
    allowed = built.source.settings.memory_mib + built.program.overhead_mib
    if outcome.memory_mib > allowed:
        return None
    if _NO_MEMORY.search(outcome.stderr):  # A judge does not count what is only reserved.
        return cap
    is_tight = cap < allowed + _LIBRARIES_MIB
    return cap if is_tight and is_bad_address(outcome.code) else None


def _with_remarks(built: Build) -> Build:
    notes = list(built.notes)
    if (mib := stack_limit(built.source.stack_mib)) < built.source.stack_mib:
        notes.append(tr(_SMALL_STACK, mib=mib))
    return replace(built, notes=notes, warnings=[*_warnings(built.source), *built.warnings])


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
                is_near = name.count("../") <= NESTED.count("_")
                if other.is_file() and is_near and name != path.name and name not in found:
                    found[name] = decode_file(other.read_bytes())
                    waiting.append((other, found[name]))
    return found


def _try_the_tools(source: Source) -> None:
    """Raise CannotRun if a program that does nothing fails to build as well."""
    try:
        language = source.language
        empty = Source(
            source.path, language.empty, language, source.folder / "empty", source.settings
        )
        _built(empty, language.build)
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
    elif source.language.grammar == "python" and source.encoding != "utf-8":
        message = N_("{file} is not saved as UTF-8, which a judge's Python may refuse; save it so")
        yield tr(message, file=name)
    if source.neighbours:
        message = N_("{file} needs {others} beside it, but a judge takes one file; paste them in")
        yield tr(message, file=name, others=", ".join(source.neighbours))
    firsts = {s.pitfall: s for s in reversed(_occurrences(source)) if s.pitfall.may_build}
    yield from (_described(source, occurrence) for occurrence in sorted(firsts.values()))
