"""Go."""

from gridhop.programs.files.redirecting import in_other_languages
from gridhop.programs.source.source import COPY, Build, Language, Source, tool
from gridhop.system.children import EXE


def _build(source: Source) -> Build:
    source.compile(tool("go"), "build", *source.settings.flags, "-o", COPY + EXE, source.copy)
    return Build(source.executable(), source)


GO = Language(
    "Go",
    [".go"],
    "go",
    _build,
    "package main\n\nfunc main() {}\n",
    file_calls=["os.*", "ioutil.*File"],
    redirected=in_other_languages.redirected,
)
