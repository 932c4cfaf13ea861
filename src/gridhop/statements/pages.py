"""Make Markdown of a page that was saved from a browser, or of a line of HTML in a statement."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_HAS_TAGS = re.compile(r"</(?:p|div|span|li|ul|ol|sup|sub)>|<(?:p|div)[ >]")
_IS_A_PAGE = re.compile(r"(?i)\s*(?:<!--.*?-->\s*)*<(?:!doctype html|html)")
_STATEMENTS = ".problem-statement", "#task-statement .lang-en", "#task-statement", "article", "main"
# A formula is drawn beside its source, and only the source is wanted.
_UNSEEN = (
    "script:not([type^='math/tex']), style, button, svg, nav, noscript, mjx-math, .btn-copy, "
    ".input-output-copier, [class^=MathJax], [class^=mjx-]"
)
_HEADINGS = "h1, h2, h3, h4, .section-title, .sample-test .title"
_BLOCKS = "p, div, li, tr, ul, ol, br"
_AROUND = {
    "sup": ("^{", "}"),
    "sub": ("_{", "}"),
    "code, tt, .tex-font-style-tt": ("`", "`"),
    "var, script": ("$", "$"),
    "td, th": ("|", "|"),
}
BREAK = "\u2029"  # It ends a paragraph within a line.


def as_markdown(text: str) -> str:
    """Any text but a page is returned as it is."""
    if not _IS_A_PAGE.match(text):
        return text
    page = _parsed(text)
    statement = next(filter(None, map(page.select_one, _STATEMENTS)), page)
    for block in statement.select("pre"):
        _fence(block)
    for heading in statement.select(_HEADINGS):
        heading.insert(0, f"{BREAK}## ")
        heading.append(BREAK)
    return re.sub(rf"\s*{BREAK}\s*", "\n\n", _words_of(statement))


def without_tags(line: str) -> str:
    if not _HAS_TAGS.search(line):
        return line
    page = _parsed(line)
    for copy in page.select(".input-specification, .output-specification"):
        if "".join(map(str, copy.previous_siblings)):  # Hydro repeats them after the story.
            copy.decompose()
    return _words_of(page).strip(BREAK)


def _parsed(text: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    page = BeautifulSoup(text, "html.parser")
    for formula in page.select(".katex"):
        if source := formula.find("annotation"):
            formula.replace_with(f"${source.get_text()}$")
    for unseen in page.select(_UNSEEN):
        unseen.extract()
    return page


def _fence(block: "Tag") -> None:
    for line_end in block.select("br"):
        line_end.replace_with("\n")
    for line in block.select("div"):
        line.append("\n")
    lines = block.get_text().strip("\n")
    block.replace_with(f"{BREAK}```\n{lines}\n```{BREAK}")


def _words_of(element: "Tag") -> str:
    for selector, (before, after) in _AROUND.items():
        for inner in reversed(element.select(selector)):
            words = inner.string if inner.name == "script" else inner.get_text()
            inner.replace_with(f"{before}{words}{after}")
    for block in element.select(_BLOCKS):
        block.insert_before(BREAK)
        block.insert_after(BREAK)
    for item in element.select("li"):
        item.insert(0, "- ")
    return element.get_text().replace("$$$", "$")
