"""The lab loses nothing that its visitor did not ask it to, and shows what a button did."""

import re

import pytest
from lab.lab_page import PATIENT
from playwright.sync_api import expect
from serving import PHONE


def test_an_example_leaves_the_visitors_board_alone(open_lab):
    lab = open_lab()
    lab.paste("x y y x")
    for tab, example, cells in (("link", "One turn", 35), ("solve", "A trap", 20)):
        lab.tab(tab)
        lab.press(example)
        expect(lab.page.get_by_role("gridcell")).to_have_count(cells)
        lab.page.reload()
        expect(lab.page.get_by_role("gridcell")).to_have_text(list("xyyx"))
    lab.press("A trap")
    lab.press("Back to my board")
    assert lab.rows() == ["x y y x"]
    lab.press("A trap")
    lab.press("Edit this example")
    expect(lab.page.get_by_role("button", name="Undo")).to_be_visible()
    lab.page.reload()
    expect(lab.page.get_by_role("gridcell")).to_have_count(20)
    lab.press("Undo")
    assert lab.rows() == ["x y y x"]


def test_a_late_deal_is_dropped(open_lab):
    lab, held = open_lab(), []
    lab.page.route("**/api/lab/deal", lambda route: held.append(route))
    for change, rows in ((lambda: lab.paste("x . y"), "x . y"), (lambda: lab.cell(0, 1).click(), "x x y")):
        with lab.page.expect_request("**/api/lab/deal"):
            lab.press("Deal")
        change()
        with lab.page.expect_request_finished(lambda request: request.url.endswith("/deal")):
            held.pop().fulfill(json={"board": {"grid": [[9, 9]], "rules": {}}})
        expect(lab.badge).to_have_text("Cannot be won", **PATIENT)
        assert lab.rows() == [rows]


def test_dealing_and_resizing_lose_nothing_unasked(open_lab):
    lab = open_lab()
    lab.paste("猫 犬 鳥\n猫 犬 .")
    lab.press("Deal on this shape")
    expect(lab.notice).to_contain_text("odd number of tiles to deal, 5")
    for typed in ("", "0"):
        lab.enter("Rows", typed)
        expect(lab.page.get_by_label("Rows", exact=True)).to_have_value("2")
    assert lab.rows() == ["猫 犬 鳥", "猫 犬 ."]
    lab.press("Deal")
    expect(lab.page.locator(".cell.tile")).to_have_count(6, **PATIENT)
    assert sorted(" ".join(lab.rows()).split()) == sorted("猫犬鳥" * 2)


def test_a_quick_drag_paints_every_cell_on_its_way(open_lab):
    lab = open_lab()
    lab.paste("a a a a a a\nb b b b b b")
    lab.press("Wall")
    lab.cell(0, 0).hover()
    lab.page.mouse.down()
    lab.page.mouse.move(1270, lab.cell(0, 5).bounding_box()["y"] + 20)
    lab.page.mouse.up()
    assert lab.rows() == ["# # # # # #", "b b b b b b"]


@pytest.mark.parametrize("size", [(320, 568), (640, 360)], ids=str)
def test_a_phone_shows_the_board_that_a_button_made(open_lab, size):
    lab = open_lab(**PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))})
    lab.paste("a b . .\nb a . .")
    expect(lab.page.get_by_role("grid")).to_be_in_viewport(ratio=1)
    lab.page.locator("textarea").scroll_into_view_if_needed()
    lab.press("Deal")
    expect(lab.page.locator(".cell.tile")).to_have_count(8, **PATIENT)
    expect(lab.badge.locator(".rating")).to_be_in_viewport(ratio=0.99, **PATIENT)
    expect(lab.page.get_by_role("grid")).to_be_in_viewport(ratio=1)


def test_the_reference_shows_the_newest_answer(server, new_page):
    page, held = new_page(**PHONE), []
    page.goto(f"{server.url}/docs")
    send, output = page.locator("#moves button"), page.locator("#moves output")
    send.evaluate("button => button.scrollIntoView({block: 'end'})")
    send.click()
    expect(output).to_have_text(re.compile("^200"), **PATIENT)
    expect(output).to_be_in_viewport(ratio=1)
    page.route("**/api/v1/moves", lambda route: held.append(route))
    send.click()
    expect(output).to_contain_text("Waiting")
