"""JavaScript, with Node.js."""

import re

from gridhop.programs.files.redirecting import in_other_languages
from gridhop.programs.running.run import Program
from gridhop.programs.source.source import Build, Language, Source, tool


def _build(source: Source) -> Build:
    node = tool("node", "nodejs")
    source.compile(node, *source.settings.flags, "--check", source.copy)
    stack = f"--stack-size={source.stack_mib * 1000}"  # In KiB, and just short of the real stack.
    command = [node, stack, *source.settings.flags, str(source.folder / source.copy)]
    return Build(Program(command, source.folder, overhead_mib=64), source)


def _modules(text: str) -> list[str]:
    names = re.findall(r"""(?:require\(|from )['"]\./(\w[\w./-]*)['"]""", text)
    return [name + suffix for name in names for suffix in ("", ".js")]


JAVASCRIPT = Language(
    "JavaScript",
    [".js"],
    "javascript",
    _build,
    "",
    _modules,
    file_calls=["fs.*", "*Sync", "*.create*Stream"],
    redirected=in_other_languages.redirected,
)
