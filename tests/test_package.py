"""A wheel and a git URL each install into a new environment, away from the checkout, and run the game."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest
from game_players import Player
from serving import Server

ROOT = Path(__file__).parents[1]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("gridlink-*.whl"))


@pytest.mark.installing
@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_copy_plays(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "environment"], check=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "environment"}))
    subprocess.run([scripts / "pip", "install", "-q", source(tmp_path)], check=True)
    server = Server(tmp_path, command=[scripts / "gridlink"])
    with server, httpx.Client(base_url=server.url, timeout=180) as client:
        assert Player(client).deal().finish()["recalled"] > 0
        assets = "clips/a.mp3", "klee-one.woff2", "strokes.json", "CREDITS.md", "licences/mei.txt"
        for path in "/", "/lab", "/docs", *(f"/static/assets/{name}" for name in assets):
            assert client.get(path).raise_for_status().content
