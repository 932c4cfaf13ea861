"""A whole problem as FPS XML, for HUSTOJ, QDUOJ and Hydro."""

import re
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gridhop.classics.check.suite import Suite
from gridhop.classics.export.package import Part, package_file, pairs, statement
from gridhop.programs.running.run import Limits

_CODE = r"<code>\1</code>"


def document(problem: str, suite: Suite[Any], seed: int) -> str:
    """The format has room for one statement, so each part is in Chinese and then in English."""
    root = Element("fps", version="1.2")  # QDUOJ refuses later versions.
    item = SubElement(root, "item")

    def add(tag: str, text: str, unit: str | None = None) -> None:
        SubElement(item, tag, {"unit": unit} if unit else {}).text = text

    chinese, english = (statement(problem, suite, language) for language in ("zh", "en"))
    add("title", f"{chinese[0].heading} ({english[0].heading})")
    add("time_limit", f"{Limits.seconds:.0f}", "s")
    add("memory_limit", str(Limits.memory_mib), "mb")
    for tag, *parts in zip(("description", "input", "output"), chinese, english, strict=True):
        add(tag, "<hr>".join(map(_html, parts)))
    tests = pairs(suite, seed, full_files=1)  # HUSTOJ adds up the time of all the tests.
    add("sample_input", tests[0].input)
    add("sample_output", tests[0].output)
    for test in tests:
        add("test_input", test.input)
        add("test_output", test.output)
    add("hint", _html(Part("", ["注意空格和换行。 Mind the blanks and line ends."])))
    add("source", re.findall("source: (.*)", package_file(problem, "problem.yaml"))[0])
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _html(part: Part) -> str:
    paragraphs = (escape(text.replace("\n", " "), quote=False) for text in part.paragraphs)
    return "".join(f"<p>{re.sub('`(.*?)`', _CODE, paragraph)}</p>" for paragraph in paragraphs)
