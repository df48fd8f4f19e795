"""The course in Chromium: the first screen, lessons, the daily habit, the typed check and the words."""

import re
from datetime import datetime, timedelta

import pytest
from javascript_hosts import static_host
from page_players import PagePlayer, screen
from playwright.sync_api import expect
from serving import assert_accessible

from gridlink.export import site
from gridlink.export.folders import CLIENT
from gridlink.learn.course.kana import KANA

MONDAY = datetime(2027, 3, 1, 9)
READINGS = {kana.written(script): kana.id for kana in KANA for script in ("hiragana", "katakana")}


@pytest.fixture(scope="module")
def address(site_root):
    with static_host(site_root) as host:
        yield f"{host}/kana/"


@pytest.fixture
def visit(new_page, address):
    def open_player(*, is_beginner=False, **options):
        page = new_page(
            **screen(320, 568), reduced_motion="reduce", **{"service_workers": "block", **options}
        )
        page.clock.install(time=MONDAY)
        return PagePlayer(page, address, is_beginner=is_beginner)

    return open_player


def check(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    assert page.locator("main").evaluate("e => e.scrollWidth <= e.clientWidth")
    assert_accessible(page)


def test_a_newcomer_is_taught_and_plays_within_two_taps(visit):
    player = visit(is_beginner=True)
    page = player.page
    check(page, ".welcome")
    for way in ("#next-task", "#classic", "#free-choice"):
        expect(page.locator(way)).to_be_in_viewport(ratio=1)
    page.tap("#next-task")
    check(page, ".kana-card .stroke")
    expect(page.locator(".kana-card")).to_contain_text("安 → あ")
    expect(page.locator(".example-word")).to_contain_text("あお")
    expect(page.locator(".tip").first).to_contain_text("あ ≠ お")
    expect(page.locator(".tile:visible")).to_have_count(0)
    page.tap("#start-matching")
    player.finish()
    check(page, ".summary")
    expect(page.get_by_role("img", name="3 of 3 stars")).to_be_visible()
    expect(page.locator(".opened")).to_contain_text("かきくけこ")
    expect(page.locator("#next-round")).to_be_in_viewport(ratio=1)


def test_the_keyboard_goes_through_the_cards_and_on_to_the_board(new_page, address):
    page = PagePlayer(new_page(service_workers="block"), address, is_beginner=True).page
    page.press("#next-task", "Enter")
    for kana in "あいうえお":
        expect(page.locator(".slide-tab[aria-pressed=true]")).to_contain_text(kana)
        expect(page.locator(".teaching .primary:visible")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator(".tile:focus")).to_have_count(1)


def test_a_card_is_within_reach_and_what_is_looked_up_or_missed_earns_no_star(visit):
    player = visit().start_task()
    page = player.page
    player.tap(*player.wrong_pair())
    for place in range(3):
        page.click(f'[data-card="{place}"]')
        expect(page.locator("dialog .kana-card")).to_contain_text(player.game["cards"][place]["reading"])
        player.close_sheet()
    player.finish()
    expect(page.get_by_role("img", name=re.compile("[01] of 3 stars"))).to_be_visible()
    expect(page.locator(".stamp")).to_have_count(0)
    expect(page.locator(".to-open")).to_contain_text("to unlock かきくけこ")
    expect(page.locator("#next-round")).to_have_text("One more round")


def test_two_kana_that_keep_being_mixed_up_get_help(visit):
    player = visit()
    for _ in range(2):
        player.start_task({"type": "lesson", "lesson": "hiragana-a"})
        tile_of = {(player.key(tile), player.side(tile)): tile for tile in player.tiles()}
        player.tap(tile_of["あ", 0], tile_of["お", 1]).finish()
    player.is_beginner = True
    player.page.click("#help")
    expect(player.page.locator(".slide-tab .kana")).to_have_text(["あ", "お"])
    expect(player.page.locator(".tip").first).to_contain_text("あ ≠ お")


def test_a_day_ends_and_the_next_says_what_is_due(visit):
    player = visit().start_task().finish()
    page = player.go_to("learn")
    page.click("#habit")
    page.locator("[name=goal]").get_by_label("3").check()
    page.locator("[name=newLimit]").get_by_label("10").check()
    player.close_sheet()
    expect(page.locator(".goal")).to_contain_text("1 of 3 rounds")
    expect(page.locator("#habit")).to_be_focused()
    for ending in "Then 1 more to reach your goal", "Then you are done for today":
        expect(page.locator(".finish")).to_have_text(ending)
        page.click("#next-task")
        player.await_play().finish().go_to("learn")
    check(page, ".finish[data-reached]")
    expect(page.locator("[data-task=lesson]")).to_have_count(0)
    page.click("#lift-limit")
    expect(page.locator("[data-task=lesson]")).to_contain_text("さしすせそ")
    page.click("#best-times")
    check(page, "dialog")
    player.close_sheet()

    page.clock.set_system_time(MONDAY + timedelta(days=1))
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".goal")).to_contain_text("0 of 3 rounds")
    expect(page.locator(".streak")).to_have_text("1-day streak")
    expect(page.locator(".due")).to_contain_text("due")
    page.click("[data-task=ownDaily]")
    assert {card["key"] for card in player.await_play().game["cards"]} <= set("あいうえおかきくけこ")
    expect(player.finish().page.locator(".streak")).to_have_text("2-day streak")


