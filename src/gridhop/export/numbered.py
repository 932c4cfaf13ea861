"""Test data alone, as 1.in, 1.out and so on, for QDUOJ, Luogu, HUSTOJ and Hydro."""

from typing import Any

from gridhop.check.suite import Suite
from gridhop.export.package import pairs


def files(_problem: str, suite: Suite[Any], seed: int) -> dict[str, str]:
    found: dict[str, str] = {}
    for number, test in enumerate(pairs(suite, seed, few=True), 1):
        found |= {f"{number}.in": test.input, f"{number}.out": test.output}
    return found
