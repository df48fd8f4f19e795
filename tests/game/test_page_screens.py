"""The chart, progress, decks and settings in Chromium."""

from itertools import combinations

import pytest
from game_players import BASIC_ROWS, WORDS, PagePlayer
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, assert_accessible

from gridlink.learn.sizes import CARDS_WANTED

HOSTILE = '<img src=x onerror="alert(1)">'
LONG = "a person who repairs and tunes pianos for a living, usually by travelling from house to house"
# A classroom's plain HTTP is not a secure context.
WITHOUT_SECURE_CONTEXT = "delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID"


@pytest.fixture
def visit(new_page, server):
    def open_player(path="/", **options):
        page = new_page(**options)
        page.add_init_script(WITHOUT_SECURE_CONTEXT)
        return PagePlayer(page, server, path)

    return open_player


def go_to(page, name):
    link = page.locator(f'nav a[href="#{name}"]')
    link.click()
    # Until then, the heading is the last page's.
    expect(link).to_have_attribute("aria-current", "page")
    expect(page.locator(".page h2")).to_be_visible()


def close_sheet(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def paste(page, words):
    go_to(page, "decks")
    page.fill("textarea", words)
    page.click("#preview")
    expect(page.locator("table")).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_pasted_deck_is_previewed_stays_text_fits_its_tiles_and_is_won(visit, screen):
    player = visit(**screen)
    page = player.page
    paste(page, f"国際連合教育科学文化機関\t{LONG}\nがぞう\t{HOSTILE}")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.fill("[name=title]", HOSTILE)
    page.click("#save-deck")
    expect(page.locator(".shelf strong")).to_have_text(HOSTILE)
    page.locator(".shelf").get_by_role("button", name="Play").click()
    assert len(player.settle().tiles()) == 8
    expect(page.locator(".tile .face[lang=en]", has_text=HOSTILE)).to_have_count(2)
    expect(page.locator("#study")).to_contain_text(HOSTILE)
    expect(page.locator("main img")).to_have_count(0)
    player.await_font()
    for face in page.locator(".tile .face").all():
        assert face.evaluate(
            """(e) => e.scrollWidth <= e.parentNode.clientWidth && e.offsetHeight <= e.parentNode.clientHeight
                && parseFloat(e.style.fontSize) >= 8"""
        )
    player.finish()


def test_an_import_can_be_read_another_way(visit):
    page = visit().page
    go_to(page, "decks")
    content = "猫,ねこ,cat\n狗,いぬ,dog\n".encode("gbk")
    page.set_input_files("[type=file]", {"name": "动物.csv", "mimeType": "text/csv", "buffer": content})
    page.select_option("[name=encoding]", "gb18030")
    # The guess may have been right too, but a chosen encoding is not shown as a guess.
    expect(page.locator("[name=encoding] option").first).to_have_text("Auto")
    expect(page.locator("tbody")).to_contain_text("ねこ")
    page.select_option("[name=backColumn]", "2")
    page.select_option("[name=frontColumn]", "1")
    page.select_option("[name=header]", "1")
    expect(page.locator("tbody td")).to_have_text(["いぬ", "dog"])
    page.select_option("[name=backLanguage]", "fr")
    expect(page.locator("td[lang=fr]")).to_have_text("dog")
    page.click("#save-deck")
    expect(page.locator(".shelf li")).to_contain_text("动物1 pair")


def test_links_bring_a_classmate_to_the_same_deck_and_board(visit, server):
    teacher = visit()
    page = teacher.page
    page.click("#study")
    page.click("#share-board")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("dialog .outcome")).to_have_text("Copied.")
    student = visit(page.input_value(".copyable").removeprefix(server.url), **PHONE)
    assert (student.game["tiles"], student.game["cards"]) == (teacher.game["tiles"], teacher.game["cards"])
    close_sheet(page)
    paste(page, WORDS)
    page.click("#save-deck")
    page.get_by_role("button", name="Share").click()
    student = visit(page.input_value(".copyable").removeprefix(server.url))
    expect(student.page.locator(".tile", has_text="ともだち")).to_have_count(2)


def test_a_dead_link_is_explained_and_still_gives_a_game(visit):
    player = visit("/?board=gone")
    expect(player.page.locator("#message")).to_contain_text("no longer leads")
    assert len(player.on_page()) == 20


def test_progress_reaches_another_device_by_file_and_by_code(visit):
    learner = visit()
    learner.tap(*learner.wrong_pair())
    learner.finish()
    go_to(learner.page, "progress")
    with learner.page.expect_download() as download:
        learner.page.get_by_role("link", name="Export").click()
    learner.page.click("#show-code")

    by_file, by_code = visit("/#progress").page, visit("/#progress").page
    by_file.set_input_files("[type=file]", download.value.path())
    by_code.fill("[name=code]", learner.page.input_value(".copyable"))
    by_code.keyboard.press("Enter")
    for page in (learner.page, by_file, by_code):
        expect(page.locator('.chart-cell[data-mastery="missed"]')).to_have_count(2)
        expect(page.locator(".page .mix-ups li")).to_have_count(1)


