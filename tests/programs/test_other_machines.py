"""What other compilers and machines would do, on mock-ups of them."""

import platform
import sys
from types import SimpleNamespace

import psutil
import pytest
from support import built_at, inspector_of, need, posix_only
from support import runner_of as variant_runner

from gridhop.judging.audit import ReferenceAudit
from gridhop.programs.caching.builds import cached
from gridhop.programs.languages.c.checks import for_a_reference, for_a_source
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.source.variant import Variant
from gridhop.system import children

TOP = '#include <stdio.h>\nint a[9], n;\nint main() { scanf("%d", &n); '


def built(text, folder, name="a.c"):
    need("g++")
    (folder / name).write_text(text)
    return built_at(folder / name, folder / "build", 64)


@posix_only
def test_on_arm_a_division_by_zero_is_trapped_by_the_compiler(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    runner = ProcessRunner(built(TOP + "return 7 / n - 7; }", tmp_path).program)
    assert children.is_trap(runner(b"0", Limits()).code) and not runner(b"1", Limits()).code


@posix_only
@pytest.mark.thorough
def test_on_arm_so_it_is_in_each_variant_and_is_no_bad_index(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    plain = built(TOP + "return 7 / n - 7; }", tmp_path)
    source, checks = plain.source, for_a_source(plain.source)
    assert children.is_trap(variant_runner(source, Variant("edited"))(b"0", Limits()).code)
    seen = inspector_of(source, checks).check(b"0", 9)
    assert [one.message for one in seen.complaints] == ["division by zero"] and not seen.is_whole
    assert not inspector_of(source, checks[1:]).check_own_lines(b"0", 9).complaints


def test_on_macos_a_process_that_is_called_running_may_be_waiting(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert not children.wants_a_core(SimpleNamespace(status=lambda: psutil.STATUS_RUNNING))


def test_the_cache_keeps_the_folder_of_lines_that_macos_makes(tmp_path):
    source = built(TOP + "}", tmp_path).source
    lines = source.folder / "x.dSYM" / "Contents" / "lines"

    def compile():
        lines.parent.mkdir(parents=True)
        return str(lines.write_text("1"))

    for _ in range(2):
        cached(source, [str(tmp_path)], ["x", "x.dSYM/**/*"], compile)
        lines.unlink()


@posix_only
def test_sanitizers_that_cannot_start_are_tried_again(tmp_path):
    def unlucky(source, variant):
        failures = [Outcome("RE", 1, b"", "Shadow memory range interleaves", 0)] * 2
        run = variant_runner(source, variant)
        return lambda *args: failures.pop() if failures else run(*args)

    source = built(TOP + "a[n] = 1; }", tmp_path).source
    [error, *_] = (
        inspector_of(source, for_a_source(source), unlucky).check_own_lines(b"9", 9).complaints
    )
    assert error.is_memory_error and error.line == 3


def test_without_sanitizers_the_library_still_sees_a_bad_index(tmp_path):
    text = "#include <vector>\n" + TOP + "std::vector<int> v(9); v[n] = 1; }"
    source = built(text, tmp_path, "a.cpp").source
    inspector = inspector_of(source, for_a_source(source)[1:])
    assert [len(inspector.check_own_lines(n, 9).complaints) for n in (b"8", b"9")] == [0, 1]


@pytest.mark.parametrize("first", [1, 2])
def test_a_report_says_only_what_was_checked(first, tmp_path):
    reference = built(TOP + "}", tmp_path)
    inspector = inspector_of(reference.source, for_a_reference(reference.source)[first:])
    audit, checks = ReferenceAudit(reference, inspector), inspector._checked.result().checks
    [caveat] = audit.of_answer(b"1", 1).gaps
    assert ("indices" in caveat) == ("-ftrapv" not in checks.variant.flags)
