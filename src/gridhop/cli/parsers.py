"""The parsers of the command line, in the user's language."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from gridhop import __version__, i18n
from gridhop.cli.console import say
from gridhop.i18n import LANGUAGES, N_, looked_up, tr
from gridhop.system.own import can_show_chinese, prefers_chinese

# Each is a module in `commands`, or in `classics.commands`.
_FOR_ANY_PROBLEM = {
    "stress": N_("find a small input that breaks a program"),
    "test": N_("run a program on tests, or mark a class"),
    "trace": N_("show each step of a program on one input, with its values"),
    "receive": N_("take a problem's samples and limits from your browser"),
    "format": N_("say how an input format is understood, or check inputs against it"),
}
_CLASSICS = {
    "solve": N_("print the right output"),
    "check": N_("test a solution, and explain what fails"),
    "show": N_("draw a case, step by step"),
    "gen": N_("write test inputs and answers"),
    "export": N_("write a package for a judge to import"),
    "play": N_("replay moves on a sliding puzzle of any size"),
    "route": N_("find the moves that solve a sliding puzzle"),
}
COMMANDS = _FOR_ANY_PROBLEM | _CLASSICS
EXAMPLES = """\
  gridhop stress mine.cpp accepted.cpp gen.cpp
  gridhop stress mine.cpp accepted.cpp format.txt
  gridhop test mine.cpp --input data.zip
  gridhop check puzzle mine.cpp
  gridhop solve flea input.txt
  gridhop show flea input.txt --case 2 -o case.html
  gridhop route "8 2 0/4 6 1/3 7 5"
"""
FOOTNOTE = N_(
    "'gridhop COMMAND --help' says more. "
    "Exit codes: 0 done, 1 the answer is no, 2 bad input or usage."
)


def parsed(argv: Sequence[str]) -> argparse.Namespace:
    """Parse the arguments of a command, or else exit with help, the version or an error."""
    words = _with_flags_attached(_with_dashed_files_spelt_out(argv))
    i18n.use(_language(words))
    vars(argparse)["_"] = looked_up  # argparse's own messages come from the same catalogue.
    first = words[0] if words else ""
    before = 2 if first == "--lang" else 1 if first.startswith("--lang=") else 0
    if len(words) <= before or words[before] not in COMMANDS:
        _top_parser().parse_args(words[: before + 1])
    parser = _command_parser(words.pop(before))
    # Left to itself, the next call would cut the length of "usage: " off a translated line.
    parser.usage = parser.format_usage().removeprefix(looked_up("usage: "))
    return parser.parse_intermixed_args(words)


def _with_dashed_files_spelt_out(argv: Sequence[str]) -> list[str]:
    """`parse_intermixed_args` forgets `--` in some versions, and takes `-a.c` for an option."""
    end = argv.index("--") if "--" in argv else len(argv)
    return [
        os.path.join(".", word) if at > end and word[:1] == "-" and os.path.exists(word) else word
        for at, word in enumerate(argv)
    ]


def _with_flags_attached(argv: Sequence[str]) -> list[str]:
    """argparse would take the `-O0` of `--flags -O0` for an option of gridhop's."""
    words = list(argv)
    for option in ("--flags", "--args"):
        while option in words[:-1]:
            at = words.index(option)
            words[at : at + 2] = [f"{option}={words[at + 1]}"]
    return words


def _language(words: Sequence[str]) -> str:
    """Find the language before there is a parser, whose help and errors must be in it."""
    chosen = os.environ.get("GRIDHOP_LANG", "")[:2].lower()
    if chosen and chosen not in LANGUAGES:
        say("GRIDHOP_LANG", "warning", tr("this must be en or zh, so it is ignored"))
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word == "--lang" or word.startswith("--lang="):
            chosen = word.partition("=")[2] or following
    if chosen not in LANGUAGES:
        chosen = "zh" if prefers_chinese() else "en"
    if chosen == "zh" and not all(map(can_show_chinese, [sys.stdout, sys.stderr])):
        return "en"
    return chosen


def _command_parser(name: str) -> argparse.ArgumentParser:
    """Only the command that runs is imported, which keeps start-up short."""
    home = "commands" if name in _FOR_ANY_PROBLEM else "classics.commands"
    module = import_module(f"gridhop.cli.{home}.{name}")
    footnote = getattr(module, "FOOTNOTE", None)
    parser = _parser(f"gridhop {name}", module.ABOUT, module.EXAMPLES, footnote)
    parser.set_defaults(handler=module.run)
    module.configure(parser)
    _add_lang(parser)
    return parser


def _top_parser() -> argparse.ArgumentParser:
    about = N_(
        "Find a small input that breaks a contest solution, on any problem.\n\n"
        "gridhop also solves, draws and explains two classic problems: "
        "A Flea on a Chessboard (UVa 10620) and Puzzle (UVa 227)."
    )
    parser = _parser("gridhop", about, EXAMPLES, FOOTNOTE)
    parser.description = "\n\n".join(
        [
            tr(about),
            _listed(tr("commands for any problem:"), _FOR_ANY_PROBLEM),
            _listed(tr("commands for the flea and the puzzle:"), _CLASSICS),
        ]
    )
    about = tr("show the version and exit")
    parser.add_argument("--version", action="version", version=f"gridhop {__version__}", help=about)
    _add_lang(parser)
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.usage = "%(prog)s [-h] [--version] [--lang {en,zh}] COMMAND ..."
    return parser


def _listed(title: str, commands: Mapping[str, str]) -> str:
    return "\n".join([title, *(f"  {name:<9}{tr(job)}" for name, job in commands.items())])


def _add_lang(parser: argparse.ArgumentParser) -> None:
    about = tr("the language of messages (default: GRIDHOP_LANG, or the system's)")
    parser.add_argument("--lang", choices=LANGUAGES, help=about)


class _ByWidth(argparse.RawDescriptionHelpFormatter):
    """argparse counts characters, but a Chinese one takes two columns."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        from gridhop.i18n.wrapping import wrapped

        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        lines = []
        for line in text.split("\n"):
            lines += [line] if line.isascii() else self._split_lines(line, width)
        return "\n".join(indent + line for line in lines)

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None) -> str:
        if prefix is not None:
            return super()._format_usage(usage, actions, groups, prefix)
        # Its translation takes as many columns as this takes characters.
        text = super()._format_usage(usage, actions, groups, "usage: ")
        return text.replace("usage: ", looked_up("usage: "), 1)


def _parser(name: str, about: str, examples: str, footnote: str | None) -> argparse.ArgumentParser:
    epilog = [tr("examples:"), examples.rstrip()]
    if footnote:
        epilog += ["", tr(footnote)]
    formatter = argparse.RawDescriptionHelpFormatter if i18n.current() == "en" else _ByWidth
    parser = argparse.ArgumentParser(
        prog=name,
        description=tr(about),
        epilog="\n".join(epilog),
        formatter_class=formatter,
        allow_abbrev=False,  # An abbreviation would break when a later flag shares it.
    )
    # Python 3.14 colours the word "usage", which could then be neither found nor translated.
    vars(parser)["color"] = False
    return parser
