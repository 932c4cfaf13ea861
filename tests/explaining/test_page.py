"""The page of a trace, in a real browser."""

from functools import partial

import pytest
from playwright.sync_api import expect
from support import need, write_files

TABLE = """def cell(i, j):
    product = i * j
    return product
t = [[0] * 3 for _ in range(3)]
for i in range(1, 3):
    t[i][i] = cell(i, i)
print("</script><b>", t[1][1])
print(t[2][2])  # <img src=x>"""


@pytest.fixture
def failure(opened, tmp_path):
    write_files(tmp_path, {"a.py": TABLE, "1.in": "1\n", "1.ans": "</script><b> 1\n5\n"})
    return partial(opened, "test", tmp_path / "a.py", "--input", tmp_path / "1.in")


@pytest.mark.thorough
def test_a_failure_opens_at_its_wrong_piece_and_leads_back(failure):
    page = failure()
    assert page.inner_text("#caption").startswith("Line 8:")
    assert page.locator(".texts mark").all_inner_texts() == ["5", "4"]
    assert "<img src=x>" in page.inner_text(".source") and page.locator("img").count() == 0
    assert page.locator(".values td").all_inner_texts() == list("000010004")
    page.click(".effects a")
    assert page.inner_text("#caption").startswith("Line 6:")
    page.click(".texts a")
    assert page.inner_text("#caption").startswith("Line 7:")


@pytest.mark.thorough
def test_the_down_key_steps_over_calls_on_a_chinese_phone(failure):
    page = failure("--lang", "zh", viewport={"width": 320, "height": 600})
    page.keyboard.press("Home")
    lines = []
    for _ in range(12):
        page.keyboard.press("ArrowDown")
        lines.append(page.inner_text(".current .number"))
    assert "6" in lines and lines[-1] == "8" and not {"2", "3"} & set(lines)
    assert page.inner_text("#caption").startswith("第 8 行")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


PATHS = """#include <cstdio>
long long dp[1005][1005];
void add(long long &to, long long more) { to += more; }
int main() {
    int n = 14;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (i == 0 && j == 0) dp[i][j] = 1;
            if (i) add(dp[i][j], dp[i - 1][j]);
            if (j) dp[i][j] += dp[i][j - 1];
        }
    printf("%lld\\n", dp[n - 1][n - 1]);
}"""
FILLED = """[...Array(Number(slider.max) + 1).keys()].map((at) => {
    go(at);
    const cells = [...document.querySelectorAll("[data-name] td")];
    return [cells.filter((cell) => cell.textContent !== "0").length, cells.at(-1).offsetTop];
})"""


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(1280, 800), (375, 667)])
def test_a_table_fills_up_in_place_on_one_screen(opened, size, tmp_path):
    need("g++")
    write_files(tmp_path, {"a.cpp": PATHS})
    page = opened("trace", tmp_path / "a.cpp", viewport={"width": size[0], "height": size[1]})
    if size[0] > 1000:
        filled, tops = zip(*page.evaluate(FILLED), strict=True)
        assert sorted(set(filled)) == list(range(197)) and len(set(tops)) == 1
    page.keyboard.press("End")
    for part in (".source", "#next", ".values"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("td.read").all_inner_texts() == ["10400600"]
    assert "only the start" in page.inner_text(".tables")

    page.locator("td a").nth(14).click()  # This cell was set through a reference.
    assert page.inner_text("#caption").startswith("Line 3:")
    assert page.locator("td.written").all_inner_texts() == ["1"]
    assert page.locator(".call h2").all_inner_texts()[:2] == ["add (running)", "main"]
    assert page.inner_text(".call [data-name=i]") == "i = 1"
    page.go_back()
    expect(page.locator("#caption")).to_contain_text("Line 12:")


@pytest.mark.thorough
def test_a_long_run_opens_at_its_first_wrong_piece(opened, tmp_path):
    program = "for i in range(20000):\n    print(i + (i == 12345))"
    answer = "".join(f"{i}\n" for i in range(20000))
    write_files(tmp_path, {"a.py": program, "1.in": "1\n", "1.ans": answer})
    page = opened("test", tmp_path / "a.py", "--input", tmp_path / "1.in")
    assert page.inner_text(".call [data-name=i]") == "i = 12345"
    for mark in page.locator(".texts mark").all():
        expect(mark).to_be_in_viewport()
    assert page.locator(".texts mark").all_inner_texts() == ["12345", "12346"]
    assert (tmp_path / "case.html").stat().st_size < 3_000_000


@pytest.mark.thorough
def test_a_page_with_no_trace_has_no_step_buttons(opened, tmp_path):
    write_files(tmp_path, {"a.py": "import os\nprint(os.urandom(9).hex())"})
    page = opened("trace", tmp_path / "a.py")
    expect(page.locator("#next")).to_be_hidden()
    assert "(nothing)" in page.inner_text(".texts")
