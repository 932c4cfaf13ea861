"""Let a command precompile a header beside its work, and wait for that only after its report."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from gridhop.cli.console import ignoring_closed_pipe, say
from gridhop.i18n import tr
from gridhop.programs.caching.precompiled import Precompiler
from gridhop.programs.source import WantHeader


@contextmanager
def precompiling() -> Iterator[WantHeader]:
    with closing(Precompiler()) as precompiler:
        yield precompiler.want
        if precompiler.has_started:
            with ignoring_closed_pipe():
                sys.stdout.flush()
            message = tr(
                "precompiling bits/stdc++.h, so that later builds are quicker; "
                "this takes a few seconds once, and Ctrl-C skips it"
            )
            with suppress(KeyboardInterrupt):  # The report is whole, so its exit code stands.
                say("gridhop", "note", message)
                precompiler.wait()
