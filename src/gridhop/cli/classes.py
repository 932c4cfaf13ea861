"""Find a class's work, for `test` and `check`."""

from collections.abc import Collection, Sequence
from pathlib import Path

from gridhop.cli.console import Refusal, say
from gridhop.i18n import tr
from gridhop.marking.submissions import Submissions, submissions


def class_at(paths: Sequence[Path], others: Collection[Path]) -> Submissions:
    """`others` are the coach's own files and folders, which may lie among the students'."""
    found = submissions(paths, others)
    if not (found.sources or found.unusable):
        raise Refusal(tr("there is no source file here"), str(paths[0]))
    say("gridhop", "note", tr("each program runs with your rights: this is no sandbox"))
    return found
