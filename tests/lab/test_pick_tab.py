import re

from playwright.sync_api import expect


def small_board(open_lab, rows, cols, length):
    lab = open_lab("pick")
    for label, value in (("Rows", rows), ("Columns", cols), ("Length", length)):
        lab.enter(label, value)
    return lab


def pick(lab):
    with lab.page.expect_response(re.compile("/api/lab/")):
        lab.page.locator("#pick").click()
    expect(lab.sentence).not_to_contain_text("Working")


def start_at(lab, row, col):
    lab.press("Makes it the start ★")
    lab.cell(row, col).click()


def test_the_stack_pushes_pops_and_restarts(open_lab):
    lab = small_board(open_lab, 1, 5, 3)
    assert lab.rows() == [". . # . ."]
    pick(lab)
    lab.press("To the start")
    story = [sentence.split()[0] if "pop it" not in sentence else "Pop" for sentence in lab.story()[1:]]
    assert story == ["Start", "Push", "Pop", "Pop", "Restart", "Push", "Pop", "Pop", "3"]
    lab.page.get_by_role("slider").fill("2")
    expect(lab.page.locator("#stack li")).to_have_text(
        [re.compile(r"2 \(0, \d\)"), re.compile(r"1 \(0, \d\)")]
    )
    lab.press("Step forward")
    expect(lab.page.locator("#stack li")).to_have_count(1)
    expect(lab.page.locator(".cell.popped")).to_have_count(1)


def test_directions_start_and_blocked_cells_are_followed(open_lab):
    lab = small_board(open_lab, 1, 7, 9)
    lab.cell(0, 2).click()
    lab.cell(0, 5).click()
    start_at(lab, 0, 1)
    lab.press("Left")
    pick(lab)
    lab.press("To the end")
    assert lab.rows() == [". 1 2 3 4 # ."]


def test_picks_use_up_the_board_until_it_is_reset(open_lab):
    lab = small_board(open_lab, 2, 2, 4)
    lab.press("Path")
    pick(lab)
    lab.says("Picked 4 cells")
    pick(lab)
    lab.says("No free cell")
    expect(lab.page.locator(".cell.used")).to_have_count(4)
    lab.press("Reset")
    expect(lab.page.locator(".cell.free")).to_have_count(4)


def test_a_region_jumps_where_a_path_cannot(open_lab):
    lab = small_board(open_lab, 1, 3, 3)
    lab.cell(0, 2).click()
    start_at(lab, 0, 1)
    lab.press("Side by side")
    pick(lab)
    lab.says("The region has 3 cells and jumps once")
    lab.says("the path walks 2 cells")
    region, path = lab.page.locator("figure").all()
    assert (region.locator(".jump").count(), path.locator(".jump").count()) == (1, 0)


def test_the_undo_key_leaves_the_board_of_the_other_tabs_alone(open_lab):
    lab = open_lab()
    lab.paste("a a")
    lab.tab("pick")
    lab.page.keyboard.press("Control+z")
    lab.tab("board")
    assert lab.rows() == ["a a"]


def test_a_partition_covers_every_free_cell(open_lab):
    lab = open_lab("pick")
    free = lab.page.locator(".cell.free").count()
    lab.press("Partition")
    pick(lab)
    lab.says("every free cell is in exactly one")
    expect(lab.page.locator(".cell.piece")).to_have_count(free)
