"""Crashes, full disks, damaged files and shared folders lose nothing."""

import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

import httpx
import pytest
from command_line import COMMAND
from fastapi.testclient import TestClient
from game_players import BASIC_ROWS, Player
from serving import Server
from storage_faults import OBEYING_PERMISSIONS, limit_file_size, needs_permissions, needs_size_limits

from gridlink.learn.database import FILE_NAME, Database, StorageError
from gridlink.web.app import create_app
from gridlink.web.game.session import COOKIE
from gridlink.web.settings import Settings

SAMPLE = Path(__file__).parent / "samples" / "database-v1.sqlite3"
SAMPLE_CODE = "0123456789ABCDEFGHJK"


def connect(server, like=None):
    return Player(httpx.Client(base_url=server.url, cookies=like and like.client.cookies, timeout=180))


def test_a_killed_server_keeps_every_move_that_it_confirmed(start_server):
    server, busy = start_server(), Event()
    players = [connect(server).deal(sets=BASIC_ROWS) for _ in range(4)]

    def play_until_cut_off(player):
        with suppress(httpx.TransportError):
            while True:
                player.move(player.legal()[0])
                player.act("undo")
                if player.game["revision"] > 60:
                    busy.set()

    with ThreadPoolExecutor(len(players)) as pool:
        playing = pool.map(play_until_cut_off, players)
        assert busy.wait(60)
        server.kill()
        list(playing)
    server.start()
    for player in players:
        found = connect(server, player)
        # One more request may have been saved and not yet answered.
        assert found.game["revision"] - player.game["revision"] in (0, 1)
        assert found.finish()


def test_two_servers_on_one_folder_play_one_game(server, start_server):
    here = connect(server).start(daily=True)
    there = connect(start_server(data_dir=server.data_dir), here)
    with ThreadPoolExecutor(2) as pool:
        for step in here.act("solution")["steps"]:
            results = pool.map(Player.move, (here, there), [step["pair"]] * 2)
            assert sorted(results) == ["gone", "matched"]
    assert len(here.get("export")["rounds"]) == 1


def test_a_read_only_database_refuses_a_move_and_takes_it_later(app, player):
    dealt = dict(player.deal().game)
    app.state.game.database.run("PRAGMA query_only = ON")
    response = player.send("move", pair=player.legal()[0])
    assert (response.status_code, "read-only" in response.json()["detail"]) == (507, True)
    assert player.get("session")["game"] == dealt
    app.state.game.database.run("PRAGMA query_only = OFF")
    assert player.move(player.legal()[0]) == "matched"


def test_a_full_disk_is_named_and_progress_can_still_be_exported(app, player):
    player.deal().finish()
    before = player.export()
    app.state.game.database.run("PRAGMA max_page_count = 1")
    words = "\n".join(f"word{number}\t語{number}" for number in range(2000))
    response = player.client.post("/api/game/decks", content=words.encode())
    assert (response.status_code, "full" in response.json()["detail"]) == (507, True)
    assert player.export() == before
    assert player.get("progress")["cards"]


@needs_size_limits
def test_a_disk_that_fills_in_play_loses_nothing_and_play_goes_on_when_there_is_room(start_server):
    server = start_server()
    player = connect(server)
    player.deal().finish()
    before = player.export()
    player.deal().move(player.wrong_pair(), guess=True)  # so that the server holds the game in memory too
    dealt = {part: player.game[part] for part in ("layout", "revision")}
    limit_file_size(server.process, 0)
    for response in (player.send("move", pair=player.legal()[0]), player.post("round")):
        assert (response.status_code, "disk is full" in response.json()["detail"]) == (507, True)
    assert dealt.items() <= player.get("session")["game"].items()
    assert player.export() == before
    limit_file_size(server.process, None)
    assert player.move(player.legal()[0]) == "matched"
    server.restart()
    assert connect(server, player).game["layout"] == player.game["layout"]


@needs_permissions
@pytest.mark.parametrize(("locked", "cause"), [(".", "Permission denied"), (FILE_NAME, "read-only")])
def test_a_read_only_folder_or_database_is_named_and_left_alone(tmp_path, locked, cause):
    path = shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    (tmp_path / locked).chmod(0o500)
    command = [*OBEYING_PERMISSIONS, *COMMAND, "play", "--no-browser", "--port", "0", "--data-dir", tmp_path]
    ended = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (2, 1)
    assert cause in ended.stderr
    assert path.read_bytes() == SAMPLE.read_bytes()
    (tmp_path / locked).chmod(0o700)
    with Server(tmp_path, data_dir=tmp_path, command=[*OBEYING_PERMISSIONS, *COMMAND]) as server:
        assert connect(server).deal().finish()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / FILE_NAME).mkdir()
    with pytest.raises(StorageError, match="cannot be opened"):
        Database(tmp_path)


def run_sql(sql):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(sql)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (run_sql("PRAGMA user_version = 2"), "newer"),
        (run_sql("PRAGMA application_id = 0"), "not a gridlink database"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_explained_and_left_alone(tmp_path, spoil, cause):
    path = shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Database(tmp_path)
    assert path.read_bytes() == before


def test_the_first_database_format_still_opens(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    with TestClient(create_app(Settings(tmp_path)), "http://127.0.0.1") as client:
        client.cookies[COOKIE] = SAMPLE_CODE
        player = Player(client)
        assert len(player.tiles()) == 18
        assert player.get("progress")["cards"]["あ"]["mastery"] == "learned"
        assert player.finish()
        assert player.deal(deck=player.get("decks")[0]["id"]).finish()
        assert player.start(board="sample").finish()
