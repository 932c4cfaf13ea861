"""Read a file of settings. It can run nothing, and cannot swell."""

import json
import math
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from fnmatch import fnmatchcase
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
    """Settings by their keys. It knows which have been read, so that none is lost in silence.

    A value of the wrong kind is an error that names its key.
    """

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
        self._read: set[str] = set()
        self._inner: dict[str, list[Table]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def bad(self, key: str) -> ProblemError:
        value = quote(str(self._values.get(key, "")))
        return ProblemError(tr(_BAD_VALUE, value=value, key=key), self.place)

    def text(self, key: str, default: str = "") -> str:
        if isinstance(value := self._value(key, default), dict | list):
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

    def one_of(self, key: str, choices: Collection[str], default: str) -> str:
        if (choice := self.text(key, default)) not in choices:
            raise self.bad(key)
        return choice

    def words(self, key: str) -> list[str]:
        """They may be written as a list, or as one string."""
        value = self._value(key, [])
        return [str(item) for item in value] if isinstance(value, list) else self.text(key).split()

    def holds_a_table(self, key: str) -> bool:
        return isinstance(self._values.get(key), dict)

    def table(self, key: str) -> "Table":
        tables = self.tables(key)
        if len(tables) > 1:
            raise self.bad(key)
        return tables[0] if tables else Table(None, self.place)

    def tables(self, key: str) -> list["Table"]:
        if key not in self._inner:
            value = self._value(key, [])
            items = value if isinstance(value, list) else [value]
            self._inner[key] = [Table(item, self.place, key) for item in items]
        return self._inner[key]

    def has_no_effect(self, *patterns: str) -> None:
        """These keys, and all that they hold, are known not to affect a mark."""
        self._read.update(key for key in self if any(fnmatchcase(key, one) for one in patterns))

    def unread(self) -> Iterator[str]:
        """Yield the path of each key, at any depth, that nothing has accounted for."""
        yield from (key for key in self if key not in self._read)
        for key, tables in self._inner.items():
            yield from (f"{key}.{inner}" for table in tables for inner in table.unread())

    def _value(self, key: str, default: object) -> object:
        self._read.add(key)
        return self._values.get(key, default)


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
        # Values stay text. YAML 1.1 would take `off` for false, and 010 for 8.
        loader.yaml_implicit_resolvers = {
            first: [(tag, form) for tag, form in forms if tag.endswith((":null", ":merge"))]
            for first, forms in loader.yaml_implicit_resolvers.items()
        }
        if (top := loader.get_single_node()) is None:
            return Table(None, file.place)
        if _size_of(top, {}) > _MOST_NODES:
            raise ProblemError(tr("this file repeats its own parts too often"), file.place)
        return Table(loader.construct_document(top), file.place)


def json_in(file: File) -> Table:
    text = text_of(file, MOST_JSON_BYTES)
    with _minding_mistakes(file):
        return Table(json.loads(text), file.place)


def xml_in(file: File) -> Table:
    """An element's attributes and children are its keys."""
    text = text_of(file)
    if "<!DOCTYPE" in text:  # Only that can define entities.
        raise ProblemError(tr("this file has a DOCTYPE, which gridhop does not read"), file.place)
    with _minding_mistakes(file, ElementTree.ParseError):
        return Table(_values_in(ElementTree.fromstring(text)), file.place)


def ini_in(file: File) -> Table:
    pairs = re.findall(r"(?m)^[ \t]*([^\s;#=]+)[ \t]*=(.*)", text_of(file))
    return Table({key: value.strip(" \t'\"") or None for key, value in pairs}, file.place)


def _values_in(element: ElementTree.Element) -> dict[str, Any]:
    children: dict[str, list[object]] = {}
    texts = {}
    for child in element:
        if text := (child.text or "").strip():
            texts[child.tag] = text
        else:
            children.setdefault(child.tag, []).append(_values_in(child))
    return {**element.attrib, **children, **texts}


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
