"""A teacher and three pupils at the page. Each screen that is checked leaves its picture in `tmp_path`."""

import csv
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from page_players import AS_ON_PLAIN_HTTP, PATIENT, PagePlayer, screen
from playwright.sync_api import expect
from serving import PHONE, assert_accessible

PLAN_RACE = (Path(__file__).parent / "plan_race.js").read_text("utf-8").rstrip(";\n")
TAP_IN_RACE = """(tiles) => tiles.forEach(
    (n) => document.querySelector(`.race-board [data-tile='${n}']`).click())"""
MARKUP = "=1+1<img src=x>"
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture
def check(tmp_path):
    def check_screen(page, name):
        page.screenshot(path=tmp_path / f"{name}.png")
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth"), name
        assert page.locator("main img").count() == 0
        assert_accessible(page)

    return check_screen


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.click(f'.tabs a[href$="/{name}"]')
    expect(page.locator(f'.tabs [aria-current][href$="/{name}"]')).to_be_visible()


def make_class(page, server, name):
    """Gives the recovery code, the link and the short code."""
    page.goto(server.url)
    page.click('a[href="#classes"]')
    page.fill("[name=class-name]", name)
    page.keyboard.press("Enter")
    recovery = page.input_value("dialog .copyable")
    page.click("#kept")
    return recovery, page.input_value(".copyable"), page.inner_text(".class-code")


def give_name(page, name):
    expect(page.locator(".seen li")).to_have_count(3)
    page.fill("[name=pupil-name]", name)
    page.keyboard.press("Enter")


def joined(page, link, name):
    page.context.add_init_script(AS_ON_PLAIN_HTTP)
    pupil = PagePlayer(page, link)
    give_name(page, name)
    expect(page.locator(".class-home h2")).to_be_visible()
    return pupil


def finish_homework(pupil, *, mistakes=0):
    page = pupil.page
    page.click(".homework")
    pupil.await_play()
    for _ in range(mistakes):
        pupil.tap(*pupil.wrong_pair()).settle()
    for _ in range(8):
        pupil.finish()
        expect(page.locator(".homework-news")).not_to_be_empty()
        if page.locator(".homework-news.opened").count():
            return
        page.click("#next-round")
        expect(page.locator(".summary")).to_have_count(0)
    pytest.fail("the homework does not end")


def clear_race(page, *, mistakes=0):
    plan = page.evaluate(PLAN_RACE)
    page.evaluate(TAP_IN_RACE, plan["wrong"] * mistakes + [tile for move in plan["moves"] for tile in move])


