"""Hold every state of a trace to gdb's reading of it, or to that of `sys.settrace`."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

from support import gridhop, need

from gridhop.explaining.tracing.log import LogReader
from gridhop.explaining.tracing.plan import PLAN_FILE, Counts, from_the_start
from gridhop.explaining.tracing.probing import probed
from gridhop.explaining.tracing.values import parsed, written
from gridhop.problems.problem import Problem
from gridhop.programs.languages import language_of
from gridhop.programs.source.source import BuildSettings
from gridhop.workflows.job import Job
from gridhop.workflows.workspace import Workspace

TOKEN = re.compile(
    r"""(?:\[1\.\.\.\] )?"(?:[^"]|"(?![,\])}.]|$))*"(?:\.\.\.)?|'.[^']*'"""
    r"|\(address\)|\w+: |[\[\](){}]|[^\[\](){}, ]+"
)
SETTRACE = """
import copy, json, sys
from collections import deque
states, path = [], sys.argv[1]
def plain(value, depth=0):
    if isinstance(value, dict):
        return [plain(one, depth + 1) for pair in list(value.items())[:33] for one in pair]
    if isinstance(value, (list, tuple, set, frozenset, deque)):
        items = list(value)[: 33 if depth else 201]
        return [plain(one, depth + 1) for one in items] if depth < 5 else None
    return value if type(value) in (int, float, str, bool) else None
def record(frame, event, _):
    if frame.f_code.co_filename != path:
        return None
    frame.f_trace_opcodes, calls = True, []
    if event == "opcode" and not frame.f_code.co_code[frame.f_lasti] in LOOKS:
        return record
    while frame:
        name = frame.f_code.co_name
        if frame.f_code.co_filename == path and name[0] != "<":
            calls.insert(0, frame.f_locals)
        frame = frame.f_back
    state = [{k: plain(v) for k, v in one.items() if k[:2] != "__"} for one in [top, *calls]]
    if [state] != states[-1:] and len(states) < 100000:
        states.append(state)
    return record
import dis
STARTS = "LOAD_", "JUMP", "POP_", "RET", "FOR"  # One of these follows each change.
LOOKS = {code for name, code in dis.opmap.items() if name.startswith(STARTS)}
top = {"__name__": "__main__"}
code = compile(open(path, encoding="utf-8").read(), path, "exec")
sys.settrace(record)
try:
    exec(code, top)
finally:
    sys.settrace(None)
    json.dump(states, open(sys.argv[2], "w"))
"""


def nested(text):
    stack = [[]]
    for token in TOKEN.findall(text):
        if token in "[({":
            stack.append([])
        elif token in "])}":
            stack[-2].append(stack.pop())
        elif not token.endswith(": "):
            stack[-1].append(token)
    return stack[0][0]


def agrees(ours, theirs):
    if theirs is None or ours in ("_", "?", "(address)", "null"):
        return True
    if isinstance(ours, list):
        is_cut = ours[-1:] == ["..."]
        shown = ours[:-1] if is_cut else ours
        fits = isinstance(theirs, list) and (
            len(shown) <= len(theirs) if is_cut else len(shown) == len(theirs)
        )
        return fits and all(map(agrees, shown, theirs))
    if ours[0] in "'\"[":
        return agrees_as_text(ours, theirs)
    if isinstance(theirs, float):
        return (
            ours.endswith("nan")
            or abs(float(ours) - theirs)
            <= abs(theirs) * 1e-7 * (len(ours) < 16) + abs(theirs) * 2e-16
        )
    return isinstance(theirs, list) or {"true": "1", "false": "0"}.get(ours, ours) == str(theirs)


def agrees_as_text(ours, theirs):
    inside = ours.removeprefix("[1...] ").removesuffix("...")[1:-1].replace("\\n", "\n")
    inside = re.sub(r"\\x(..)", lambda code: chr(int(code[1], 16)), inside)
    if ours[0] == "'":
        return ord(inside) == theirs % 256
    text = "".join(chr(code % 256) for code in theirs[ours[0] == "[" :])
    return not text.isascii() or (text + "\0").startswith(inside + "\0" * ours.endswith('"'))


