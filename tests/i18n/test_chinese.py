"""The catalogue, and how a language is chosen."""

import gettext
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from rich.cells import cell_len
from support import EXAMPLES, ROOT, gridhop, posix_only

from gridhop import i18n
from gridhop.cli import main
from gridhop.cli.parsers import COMMANDS
from gridhop.i18n.wrapping import wrapped
from gridhop.puzzle import Board

HERE = Path(i18n.__file__).parent
CHINESE = re.compile("[\u4e00-\u9fff]")
ZH = {"GRIDHOP_LANG": "zh", "COLUMNS": "80"}


def placeholders(text):
    named = {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    return named, sorted(re.findall(r"%(?:\(\w+\))?[sr]\b", text.replace('%s"', "")))


def test_every_message_has_a_translation_with_the_same_placeholders():
    keywords = {"tr": None, "N_": None, "tr_n": (1, 2)}
    messages = {found[2] for found in extract_from_dir(ROOT / "src", keywords=keywords)} - {
        "",
        None,
    }
    with (HERE / "zh.po").open("rb") as source, (HERE / "zh.mo").open("rb") as compiled:
        written, catalogue = read_po(source), gettext.GNUTranslations(compiled)
    assert {message.id for message in written if message.id} == messages, "run `make messages`"
    for message in messages:
        is_plural = isinstance(message, tuple)
        shipped = catalogue.ngettext(*message, 2) if is_plural else catalogue.gettext(message)
        english = message[1] if is_plural else message
        assert written[message].string in (shipped, (shipped,)), message
        assert shipped != english and placeholders(shipped) == placeholders(english), message


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_is_in_chinese_and_fits(command):
    text = gridhop(*command.split(), "--help", env=ZH).out
    assert (
        text.startswith(f"用法： gridhop {command}") and max(map(cell_len, text.splitlines())) <= 80
    )
    assert not re.search(r"\b(?:the|show this|options|default)\b", text)


@pytest.mark.parametrize(
    "args",
    [
        [],
        ["solve"],
        ["solve", "chess"],
        ["solve", "flea", "--x"],
        ["gen", "flea", "--seed", "x"],
        ["solve", "flea", "missing"],
        ["route", "AB"],
    ],
)
def test_errors_are_in_chinese(args):
    error = gridhop(*args, env=ZH).err
    assert "错误" in error and not re.search("error|invalid|required|argument|No such|usage", error)
    assert "用法" not in error or "用法： gridhop" in error


@posix_only
@pytest.mark.parametrize(
    ("args", "env", "is_chinese"),
    [
        ([], {"LANG": "zh_CN.UTF-8"}, True),
        ([], {"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, False),
        ([], {"LANG": "zh_CN.UTF-8", "GRIDHOP_LANG": "en"}, False),
        (["--lang", "zh"], {"GRIDHOP_LANG": "en"}, True),
        (["--lang=en"], {"GRIDHOP_LANG": "zh"}, False),
        (["--lang", "zh"], {"PYTHONIOENCODING": "cp437"}, False),
    ],
)
def test_the_choice_of_language(args, env, is_chinese):
    unset = dict.fromkeys(["GRIDHOP_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"], "")
    for words in ([*args, "route", "_A"], ["route", "_A", *args]):
        done = gridhop(*words, env=unset | env)
        assert (done.out, bool(CHINESE.search(done.err)), "?" in done.err) == (
            "R\n",
            is_chinese,
            False,
        )


def test_what_programs_read_never_changes(capsys):
    for args in (
        ["solve", "puzzle", EXAMPLES / "puzzle.in", "--json"],
        ["play", "A_", "R", "--json"],
    ):
        assert gridhop(*args, env=ZH).out == gridhop(*args).out
    assert main(["route", "AB", "--lang", "zh"]) == 2 and "空位" in capsys.readouterr().err
    with pytest.raises(ValueError, match="no gap"):
        Board.parse("AB")


def test_wrapping_goes_by_width_and_strands_no_punctuation():
    text = "跳蚤在第 3 次跳跃时位于白格内（坐标为 (11, 9)），所以答案不是 never。" * 3
    for columns in range(12, 40):
        lines = wrapped(text, columns)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(cell_len(line) <= columns and line[0] not in "，。）" for line in lines)
