"""Playing in Chromium."""

import pytest
from page_players import PATIENT, TAP_AT_ONCE, TRAP, PagePlayer
from playwright.sync_api import expect
from serving import DESKTOP, PHONE

MODES = [
    "Hiragana · Katakana",
    "Hiragana · Romaji",
    "Katakana · Romaji",
    "Sound · Hiragana",
    "Sound · Katakana",
    "Kana · Braille",
]
NOTE_SOUNDS = "() => { sounds = []; Audio.prototype.play = async function () { sounds.push(this.src); }; }"
screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture
def player(new_page, server):
    return PagePlayer(new_page(**PHONE, reduced_motion="reduce"), server.url)


def message(player):
    return expect(player.page.locator("#message"))


def stop_the_clock(player):
    player.page.clock.install()
    player.reload().page.clock.pause_at("2100-01-01")


def double_tap(page, selector):
    """The clock must be stopped. It then counts 150 ms between the taps, however slow the machine."""
    box = page.locator(selector).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
        page.clock.run_for(150)


@screens
def test_a_round_is_won_by_clicking_in_every_mode(new_page, server, screen):
    player = PagePlayer(new_page(**screen, reduced_motion="reduce"), server.url)
    for mode in MODES if screen is PHONE else MODES[:1]:
        player.choose(mode)
        expect(player.page.locator("#study")).to_contain_text(mode)
        for pair in player.game["plan"]:
            player.tap(*pair)
        expect(player.page.locator(".summary .stars")).to_be_visible()


def test_a_newcomer_sees_the_rule_and_a_match_shows_its_line_and_reading(player):
    page = player.page
    expect(page.locator("#rule figure")).to_have_count(3)
    expect(page.locator(".strip [data-card]")).to_have_count(5)
    move = player.game["moves"][0]
    card = player.game["cards"][player.card(move["pair"][0])]
    # With the clock stopped, the line stays on view.
    stop_the_clock(player)
    page.evaluate(NOTE_SOUNDS)
    player.tap(*move["pair"]).settle()
    assert len(page.locator(".line .halo").get_attribute("points").split()) == len(move["line"])
    expect(page.locator(".reading")).to_have_text(card["reading"])
    page.clock.run_for(2000)
    expect(page.locator("#timer")).to_have_text("0:02")
    assert f"/{card['clip']}." in page.evaluate("sounds")[0]


def test_the_time_outlives_a_reload(player):
    stop_the_clock(player)
    player.tap(1).settle().page.clock.run_for(5000)
    player.core("refresh()")
    expect(player.reload().page.locator("#timer")).to_have_text("0:05")


def test_muting_lasts_and_stops_the_clips(player):
    player.page.click("#mute")
    stop_the_clock(player)
    player.page.evaluate(NOTE_SOUNDS)
    assert len(player.move().on_page()) == 18
    player.page.clock.run_for(1000)
    assert player.page.evaluate("sounds") == []


def test_a_clip_that_fails_says_so(new_page, server):
    page = new_page(service_workers="block")
    page.route("**/*.mp3", lambda route: route.abort())
    player = PagePlayer(page, server.url).move()
    expect(page.locator("#banner")).to_contain_text("could not be played")
    player.go_to("chart").click('[data-kana="ka"]')
    expect(page.locator("dialog")).to_contain_text("could not be played")


def test_choosing_letting_go_and_refusals(player):
    player.start(daily=True)
    chosen = player.page.locator('.tile[aria-pressed="true"]')
    first, second = [tile for tile in player.tiles() if player.side(tile) == 0][:2]
    player.tap(first, second)
    expect(chosen).to_have_attribute("data-tile", str(second))
    player.tap(second)
    expect(chosen).to_have_count(0)
    player.tap(*player.blocked_pair())
    message(player).to_contain_text("No line")
    player.tap(*player.wrong_pair())
    message(player).to_contain_text("Not a pair")
    player.finish()
    expect(player.page.locator(".summary .mix-ups li")).to_have_count(1)


def test_hearing_a_sound_for_the_first_time_is_no_mistake(player):
    player.choose("Sound · Hiragana")
    kana, sound = sorted(player.wrong_pair(), key=player.side)
    player.tap(kana, sound)
    expect(player.tile(sound)).to_have_attribute("aria-pressed", "true")
    player.tap(sound, kana, sound)
    message(player).to_contain_text("Not a pair")


def test_a_lost_board_is_noticed_quietly_and_can_be_rewound_or_shuffled(player):
    page = player.open_board(TRAP, outside=False).page
    player.tap(1, 2)
    expect(page.locator(".notice")).to_contain_text("No way to win", **PATIENT)
    expect(page.locator("dialog")).to_have_count(0)
    page.click("#rewind")
    assert len(player.settle().on_page()) == 10
    expect(page.locator(".notice")).to_have_count(0)
    player.tap(1, 2, 3, 4, 9, 10)
    expect(page.locator(".notice")).to_contain_text("No moves left")
    page.locator(".notice").get_by_role("button", name="Shuffle").click()
    player.finish()


