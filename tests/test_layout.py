"""Imports point one way, and only the command changes the process."""

import ast
from graphlib import TopologicalSorter

from support import ROOT

SOURCE = ROOT / "src" / "gridhop"
TOP_DOWN = [
    "__init__ __main__",
    "cli",
    "flea puzzle",
    "classics",
    "workflows",
    "explaining marking",
    "stress",
    "judging",
    "problems",
    "prose",
    "formats programs",
    "statements pictures",
    "text",
    "i18n",
    "system",
]
FLOORS = {part: floor for floor, parts in enumerate(TOP_DOWN) for part in parts.split()}
CHANGE_THE_PROCESS = {
    *("take_charge", "widen_stack", "unwind_when_told_to_end", "pause_programs_too"),
    *("keep_freed_memory", "shut_out_numpy_unless_it_fits"),
}
SET_BY_THE_SYSTEM = {"signal", "setitimer", "set_wakeup_fd", "setrlimit"}


def module_of(path):
    return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


TREES = {module_of(path): ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}


def home_of(module):
    return [*module.split("."), "__init__"][1]


def imported(tree):
    """Return gridhop's modules, even those imported in a function or under TYPE_CHECKING."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would escape these tests"
            whole = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in TREES else node.module for name in whole}
    return names & TREES.keys()


def test_imports_point_one_way():
    for module, tree in TREES.items():
        home = home_of(module)
        used = {home_of(name) for name in imported(tree)} - {home}
        if home == "cli":  # It takes the version from the top.
            used -= {"__init__"}
        assert all(FLOORS[part] > FLOORS[home] for part in used), module


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter({module: imported(tree) for module, tree in TREES.items()}).prepare()


def test_nothing_below_the_command_changes_the_process():
    for module, tree in TREES.items():
        home = home_of(module)
        is_a_program = module == "gridhop.explaining.edits.switch"  # It is never imported.
        if FLOORS[home] > FLOORS["cli"] and not is_a_program:
            calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
            called = {getattr(call, "id", None) or getattr(call, "attr", None) for call in calls}
            banned = CHANGE_THE_PROCESS | (set() if home == "system" else SET_BY_THE_SYSTEM)
            assert not called & banned, module


def test_only_the_command_sees_its_arguments():
    for module, tree in TREES.items():
        names = {
            alias.name
            for node in ast.walk(tree)
            if isinstance(node, ast.Import)
            for alias in node.names
        }
        assert home_of(module) == "cli" or "argparse" not in names, module