def test_the_typed_check_opens_the_map_and_each_new_kind_of_board_is_explained(visit):
    player = visit(is_beginner=True, locale="zh-CN", color_scheme="dark")
    page = player.page
    page.click('a[href="#learn/map"]')
    page.click('[data-lesson="hiragana-na"]')
    expect(page.locator("#start-lesson")).to_have_count(0)
    page.click("dialog a")
    check(page, ".question")
    while not (asked := page.text_content(".question")) >= "ァ":
        page.keyboard.type(f"{READINGS[asked]}\n")
        expect(page.locator(".verdict")).to_contain_text(f"答对了：{asked}")
    page.click("#stop-check")
    expect(page.locator(".check")).to_contain_text("跳过 9 课")
    page.click('a[href="#learn/map"]')
    expect(page.locator("[aria-current=step]")).to_contain_text("アイウエオ")
    expect(page.locator("[aria-current=step]")).to_be_in_viewport()
    player.start_task({"type": "lesson", "lesson": "hiragana-na"})
    check(page, ".mechanic")
    expect(page.locator(".mechanic")).to_contain_text("冻住的方块不能选")
    page.click("#start-matching")
    expect(page.locator("#message")).to_contain_text("冰就会化")
    expect(page.locator("[data-iced]").first).to_be_visible()
    player.finish()


def test_stones_ice_layers_and_changing_gravity_are_shown_said_and_won(new_page, server):
    player = PagePlayer(new_page(**screen(320, 568), reduced_motion="reduce"), server.url)
    special = {"ice": [[0, 0, 0, 0], [0, 1, 0, 0]], "under": [[[0, 0, 0, 0], [4, 0, 0, 0]]]}
    page = player.open_board([[1, 1, -2, 2], [2, 3, 3, 4]], special=special, gravity=["down", "left"]).page
    check(page, ".stone")
    expect(page.locator("#pairs-left")).to_have_text("4 pairs")
    expect(page.locator(".board")).to_have_accessible_name(re.compile("Stones at row 1, column 3"))
    expect(page.locator(".board")).to_have_attribute("data-gravity", "down")
    expect(page.get_by_role("button", name="top of 2")).to_have_count(1)
    page.get_by_role("button", name="iced").click()
    expect(page.locator("#message")).to_contain_text("Iced")
    page.click("#mechanics")
    expect(page.locator("dialog .mechanic")).to_have_count(4)
    player.close_sheet()
    player.tap(1, 2)
    expect(page.locator("#message")).to_contain_text("1 thawed. Next gravity: Left.")
    expect(page.locator(".board")).to_have_attribute("data-gravity", "left")
    expect(page.locator("[data-iced]")).to_have_count(0)
    player.finish()


def test_the_words_sounds_are_fetched_only_when_wanted_and_can_be_kept(new_page, tmp_path, monkeypatch):
    # A few stand for all, which take long to fetch one by one.
    monkeypatch.setattr(site, "_word_clips", lambda: sorted(CLIENT.glob("assets/words/word-ne*")))
    site.export_site(tmp_path)
    page = new_page(**screen(320, 568))
    fetch_clip = """async () => {
        const { files } = JSON.parse(document.getElementById("site").textContent);
        const clips = await (await fetch(files["word-clips.json"])).json();
        const stored = await caches.match(clips["word-neko.mp3"]);
        return stored && (await fetch(clips["word-neko.mp3"])).ok;
    }"""
    with static_host(tmp_path) as host:
        player = PagePlayer(page, host).await_offline()
        assert not page.evaluate(fetch_clip)
        player.go_to("decks").click("#keep-sounds")
        expect(page.locator(".keep-sounds")).to_contain_text("kept on this device")
    page.context.set_offline(True)
    player.reload()
    assert page.evaluate(fetch_clip)
    check(page, ".topics")
    expect(page.locator("#page")).to_contain_text("The Chinese is model-written")
    page.get_by_role("button", name="Animals").click()
    page.click("#play-deck")
    expect(page.locator(".introduction li").first).to_be_visible()
