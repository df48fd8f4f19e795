"""What `gridlink export wechat` writes."""

import json
import re
from collections import Counter

import pytest
from command_line import gridlink

from gridlink.export.wechat import wechat_files
from gridlink.export.wxss import as_wxss

MIB = 2**20


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wechat")
    assert gridlink("export", "wechat", folder, "--deck", "-", stdin="ねこ,cat\nいぬ,dog\n").status == 0
    return folder


def test_each_package_is_within_its_limit_and_has_its_pages(project):
    app = json.loads((project / "app.json").read_bytes())
    roots = {package["root"]: package["pages"] for package in app["subpackages"]}
    sizes = Counter()
    for path in filter(lambda path: path.is_file(), project.rglob("*")):
        root = path.relative_to(project).parts[0]
        sizes[root if root in roots else ""] += path.stat().st_size
        assert path.suffix in (".js", ".json", ".wxml", ".wxss", ".wasm", ".mp3")
    assert max(sizes.values()) < 2 * MIB
    for page in [*app["pages"], *(f"{root}/{page}" for root, pages in roots.items() for page in pages)]:
        assert all((project / f"{page}.{kind}").is_file() for kind in ("js", "json", "wxml"))


@pytest.mark.parametrize("name", ["pages/game/game.js", "lib/engine.js", "lib/refusals-zh.js"])
def test_the_code_has_nothing_that_devtools_or_a_phone_refuses(project, name):
    code = (project / name).read_text("utf-8")
    assert len(code.encode()) < 450_000
    assert not re.findall(r"\\[pP]\{|\.#\w|\bimport[.(]|\(\?<[=!]|\b\d+n\b|\bIntl\b|\beval\(", code)


def test_a_second_export_keeps_the_appid_and_the_owners_files(project):
    (project / "project.config.json").write_text('{"appid": "mine"}')
    (project / "lib/notes.txt").write_text("mine")
    assert list(project.glob("lib/deck-*"))
    assert gridlink("export", "wechat", project).status == 0
    assert not list(project.glob("lib/deck-*"))
    assert all("mine" in (project / name).read_text() for name in ("project.config.json", "lib/notes.txt"))


def test_another_project_is_left_alone(tmp_path):
    (tmp_path / "app.json").write_text("{}")
    result = gridlink("export", "wechat", tmp_path)
    assert (result.status, "another project" in result.err, len(list(tmp_path.iterdir()))) == (2, True, 1)


@pytest.mark.parametrize(
    "server", ["", "kana.example.org", "ftp://a.org", "https://a.org/?b", "https://a:b", "http://a.org"]
)
def test_a_server_must_be_an_address(tmp_path, server):
    result = gridlink("export", "wechat", tmp_path, "--server", server)
    assert (result.status, "an address such as" in result.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_server_is_written_as_wechat_has_it_registered():
    settings = wechat_files(server="https://a.org:443/kana/")["lib/settings.js"]
    assert b'"server":"https://a.org/kana"' in settings


def test_a_media_rule_with_nothing_for_a_phone_is_left_out():
    assert as_wxss("@media (max-width: 440px) { a:hover { top: 0; } }") == ""


def test_the_pages_selectors_become_classes():
    styles = '/* a */ #play > :is(h2, [data-side="1"]), a:hover { top: 0.5rem; } a:focus { top: 0; }'
    assert as_wxss(styles) == ".id-play > .el-h2, .id-play > view.side-1 { top: 8px; }\n"
