"""The right and wrong programs in a problem's `package` folder."""

import tomllib
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import NamedTuple

from gridhop.suite import Tier, Verdict


class WrongProgram(NamedTuple):
    mistake: str
    verdict: Verdict
    tier: Tier
    source: str


def package_file(problem: str, name: str) -> str:
    return (files(f"gridhop.{problem}") / "package" / name).read_text(encoding="utf-8")


def edited(source: str, edits: Iterable[Sequence[str]]) -> str:
    for old, new in edits:
        if source.count(old) != 1:
            raise ValueError(f"{old!r} is not in the source exactly once")
        source = source.replace(old, new)
    return source


def wrong_programs(problem: str) -> list[WrongProgram]:
    code = package_file(problem, "solution.c").partition("\n")[2]
    return [
        WrongProgram(
            id,
            entry["verdict"],
            entry.get("tier", "likely"),
            f"/* Wrong on purpose: {id}. */\n{edited(code, entry['edits'])}",
        )
        for id, entry in tomllib.loads(package_file(problem, "wrong.toml")).items()
    ]
