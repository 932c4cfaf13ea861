"""A module a language. To add one, describe it as a `Language` and list it here."""

from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.programs.languages.c import CPP, C
from gridhop.programs.languages.go import GO
from gridhop.programs.languages.java import JAVA
from gridhop.programs.languages.javascript import JAVASCRIPT
from gridhop.programs.languages.pascal import PASCAL
from gridhop.programs.languages.python import PYTHON
from gridhop.programs.languages.rust import RUST
from gridhop.programs.source.source import Language

LANGUAGES = [C, CPP, JAVA, PYTHON, JAVASCRIPT, RUST, GO, PASCAL]


def language_of(path: Path) -> Language | None:
    suffix = ".cpp" if path.suffix == ".C" else path.suffix.lower()
    return next((language for language in LANGUAGES if suffix in language.suffixes), None)


def is_source_name(path: Path) -> bool:
    """A header counts, and so does a source that an editor has saved as main.cpp.txt."""
    names = [path, path.with_suffix("")] if path.suffix.lower() == ".txt" else [path]
    return any(language_of(name) or name.suffix.lower() in (".h", ".hpp") for name in names)


def unknown_language() -> str:
    known = " ".join(suffix for language in LANGUAGES for suffix in language.suffixes)
    message = N_("the extension is none of {known}; if it is in one of those languages, rename it")
    return tr(message, known=known)
