"""A variant is a way to build a source: redirected, sanitized, wide, steered, probed or edited."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gridhop.text import packaged_text


@dataclass(frozen=True)
class Variant:
    name: str = ""  # One with no name only adds to another.
    text: str | None = None  # This stands in for the user's own.
    # These change the copy of the source and of each file beside it, without moving any line.
    rewrites: Sequence[Callable[[str], str]] = ()
    flags: Sequence[str] = ()
    support: Mapping[str, str] = field(default_factory=dict)  # These files lie beside the copy.
    # Each of these is a file of support in C, with its own flags. It is linked to the program.
    objects: Mapping[str, Sequence[str]] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)  # It is added for each run.
    may_trim: bool = False  # A shorter bits/stdc++.h will do.

    def then(self, later: "Variant") -> "Variant":
        return Variant(
            later.name or self.name,
            self.text if later.text is None else later.text,
            (*self.rewrites, *later.rewrites),
            (*self.flags, *later.flags),
            {**self.support, **later.support},
            {**self.objects, **later.objects},
            {**self.environment, **later.environment},
            self.may_trim or later.may_trim,
        )


PLAIN = Variant()


@dataclass(frozen=True)
class Unbuilt:
    """A variant that could not be built."""

    reason: str  # These are the compiler's words, or the machine's.

    @property
    def first_error(self) -> str:
        errors = re.findall(r"(?m)(?:undefined reference|error).*", self.reason)
        return str([*errors, self.reason.strip()][0])[:200]

    def lines_at_fault(self, file: str) -> set[int]:
        """Leave out those that only a note names."""
        found = re.findall(
            rf"{re.escape(file)}:(\d+):\d+: +(?:error|required|note: in (?:exp|inst))", self.reason
        )
        return set(map(int, found))

    def lines_of(self, file: str) -> set[int]:
        """Return the lines of this file that the compiler has named."""
        return set(map(int, re.findall(rf"{re.escape(file)}:(\d+)", self.reason)))


def support_files(package: str | None, *names: str) -> dict[str, str]:
    """Return gridhop's own files, under names that no user's file has."""
    return {f"gridhop_{name}": packaged_text(package, name) for name in names}
