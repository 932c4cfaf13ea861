"""Runs inside gdb, and reads the variables at each state that the probes log."""

import json
from itertools import islice

import gdb

MOST = 201


def plain(value, most=MOST):
    """Return nested lists of numbers and strings, with None for what is not compared."""
    kind = value.type.strip_typedefs()
    if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        return plain(value.referenced_value(), most)
    if kind.code == gdb.TYPE_CODE_FLT:
        return float(value)
    if kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_BOOL):
        return int(value) if kind.sizeof <= 8 else int(str(value))
    if kind.code == gdb.TYPE_CODE_ARRAY:
        count = min(kind.range()[1] + 1, most)
        if count and kind.target().sizeof > 16 and "char" not in str(kind):
            count = min(
                count, 33 if kind.target().strip_typedefs().code == gdb.TYPE_CODE_ARRAY else most
            )
        is_text = str(kind.target().strip_typedefs().unqualified()) == "char"
        return [
            plain(value[at], 33)
            for at in range(min(kind.range()[1] + 1, MOST) if is_text else count)
        ]
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return None
    if printer := gdb.default_visualizer(value):
        return printed(printer, str(kind.unqualified()), most)
    fields = (
        field for field in kind.fields() if hasattr(field, "bitpos") and not field.is_base_class
    )
    return (
        None
        if str(kind).startswith("std::") and not str(kind).startswith("std::array")
        else own_fields(value, fields)
    )


def own_fields(value, fields):
    values = {field.name: plain(value[field], 33) for field in fields}
    return values.get("_M_elems", list(values.values()))


def printed(printer, kind, most):
    if "basic_string" in kind.partition("<")[0]:
        text = printer.to_string()
        return [int(text.value()[at]) for at in range(min(text.length, MOST))] + [0]
    if not hasattr(printer, "children") or kind.startswith(("std::priority", "std::bitset")):
        return None
    is_a_map = "map" in kind.partition("<")[0]
    children = (child for _, child in islice(printer.children(), most * (1 + is_a_map)))
    items = [plain(one, 33) if isinstance(one, gdb.Value) else int(one) for one in children]
    if is_a_map:
        return [list(pair) for pair in zip(items[::2], items[1::2], strict=False)]
    return items[::-1] if kind.startswith("std::stack") else items


def read(symbol, frame):
    try:
        return plain(symbol.value(frame))
    except (gdb.error, OverflowError, ValueError, TypeError):  # It is not yet made, or is a type.
        return None


def locals_of(frame):
    """The innermost variable of each name comes first."""
    values, block = {}, frame.block()
    while block and not block.is_static:
        for symbol in block:
            if (symbol.is_variable or symbol.is_argument) and "gridhop" not in symbol.name:
                values.setdefault(symbol.name, []).append((symbol.line, read(symbol, frame)))
        block = None if block.function else block.superblock
    return {"line": frame.find_sal().line, "values": values}


def state(names):
    frames, frame = [], gdb.newest_frame()
    while frame:
        table = frame.find_sal().symtab
        if table and table.filename.endswith("gridhop_probed") and has_probes(frame):
            frames.append(frame)
        if frame.name() == "gridhop_call":  # The call that is being made has not started.
            frame = frame.older()
        frame = frame.older()
    symbols = {
        name: gdb.lookup_global_symbol(name) or gdb.lookup_static_symbol(name) for name in names
    }
    top = {name: [(0, read(one, gdb.newest_frame()))] for name, one in symbols.items() if one}
    return [{"line": 0, "values": top}, *map(locals_of, reversed(frames))]


def has_probes(frame):
    block = frame.block()
    while block and not block.is_static:
        if any(symbol.name == "gridhop_frame" for symbol in block):
            return True
        block = None if block.function else block.superblock
    return False


def main():
    with open("wanted.json") as file:
        names, most = json.load(file)
    states = []
    gdb.Breakpoint("log_state").silent = True
    gdb.execute("run < input > output")
    while gdb.selected_inferior().pid and len(states) < most:
        states.append(state(names))
        gdb.execute("continue")
    with open("states.json", "w") as file:
        json.dump(states, file)


main()
