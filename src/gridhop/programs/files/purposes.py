"""What the name of a file says of its use."""

import re
from pathlib import PureWindowsPath  # It splits at both kinds of slash.

_INPUT = re.compile(r"(?i)\.inp?$|(?<![a-z])in(?:put)?(?![a-z])")
_OUTPUT = re.compile(r"(?i)(?<![a-z])(?:out(?:put)?|ans(?:wer)?|res(?:ult)?)(?![a-z])")
_LOG = re.compile(
    r"(?i)debug|(?<![a-z])(?:dbg|logs?|logfile|(?:std|c)?err(?:ors?)?|trace)(?![a-z])"
)


def is_input(name: str) -> bool:
    return bool(_INPUT.search(PureWindowsPath(name).name))


def is_output(name: str) -> bool:
    return bool(_OUTPUT.search(PureWindowsPath(name).name))


def is_log(name: str) -> bool:
    return bool(_LOG.search(PureWindowsPath(name).name))
