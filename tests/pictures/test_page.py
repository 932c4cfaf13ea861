"""The page, in a real browser."""

from itertools import permutations

import pytest
from playwright.sync_api import expect
from support import EXAMPLES

from gridhop.puzzle import Board

SHOWN_TILES = """[...document.querySelectorAll("svg text")]
    .filter((text) => text.textContent)
    .sort((a, b) => a.getAttribute("y") - b.getAttribute("y")
        || a.getAttribute("x") - b.getAttribute("x"))
    .map((text) => text.textContent)"""
FONT_PIXELS = """[...document.querySelectorAll("svg text")]
    .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"""


def go_to(page, step):
    page.fill("#step", str(step))
    page.keyboard.press("Enter")
    return page.inner_text("#caption")


def test_flea_steps_and_plays(opened):
    page = opened("show", "flea", EXAMPLES / "flea.in")
    caption = page.locator("#caption")
    expect(caption).to_have_text("Jump 0: (2, 3), black")
    expect(page.locator("#back")).to_be_disabled()
    page.click("#next")
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Jump 2: (8, 7), black")
    page.click("#back")
    page.click("#back")
    page.click("#play")
    expect(caption).to_have_text("Jump 3: (11, 9), white — The flea has escaped.", timeout=20_000)
    expect(page.locator("svg").get_by_text("3: (11, 9)")).to_be_visible()
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#next")).to_be_disabled()


@pytest.mark.thorough
@pytest.mark.parametrize("focus", ["body", "#slider", "#play"])
def test_space_plays_and_pauses(opened, focus):
    page = opened("show", "flea", stdin="1000 501 0 499 500")
    page.focus(focus)
    page.keyboard.press(" ")
    expect(page.locator("#play")).to_have_text("Pause")
    expect(page.locator("#slider")).not_to_have_value("0")
    page.keyboard.press(" ")
    frame = page.input_value("#slider")
    page.wait_for_timeout(200)
    assert (page.input_value("#slider"), page.inner_text("#play")) == (frame, "Play")


@pytest.mark.thorough
@pytest.mark.parametrize(("focus", "step"), [("#next", "1"), ("#step", "0"), ("#speed", "0")])
def test_space_belongs_to_the_control_that_has_the_focus(opened, focus, step):
    page = opened("show", "flea", stdin="1000 501 0 499 500")
    page.focus(focus)
    page.keyboard.press(" ")
    assert (page.input_value("#slider"), page.inner_text("#play")) == (step, "Play")


@pytest.mark.thorough
@pytest.mark.parametrize(("button", "start", "end"), [("#next", 2, "3"), ("#back", 1, "0")])
def test_one_more_enter_at_an_end_does_nothing(opened, button, start, end):
    page = opened("show", "flea", EXAMPLES / "flea.in")
    go_to(page, start)
    page.focus(button)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert (page.input_value("#slider"), page.inner_text("#play")) == (end, "Play")


@pytest.mark.thorough
def test_the_step_box_shows_its_range_keeps_the_focus_and_lets_digits_be_mended(opened):
    page = opened("show", "flea", stdin="1000 501 0 499 500")
    assert page.inner_text("#range") == "0–" + page.get_attribute("#slider", "max")
    page.fill("#step", "7")
    for key in ("ArrowLeft", "1"):
        page.keyboard.press(key)
    assert "Jump 0:" in page.inner_text("#caption")
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#step")).to_be_focused()
    assert page.input_value("#step") == "18" and "Jump 18:" in page.inner_text("#caption")


@pytest.mark.thorough
def test_home_and_end_jump_after_a_speed_is_chosen(opened):
    page = opened("show", "flea", EXAMPLES / "flea.in")
    page.focus("#speed")
    speed = page.input_value("#speed")
    page.keyboard.press("End")
    assert (page.input_value("#speed"), page.input_value("#step")) == (speed, "3")


@pytest.mark.thorough
def test_on_a_phone_the_buttons_stay_put_and_the_slider_is_high(opened):
    page = opened("show", "flea", stdin="10 2 3 10 10", viewport={"width": 320, "height": 640})
    before = page.locator("#back").bounding_box()
    page.keyboard.press("End")
    assert page.locator("#back").bounding_box() == before
    assert page.locator("#slider").bounding_box()["height"] >= 44


@pytest.mark.thorough
def test_an_inactive_label_can_be_read_in_dark_mode(opened):
    page = opened("show", "flea", EXAMPLES / "flea.in", color_scheme="dark")
    style = page.evaluate("({...getComputedStyle(document.getElementById('back'))})")
    assert style["backgroundColor"] == "rgba(0, 0, 0, 0)"
    assert min(map(int, style["color"][4:-1].split(","))) > 140  # The page itself is near 20.


@pytest.mark.thorough
def test_with_tiles_the_page_lists_tiles(opened):
    page = opened("route", "1 2 3/4 0 5/7 8 6", "--tiles")
    assert page.inner_text("#moves").split() == ["5", "6"]
    assert "tiles to push" in page.inner_text("body")
    page.set_viewport_size({"width": 360, "height": 700})
    label, menu = (page.locator(one).bounding_box() for one in ("[for=speed]", "#speed"))
    assert menu["y"] < label["y"] + label["height"]  # They are on one line.


