"""JavaScript, with Node.js."""

import re

from gridhop.programs.run import Program
from gridhop.programs.source import Build, Language, Source, tool


def _build(source: Source) -> Build:
    node = tool("node", "nodejs")
    source.compile(node, *source.flags, "--check", source.copy)
    stack = f"--stack-size={source.stack_mib * 1000}"  # In KiB, and just short of the real stack.
    command = [node, stack, *source.flags, str(source.folder / source.copy)]
    return Build(Program(command, source.folder, overhead_mib=64), source)


def _modules(text: str) -> list[str]:
    names = re.findall(r"""(?:require\(|from )['"]\./(\w[\w./-]*)['"]""", text)
    return [name + suffix for name in names for suffix in ("", ".js")]


JAVASCRIPT = Language("JavaScript", [".js"], "javascript", _build, "", _modules)