def test_the_chart_says_and_writes_a_kana_in_the_chosen_romaji(visit):
    player = visit()
    page = player.page
    page.click("#settings")
    page.get_by_label("Nihon-shiki").click()
    player.settle()
    close_sheet(page)
    go_to(page, "chart")
    expect(page.locator(".chart-cell")).to_have_count(104)
    with page.expect_request("**/clips/di.mp3"):
        page.click('[data-kana="di"]')
    expect(page.locator("dialog h2")).to_have_text("ぢ ヂ di")
    expect(page.locator(".stroke")).to_have_count(4 + 5)


def test_both_languages_have_every_text(visit):
    shapes = visit().page.evaluate(
        """() => Promise.all(["en", "zh"].map(async (code) => {
            const texts = (await import(`/static/game/texts/${code}.js`))[code];
            const shape = (text) => (typeof text === "object" ? Object.keys(text) : typeof text);
            return Object.entries(texts).map(([key, text]) => [key, shape(text)]);
        }))"""
    )
    assert shapes[0] == shapes[1]


@pytest.mark.parametrize(
    ("options", "theme", "language"),
    [
        ({**PHONE, "locale": "zh-CN"}, "light", "zh-Hans"),
        ({**DESKTOP, "color_scheme": "dark"}, "dark", "en"),
        ({**PHONE, "contrast": "more"}, "contrast", "en"),
    ],
    ids=["light", "dark", "contrast"],
)
def test_every_screen_follows_the_browser_and_passes_axe(visit, options, theme, language):
    player = visit(**options, reduced_motion="reduce")
    page = player.page
    expect(page.locator(f'html[data-theme="{theme}"][lang="{language}"]')).to_have_count(1)

    def check(selector):
        expect(page.locator(selector).first).to_be_visible()
        assert_accessible(page)
        assert page.evaluate("document.getAnimations().length") == 0
        assert page.locator("main").evaluate("e => e.scrollWidth <= e.clientWidth")

    player.tap(*player.wrong_pair(), 1)
    check("[data-event=not_a_pair]")
    player.tap(1)
    for opener in ("#study", "#settings"):
        page.click(opener)
        check("dialog")
        close_sheet(page)
    player.finish()
    check(".summary")
    go_to(page, "progress")
    check(".practice")
    go_to(page, "chart")
    check(".chart-cell")
    page.click('[data-kana="kya"]')
    check(".strokes")
    close_sheet(page)
    paste(page, WORDS)
    check("table")


def test_a_phone_shows_the_pairs_that_were_read_without_scrolling(visit):
    page = visit(**PHONE).page
    paste(page, WORDS)
    expect(page.locator("tbody tr").first).to_be_in_viewport()


def test_a_small_tile_keeps_its_kana_clear_of_the_script_mark(visit):
    tile = visit("/?daily", **PHONE).tile(1)
    room, mark = (tile.locator(part).bounding_box() for part in (".room", ".mark"))
    assert room["y"] + room["height"] <= mark["y"] + 1


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_a_wrong_pair_teaches_both_kana_in_one_line(visit, locale):
    player = visit(**PHONE, locale=locale).start(options={"sets": ["sya"]})
    line = player.await_font().page.locator("[data-event=not_a_pair]")
    tile_of = {(player.card(tile), player.side(tile)): tile for tile in player.tiles()}
    cards = player.game["cards"]
    lessons = [" ".join([*(face["text"] for face in card["faces"]), card["reading"]]) for card in cards]
    for one, other in combinations(range(3), 2):
        player.tap(tile_of[one, 0], tile_of[other, 1])
        expect(line).to_contain_text(f"{lessons[one]} ≠ {lessons[other]}")
        assert line.evaluate("e => e.scrollWidth <= e.clientWidth")


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_tiles_are_44_pixels_and_all_on_screen_at_every_size(visit, screen):
    player = visit(**screen, reduced_motion="reduce")
    page = player.page
    words = "\n".join(f"国際連合教育科学文化機関{n}\t{LONG} {n}" for n in range(30))
    deck = player.api("decks", words)["id"]
    for subject in ({"sets": BASIC_ROWS}, {"deck": deck}):
        for size in CARDS_WANTED:
            player.start(options={**subject, "size": size})
            page.click("#deal")
            player.settle()
            boxes = page.locator(".slab").evaluate_all("all => all.map((e) => e.getBoundingClientRect())")
            assert min(min(box["width"], box["height"]) for box in boxes) >= 44
            assert page.locator("#stage").evaluate(
                "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight"
            )
