"""The lab paints, deals, explains and solves stones, ice, layers and lists of gravities."""

import base64
import json

from lab.lab_page import PATIENT
from lab.test_solve_tab import move_in
from playwright.sync_api import expect
from serving import PHONE, assert_accessible

import gridlink as gl
from gridlink.files.board_json import board_from_json


def shared(lab):
    lab.press("Share by link")
    code = lab.page.get_by_label("Copy this link").input_value().partition("#board=")[2]
    return json.loads(base64.urlsafe_b64decode(code + "=="))


def faces(board):
    return " ".join(line for line in str(board).splitlines() if not line.startswith("//")).split()


def test_painting_by_keyboard_and_touch_then_dealing_on_it(open_lab):
    lab = open_lab(**PHONE)
    lab.paste("a b b a\n. . . .")
    lab.page.get_by_label("Sides:").check()
    lab.press("Stone")
    lab.cell(1, 0).tap()
    lab.press("Ice")
    for key in ("Enter", "ArrowUp", "Enter", "ArrowRight", "Enter", "Enter"):
        lab.page.locator('[role="gridcell"][tabindex="0"]').press(key)
    lab.page.get_by_label("Layers:").check()
    lab.page.locator('[data-kind="3"]').click()
    for col in (1, 2, 2):
        lab.cell(0, col).tap()
    lab.press("Gap")
    lab.cell(0, 2).tap()
    lab.press("Add a gravity")
    lab.choose("Gravity after move 1", "right")
    assert lab.rows() == ["(a) 3^2 3^2 a", "@ . . ."]
    expect(lab.cell(0, 1)).to_have_accessible_name("3 ×2, Side 0, on top of b, Side 0, row 0, column 1")
    expect(lab.page.locator(".mechanics li")).to_have_count(4)
    assert_accessible(lab.page)
    link = shared(lab)
    painted = board_from_json(link)
    assert link["version"] == 2 and painted.rules.gravity == ("right", "down")
    assert faces(painted) == " ".join(lab.rows()).split()

    lab.press("Deal on this shape")
    expect(lab.badge).to_contain_text("Can be won", **PATIENT)
    dealt = board_from_json(shared(lab))
    assert (dealt.heights == painted.heights).all() and (dealt.ice == painted.ice).all()
    assert (dealt.special, dealt.rules, dealt.labels) == (painted.special, painted.rules, painted.labels)


def test_dealing_counts_onto_a_named_shape(open_lab):
    lab = open_lab()
    for name, value in {"Shape": "pyramid", "Frozen tiles": "4", "Stones": "2"}.items():
        lab.choose(name, value)
    lab.press("Deal")
    expect(lab.page.locator(".cell.iced")).to_have_count(4, **PATIENT)
    with lab.page.expect_response("**/api/lab/deal") as again:
        lab.press("Deal on this shape")
    board = board_from_json(again.value.json()["board"])
    assert (board.ice.sum(), (board.grid == -2).sum()) == (4, 2), "the counts do not add up"
    assert board.tile_count == gl.SHAPES["pyramid"].sum() - 2


def test_each_example_plays_as_the_engine_does(open_lab):
    lab = open_lab("solve")
    for name, mechanic, words in (
        ("Stones", "stones", ""),
        ("Ice", "ice", "That thaws"),
        ("Layers", "layers", "uncovers"),
        ("Changing gravity", "gravities", ""),
    ):
        with lab.page.expect_response(
            lambda answer, name=mechanic: (
                answer.url.endswith("/solve")
                and name in board_from_json(answer.request.post_data_json["board"]).special
            )
        ) as solving:
            lab.press(name)
        board = board_from_json(solving.value.request.post_data_json["board"])
        lab.says("can be cleared")
        expect(lab.page.locator(f".mechanics .{mechanic}")).to_be_visible()
        story = []
        while board.tile_count:
            story.append(lab.sentence.inner_text())
            board = board.play(*move_in(story[-1]))
            lab.page.keyboard.press("ArrowRight")
            assert " ".join(lab.rows()).split() == faces(board)
            pulls = lab.page.locator(".pulls b").all_inner_texts()
            assert pulls == [board.rules.gravities[0].title()] * (mechanic == "gravities")
        assert words in " ".join(story)
    lab.tab("link")
    lab.press("Ice")
    lab.says("A frozen tile cannot be played")
