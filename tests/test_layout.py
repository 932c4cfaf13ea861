"""Imports point one way, and the problems mirror each other."""

import ast

from support import ROOT

from gridhop.cli.problems import PROBLEMS

SOURCE = ROOT / "src" / "gridhop"


def test_imports_point_one_way():
    folders = {"cli", "judge", *PROBLEMS}
    for path in SOURCE.rglob("*.py"):
        home = path.relative_to(SOURCE).parts[0]
        names = [
            f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        ]
        used = {name[1] for name in names if name[0] == "gridhop"} & folders
        assert used <= {home} or home in ("cli", "__init__.py", "__main__.py"), path


def test_the_problems_use_the_same_file_names():
    def names(problem):
        files = (SOURCE / problem).glob("*.py"), (SOURCE / problem / "package").iterdir()
        return {path.name for paths in files for path in paths}

    assert names("flea") ^ names("puzzle") == {"exact.py", "board.py", "notation.py"}
