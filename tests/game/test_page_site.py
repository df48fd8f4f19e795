"""`gridlink export site`, and the game that it writes, on plain file servers."""

import json
import mimetypes
import re
from http.server import SimpleHTTPRequestHandler

import pytest
from command_line import gridlink
from game_players import WORDS
from javascript_hosts import static_host
from page_players import AS_ON_PLAIN_HTTP, PagePlayer
from playwright.sync_api import expect
from serving import PHONE, assert_accessible, export_site

from gridlink.export import site
from gridlink.export.folders import CLIENT

# Resolves once the clip has been decoded.
NOTE_SOUND = """() => {
    const { play } = Audio.prototype;
    window.sound = new Promise((resolve) => {
        Audio.prototype.play = function () {
            resolve(play.call(this).then(() => this.duration));
            return sound;
        };
    });
}"""
TRY_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((done) => { installing ? (installing.onstatechange = done) : done(); });
}"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def use_every_screen(player):
    page = player.settle().page
    for tool in ("#hint", "#shuffle", "#deal"):
        page.click(tool)
        player.settle()
    player.finish().go_to("chart")
    page.evaluate(NOTE_SOUND)
    page.click('[data-kana="pyo"]')
    expect(page.locator(".stroke")).not_to_have_count(0)
    assert page.evaluate("sound") > 0.1
    player.close_sheet()
    page.click("#settings")
    expect(page.locator("dialog")).to_contain_text("How to play")
    player.close_sheet()
    expect(player.go_to("progress").locator('.chart-cell[data-mastery="learning"]')).not_to_have_count(0)
    player.go_to("decks").locator(".shelf").get_by_role("button", name="Play").click()
    expect(page.locator(".tile", has_text="ともだち")).to_have_count(2)
    expect(page.locator("#banner")).to_be_empty()


def test_exporting_again_replaces_only_its_own_files(tmp_path):
    own = [tmp_path / "CNAME", tmp_path / "gridlink" / "notes.0123456789.txt"]
    export_site(tmp_path, WORDS)
    for path in own:
        path.write_text("mine")
    export_site(tmp_path)
    assert set(contents(tmp_path)) == {*own, *(tmp_path / name for name in site.site_files())}
    assert [path.read_text() for path in own] == ["mine", "mine"]


def test_a_bad_deck_or_another_sites_page_means_that_nothing_is_written(tmp_path):
    good, bad, page = tmp_path / "good.txt", tmp_path / "bad.txt", tmp_path / "index.html"
    for path, text in ((good, WORDS), (bad, "ねこ\nいぬ\n"), (page, "<h1>Mine</h1>")):
        path.write_text(text, encoding="utf-8")
    before = contents(tmp_path)
    with_bad_deck = gridlink("export", "site", tmp_path / "new", "--deck", good, "--deck", bad)
    over_a_page = gridlink("export", "site", tmp_path)
    assert (with_bad_deck.status, over_a_page.status) == (2, 2)
    assert "bad.txt" in with_bad_deck.err
    assert "index.html" in over_a_page.err
    assert contents(tmp_path) == before
    assert not (tmp_path / "new").exists()


def test_the_site_has_its_licences_and_png_icons(site_root):
    folder = site_root / "kana"
    licences = next(folder.glob("gridlink/licences.*")).read_text("utf-8")
    assert all(name in licences for name in ("MIT License", "Open Font License", "KanjiVG", "MMDAgent"))
    icons = [icon["src"] for icon in json.loads((folder / site.MANIFEST).read_bytes())["icons"]]
    icons += re.findall(r'"apple-touch-icon" href="([^"]+)"', (folder / site.PAGE).read_text("utf-8"))
    widths = {int.from_bytes((folder / icon).read_bytes()[16:20]) for icon in icons}
    assert widths == {180, 192, 512}


def test_a_round_is_won_with_the_network_off_and_the_host_stopped(new_page, site_root):
    page = new_page(**PHONE)
    with static_host(site_root) as host:
        player = PagePlayer(page, f"{host}/kana").await_offline().move()
        assert not page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]
    page.context.set_offline(True)
    assert len(player.move().visit(f"{host}/kana/index.html").on_page()) == 16
    for pair in player.game["plan"]:
        player.tap(*pair)
    page.click("#next-round")
    use_every_screen(player)
    assert player.visit(f"{host}/kana/?daily").game["origin"] == "daily"
    part = page.evaluate("""async () => {
        const { files } = JSON.parse(document.getElementById("site").textContent);
        const answer = await fetch(files["a.mp3"], { headers: { range: "bytes=0-1" } });
        return [answer.status, answer.headers.get("content-range"), (await answer.blob()).size];
    }""")
    assert part == [206, f"bytes 0-1/{(CLIENT / 'assets/clips/a.mp3').stat().st_size}", 2]


def test_on_plain_http_an_open_page_plays_on(new_page, site_root):
    page = new_page()
    page.add_init_script(AS_ON_PLAIN_HTTP)
    with static_host(site_root) as host:
        player = PagePlayer(page, f"{host}/kana/").await_offline("open")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    use_every_screen(player)


def test_a_host_may_omit_the_slash_and_mistake_the_type_of_wasm(new_page, site_root, monkeypatch):
    translate = SimpleHTTPRequestHandler.translate_path
    monkeypatch.setattr(
        SimpleHTTPRequestHandler,
        "translate_path",
        lambda handler, path: translate(handler, "/kana/index.html" if path == "/kana" else path),
    )
    monkeypatch.setitem(mimetypes.types_map, ".wasm", "text/plain")
    with static_host(site_root) as host:
        assert len(PagePlayer(new_page(), f"{host}/kana").await_offline().on_page()) == 20