class EveryState(LogReader):
    def _take_state(self, kind, calls):
        super()._take_state(kind, calls)
        vars(self).setdefault("states", []).append(self._stack)


def against_gdb(path, input, most_states=10**6):
    """Return how many values were compared, and those that differ."""
    job = Job([path], building=BuildSettings(flags=["-g"]))
    with Workspace(job, Problem(), language_of(path)) as workspace:
        program = probed(workspace.solution_at(path), has_values=True).program
        folder = workspace.folder
        binary = max(folder.glob("*-*-*/solution_"), key=lambda one: one.stat().st_mtime)
        (folder / PLAN_FILE).write_bytes(from_the_start(None).as_bytes())
        (folder / "input").write_text(input)
        (folder / "wanted.json").write_text(json.dumps([program.variables, most_states]))
        script = Path(__file__).with_name("in_gdb.py")
        subprocess.run(
            [need("gdb"), "-batch", "-x", script, binary], cwd=folder, capture_output=True
        )
        theirs = json.loads((folder / "states.json").read_text())
        reader = EveryState(program, (b"", b""))
        reader.steps(
            (folder / "gridhop-trace-log").read_bytes(), Counts(0, 0, 0, []), has_crashed=False
        )
    assert len(theirs) == min(len(reader.states), most_states)
    count, different = 0, []
    for ours, frames in zip(reader.states, theirs, strict=False):
        assert len(ours) == len(frames), (ours, frames)
        for call, frame in zip(ours, frames, strict=True):
            shown = {one.name: written(parsed(one.text)) for one in call.variables}
            for name, text in shown.items():
                declared = [
                    value for line, value in frame["values"].get(name, []) if line <= frame["line"]
                ]
                count += bool(declared)
                if declared and not any(agrees(nested(text), value) for value in declared[:2]):
                    different.append((call.function, name, text[:200], str(declared[0])[:200]))
    return count, different


def against_settrace(path, input):
    """Each state of the trace must be one that the untouched program goes through, in order."""
    states = path.with_name(path.stem + ".states")
    subprocess.run(
        [sys.executable, "-c", SETTRACE, path, states], input=input.encode(), capture_output=True
    )
    theirs, at, count, different = json.loads(states.read_text()), 0, 0, []
    for step in map(json.loads, gridhop("trace", path, "--json", stdin=input).out.splitlines()):
        ours = [
            {name: literal(text) for name, text in call["values"].items()} for call in step["stack"]
        ]
        later = (one for one in range(at, len(theirs)) if is_same_state(ours, theirs[one]))
        count += sum(map(len, ours))
        if (found := next(later, None)) is None:
            different.append((step["line"], step["stack"]))
        at = found or at
    return count, different


def literal(text):
    try:
        tree = ast.parse(re.sub(r"\binf\b", "1e999", text), mode="eval").body
        return plain(tree)
    except (SyntaxError, ValueError):
        return None


def plain(node):
    if isinstance(node, ast.Dict):
        return [plain(one) for pair in zip(node.keys, node.values, strict=True) for one in pair]
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return list(map(plain, node.elts))
    value = ast.literal_eval(node)
    return [] if value == set() else value


def is_same_state(ours, theirs):
    return len(ours) == len(theirs) and all(
        name in frame and is_same(value, frame[name])
        for call, frame in zip(ours, theirs, strict=True)
        for name, value in call.items()
    )


def is_same(ours, theirs):
    if ours is None or theirs is None:
        return True
    if not (isinstance(ours, list) and isinstance(theirs, list)):
        return ours == theirs
    if ours[-1:] == [...]:
        return all(map(is_same, ours[:-1], theirs))
    return len(ours) == len(theirs) and all(map(is_same, ours, theirs))
