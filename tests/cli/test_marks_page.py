"""The page of marks, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import write_files

from gridhop.cli.report.marks_page import class_page
from gridhop.judging.failure import Failure
from gridhop.judging.result import NoFailure
from gridhop.marking.scorecard import OnTest, Scorecard
from gridhop.marking.whole_class import Mark
from gridhop.problems.files import file_of
from gridhop.problems.tests import Test as OneTest
from gridhop.workflows.test import Marksheet

HOSTILE = "</template><img src=x onerror=alert(1)>"
DATA = {"1.in": "10 20\n", "1.out": "10 20\n", "2.in": "3\n", "2.out": "3\n"}
PROGRAMS = {"amy": "print(input())", "bob": f"print('10 {HOSTILE}')", "张三": "print(3)"}


@pytest.mark.thorough
@pytest.mark.parametrize("is_contest", [False, True])
def test_a_click_shows_the_first_failing_test(is_contest, opened, tmp_path):
    write_files(tmp_path, {f"data/add/{name}": text for name, text in DATA.items()})
    name = "class/{}/add.py" if is_contest else "class/{}.py"
    write_files(tmp_path, {name.format(student): text for student, text in PROGRAMS.items()})
    phone = {"width": 360, "height": 640}
    args = tmp_path / "class", "--input", tmp_path / "data", "--lang", "zh"
    page = opened("test", *args, viewport=phone)
    assert page.evaluate("document.documentElement.scrollWidth") <= phone["width"]

    page.locator("tr", has_text="bob").locator("td").nth(2).click()
    texts = page.locator("dialog pre").all_text_contents()
    assert texts == ["10 20\n", "10 20\n", f"10 {HOSTILE}\n"]
    assert page.locator("dialog mark").all_text_contents() == ["20", HOSTILE.split()[0]]
    page.get_by_role("button", name="关闭").click()
    expect(page.locator("dialog")).to_be_hidden()

    for scores in (["0", "50", "100"], ["100", "50", "0"]):
        page.locator("th").nth(2).click()
        cells = page.locator("td:nth-child(3)").all_text_contents()
        assert [cell.split()[0] for cell in cells] == scores


def test_two_hundred_students_with_long_outputs_fit_in_five_megabytes():
    text = b"<&>" * 100_000
    failure = Failure("WA", text, text, text)
    tests = [OneTest(str(number), file_of("", b"")) for number in range(100)]
    rows = [OnTest(test.name, "WA") for test in tests]
    card = Scorecard("WA", NoFailure, rows, score=0, first_failure=lambda: failure)
    marks = [Mark(Path(f"{number}.cpp"), card) for number in range(200)]
    assert len(class_page(Marksheet(marks, tests, 100, [])).encode()) < 5_000_000
