"""Read a file of settings. It can run nothing, and cannot swell."""

import json
import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.problems.files import File, ProblemError
from gridhop.text import decode_file

if TYPE_CHECKING:
    from yaml import Node

MOST_BYTES = 1 << 20
MOST_JSON_BYTES = 32 << 20  # Such a file has its tests inside it.
_MOST_NODES = 500_000  # YAML may repeat a part by its name, and each repeat counts.
_BAD_VALUE = N_("gridhop cannot read {value} as the value of {key}")


class Table:
    """Settings by their keys. A value of the wrong kind is an error that names its key."""

    def __init__(self, values: object, place: str, key: str = "") -> None:
        if values is not None and not isinstance(values, dict):
            message = (
                tr(_BAD_VALUE, value=quote(str(values)), key=key)
                if key
                else tr("this file holds no table of settings")
            )
            raise ProblemError(message, place)
        self.place = place
        self._values: Mapping[str, Any] = {
            str(key): value for key, value in (values or {}).items() if value is not None
        }

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def bad(self, key: str) -> ProblemError:
        value = quote(str(self._values.get(key, "")))
        return ProblemError(tr(_BAD_VALUE, value=value, key=key), self.place)

    def text(self, key: str, default: str = "") -> str:
        if isinstance(value := self._values.get(key, default), dict | list):
            raise self.bad(key)
        return str(value)

    def is_true(self, key: str) -> bool:
        return self.text(key).lower() in ("true", "on", "1")

    def number(self, key: str, default: float = 0) -> float:
        try:
            number = float(self.text(key, str(default)))
        except ValueError:
            raise self.bad(key) from None
        if not math.isfinite(number):
            raise self.bad(key)
        return number

    def words(self, key: str) -> list[str]:
        """They may be written as a list, or as one string."""
        value = self._values.get(key, [])
        return [str(item) for item in value] if isinstance(value, list) else self.text(key).split()

    def holds_a_table(self, key: str) -> bool:
        return isinstance(self._values.get(key), dict)

    def table(self, key: str) -> "Table":
        return Table(self._values.get(key), self.place, key)

    def tables(self, key: str) -> list["Table"]:
        if not isinstance(items := self._values.get(key, []), list):
            raise self.bad(key)
        return [Table(item, self.place, key) for item in items]

    def unknown(self, known: Collection[str]) -> list[tuple[str, str]]:
        """Name the keys that gridhop has not used."""
        keys = ", ".join(quote(key) for key in self._values if key not in known)
        message = N_("gridhop does not know these settings, so they are not used: {keys}")
        return [(self.place, tr(message, keys=keys))] if keys else []


def text_of(file: File, most_bytes: int = MOST_BYTES) -> str:
    if file.size > most_bytes:
        message = N_("a file of settings may have {mib} MiB at most")
        raise ProblemError(tr(message, mib=most_bytes >> 20), file.place)
    return decode_file(file.read(most_bytes))


def yaml_in(file: File) -> Table:
    import yaml

    text = text_of(file)
    with _minding_mistakes(file, yaml.YAMLError):
        loader = yaml.SafeLoader(text)
        if (top := loader.get_single_node()) is None:
            return Table(None, file.place)
        if _size_of(top, {}) > _MOST_NODES:
            raise ProblemError(tr("this file repeats its own parts too often"), file.place)
        return Table(loader.construct_document(top), file.place)


def json_in(file: File) -> Table:
    text = text_of(file, MOST_JSON_BYTES)
    with _minding_mistakes(file):
        return Table(json.loads(text), file.place)


def xml_in(file: File) -> ElementTree.Element:
    text = text_of(file)
    if "<!DOCTYPE" in text:  # Only that can define entities.
        raise ProblemError(tr("this file has a DOCTYPE, which gridhop does not read"), file.place)
    with _minding_mistakes(file, ElementTree.ParseError):
        return ElementTree.fromstring(text)


def _size_of(node: "Node", known: dict[int, int]) -> int:
    """Count as if each repeat were written out. A long string counts by its length."""
    if id(node) not in known:
        if isinstance(node.value, str):
            known[id(node)] = 1 + len(node.value) // 100
        else:
            pairs = (item if isinstance(item, tuple) else [item] for item in node.value)
            known[id(node)] = 1 + sum(_size_of(part, known) for pair in pairs for part in pair)
    return known[id(node)]


@contextmanager
def _minding_mistakes(file: File, kind: type[Exception] = ValueError) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise ProblemError(tr("this file is nested too deeply"), file.place) from None
    except (ValueError, TypeError, kind) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file.place}:{mark.line + 1}" if mark else file.place
        cause = getattr(error, "problem", None) or error
        raise ProblemError(tr("this file cannot be read: {cause}", cause=cause), place) from None
