"""Test data alone, as 1.in, 1.out and so on, for QDUOJ, Luogu, HUSTOJ and Hydro."""

from typing import Any

from gridhop.classics.check.suite import Suite
from gridhop.classics.export.package import pairs


def files(_problem: str, suite: Suite[Any], seed: int) -> dict[str, str]:
    found: dict[str, str] = {}
    tests = pairs(suite, seed, full_files=1)  # HUSTOJ adds up the time of all the tests.
    for number, test in enumerate(tests, 1):
        found |= {f"{number}.in": test.input, f"{number}.out": test.output}
    return found
