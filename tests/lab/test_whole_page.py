import pytest
from lab.lab_page import PATIENT
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, assert_accessible


@pytest.mark.parametrize(
    "visitor",
    [
        {**PHONE, "locale": "zh-CN"},
        {**DESKTOP, "color_scheme": "dark"},
        {**PHONE, "contrast": "more"},
    ],
    ids=["phone in Chinese", "dark desktop", "high contrast"],
)
def test_every_tab_is_accessible_and_fits(open_lab, visitor):
    lab = open_lab(**visitor)
    page = lab.page

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == visitor["viewport"]["width"]
        assert "undefined" not in page.content()

    expect(lab.badge).to_have_attribute("data-status", "solvable", **PATIENT)
    check()
    for tab, action in (
        ("link", ".lead button >> nth=2"),
        ("pick", "#pick"),
        ("solve", ".moves button >> nth=0"),
    ):
        lab.tab(tab)
        page.locator(action).click()
        page.locator(".transport button").last.click()
        check()


def test_the_language_follows_the_browser_and_can_be_changed(open_lab):
    lab = open_lab("link", locale="zh-CN")
    expect(lab.page.locator("html")).to_have_attribute("lang", "zh-Hans")
    lab.says("点一个方块")
    lab.press("English")
    lab.page.reload()
    lab.says("Tap a tile")


def test_both_languages_have_every_text(open_lab):
    english, chinese = open_lab().page.evaluate(
        """() => Promise.all(["en", "zh"].map(async (code) => {
            const texts = (await import(`/static/lab/texts-${code}.js`))[code];
            return Object.entries(texts).map(([key, text]) => [key, typeof text]);
        }))"""
    )
    assert english == chinese


@pytest.mark.parametrize(("tab", "cells"), [("link", 35), ("solve", 20)])
def test_a_phone_shows_what_the_colours_mean_with_the_board(open_lab, tab, cells):
    lab = open_lab(tab, **PHONE)
    lab.page.locator(".lead button").first.click()
    expect(lab.page.get_by_role("gridcell")).to_have_count(cells)
    expect(lab.page.get_by_role("slider")).to_be_enabled(**PATIENT)
    lab.page.wait_for_function(
        """() => {
            const box = (part) => document.querySelector(part).getBoundingClientRect();
            const [key, player] = [box(".stage .legend"), box(".player")];
            return key.top > 0 && key.bottom <= player.top + 1 && player.bottom <= innerHeight + 1;
        }"""
    )
