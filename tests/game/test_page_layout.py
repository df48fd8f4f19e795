"""Boards are whole and the right way up on every screen, and nothing overlaps."""

from itertools import pairwise

import pytest
from page_players import BASIC_ROWS, PagePlayer, screen
from playwright.sync_api import expect
from serving import DESKTOP, PHONE

SMALL_SCREENS = [(320, 568), (360, 560), (375, 553), (360, 640), (640, 360)]
LONG = "a person who repairs and tunes pianos for a living, usually by travelling from house to house"
BOXES = "all => all.map((e) => e.getBoundingClientRect())"


@pytest.fixture
def visit(new_page, server):
    return lambda address=server.url, **options: PagePlayer(
        new_page(**options, reduced_motion="reduce"), address
    )


def resize(player, width, height):
    player.page.set_viewport_size({"width": width, "height": height})
    player.page.wait_for_function(
        "(size) => `${[innerWidth, innerHeight]}` === `${size}`", arg=[width, height]
    )
    player.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def assert_whole(player, least_tile):
    page = player.page
    (stage,) = page.locator("#stage").evaluate_all(BOXES)
    assert stage["right"] <= page.viewport_size["width"]
    assert stage["bottom"] <= page.viewport_size["height"]
    assert page.locator("#stage").evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight"
    )
    slabs = page.locator(".slab").evaluate_all(BOXES)
    assert len(slabs) == len(player.tiles())
    assert min(min(box["width"], box["height"]) for box in slabs) >= least_tile


@pytest.mark.parametrize(("size", "least_tile"), [("auto", 44), ("large", 22)])
def test_a_shared_board_is_the_same_picture_on_a_phone_and_falls_down(visit, size, least_tile):
    teacher = visit(viewport={"width": 1366, "height": 768})
    teacher.start(options={"sets": BASIC_ROWS, "size": size, "gravity": "down"})
    student = visit(teacher.board_link(), **PHONE)
    for width, height in SMALL_SCREENS:
        resize(student, width, height)
        assert student.picture() == teacher.picture()
        assert_whole(student, least_tile)
    expect(student.page.locator("#aside")).to_have_text("Gravity: down.")

    def places():
        boxes = student.page.locator(".tile").evaluate_all(
            "all => all.map((e) => [e.dataset.tile, e.getBoundingClientRect()])"
        )
        return {tile: (box["x"], box["y"]) for tile, box in boxes}

    def falling_move():
        columns = zip(*student.game["layout"], strict=True)
        below = {top: tile for column in columns for top, tile in pairwise(column) if top > 0}
        pairs = (move["pair"] for move in student.game["moves"])
        return next((p for p in pairs if any(top not in p and below[top] in p for top in below)), None)

    # A solution may clear the whole board from the top, and then nothing falls.
    while not (pair := falling_move()):
        student.move()
    before = places()
    student.tap(*pair).settle()
    assert any(place != before[tile] for tile, place in places().items())
    assert all(x == before[tile][0] and y >= before[tile][1] for tile, (x, y) in places().items())


def test_the_daily_board_is_the_same_picture_on_every_screen(visit, server):
    picture, phone = visit(f"{server.url}/?daily").picture(), visit(f"{server.url}/?daily", **PHONE)
    for width, height in SMALL_SCREENS:
        resize(phone, width, height)
        assert phone.picture() == picture
        assert_whole(phone, 44)