def test_watching_the_solution_leaves_the_round_as_it_was(player):
    player.open_board([[1, 2, 2, 1]])
    # Each step is on view for only a moment, so the page itself keeps count.
    counts = player.page.locator(".board").evaluate_handle(
        """(board) => {
            const counts = [];
            const note = () => counts.push(board.querySelectorAll(".tile").length);
            new MutationObserver(note).observe(board, { childList: true });
            return counts;
        }"""
    )
    player.page.click("#watch")
    message(player).to_contain_text("Your turn", **PATIENT)
    assert counts.json_value() == [2, 0, 4]
    assert player.settle().on_page() == player.tiles() == [1, 2, 3, 4]


def test_a_hint_that_is_overtaken_blames_nobody_and_does_not_block_the_next(player):
    player.page.evaluate("['hint', 'deal'].forEach((id) => document.getElementById(id).click())")
    player.settle()
    message(player).to_contain_text("Match each hiragana")
    player.page.evaluate("['hint', 'shuffle'].forEach((id) => document.getElementById(id).click())")
    player.settle().page.click("#hint")
    expect(player.page.locator(".hinted")).to_have_count(2)


def test_every_control_is_safe_to_press_again_fast(player):
    player.move().page.evaluate(
        """async () => {
            for (const id of ["hint", "undo", "watch", "shuffle", "deal", "hint", "watch", "undo", "hint"])
                for (let press = 0; press < 4; press++) {
                    document.getElementById(id).click();
                    await new Promise((done) => setTimeout(done, 5));
                }
        }"""
    )
    assert player.settle().on_page() == sorted(player.tiles())
    player.page.click("#hint")
    expect(player.page.locator(".hinted")).to_have_count(2)


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_quick_taps_are_neither_lost_nor_refused(player, gravity):
    plan = player.start(options={"gravity": gravity}).game["plan"]
    player.page.evaluate(TAP_AT_ONCE, [tile for pair in plan for tile in pair])
    expect(player.page.locator(".summary")).to_be_visible()


def test_a_second_tap_does_not_press_what_the_first_uncovered(player):
    page = player.page
    stop_the_clock(player)
    double_tap(page, "#study")
    expect(page.locator("dialog")).to_be_visible()
    page.clock.run_for(1000)
    before = player.game["round"]
    double_tap(page, "#start")
    assert player.settle().game["round"] != before
    expect(page.locator("#watch")).to_have_text("Solution")
    message(player).to_contain_text("Match each hiragana")
    page.evaluate(TAP_AT_ONCE, [tile for pair in player.game["plan"] for tile in pair])
    player.settle().page.clock.run_for(1000)
    double_tap(page, "#next-round")
    expect(page.locator(".tile")).not_to_have_count(0)
    expect(page.locator('.tile[aria-pressed="true"]')).to_have_count(0)


def test_a_tap_is_answered_at_once_but_its_pair_goes_only_when_stored(player):
    first, second = player.game["plan"][0]
    player.tap(first).settle()
    assert player.tile(second).evaluate("(e) => (e.click(), e.isConnected && e.matches('.waiting'))")
    expect(player.tile(second)).to_have_count(0)
    assert len(player.reload().on_page()) == 18


def test_undo_with_nothing_to_undo_says_so(player):
    player.page.evaluate("document.getElementById('undo').click()")
    message(player).to_have_text("There is no move to undo.")


def test_a_link_in_mid_round_goes_on_with_the_round_or_asks(player, server):
    page, link = player.page, player.board_link()
    left = player.move().tiles()
    assert player.visit(link).on_page() == sorted(left)
    expect(page.locator("dialog")).to_have_count(0)
    assert "board" not in page.url
    player.visit(f"{server.url}/?daily")
    page.get_by_role("button", name="Go on with my round").click()
    assert player.reload().on_page() == sorted(left)
    player.visit(f"{server.url}/?daily")
    page.click("#leave-round")
    assert player.settle().game["origin"] == "daily"


def test_picked_kana_hold_through_a_change_of_mode_and_none_is_refused(player):
    page = player.page
    page.click("#study")
    page.get_by_label("Pick rows").check()
    page.get_by_label("Hiragana · Romaji").check()
    page.click("#start")
    expect(page.locator("dialog")).to_contain_text("Tick at least one")
    player.close_sheet()
    player.choose("Pick rows", "シツソン").choose("Hiragana · Romaji")
    assert {card["key"] for card in player.game["cards"]} == set("しつそん")


def test_a_lab_board_states_its_rules(player):
    player.open_board([[1, 1], [1, 1]], [[0, 0], [1, 1]], gravity="left", max_turns=1, outside=False)
    expect(player.page.locator("#aside")).to_have_text(
        "A pair is one round tile and one square. At most 1 turn. Lines stay inside the board. Gravity: left."
    )
    message(player).to_have_text("Match each round tile with its square.")
    player.page.click("#mechanics")
    expect(player.page.locator("dialog")).to_contain_text("At most 1 turn.")
    player.close_sheet()
    expect(player.open_board([[1, 1]]).page.locator("#aside")).to_be_empty()


