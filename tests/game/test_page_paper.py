"""Sheets printed from an exported site. The PDFs are left in `tmp_path`."""

import re
from collections import Counter

import pytest
from javascript_hosts import static_host
from page_players import screen
from playwright.sync_api import expect
from serving import assert_accessible

import gridlink as gl
from gridlink.learn.course import content

KANA = [kana for row in content()["rows"] for kana in row["kana"]]
# Whatever sticks out of its page, or out of its tile.
STRAYS = """() => [...document.querySelectorAll(".leaf *:not(svg *)")].filter((part) => {
    const frame = part.parentElement.closest(".leaf, .paper-board > div, .paper-row > div");
    const [inner, outer] = [part, frame].map((each) => each.getBoundingClientRect());
    return inner.width && (inner.right > outer.right + 2 || inner.bottom > outer.bottom + 2);
}).map((part) => part.outerHTML)"""


@pytest.fixture
def page(new_page, site_root):
    with static_host(site_root) as address:
        page = new_page(color_scheme="dark")
        page.goto(f"{address}/kana/#chart")
        page.click('a[href="#paper"]')
        yield page


@pytest.fixture
def printed(page, tmp_path):
    def count_pages(name):
        expect(page.locator(".leaves")).to_have_attribute("aria-busy", "false")
        page.evaluate("document.fonts.ready")
        page.screenshot(path=tmp_path / f"{name}.png")
        page.emulate_media(media="print")
        assert page.evaluate(STRAYS) == []
        expect(page.locator("#print")).to_be_hidden()
        pdfs = [page.pdf(path=tmp_path / f"{name}-{size}.pdf", format=size) for size in ("A4", "Letter")]
        page.emulate_media(media="null")
        (count,) = {len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs}
        assert count == page.locator(".leaf").count()
        return count

    return count_pages


def choose(page, *labels):
    for label in labels:
        page.get_by_label(label, exact=True).check()


def test_the_chart_and_writing_sheets_print_whole(page, printed):
    assert printed("chart") == 1
    expect(page.locator(".paper-row span")).to_have_text([f"{k['hiragana']} {k['katakana']}" for k in KANA])
    choose(page, "Writing", "Both")
    assert printed("writing") == 6
    page.fill("[name=typed]", "ぼ, ｷｬ 猫 ぼ")
    expect(page.locator(".to-write p span")).to_have_text(["ぼ", "キ", "ャ"])
    expect(page.locator(".to-write").first.locator("text")).to_have_text(list("123456"))
    page.set_viewport_size(screen(320, 568)["viewport"])
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert_accessible(page)
    page.fill("[name=typed]", "cat")
    expect(page.locator(".outcome.failed")).to_have_text("Tick a row, or type some kana.")
    expect(page.locator("#print")).to_be_hidden()


def test_a_link_puzzle_of_the_games_words_credits_them(page):
    choose(page, "Link puzzle")
    page.get_by_label("Made from").select_option(label="Greetings")
    expect(page.locator(".leaf-foot")).to_contain_text(["EDICT", "EDICT"])


def test_a_link_puzzles_key_wins_it(page, printed):
    choose(page, "Link puzzle", "Large", "2")
    assert printed("link") == 3
    puzzle, _, key, _ = page.locator(".paper-board").all()
    texts = puzzle.locator("span").all_text_contents()
    assert key.locator("span").all_text_contents() == texts
    assert not any(puzzle.locator("b").all_text_contents())
    kind = {text: n for n, k in enumerate(KANA[:15], 1) for text in (k["hiragana"], k["romaji"]["hepburn"])}
    rows = [texts[start : start + 6] for start in range(0, 48, 6)]
    board = gl.Board(
        [[kind[text] for text in row] for row in rows],
        sides=[[int(text.isascii()) for text in row] for row in rows],
    )
    turns = [int(turn) for turn in key.locator("b").all_text_contents()]
    cells = [divmod(place, 6) for place in sorted(range(48), key=turns.__getitem__)]
    assert board.replay(zip(cells[::2], cells[1::2], strict=True)).tile_count == 0
    assert_accessible(page)
    page.select_option('[name="paper.source"]', index=3)
    assert printed("link-of-words") == 3


def test_a_trails_key_spells_its_words(page, printed):
    choose(page, "Word trail", "2")
    assert printed("trail") == 3
    puzzle, key = page.locator(".leaf").first, page.locator(".trail-key").first
    symbols = puzzle.locator("text").evaluate_all(
        "all => all.map((text) => [text.getAttribute('x'), text.getAttribute('y'), text.textContent])"
    )
    grid = {(float(x) // 10, float(y) // 10): symbol for x, y, symbol in symbols}
    trails = [
        [tuple(float(at) // 10 for at in point.split(",")) for point in line.get_attribute("points").split()]
        for line in key.locator(".band").all()
    ]
    assert Counter(cell for trail in trails for cell in trail) == Counter(list(grid))
    expect(key.locator(".answer")).to_have_text(["".join(map(grid.get, trail)) for trail in trails])
    expect(puzzle.locator(".answer i")).to_have_count(len(grid))
    assert set(grid.values()) <= {kana["hiragana"] for kana in KANA[:15]}
    assert_accessible(page)
    page.select_option('[name="paper.source"]', index=3)
    assert printed("trail-of-words") == 3


def test_a_site_with_no_server_offers_no_classes(page):
    page.evaluate("location.hash = 'classes'")
    expect(page.locator(".welcome")).to_be_visible()
    expect(page.locator('a[href="#classes"]')).to_have_count(0)
    page.click('a[href="#learn/map"]')
    expect(page.locator('a[href="#paper"]')).to_be_visible()
    expect(page.locator('a[href="#classes"]')).to_have_count(0)
