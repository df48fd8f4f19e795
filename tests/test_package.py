"""A wheel and a git URL each install away from the checkout, and play and export the game with no Node."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest
from command_line import gridlink
from javascript_hosts import static_host
from page_players import PagePlayer
from serving import Server

ROOT = Path(__file__).parents[1]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("gridlink-*.whl"))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def play_a_board(page, address):
    player = PagePlayer(page, address)
    assert player.game["plan"]
    return player.finish()


@pytest.mark.installing
@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_copy_plays_and_exports_with_no_node(source, tmp_path, monkeypatch, new_page):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "-m", "venv", "environment"], check=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "environment"}))
    # From here on, the only program to be found beside the new environment's is git.
    (scripts / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(scripts))
    subprocess.run([scripts / "pip", "install", "-q", source(tmp_path)], check=True)
    assert not shutil.which("node")

    server = Server(tmp_path, command=[scripts / "gridlink"])
    with server, httpx.Client(base_url=server.url, timeout=180) as client:
        player = play_a_board(new_page(), server.url)
        player.core("sync()")
        assert player.page.request.get(f"{server.url}/api/game/export").json()["rounds"][0]["won"]
        for path in "/lab", "/docs", "/static/common/theme.css":
            assert client.get(path).raise_for_status().content
    for part in "engine", "site", "wechat":
        subprocess.run([scripts / "gridlink", "export", part, part], check=True)
        # No file of the checkout is missing from the package.
        assert gridlink("export", part, f"checkout-{part}").status == 0
        assert contents(part) == contents(f"checkout-{part}") != {}
    with static_host(tmp_path / "site") as address:
        play_a_board(new_page(), f"{address}/")
