"""The refusals of the server and the core, as the Chinese page shows them."""

import json
import re

import pytest
from page_players import PATIENT, PagePlayer
from playwright.sync_api import expect
from serving import PHONE
from workbooks import workbook

from gridlink.export.folders import CLIENT
from gridlink.learn.store.database import _CAUSES, StorageError

PROGRESS = {"format": "gridlink-progress", "version": 1, "rounds": [], "decks": []}
# No two in a row have the same refusal, so that the one before cannot pass for the next.
WORD_LISTS = [
    ("empty.txt", b"", "没有读到词对"),
    ("deck.apkg", b"PK\x03\x04", "Anki 牌组包已损坏"),
    ("one column.txt", "ねこ\nいぬ\n".encode(), "没有读到词对"),
    ("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64), "旧版 xls"),
    ("cut.xlsx", workbook([["ねこ", "cat"]])[:200], "工作簿已损坏"),
    ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "UTF-8"),
    ("long.txt", b"a\tb\nc\t" + b"d" * 1001, "第 2 行：每个词最多 1000 个字符"),
    ("many.txt", "".join(f"w{n}\tm{n}\n" for n in range(20_100)).encode(), "最多 20,000 对"),
    ("huge.txt", b"a\tb\n" * (4 * 2**20 + 1), "不能超过 16 MiB"),
]
PROGRESS_FILES = [
    ({"hello": 1}, "不是本游戏导出的进度文件"),
    (PROGRESS | {"version": 99}, "更新的版本"),
    (PROGRESS | {"rounds": [{}]}, "进度文件已损坏"),
]


@pytest.fixture
def page(new_page, server):
    return PagePlayer(new_page(**PHONE, locale="zh-CN"), server.url).page


def upload(page, name, content):
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": content})


def expect_refusal(page, words):
    expect(page.locator(".outcome.failed")).to_contain_text(words, **PATIENT)
    expect(page.locator(".outcome.failed")).to_be_in_viewport()


def test_a_bad_word_list_is_refused_in_chinese(page, tmp_path):
    page.click('nav a[href="#decks"]')
    for name, content, words in WORD_LISTS:
        (tmp_path / name).write_bytes(content)
        page.set_input_files("[type=file]", tmp_path / name)
        expect_refusal(page, words)
    upload(page, "gbk.csv", "猫,ねこ\n狗,いぬ\n".encode("gbk"))
    expect(page.locator("table")).to_be_visible()
    page.select_option("[name=encoding]", "utf-8")
    expect_refusal(page, "文件不是 utf-8 编码")


def test_a_bad_progress_file_or_code_is_refused_in_chinese(page):
    page.click('nav a[href="#progress"]')
    for content, words in PROGRESS_FILES:
        upload(page, "progress.json", json.dumps(content).encode())
        expect(page.locator(".outcome.failed")).to_contain_text(words)
    page.reload()
    page.fill("[name=code]", "AAAA-BBBB-CCCC-DDDD-EEEE")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome.failed")).to_contain_text("没有这个恢复码")


def test_a_dead_link_is_explained_in_chinese(page, server):
    for link, words in (
        ("?board=gone", "已失效"),
        (f"?deck={'x' * 200}", "不完整"),
        ("?deck=gone", "已失效"),
    ):
        page.goto(f"{server.url}/{link}")
        expect(page.locator("#message")).to_contain_text(words)


def test_storage_trouble_is_explained_in_chinese(page):
    bodies = [StorageError.because(*cause).to_json() for cause in _CAUSES.values()]
    page.context.route("**/api/game/sync", lambda route: route.fulfill(status=507, json=bodies[0]))
    page.click('nav a[href="#progress"]')
    page.click("#sync")
    expect(page.locator(".sync")).to_contain_text("磁盘已满")
    sentences = page.evaluate(
        "async (all) => all.map((await import('/static/common/refusals-zh.js')).inChinese)", bodies
    )
    assert not re.search("[a-z]", "".join(sentences))
    bodies[0] = {"detail": "something new", "code": "unlisted", "values": {}}
    page.click("#sync")
    expect(page.locator(".sync")).to_contain_text("操作没有成功（Something new）")


def test_every_refusal_of_the_core_has_chinese_words():
    def keys(path):
        return re.findall(r"^ +(\w+): ", path.read_text("utf-8"), re.MULTILINE)

    translated = keys(CLIENT / "common/refusals-zh.js") + keys(CLIENT / "page/texts/first-zh.js")
    untranslated = [code for code in keys(CLIENT / "core/errors.js") if code not in translated]
    # The page offers only options that exist.
    assert untranslated == ["bad_option", "unknown_kana_set"]
