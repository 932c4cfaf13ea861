"""Read the user's own inputs, and their answers."""

from collections.abc import Iterator
from pathlib import Path

from gridhop.cli.console import Refusal
from gridhop.i18n import tr
from gridhop.programs.output import as_text
from gridhop.reading.encoding import decode_file
from gridhop.stress.counterexample import Example


def examples_in(path: Path) -> list[Example]:
    return list(_examples(path))


def _examples(path: Path) -> Iterator[Example]:
    """Yield the user's inputs, the smallest first."""
    paths = [p for p in path.iterdir() if p.suffix.lower() == ".in"] if path.is_dir() else [path]
    if not paths:
        raise Refusal(tr("this folder has no file that ends in .in"), str(path))
    for file in sorted(paths, key=lambda file: (file.stat().st_size, file)):
        answers = [
            other
            for suffix in (".ans", ".out")
            if (other := file.with_suffix(suffix)).is_file()
            and other != file
            and not _is_program(other)
        ]
        yield Example(str(file), _text(file), _answer(answers[0]) if answers else None)


def _is_program(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def _answer(path: Path) -> str:
    """An answer in GBK keeps its bytes, for --compare exact."""
    text, printed = _text(path), as_text(path.read_bytes())
    return printed if printed == text else text


def _text(path: Path) -> str:
    """A sample that was pasted from a web page may have no-break spaces, and no last line end."""
    text = decode_file(path.read_bytes()).replace("\xa0", " ")
    return text if text.endswith("\n") or not text else text + "\n"