def test_a_teacher_and_three_pupils_go_through_homework_the_report_and_a_race(server, new_page, check):
    teacher = new_page(**PROJECTOR, reduced_motion="reduce")
    _, link, code = make_class(teacher, server, "Japanese 1")
    teacher.click("#set-homework")
    expect(teacher.locator(".material")).to_contain_text("あ い う え お")
    check(teacher, "homework-form")
    teacher.click("#confirm")
    expect(teacher.locator(".counts")).to_have_count(1)

    # One types the code, and two follow the link.
    aiko = PagePlayer(new_page(**PHONE, reduced_motion="reduce"), f"{server.url}/#classes")
    aiko.page.fill("[name=class-code]", code.lower())
    aiko.page.keyboard.press("Enter")
    expect(aiko.page.locator(".seen")).to_contain_text("Your teacher sees")
    check(aiko.page, "joining")
    give_name(aiko.page, "Aiko")
    expect(aiko.page.locator(".homework")).to_contain_text("Due in 7 days")
    check(aiko.page, "pupil-home")
    ben = joined(new_page(**screen(320, 568), locale="zh-CN", reduced_motion="reduce"), link, "Ben")
    chen = joined(new_page(**screen(640, 360), reduced_motion="reduce"), link, "Chen")
    expect(teacher.locator("#joined")).to_have_text("3 pupils have joined.")

    finish_homework(aiko, mistakes=1)
    expect(aiko.page.locator(".homework-news")).to_have_text("Finished and handed in")
    check(aiko.page, "homework-done")
    ben.await_offline("open").page.context.set_offline(True)
    finish_homework(ben)
    ben.page.click("#next-round")
    expect(ben.page.locator(".homework")).to_contain_text("连上服务器后自动提交")
    check(ben.page, "pupil-offline")

    open_tab(teacher, "report")
    statuses = teacher.locator(".marks td [data-work]")
    expect(statuses).to_have_text(["Finished", "Not begun", "Not begun"])
    ben.page.context.set_offline(False)
    expect(ben.page.locator(".homework")).to_contain_text("已完成并提交")
    with closing(sqlite3.connect(server.data_dir / "gridlink.sqlite3")) as database, database:
        now = teacher.evaluate("Date.now()")
        class_id = teacher.url.split("/")[-2]
        database.execute("UPDATE assignments SET due = ? WHERE class = ?", (now, class_id))
    teacher.click("#refresh")
    expect(statuses).to_have_text(["Finished", "Finished", "Not begun · Late"])
    expect(teacher.locator(".mix-ups li")).to_have_count(1)
    expect(teacher.locator(".class-chart .chart-cell")).to_have_count(5)
    check(teacher, "report")
    with teacher.expect_download() as download:
        teacher.click("#csv-pupils")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows[1:]] == ["Aiko", "Ben", "Chen"]
    teacher.click("#set-weakest")
    expect(teacher.get_by_text("Set: ")).to_be_focused()
    open_tab(teacher, "overview")
    expect(teacher.locator(".counts")).to_have_count(2)
    check(teacher, "class")

    teacher.click("#new-race")
    teacher.click("#confirm")
    expect(teacher.locator("#start-race")).to_be_visible()
    aiko.page.click("#next-round")
    aiko.page.get_by_role("link", name="Join the race").click()
    ben.visit(link)
    expect(teacher.locator(".lobby li")).to_have_text(["Aiko", "Ben"])
    check(teacher, "lobby")
    check(ben.page, "pupil-lobby")
    teacher.click("#start-race")
    expect(ben.page.locator(".race-board .tile").first).to_be_visible()
    # One comes late, and one reloads and then loses the Wi-Fi.
    chen.visit(link)
    for pupil in (aiko, ben, chen):
        expect(pupil.page.locator(".race-board .tile").last).to_be_in_viewport(ratio=1)
    assert aiko.picture() == ben.picture() == chen.picture()
    check(chen.page, "pupil-race-sideways")
    for tile in ben.page.evaluate(PLAN_RACE)["moves"][0]:
        ben.tile(tile).press("Enter")
    expect(teacher.locator(".ranking li", has_text="Ben")).to_contain_text("1 / ")
    before = ben.picture()
    ben.page.reload()
    expect(ben.page.locator(".race-board .tile")).to_have_count(sum(map(len, before)))
    assert ben.picture() == before
    check(ben.page, "pupil-race")
    clear_race(aiko.page)
    expect(aiko.page.locator("#my-result")).to_contain_text("You are number 1", **PATIENT)
    check(teacher, "race")
    ben.page.context.set_offline(True)
    clear_race(ben.page)
    expect(ben.page.locator("#my-result")).to_contain_text("服务器收到后才会停表")
    ben.page.context.set_offline(False)
    expect(ben.page.locator("#my-result")).to_contain_text("第 2 名")
    clear_race(chen.page, mistakes=2)
    expect(teacher.locator(".podium strong")).to_have_text(["Aiko", "Ben", "Chen"])
    expect(teacher.locator(".ranking li").last).to_contain_text("2 wrong")
    expect(teacher.locator(".mix-ups li")).to_have_count(1)
    check(teacher, "podium")
    check(ben.page, "pupil-podium")

    teacher.click("#new-race")
    teacher.click("#confirm")
    expect(teacher.locator(".lobby li")).to_have_count(3)


