"""Playing in Chromium."""

import pytest
from game_players import BASIC_ROWS, PATIENT, TRAP, PagePlayer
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
SLOW_NETWORK = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture
def player(new_page, server):
    return PagePlayer(new_page(**PHONE, reduced_motion="reduce"), server)


def message(player):
    return expect(player.page.locator("#message"))


def hold_hint(player):
    """Presses Hint, and gives the request, which goes no further until it is told to."""
    held = []
    player.page.route("**/api/game/hint", lambda route: held.append(route), times=1)
    player.page.click("#hint")
    while not held:
        player.page.wait_for_timeout(20)
    return held[0]


def tap_at_once(player, pairs):
    tiles = [tile for pair in pairs for tile in pair]
    player.page.evaluate(
        "tiles => tiles.forEach((n) => document.querySelector(`[data-tile='${n}']`).click())", tiles
    )


@screens
def test_a_round_is_won_by_clicking_in_every_mode(new_page, server, screen):
    player = PagePlayer(new_page(**screen, reduced_motion="reduce"), server)
    for mode in MODES:
        player.choose(mode)
        expect(player.page.locator("#study")).to_contain_text(mode)
        for pair in player.plan():
            player.tap(*pair)
        expect(player.page.get_by_role("heading", name="Board cleared!")).to_be_visible()


def test_a_newcomer_sees_the_rule_and_a_match_shows_its_line_and_reading(player):
    page = player.page
    expect(page.locator("#rule figure")).to_have_count(3)
    expect(page.locator(".new-kana button")).to_have_count(5)
    move = player.game["moves"][0]
    card = player.game["cards"][player.card(move["pair"][0])]
    # With the clock stopped, the line stays on view. The reload puts the round's timer on that clock.
    page.clock.install()
    page.reload()
    player.settle()
    page.clock.pause_at("2100-01-01")
    with page.expect_request(f"**/clips/{card['clip']}.mp3"):
        player.tap(*move["pair"])
    assert len(page.locator(".line .halo").get_attribute("points").split()) == len(move["line"])
    expect(page.locator(".reading")).to_have_text(card["reading"])
    page.clock.run_for(2000)
    expect(page.locator("#timer")).to_have_text("0:02")


def test_muting_lasts_and_stops_the_clips(player):
    player.page.click("#mute")
    player.page.reload()
    requests = []
    player.page.on("request", lambda request: requests.append(request.url))
    player.settle().tap(*player.legal()[0])
    assert len(player.settle().on_page()) == 18
    assert not [url for url in requests if url.endswith(".mp3")]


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
    player.settle().finish()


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


def test_a_solution_that_cannot_be_fetched_says_why(player):
    player.page.route("**/api/game/solution", lambda route: route.abort())
    player.page.click("#watch")
    message(player).to_contain_text("cannot be reached")
    expect(player.page.locator("#watch")).to_have_text("Solution")


def test_a_hint_that_is_overtaken_does_not_block_the_next(player):
    hold_hint(player)
    player.page.click("#shuffle")
    player.page.click("#hint")
    expect(player.page.locator(".hinted")).to_have_count(2, **PATIENT)


def test_a_hint_that_a_new_deal_overtakes_blames_no_other_tab(player):
    request = hold_hint(player)
    player.page.click("#deal")
    player.settle()
    with player.page.expect_request_finished(lambda finished: finished.url.endswith("/hint")):
        request.continue_()
    player.settle()
    message(player).to_contain_text("Match each hiragana")


def test_every_control_is_safe_to_press_again_fast(player):
    player.tap(*player.legal()[0])
    player.page.evaluate(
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
def test_quick_taps_on_a_slow_network_are_neither_lost_nor_refused(player, gravity):
    plan = player.start(options={"gravity": gravity}).plan()
    player.page.context.new_cdp_session(player.page).send("Network.emulateNetworkConditions", SLOW_NETWORK)
    tap_at_once(player, plan)
    expect(player.page.locator(".summary")).to_be_visible(**PATIENT)


def test_a_listed_pair_goes_without_the_server_and_play_resumes_after_a_restart(new_page, start_server):
    server = start_server()
    player = PagePlayer(new_page(), server)
    plan = player.plan()
    server.kill()
    player.tap(*plan[0])
    assert len(player.on_page()) == 18
    tap_at_once(player, plan[1:4])
    expect(player.page.locator("#connection")).to_contain_text("No connection")
    server.start()
    assert len(player.settle().tiles()) == 12
    expect(player.page.locator("#connection")).to_be_empty()
    player.page.reload()
    assert player.settle().on_page() == sorted(player.tiles())


def test_two_tabs_on_one_game_catch_up_with_each_other(player, server):
    other = PagePlayer(player.page.context.new_page(), server)
    first, second = player.plan()[:2]
    player.tap(*first)
    player.settle()
    other.tap(*second)
    assert other.settle().on_page() == sorted(other.tiles())
    assert len(other.tiles()) == 16
    other.page.click("#deal")
    other.settle()
    player.page.click("#shuffle")
    message(player).to_contain_text("another tab")
    assert len(player.settle().on_page()) == 20


def test_a_round_is_won_by_keyboard_alone(new_page, server):
    player = PagePlayer(new_page(), server)
    keyboard = player.page.keyboard

    def focused():
        return player.page.evaluate("Number(document.activeElement.dataset.tile)")

    for _ in range(12):
        if focused() != 1:
            keyboard.press("Tab")
    keyboard.press("ArrowDown")
    assert focused() == player.game["layout"][1][0]
    for tile in (tile for pair in player.plan() for tile in pair):
        player.settle()
        for _ in range(20):
            if focused() != tile:
                keyboard.press("ArrowRight" if focused() < tile else "ArrowLeft")
        keyboard.press("Enter")
    expect(player.page.locator("#next-round")).to_be_focused()
    keyboard.press("Enter")
    expect(player.page.locator(".tile:focus")).to_have_count(1)


@pytest.mark.parametrize("mode", ["Kana · Braille", "Sound · Hiragana"])
def test_what_a_screen_reader_says_does_not_give_the_answer_away(player, mode):
    player.choose(mode)
    for tile in player.tiles():
        said = player.tile(tile).aria_snapshot()
        assert "row" in said
        assert (player.key(tile) in said) == (player.side(tile) == 0)


@screens
def test_the_largest_board_fits_with_tiles_of_44_pixels(new_page, server, screen):
    player = PagePlayer(new_page(**screen), server)
    player.page.click("#study")
    player.page.get_by_label("Pick rows").check()
    player.page.click("#all-basic")
    player.page.get_by_label("Large").check()
    player.page.click("#start")
    assert player.settle().game["options"]["sets"] == BASIC_ROWS
    assert len(player.tiles()) >= (48 if screen is PHONE else 96)
    sizes = player.page.locator(".slab").evaluate_all(
        "all => all.flatMap((e) => [e.offsetWidth, e.offsetHeight])"
    )
    assert min(sizes) >= 44
    stage = player.page.locator("#stage")
    assert stage.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")


def test_the_first_board_takes_under_200_kb_all_from_this_server(new_page, server):
    page = PagePlayer(new_page(**PHONE), server).page
    page.wait_for_function("() => performance.getEntries().some((e) => e.name.endsWith('.woff2'))")
    entries = page.evaluate("performance.getEntries().filter((e) => e.transferSize).map((e) => e.toJSON())")
    assert all(entry["name"].startswith(server.url) for entry in entries)
    assert any(entry["name"].endswith(".woff2") for entry in entries)
    assert sum(entry["transferSize"] for entry in entries) < 200_000
