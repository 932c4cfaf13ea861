"""The page, in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright
from support import EXAMPLES, gridhop, need

from gridhop.puzzle import Board

SHOWN_TILES = """[...document.querySelectorAll("svg text")]
    .filter((text) => text.getBoundingClientRect().width)
    .sort((a, b) => a.getAttribute("y") - b.getAttribute("y")
        || a.getAttribute("x") - b.getAttribute("x"))
    .map((text) => text.textContent)"""


@pytest.fixture(scope="module")
def browser():
    path = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the page of a command. It must log nothing and fetch nothing."""
    trouble, path = [], tmp_path / "case.html"

    def open_page(*args, stdin="", **options):
        gridhop(*args, "-o", path, stdin=stdin)
        page = browser.new_page(**options)
        page.on("console", trouble.append)
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []


def test_flea_steps_and_plays(opened):
    page = opened("show", "flea", EXAMPLES / "flea.in")
    caption, landing = page.locator("#caption"), page.locator("svg").get_by_text("3: (11, 9)")
    expect(caption).to_have_text("Jump 0: (2, 3), black")
    expect(landing).to_be_hidden()
    page.click("#next")
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Jump 2: (8, 7), black")
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("Jump 0: (2, 3), black")
    page.click("#play")
    expect(caption).to_have_text("Jump 3: (11, 9), white", timeout=20_000)
    expect(landing).to_be_visible()
    expect(page.locator("#play")).to_have_text("Play")


def test_pause_stops_a_long_film(opened):
    page = opened("show", "flea", stdin="1000 501 0 499 500")
    page.click("#play")
    expect(page.locator("#slider")).not_to_have_value("0")
    page.get_by_role("button", name="Pause").click()
    frame = page.input_value("#slider")
    page.wait_for_timeout(300)
    assert page.input_value("#slider") == frame
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_have_text("Jump 1003: (500998, 501500), white")


def test_puzzle_frames_show_the_right_tiles(opened):
    board, moves = Board.parse("<b>,&amp;,[red] / $last,<script>,0"), "ALBR" * 150 + "A"
    page = opened("play", str(board), moves + "A")
    for frame, made in [(0, 0), (3, 3), (200, 402), (399, 601)]:
        page.fill("#slider", str(frame))
        tiles = [tile for row in board.play(moves[:made]).rows for tile in row if tile]
        assert page.evaluate(SHOWN_TILES) == tiles
    page.click("#next")
    expect(page.locator("#caption")).to_contain_text(
        "Move 602, A, is illegal: the gap is at the top"
    )


@pytest.mark.parametrize("name", ["flea", "puzzle"])
def test_phone_width_and_dark_mode(opened, name):
    size = {"width": 320, "height": 640}
    page = opened("show", name, EXAMPLES / f"{name}.in", viewport=size, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")