def test_a_teacher_on_a_small_phone_looks_after_the_class(server, new_page, check):
    first = new_page()
    recovery, link, _ = make_class(first, server, MARKUP)
    teacher = new_page(**screen(320, 568), color_scheme="dark", reduced_motion="reduce")
    teacher.goto(first.url)
    expect(teacher.locator(".page h2")).to_have_text("This class is not here")
    teacher.get_by_role("link", name="All classes").click()
    teacher.click("summary")
    teacher.fill("[name=recovery]", recovery)
    press(teacher, "Recover")
    expect(teacher.locator(".offer")).to_contain_text(MARKUP)
    check(teacher, "entrance")
    teacher.click(".offer")

    teacher.click("#set-homework")
    teacher.get_by_label("Words", exact=True).check()
    teacher.get_by_label("To card").fill("2")
    teacher.get_by_label("From card").fill("3")
    expect(teacher.locator(".material")).to_have_text("Choose some cards first.")
    teacher.get_by_label("To card").fill("8")
    expect(teacher.locator(".material")).to_contain_text("6 cards")
    check(teacher, "words-form")
    teacher.click("#confirm")
    press(teacher, "Edit")
    teacher.fill("[name=title]", MARKUP)
    press(teacher, "Save")
    expect(teacher.locator(".shelf bdi")).to_have_text(MARKUP)

    pupil, twin = (joined(new_page(**PHONE), link, MARKUP) for _ in range(2))
    pupil.page.click(".homework")
    pupil.await_play().page.evaluate("document.getElementById('start-matching')?.click()")
    expect(pupil.page.locator("#study")).to_contain_text(MARKUP)
    pupil.finish()
    expect(pupil.page.locator(".homework-news")).to_contain_text("The goal:")
    open_tab(teacher, "pupils")
    expect(teacher.locator(".roster li")).to_contain_text(["Another pupil has this name"] * 2)
    check(teacher, "pupils")
    teacher.locator(".roster button").last.click()
    check(teacher, "pupil")
    teacher.click("#merge")
    teacher.click("#confirm")
    expect(teacher.locator(".roster li")).to_have_count(1)
    open_tab(teacher, "report")
    expect(teacher.locator(".marks tbody th")).to_have_text(MARKUP)
    check(teacher, "report-of-words")

    open_tab(teacher, "pupils")
    teacher.click("#joining")
    expect(teacher.locator("#joining")).to_have_text("Open joining")
    newcomer = PagePlayer(new_page(**PHONE), link).page
    expect(newcomer.locator(".joining")).to_contain_text("closed to new pupils")
    teacher.click(".roster button")
    teacher.fill("[name=name]", "Dai")
    press(teacher, "Rename")
    teacher.click(".roster button")
    teacher.click("#let-back")
    newcomer.goto(teacher.input_value("dialog .copyable"))
    press(newcomer, "I am Dai")
    expect(newcomer.locator(".homework")).to_contain_text(MARKUP)
    twin.reload()
    expect(twin.page.locator(".class-home")).to_contain_text(f"You are no longer in {MARKUP}")

    newcomer.click('a[href="#classes"]')
    press(newcomer, "Leave")
    newcomer.click("#confirm")
    expect(newcomer.locator(".shelf")).to_have_count(0)
    teacher.keyboard.press("Escape")
    expect(teacher.locator(".roster li")).to_have_count(0)
    teacher.click("#delete-class")
    teacher.click("#confirm")
    expect(teacher).to_have_url(re.compile("#classes$"))
    newcomer.goto(link)
    expect(newcomer.locator(".outcome.failed")).to_contain_text("code")


def test_a_teacher_takes_things_back(server, new_page):
    teacher = new_page(service_workers="block")
    _, link, _ = make_class(teacher, server, "Monday")
    pupil = joined(new_page(**PHONE), link, "Aiko")
    teacher.click("#set-homework")
    teacher.get_by_label("Words", exact=True).check()
    teacher.get_by_label("From card").fill("0")
    teacher.get_by_label("To card").fill("6.5")
    expect(teacher.locator(".material")).to_contain_text("6 cards")
    teacher.get_by_label("From card").fill("")
    teacher.get_by_label("To card").fill("")
    teacher.click("#confirm")
    report = teacher.locator(".shelf a").get_attribute("href")
    press(teacher, "Edit")
    teacher.click("#delete-homework")
    teacher.click("#confirm")
    expect(teacher.get_by_role("button", name="Edit", exact=True)).to_have_count(0)
    teacher.goto(server.url + "/" + report)
    expect(teacher.locator(".report-choice")).to_be_visible()

    open_tab(teacher, "pupils")
    expect(teacher.locator(".roster li")).to_have_count(1)
    teacher.route("**/api/**", lambda route: route.abort())
    teacher.click('.tabs a[href$="/overview"]')
    expect(teacher.locator(".failure")).to_contain_text("cannot be reached")
    teacher.unroute("**/api/**")
    press(teacher, "Try again")
    open_tab(teacher, "pupils")
    teacher.click("#new-code")
    teacher.click("#confirm")
    teacher.click(".roster button")
    teacher.click("#remove-pupil")
    teacher.click("#confirm")
    expect(teacher.locator(".roster li")).to_have_count(0)
    pupil.reload()
    expect(pupil.page.locator(".class-home")).to_contain_text("You are no longer in Monday")
    pupil.page.goto(link)
    expect(pupil.page.locator(".outcome.failed")).to_contain_text("code")