def test_links_work_and_what_needs_a_server_is_not_shown(new_page, site_root):
    with static_host(site_root) as host:
        page, asked = new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        teacher = PagePlayer(page, f"{host}/kana/")
        assert PagePlayer(new_page(), teacher.board_link()).game["tiles"] == teacher.game["tiles"]
        teacher.go_to("progress")
        expect(page.locator(".export")).to_be_visible()
        expect(page.locator(".sync, #show-code, [name=code]")).to_have_count(0)
        assert_accessible(page)
        teacher.go_to("decks")
        expect(page.locator(".shelf button")).to_have_text(["Play", "Word trail", "Share"])
        expect(page.locator("textarea")).to_have_count(0)
        page.get_by_role("button", name="Share").click()
        assert PagePlayer(new_page(), page.input_value(".copyable")).game["subject"].startswith("deck:")
        teacher.close_sheet()
        page.click("#settings")
        expect(page.locator("dialog a")).to_have_text(["Credits and licences"])
    assert all(address.startswith(f"{host}/kana/") and "/api/" not in address for address in asked)


def test_an_update_in_mid_round_mixes_no_files_and_costs_no_move(new_page, tmp_path):
    page = new_page()
    export_site(tmp_path, WORDS)
    with static_host(tmp_path) as host:
        player = PagePlayer(page, host).await_offline().move()
        export_site(tmp_path, "そら\tsky\nうみ\tsea")
        (new_deck,) = tmp_path.glob("gridlink/deck-*")
        half_uploaded = new_deck.rename(tmp_path / "elsewhere")
        page.evaluate(TRY_UPDATE)
        expect(player.reload().go_to("decks").locator(".shelf")).to_contain_text("5 cards")
        # The reload tries too, and must have failed before the upload is finished.
        player.await_offline().page.evaluate(TRY_UPDATE)

        half_uploaded.rename(new_deck)
        player.go_to("play")
        player.reload()
        expect(page.locator("#banner")).to_contain_text("A new version is ready")
    page.context.set_offline(True)
    left = player.move().on_page()
    old_deck = page.evaluate("""async () => {
        const { files, decks } = JSON.parse(document.getElementById("site").textContent);
        return (await fetch(files[decks[0].file])).text();
    }""")
    assert "ともだち" in old_deck
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    assert player.settle().on_page() == left
    expect(player.go_to("decks").locator(".shelf")).to_contain_text("2 cards")
    page.evaluate(
        "async () => { while ((await caches.keys()).filter((n) => /^gridlink/.test(n)).length > 1); }"
    )


def test_two_sites_on_one_origin_keep_their_own_data_and_files(new_page, tmp_path):
    for folder, words in ((tmp_path, WORDS), (tmp_path / "gridlink", "そら\tsky\nうみ\tsea")):
        export_site(folder, words)
    page = new_page()
    with static_host(tmp_path) as host:
        player = PagePlayer(page, host).await_offline().finish()
        player.visit(f"{host}/gridlink/").await_offline()
    page.context.set_offline(True)
    for path, rounds, pairs in (("/gridlink/", 0, "2 cards"), ("/", 1, "5 cards")):
        expect(player.visit(host + path).go_to("decks").locator(".shelf")).to_contain_text(pairs)
        assert player.core("state.rounds") == rounds


def test_the_export_is_offered_once_there_is_something_to_lose(new_page, site_root):
    with static_host(site_root) as host:
        page = new_page(reduced_motion="reduce")
        page.add_init_script("StorageManager.prototype.persist = async () => (window.isAskedToKeep = true)")
        player = PagePlayer(page, f"{host}/kana/").finish()
        expect(page.locator(".export")).to_be_hidden()
        assert page.evaluate("window.isAskedToKeep")
        player.start().finish().start().finish()
        expect(page.locator(".summary")).to_contain_text("3 rounds are kept only in this browser")
        progress = player.exported()
        expect(player.start().finish().page.locator(".export")).to_be_hidden()

        app = new_page()
        app.add_init_script("Navigator.prototype.standalone = true")
        newcomer = PagePlayer(app, f"{host}/kana/index.html")
        expect(app.locator("#banner")).to_contain_text("Played in Safari before?")
        app.locator("#banner").get_by_role("button", name="Progress").click()
        expect(app.locator(".export:visible")).to_be_in_viewport()
        newcomer.import_progress(progress)
        expect(app.locator(".page .outcome")).to_have_text("Added 3 rounds and 0 decks.")


@pytest.mark.parametrize(
    ("missing", "words"),
    [
        ("WebAssembly", "needs WebAssembly"),
        ("*.wasm", "could not be loaded"),
        ("gridlink.*.js", "could not be loaded"),
        ("game.*.js", "could not start"),
    ],
)
def test_a_browser_that_cannot_start_is_told_why(new_page, server, missing, words):
    page = new_page()
    page.add_init_script(f"delete window[{missing!r}]")
    page.route(f"**/{missing}", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_text(words).locator("visible=true")).to_have_count(1)


def test_only_an_old_safari_is_allowed_eval_by_the_server(new_page, server):
    old = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X) AppleWebKit/605.1.15 Version/15.4"
    policies = [
        new_page(user_agent=agent).goto(server.url).headers["content-security-policy"]
        for agent in (old, None)
    ]
    assert ["'unsafe-eval'" in policy for policy in policies] == [True, False]
    assert b"'unsafe-eval'" in site.site_files()[site.PAGE]
