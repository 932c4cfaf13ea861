"""Imports point one way."""

import ast

from support import ROOT

SOURCE = ROOT / "src" / "gridhop"
TOP_DOWN = [
    "__init__ __main__",
    "cli",
    "flea puzzle",
    "export",
    "check stress",
    "programs",
    "reading drawing",
    "i18n",
    "system",
]
FLOORS = {part: floor for floor, parts in enumerate(TOP_DOWN) for part in parts.split()}


def test_imports_point_one_way():
    for path in SOURCE.rglob("*.py"):
        home = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        names = [
            f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        ]
        used = {name[1] for name in names if name[0] == "gridhop"} - {home, "__version__"}
        assert all(FLOORS[part] > FLOORS[home] for part in used), path