def test_the_daily_board_stays_when_the_romaji_system_changes(player):
    before = player.start(daily=True, options={"mode": "hiragana-romaji"}).move().game
    player.page.click("#settings")
    player.page.get_by_label("Kunrei").check()
    after = player.settle().game
    assert after["options"]["romanisation"] == "kunrei"
    assert (after["origin"], after["layout"]) == ("daily", before["layout"])


def test_the_keyboard_keeps_its_focus_and_takes_capitals(new_page, server):
    player = PagePlayer(new_page(), server.url).open_board(TRAP, outside=False).tap(1, 2)
    page = player.page
    page.locator("#rewind").press("Enter")
    expect(page.locator(".tile:focus")).to_have_count(1)
    page.keyboard.press("Shift+H")
    expect(page.locator(".hinted")).to_have_count(2)
    page.locator("#settings").press("Enter")
    page.get_by_label("English").press("ArrowLeft")
    expect(page.get_by_label("中文")).to_be_focused()
    player.close_sheet()
    expect(page.locator("#settings")).to_be_focused()


@pytest.fixture
def chinese_on_its_way(new_page, server):
    """A player who has chosen Chinese in Settings, and a function that lets its texts arrive."""
    page, held = new_page(service_workers="block"), []
    page.route("**/first-zh.*.js", lambda route: held.append(route))
    player = PagePlayer(page, server.url)
    page.click("#settings")
    page.get_by_label("中文").check()

    def arrive():
        [route] = held
        route.continue_()
        page.evaluate("(url) => import(url).then(() => new Promise(setTimeout))", route.request.url)

    return player, arrive


def test_settings_stay_closed_when_the_chosen_language_arrives_late(chinese_on_its_way):
    player, arrive = chinese_on_its_way
    player.close_sheet()
    arrive()
    expect(player.page.locator("#settings")).to_have_accessible_name("设置")
    expect(player.page.locator("#settings")).to_be_focused()
    expect(player.page.locator("dialog")).to_have_count(0)


def test_a_language_that_arrives_late_gives_way_to_a_later_choice(chinese_on_its_way):
    player, arrive = chinese_on_its_way
    player.page.get_by_label("English").check()
    arrive()
    expect(player.page.get_by_label("English")).to_be_checked()
    expect(player.page.locator("#settings")).to_have_accessible_name("Settings")


def test_a_new_name_redraws_the_learners_sheet_unless_it_has_been_closed(new_page, server):
    player = PagePlayer(new_page(), server.url)
    player.page.click("#settings")
    player.page.click("#learners")
    name = player.page.locator("[name=yourName]")
    name.fill("Ken")
    name.press("Enter")
    expect(player.page.locator("dialog .shelf strong")).to_have_text("Ken")
    name.fill("Mei")
    name.evaluate("(box) => { box.form.requestSubmit(); box.closest('dialog').close(); }")
    assert [learner["name"] for learner in player.settle().core("learners()")] == ["Mei"]
    expect(player.page.locator("dialog")).to_have_count(0)


def test_a_round_is_won_by_keyboard_alone(new_page, server):
    player = PagePlayer(new_page(), server.url)
    keyboard = player.page.keyboard

    def focused():
        return player.page.evaluate("Number(document.activeElement.dataset.tile)")

    for _ in range(12):
        if focused() != 1:
            keyboard.press("Tab")
    keyboard.press("ArrowDown")
    assert focused() == player.game["layout"][1][0]
    for tile in (tile for pair in player.game["plan"] for tile in pair):
        player.settle()
        for _ in range(20):
            if focused() != tile:
                keyboard.press("ArrowRight" if focused() < tile else "ArrowLeft")
        keyboard.press("Enter")
    expect(player.page.locator("#next-round")).to_be_focused()
    keyboard.press("Enter")
    expect(player.page.locator("#next-card")).to_be_focused()


@pytest.mark.parametrize("mode", ["Kana · Braille", "Sound · Hiragana"])
def test_what_a_screen_reader_says_does_not_give_the_answer_away(player, mode):
    player.choose(mode)
    for tile in player.tiles():
        said = player.tile(tile).aria_snapshot()
        assert "row" in said
        assert (player.key(tile) in said) == (player.side(tile) == 0)


def test_the_first_board_takes_under_200_kb_all_from_this_server(new_page, server):
    page = new_page(**PHONE, locale="zh-CN", service_workers="block")
    # The rest of the game is fetched after some seconds, however slow this machine is to tap.
    page.add_init_script("performance.now = () => 0")
    page.goto(server.url)
    page.click("#next-task")
    expect(page.locator(".stroke")).not_to_have_count(0)
    page.evaluate("document.fonts.ready")
    entries = page.evaluate("performance.getEntries().filter((e) => e.transferSize).map((e) => e.toJSON())")
    page.click("#start-matching")
    expect(page.locator(".tile:visible")).to_have_count(20)
    assert all(entry["name"].startswith(server.url) for entry in entries)
    assert all(any(entry["name"].endswith(kind) for entry in entries) for kind in (".wasm", ".woff2"))
    assert sum(entry["transferSize"] for entry in entries) < 200_000
