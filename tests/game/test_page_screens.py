"""The chart, progress, decks and settings in Chromium."""

import re
from itertools import combinations

import pytest
from game_players import WORDS
from page_players import AS_ON_PLAIN_HTTP, PagePlayer
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, assert_accessible

from gridlink.export.bundling import bundle
from gridlink.export.folders import CLIENT

HOSTILE = '<img src=x onerror="alert(1)">'
LONG = "a person who repairs and tunes pianos for a living, usually by travelling from house to house"


@pytest.fixture
def visit(new_page, server):
    def open_player(path="/", **options):
        page = new_page(**options)
        page.add_init_script(AS_ON_PLAIN_HTTP)
        return PagePlayer(page, server.url + path)

    return open_player


def paste(player, words):
    page = player.go_to("decks")
    page.fill("textarea", words)
    page.click("#preview")
    expect(page.locator("table")).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_pasted_deck_is_previewed_stays_text_fits_its_tiles_and_is_won(visit, screen):
    player = visit(**screen)
    page = player.page
    paste(player, f"国際連合教育科学文化機関\t{LONG}\nがぞう\t{HOSTILE}")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.fill("[name=title]", HOSTILE)
    page.click("#save-deck")
    expect(page.locator(".shelf strong")).to_have_text(HOSTILE)
    page.locator(".shelf").get_by_role("button", name="Play").click()
    page.click("#start-matching")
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
    page = visit().go_to("decks")
    content = "猫,ねこ,cat\n狗,いぬ,dog\n".encode("gbk")
    page.set_input_files("[type=file]", {"name": "动物.csv", "mimeType": "text/csv", "buffer": content})
    page.select_option("[name=encoding]", "gb18030")
    # The guess may have been right too, but a chosen encoding is not shown as a guess.
    expect(page.locator("[name=encoding] option").first).to_have_text("Auto")
    expect(page.locator("tbody")).to_contain_text("ねこ")
    page.select_option("[name=meaningColumn]", "2")
    page.select_option("[name=wordColumn]", "1")
    page.select_option("[name=readingColumn]", "null")
    page.select_option("[name=header]", "1")
    expect(page.locator("tbody td")).to_have_text(["いぬ", "dog"])
    page.select_option("[name=meaningLanguage]", "fr")
    expect(page.locator("td[lang=fr]")).to_have_text("dog")
    page.click("#save-deck")
    expect(page.locator(".shelf li")).to_contain_text("动物1 card")


def test_links_bring_a_classmate_to_the_same_deck_and_board(visit, server):
    teacher = visit()
    page = teacher.page
    page.click("#study")
    page.click("#share-board")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("dialog .outcome")).to_have_text("Copied.")
    student = visit(page.input_value(".copyable").removeprefix(server.url), **PHONE)
    assert (student.game["tiles"], student.game["cards"]) == (teacher.game["tiles"], teacher.game["cards"])
    teacher.close_sheet()
    paste(teacher, WORDS)
    page.click("#save-deck")
    page.get_by_role("button", name="Share").click()
    student = visit(page.input_value(".copyable").removeprefix(server.url))
    expect(student.page.locator(".tile", has_text="ともだち")).to_have_count(2)


@pytest.mark.parametrize(("link", "words"), [("/?board=gone", "no longer leads"), ("/#board=cut", "damaged")])
def test_a_dead_link_is_explained_and_still_gives_a_game(visit, link, words):
    player = visit(link)
    expect(player.page.locator("#banner")).to_contain_text(words)
    assert len(player.on_page()) == 20


def test_progress_reaches_another_device_by_file_and_by_code(visit):
    learner = visit()
    learner.tap(*learner.wrong_pair())
    learner.finish()
    learner.go_to("progress")
    expect(learner.page.locator(".sync")).to_contain_text("The server has all")
    learner.page.click("#show-code")

    importer, by_code = visit("/#progress"), visit("/#progress").page
    importer.import_progress(learner.exported())
    by_code.fill("[name=code]", learner.page.input_value(".copyable"))
    by_code.keyboard.press("Enter")
    for page in (learner.page, importer.page, by_code):
        expect(page.locator('.chart-cell[data-mastery="missed"]')).to_have_count(2)
        expect(page.locator(".page .mix-ups li")).to_have_count(1)


def test_progress_counts_only_the_rounds_of_the_mode_shown(visit):
    page = visit().finish().go_to("progress")
    expect(page.locator(".page dd")).to_have_text(["1", "0", "1"])
    page.select_option("[name=masteryIn]", "sound-katakana")
    expect(page.locator(".page dd")).to_have_text(["0", "0", "0"])


def test_a_deleted_deck_leaves_the_focus_on_the_page(visit):
    player = visit()
    page = player.page
    paste(player, WORDS)
    page.click("#save-deck")
    page.get_by_role("button", name="Delete").press("Enter")
    page.locator("dialog").get_by_role("button", name="Delete").press("Enter")
    expect(page.locator(".shelf")).to_contain_text("No decks yet")
    expect(page.locator(".page")).to_be_focused()


def test_the_chart_writes_a_kana_in_the_chosen_romaji(visit):
    player = visit()
    page = player.page
    page.click("#settings")
    page.get_by_label("Nihon-shiki").click()
    player.settle()
    player.close_sheet()
    player.go_to("chart")
    expect(page.locator(".chart-cell")).to_have_count(104)
    page.click('[data-kana="di"]')
    expect(page.locator("dialog h2")).to_have_text("ぢ ヂ di")
    expect(page.locator(".stroke")).to_have_count(4 + 5)


def test_both_languages_have_every_text_and_the_first_board_has_all_of_its_own(node):
    folder = (CLIENT / "page" / "texts").as_uri()
    first_en, first_zh, rest_en, rest_zh, teaching_en, teaching_zh = node(
        """const shape = (text) => (typeof text === "object" ? Object.keys(text) : typeof text);
        const shapes = async (url) =>
            Object.entries((await import(url)).texts).map(([key, text]) => [key, shape(text)]);
        return Promise.all(data.map(shapes));""",
        [f"{folder}/{part}-{code}.js" for part in ("first", "rest", "teaching") for code in ("en", "zh")],
    )
    assert (dict(first_en), dict(rest_en)) == (dict(first_zh), dict(rest_zh))
    assert teaching_en == teaching_zh
    used = re.findall(r'"(classes|paper)\.(\w+)"', bundle(CLIENT / "page/screens.js"))
    assert [key for table, key in used if key not in dict(teaching_en)[table]] == []
    known = {"gravities", "refusals"}
    for entry, texts in (("main.js", first_en), ("screens.js", rest_en + teaching_en)):
        known |= set(dict(texts))
        assert set(re.findall(r"""\bt\(\s*["`](\w+)["`.]""", bundle(CLIENT / "page" / entry))) <= known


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
        player.close_sheet()
    player.finish()
    check(".summary")
    player.core("addLearner('Mei')")
    player.go_to("progress")
    check(".practice")
    page.get_by_role("main").locator(".export ~ button").click()
    check("dialog .shelf")
    player.close_sheet()
    player.reload()
    check("#banner p")
    player.go_to("chart")
    check(".chart-cell")
    page.click('[data-kana="kya"]')
    check(".strokes")
    player.close_sheet()
    paste(player, WORDS)
    check("table")


def test_a_phone_shows_the_pairs_that_were_read_without_scrolling(visit):
    player = visit(**PHONE)
    paste(player, WORDS)
    expect(player.page.locator("tbody tr").first).to_be_in_viewport()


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
