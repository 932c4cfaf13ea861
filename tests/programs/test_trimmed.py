"""A build with the shorter bits/stdc++.h must call just what the whole header makes it call."""

import pytest
from support import built_at, need, thorough_but

from gridhop.programs.building.build import build_variant
from gridhop.programs.caching import precompiled
from gridhop.programs.running.run import Limits, run
from gridhop.programs.source.variant import Unbuilt, Variant

TOP = "#include <bits/stdc++.h>\nusing namespace std;\n"
# With the whole header, each of the first three calls the library's function, and not its own.
PROGRAMS = {
    "norm": "long norm(long x) { return -x; }\nint main() { cout << norm(3); }",
    "pow": "long pow(long, long) { return 0; }\nint main() { cout << pow(2, 3); }",
    "gcd": "long gcd(long, long) { return 0; }\nint main() { cout << gcd(4, 6); }",
    "a header that is not listed": "int main() { cout << valarray<int>(2, 3).sum(); }",
    "macros": "#define int long long\n#include <map>\nsigned main() { cout << sizeof(int); }",
}


def built_twice(text, folder, monkeypatch):
    need("g++")
    monkeypatch.setenv("GRIDHOP_CACHE", "off")  # Or a precompiled header might be used.
    (source := folder / "my.cpp").write_text(TOP + text)
    whole = built_at(source, folder / "build", 256)
    trimmed = build_variant(whole.source, Variant(may_trim=True))
    return [run(one.program, b"", Limits(20)).stdout for one in (whole, trimmed)]


@pytest.mark.parametrize("name", thorough_but(PROGRAMS, ["norm"]))
def test_it_prints_what_the_whole_header_gives(name, tmp_path, monkeypatch):
    whole, trimmed = built_twice(PROGRAMS[name], tmp_path, monkeypatch)
    assert whole == trimmed != b""


@pytest.mark.thorough
def test_a_header_that_is_not_named_is_left_out(tmp_path, monkeypatch):
    text = "int main() {\n#ifdef _GLIBCXX_REGEX\ncout << 1;\n#endif\n}"
    assert built_twice(text, tmp_path, monkeypatch) == [b"1", b""]


@pytest.mark.thorough
def test_a_precompiled_header_is_not_blamed_for_what_only_a_shorter_one_lets_by(
    tmp_path, monkeypatch
):
    need("g++")
    (source := tmp_path / "my.cpp").write_text(TOP + "int main() {}")
    whole = built_at(source, tmp_path / "build", 256)
    (path := tmp_path / "all.h").write_text("#include <regex>\n")
    monkeypatch.setattr(precompiled, "header_for", lambda *_: precompiled.Header(path, {}, "key"))
    clashes = TOP + "int regex_constants;\nint main() { return regex_constants; }"
    assert isinstance(build_variant(whole.source, Variant(text=clashes, may_trim=True)), Unbuilt)
    assert path.exists()