def test_a_long_board_from_the_lab_is_scaled_and_not_cut(visit):
    player = visit(**screen(320, 568)).open_board([[kind // 2 + 1 for kind in range(20)]] * 2)
    assert [len(row) for row in player.picture()] == [20, 20]
    assert_whole(player, 10)


@pytest.mark.parametrize("size", SMALL_SCREENS[::3] + SMALL_SCREENS[-1:], ids=str)
def test_a_first_lesson_fits_beside_its_rule_at_every_size(visit, size):
    player = visit(**screen(*size))
    for name in ("auto", "medium", "large"):
        player.start(options={"size": name})
        expect(player.page.locator("#rule figure")).to_have_count(3)
        assert_whole(player, 44)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_tiles_are_44_pixels_and_all_on_screen_at_every_size(visit, device):
    player = visit(**device)
    pairs = [[f"国際連合教育科学文化機関{n}", f"{LONG} {n}"] for n in range(30)]
    deck = player.core("saveDeck(given)", {"name": "Long", "languages": ["ja", "en"], "pairs": pairs})
    for subject in (deck, None):
        for size in ("auto", "small", "medium", "large"):
            assert_whole(player.start(options={"sets": BASIC_ROWS, "deck": subject, "size": size}), 44)
    assert len(player.tiles()) >= (48 if device is PHONE else 96)


@pytest.mark.parametrize(("locale", "text_size"), [("en-US", "100%"), ("en-US", "200%"), ("zh-CN", "200%")])
def test_tabs_stay_apart_and_no_screen_is_too_wide(visit, locale, text_size):
    player = visit(**screen(320, 568), locale=locale)
    page = player.page
    page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", text_size)
    words = """all => all.map((e) => {
        const range = new Range();
        range.selectNode(e.firstChild);
        return range.getBoundingClientRect();
    })"""
    for labels in ("nav a", ".tool:visible span"):
        for one, other in pairwise(page.locator(labels).evaluate_all(words)):
            assert other["left"] - one["right"] >= 4 or other["top"] >= one["bottom"]

    assert_whole(player.start(daily=True), 36)

    def assert_narrow():
        too_wide = page.locator("html, main, #stage, .sheet-body").evaluate_all(
            "all => all.filter((e) => e.scrollWidth > Math.min(e.clientWidth, 320)).map((e) => e.tagName)"
        )
        assert not too_wide, page.url

    for name in ("learn", "chart", "progress", "decks", "play"):
        player.go_to(name)
        assert_narrow()
    for opener in ("#study", "#settings"):
        page.click(opener)
        expect(page.locator("dialog")).to_be_visible()
        assert_narrow()
        player.close_sheet()
    player.finish()
    assert_narrow()
    page.goto(page.url.replace("#play", "#classes"))
    page.fill("[name=class-name]", "Monday")
    page.keyboard.press("Enter")
    assert page.locator("dialog .copyable").evaluate("e => e.scrollWidth <= e.clientWidth")
    page.click("#kept")
    for tab in ("report", "pupils", "overview"):
        page.click(f'.tabs a[href$="/{tab}"]')
        expect(page.locator(f'.tabs [aria-current][href$="/{tab}"]')).to_be_visible()
        assert_narrow()


def test_a_word_is_shrunk_to_its_tile_and_not_broken(visit):
    player = visit(**screen(320, 568))
    pairs = [
        ["こんばんは", "good evening"],
        ["れいぞうこ", "refrigerator"],
        ["がくせい", "international student"],
    ]
    deck = player.core("saveDeck(given)", {"name": "Words", "languages": ["ja", "en"], "pairs": pairs})
    faces = player.start(options={"deck": deck}).page.locator('.board .face[lang="en"]')
    lines_of_words = faces.evaluate_all(r"""all => all.flatMap(({ firstChild: text }) =>
        [...text.data.matchAll(/\w+/g)].map((word) => {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return range.getClientRects().length;
        }))""")
    assert set(lines_of_words) == {1}


def test_a_win_on_a_phone_on_its_side_shows_its_news(visit):
    page = visit(**screen(568, 320)).start_task().finish().page
    news, onward = page.locator(".summary .news, .onward").evaluate_all(BOXES)[:2]
    assert news["bottom"] <= onward["top"]


def test_a_recovery_code_is_whole_on_a_small_phone(visit):
    page = visit(**screen(320, 568)).go_to("progress")
    page.click("#show-code")
    assert page.locator(".copyable").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_the_stamp_never_covers_the_heading(new_page, server):
    page = PagePlayer(new_page(**screen(390, 720)), server.url).finish().page
    gaps = page.locator(".stamp").evaluate("""(stamp) => {
        stamp.after(stamp);
        const heading = document.getElementById("summary-title");
        const [animation] = stamp.getAnimations();
        animation.pause();
        return [0, 175, 349].map((time) => {
            animation.currentTime = time;
            return heading.getBoundingClientRect().top - stamp.getBoundingClientRect().bottom;
        });
    }""")
    assert min(gaps) >= 0


def test_tiles_are_fitted_again_when_the_font_comes_in_a_browser_that_fires_no_event(new_page, server):
    page, held = new_page(**PHONE, service_workers="block"), []
    page.add_init_script("document.fonts.addEventListener = () => {}")
    page.route("**/*.woff2", lambda route: held.append(route))
    page.goto(f"{server.url}/#play", wait_until="domcontentloaded")
    face = page.locator(".tile .face").first
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    face.evaluate("(e) => { e.style.fontSize = '1px'; }")
    for route in held:
        route.continue_()
    page.unroute("**/*.woff2")
    expect(face).not_to_have_css("font-size", "1px")
