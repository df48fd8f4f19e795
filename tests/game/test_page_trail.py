"""The trail game in Chromium."""

from itertools import pairwise

import pytest
from page_players import PagePlayer, screen
from playwright.sync_api import expect
from serving import assert_accessible

WORDS = {
    "ねこ": "cat",
    "さくら": "cherry",
    "がっこう": "school",
    "いぬ": "dog",
    "やまみち": "trail",
    "そと": "outside",
}
KANA = {meaning: kana for kana, meaning in WORDS.items()}


@pytest.fixture
def player(new_page, server):
    player = PagePlayer(new_page(**screen(320, 568), reduced_motion="reduce"), server.url)
    deck = player.core(
        "saveDeck(given)", {"name": "Words", "languages": ["ja", "en"], "pairs": [*WORDS.items()]}
    )
    player.start_task({"type": "trail", "deck": deck})
    # Its code is fetched apart from the first board's.
    expect(player.page.locator(".trail")).to_be_visible()
    return player


def asked(player):
    """The clue's word, and its cells."""
    game = player.settle().game
    kana = KANA[game["words"][game["current"]]["meaning"]]
    return kana, player.path_of(kana)


def test_words_are_traced_by_dragging_tapping_and_keyboard(player):
    page = player.page
    kana, path = asked(player)
    expect(page.locator(".clue")).to_contain_text(WORDS[kana])
    player.drag(path)
    expect(page.locator("#message")).to_contain_text(f"{kana} {WORDS[kana]}")
    expect(page.locator(".trail [data-found]")).to_have_count(len(kana))

    other, path = asked(player)
    for cell in path:
        player.cell(cell).tap()
    expect(page.locator(".trail [data-found]")).to_have_count(len(kana + other))
    colours = page.locator(".trail [data-found]").evaluate_all(
        "all => all.map((e) => getComputedStyle(e).backgroundColor)"
    )
    assert len(set(colours)) == 2
    assert_accessible(page)
    expect(player.reload().page.locator(".trail [data-found]")).to_have_count(len(kana + other))

    arrows = {(-1, 0): "ArrowUp", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (0, 1): "ArrowRight"}
    while player.settle().game["current"] is not None:
        _, path = asked(player)
        player.cell(path[0]).press("Enter")
        for (row, col), (to_row, to_col) in pairwise(path):
            page.keyboard.press(arrows[to_row - row, to_col - col])
            page.keyboard.press("Space")
    expect(page.locator("#next-round")).to_be_focused()


def test_a_hint_shows_the_next_cell_and_a_path_can_be_taken_back(player):
    page, (_, path) = player.page, asked(player)
    chosen = page.locator(".trail [aria-pressed=true]")
    page.click("#hint")
    expect(player.cell(path[0])).to_have_attribute("data-hint", "1")
    for count in (1, 0, 1):
        player.cell(path[0]).tap()
        expect(chosen).to_have_count(count)
    page.click("#clear")
    expect(chosen).to_have_count(0)
    player.drag(path[::-1])
    expect(page.locator("#message")).to_contain_text("is not the word")
    page.locator(".words button").last.click()
    expect(page.locator(".clue")).to_contain_text(player.game["words"][-1]["meaning"])


def test_a_word_that_tab_reaches_is_whole_on_the_screen(player):
    page = player.page
    page.set_viewport_size({"width": 640, "height": 360})
    words = page.locator(".words button").all()
    words[0].focus()
    for key, reached in (("Tab", words[1:]), ("Shift+Tab", words[-2::-1])):
        for word in reached:
            page.keyboard.press(key)
            expect(word).to_be_focused()
            expect(word).to_be_in_viewport(ratio=0.98)
