"""Users keep their formats. Add to version-1.toml, but never change or remove an entry."""

import re
import tomllib

import pytest
from formats.catalogue import drawn, generator_of
from support import ROOT

from gridhop.formats.errors import InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.reading import read_input
from gridhop.stress import budgets

STORED = tomllib.loads((ROOT / "tests/formats/version-1.toml").read_text(encoding="utf-8"))
PAGE = re.findall(r"(?ms)^```text\n(.*?)^```", (ROOT / "docs/format.md").read_text("utf-8"))


@pytest.mark.parametrize("name", STORED)
def test_version_1_keeps_its_meaning(name):
    format = load_format(STORED[name]["format"])
    for text in STORED[name]["valid"]:
        read_input(format, text)
    for text in STORED[name]["invalid"]:
        with pytest.raises(InvalidInput):
            read_input(format, text)


@pytest.mark.parametrize("number", range(len(PAGE)))
def test_each_format_in_the_manual_gives_inputs(number):
    assert list(drawn(generator_of(PAGE[number]), budgets.TINY, range(1, 6)))
