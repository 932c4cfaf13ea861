"""The cache hits when nothing has changed, and never runs a stale program."""

import subprocess
from itertools import count

import pytest
from support import built_at, need, posix_only, write_files

from gridhop.programs.running.run import Limits, run
from gridhop.programs.source.source import Source

MAIN = '\n#include <stdio.h>\nint main() { printf("%d", VALUE); }\n'


@pytest.fixture
def output(tmp_path, monkeypatch):
    """Builds and runs a source. It also says whether the compiler was needed."""
    need("gcc")
    numbers, targets, compile = count(), [], Source.compile

    def counting(source, *words, **options):
        targets.extend(word for word in words if word == "-o")
        return compile(source, *words, **options)

    def built(name="a.c", *flags):
        targets.clear()
        program = built_at(tmp_path / name, tmp_path / f"build{next(numbers)}", 64, flags).program
        return run(program, b"", Limits(20)).stdout.decode(), bool(targets)

    monkeypatch.setattr(Source, "compile", counting)
    return built


def test_a_header_in_a_chinese_folder_builds_and_plain_source_hits(output, tmp_path):
    write_files(
        tmp_path,
        {
            "a.c": "#define VALUE 1" + MAIN,
            "张三/a.c": '#include "../h.h"' + MAIN,
            "h.h": "#define VALUE 2",
        },
    )
    assert [output(), output()] == [("1", True), ("1", False)]
    assert output("张三/a.c")[0] == "2"


def test_a_header_that_was_only_tested_for_is_deleted(output, tmp_path):
    test = "#if __has_include(<mark.h>)\n#define VALUE 1\n#else\n#define VALUE 2\n#endif"
    write_files(tmp_path, {"a.c": test + MAIN, "lib/mark.h": ""})
    assert output("a.c", f"-I{tmp_path / 'lib'}")[0] == "1"
    (tmp_path / "lib/mark.h").unlink()
    assert output("a.c", f"-I{tmp_path / 'lib'}")[0] == "2"


@posix_only
@pytest.mark.parametrize("link", ["a_long_name_of_a_link", "lib/a_long_name_of_a_link"])
def test_a_linked_folder_is_pointed_elsewhere(link, output, tmp_path):
    header = "/".join([*link.split("/")[1:], "v.h"])
    files = {
        "a.c": f"#include <{header}>" + MAIN,
        "1/v.h": "#define VALUE 1",
        "2/v.h": "#define VALUE 2",
    }
    write_files(tmp_path, files | {"lib/other.h": ""})
    for value in "12":
        (tmp_path / link).unlink(missing_ok=True)
        (tmp_path / link).symlink_to(tmp_path / value)
        assert output("a.c", "-isystem", str(tmp_path / link.split("/")[0]))[0] == value


@posix_only
def test_the_users_own_precompiled_header_changes(output, tmp_path):
    write_files(tmp_path, {"a.c": "#include <v.h>" + MAIN, "lib/v.h": "#define VALUE 1\n"})
    assert output("a.c", f"-I{tmp_path / 'lib'}")[0] == "1"
    for value in "23":
        (tmp_path / "other.h").write_text(f"#define VALUE {value}\n")
        subprocess.run(["gcc", "-O2", "other.h", "-o", "lib/v.h.gch"], cwd=tmp_path, check=True)
        assert output("a.c", f"-I{tmp_path / 'lib'}")[0] == value


def test_a_source_that_has_the_time_in_it_is_always_compiled(output, tmp_path):
    write_files(tmp_path, {"a.c": "#define VALUE (int)sizeof __TIME__" + MAIN})
    assert [output(), output()] == [("9", True)] * 2