@pytest.mark.thorough
@pytest.mark.parametrize("rounds", [1, 500])
def test_the_speed_is_a_time_for_each_move_and_is_remembered(opened, rounds):
    page = opened("play", "1 2/3 0", "ALBR" * rounds)
    page.select_option("#speed", "5")
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(1000)
    page.click("#play")
    page.clock.run_for(14_900)
    assert page.input_value("#slider") == "2"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("moves", "rest"),
    [("AAALB", "ALB"), ("A9L", "AAAAAAAL"), ("A5000", "A" * 1000 + " …")],
    ids=["letters", "a run", "too many"],
)
def test_the_moves_after_an_illegal_one_are_grey(opened, moves, rest):
    page = opened("play", "1 2/3 0", moves)
    go_to(page, 9)
    assert page.inner_text("#moves") == "AA" + rest and page.inner_text(".unplayed") == rest
    expect(page.locator(".unplayed")).to_have_css("color", "rgb(101, 109, 118)")


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(375, 553), (667, 375), (1280, 720)])
@pytest.mark.parametrize("case", ["10 2 3 3 2", "407 1270 1323 1 1", "1000 501 0 499 500"])
def test_the_fleas_labels_can_be_read_and_keep_apart(opened, case, size):
    page = opened("show", "flea", stdin=case, viewport={"width": size[0], "height": size[1]})
    page.keyboard.press("End")
    assert min(page.evaluate(FONT_PIXELS)) >= 11
    frame = page.locator("svg").bounding_box()
    boxes = [label.bounding_box() for label in page.locator("svg .ink").all()]
    assert all(frame["x"] <= b["x"] <= frame["x"] + frame["width"] - b["width"] for b in boxes)
    rows = ((a, b) for a, b in permutations(boxes, 2) if abs(a["y"] - b["y"]) < 5)
    assert not any(a["x"] <= b["x"] < a["x"] + a["width"] for a, b in rows)


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(375, 553), (568, 320), (667, 331), (844, 390), (1280, 720)])
def test_the_drawing_and_the_buttons_are_on_the_screen(opened, size):
    page = opened(
        "show", "flea", stdin="10 2 3 3 2", viewport={"width": size[0], "height": size[1]}
    )
    for part in ("svg", "#next", "#caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.thorough
def test_a_click_in_the_box_lets_a_step_be_typed_over_the_old_one(opened):
    page = opened("show", "flea", stdin="1000 501 0 499 500")
    go_to(page, 12)
    page.click("#step")
    page.keyboard.type("3\n")
    assert page.inner_text("#caption").startswith("Jump 3:")


@pytest.mark.thorough
def test_every_jump_is_there_and_marks_keep_apart(opened, tmp_path):
    page = opened("show", "flea", stdin="10000 1 1 1 20000")
    assert (tmp_path / "case.html").stat().st_size < 300_000
    assert go_to(page, 5678) == "Jump 5678: (5679, 113560001), black"
    assert page.locator("[data-first]").count() < 20
    page.select_option("#speed", "0.001")
    page.click("#play")
    expect(page.locator("#caption")).to_contain_text("Jump 10000:", timeout=30_000)


@pytest.mark.thorough
def test_a_cut_is_marked_where_it_happens(opened):
    page = opened("show", "flea", stdin=f"{10**20} 1 1 1 {2 * 10**20}")
    assert "left out" not in go_to(page, 5000)
    page.click("#next")
    assert f"left out just before this one. — Jump {10**20 - 4999}:" in page.inner_text("#caption")
    assert f"({10**20}, " in go_to(page, 10**20 - 1)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("case", "why"), [("10 3 3 4 4", "repeat itself"), ("25 0 0 5 25", "on a border for ever")]
)
def test_a_trapped_flea_says_why_the_steps_end(opened, case, why):
    assert why in go_to(opened("show", "flea", stdin=case), 999)


@pytest.mark.thorough
@pytest.mark.parametrize("rounds", [150, 3000])
def test_puzzle_frames_show_the_right_tiles(opened, rounds):
    board, moves = Board.parse("<!--,&amp;,[red] / $last,<script>,0"), "ALBR" * rounds + "A"
    page = opened("play", str(board), moves + "A")
    for made in (0, 3, 402, 599, len(moves) - 1, len(moves)):
        go_to(page, made)
        assert page.evaluate(SHOWN_TILES) == [
            tile for row in board.play(moves[:made]).rows for tile in row if tile
        ]
    page.click("#next")
    assert f"Move {len(moves) + 1}, A, is illegal: the gap is at the top" in page.inner_text(
        "#caption"
    )


@pytest.mark.thorough
def test_a_route_explains_its_moves_and_keeps_its_place(opened):
    page = opened("route", "1 2 3/0 4 6/7 5 8")
    assert go_to(page, 2) == "Move 2, B: the gap goes down, so tile 5 slides up."
    assert (page.inner_text("#moves"), page.inner_text("#moves mark")) == ("RBR", "B")
    for leave in (page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        leave()
        assert page.input_value("#slider") == "2" and "Move 2" in page.inner_text("#caption")
    assert go_to(page, 3).endswith("The goal is reached.")


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["flea", "puzzle"])
def test_a_small_phone_and_dark_mode(opened, name, language):
    size = {"width": 375, "height": 553}
    page = opened(
        "show",
        name,
        EXAMPLES / f"{name}.in",
        "--lang",
        language,
        viewport=size,
        color_scheme="dark",
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for part in ("#caption", "figure", "#play"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.inner_text("#play") == {"en": "Play", "zh": "播放"}[language]
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")
