"""Look up each sentence for people through gettext.

A message is a whole sentence, and its values have names, so that a translation may reorder them.
Only the command chooses a language, so the library always speaks English.
"""

import gettext
import os
from collections.abc import Iterable

LANGUAGES = ("en", "zh")

_catalogue = gettext.NullTranslations()


def use(language: str) -> None:
    """Choose the language of all later messages. English loads no catalogue."""
    global _catalogue
    if language == "en":
        _catalogue = gettext.NullTranslations()
        return
    with open(os.path.join(os.path.dirname(__file__), f"{language}.mo"), "rb") as file:
        _catalogue = gettext.GNUTranslations(file)


def current() -> str:
    return _catalogue.info().get("language", "en")


def looked_up(message: str) -> str:
    """Translate a message that something else fills in: argparse, the system, or the page."""
    return _catalogue.gettext(message) if message else message


def cause_of(error: OSError) -> str:
    """Return the system's own words, without the number and the file's name."""
    return looked_up(error.strerror or str(error))


def tr(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**values)


def tr_n(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which is also one of the values."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def joined(sentences: Iterable[str]) -> str:
    """Join sentences into a paragraph. Chinese has no blank after a full stop."""
    return " ".join(sentences).replace("。 ", "。")


def N_(message: str) -> str:
    """Mark a message in a table. It goes through `tr` where it is used."""
    return message
