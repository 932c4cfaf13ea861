"""Lead the paths that a program opens into its own folder. No other string ever changes."""

import os
from dataclasses import replace
from importlib.resources import files

from gridhop.programs.languages.c import CPP, C
from gridhop.programs.languages.python import PYTHON
from gridhop.programs.paths import uses_files
from gridhop.programs.redirecting import in_c, in_other_languages
from gridhop.programs.source import Source


def redirected(source: Source, *, names_missing_files: bool = False) -> Source:
    """With `names_missing_files`, a program in C or C++ ends if a file to read is not there."""
    if not uses_files(source):
        return source
    if source.language in (C, CPP):
        return in_c.redirected(source, names_missing_files)
    if source.language is PYTHON:
        return _with_hooks(source)
    return in_other_languages.redirected(source)


def _with_hooks(source: Source) -> Source:
    """Python runs a module called sitecustomize as it starts."""
    hooks = (files("gridhop.programs") / "local_paths.py").read_text("utf-8")
    source.write("hooks/sitecustomize.py", hooks)
    folders = [str(source.folder / "hooks"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return replace(source, environment={"PYTHONPATH": os.pathsep.join(folders)})
