import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, nullcontext
from functools import partial
from itertools import islice
from types import SimpleNamespace
from unittest.mock import Mock

import httpx
import psutil
import pytest
from class_players import Classroom
from game_players import WORDS, Device, round_record

import gridlink as gl
from gridlink.web import network
from gridlink.web.settings import origin_of

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")


def refusal(*options):
    command = [sys.executable, "-m", "gridlink", "play", "--no-browser", *map(str, options)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1
    return result.stderr


def test_the_default_is_loopback_with_no_invitation(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert "joins" not in server.output


def test_the_health_check_is_empty_and_makes_no_learner(server):
    for method in ("GET", "HEAD"):
        response = httpx.request(method, f"{server.url}/api/health")
        assert (response.status_code, response.content) == (204, b"")
        assert "set-cookie" not in response.headers


def test_it_opens_the_browser_at_its_address_and_does_not_wait_for_it(tmp_path):
    script = """
import threading, webbrowser
from gridlink.cli.main import main
webbrowser.open = lambda url: (print("Opened", url, flush=True), threading.Event().wait())
main()
"""
    command = [sys.executable, "-c", script, "play", "--port", "0", "--data-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            announced, opened = islice((line for line in process.stdout if line.endswith("/\n")), 2)
            assert opened == announced.replace("Play at", "Opened")
            assert httpx.get(opened.split()[1], timeout=60).is_success
        finally:
            process.kill()


def test_a_busy_default_port_gives_way(monkeypatch):
    with network.listen("127.0.0.1", 0) as busy:
        monkeypatch.setattr(network, "DEFAULT_PORT", busy.getsockname()[1])
        with network.listen("127.0.0.1", None) as listener:
            assert listener.getsockname() != busy.getsockname()


def test_a_busy_port_that_was_asked_for_is_an_error(server, tmp_path):
    assert f"port {server.port}" in refusal("--port", server.port, "--data-dir", tmp_path)


@pytest.mark.parametrize("folder", ["file", "file/inside"])
def test_an_unusable_data_folder_is_an_error(tmp_path, folder):
    (tmp_path / "file").write_text("mine", encoding="utf-8")
    assert "--data-dir" in refusal("--port", 0, "--data-dir", tmp_path / folder)
    assert (tmp_path / "file").read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_a_host_prints_its_address_and_a_code(start_server, encoding):
    server = start_server("--host", "127.0.0.1", env={"PYTHONIOENCODING": encoding})
    assert f"The class joins at {server.url}/" in server.output
    dark = "█" if encoding == "utf-8" else "\x1b[7m"
    assert sum(dark in line for line in server.output.splitlines()) >= 14
    assert httpx.get(f"{server.url}/api/lab/setup").json()["link_base"] == server.url


@pytest.mark.parametrize(
    ("routed", "order"),
    [
        ("10.20.3.7", ["10.20.3.7", "192.168.56.1", "172.17.0.1"]),
        (None, ["192.168.56.1", "10.20.3.7", "172.17.0.1"]),
    ],
)
def test_a_classroom_is_told_the_default_routes_address_first(monkeypatch, routed, order):
    cards = {
        "lo": "127.0.0.1",
        "docker": "172.17.0.1",
        "vbox": "192.168.56.1",
        "wifi": "10.20.3.7",
        "cable": "10.0.0.5",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    states = {name: SimpleNamespace(isup=name != "cable") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    # It has no way to send.
    probe = Mock(spec=["connect", "getsockname"], **{"getsockname.return_value": (routed, 1)})
    probe.connect.side_effect = None if routed else OSError("Network is unreachable")
    monkeypatch.setattr(socket, "socket", lambda _, kind: {socket.SOCK_DGRAM: nullcontext(probe)}[kind])
    assert network.classroom_urls("0.0.0.0", 8350) == [f"http://{address}:8350" for address in order]
    assert network.own_url("0.0.0.0", 8350) == "http://127.0.0.1:8350"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Kana.Example:443/", "https://kana.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://かな.example", "https://xn--u8j2c.example"),
    ],
)
def test_an_address_is_written_as_a_browser_would(typed, origin):
    assert origin_of(typed, "--public-url") == origin


@pytest.mark.parametrize(
    "typed", ["kana.example", "ftp://kana.example", "https://a.example/kana", "http://a:b"]
)
def test_an_unusable_address_names_its_option(typed):
    with pytest.raises(gl.GridlinkError, match="--public-url"):
        origin_of(typed, "--public-url")


@needs_signals
def test_the_game_needs_no_numba_and_stops_on_ctrl_c(start_server):
    server = start_server(env={"PYTHONPROFILEIMPORTTIME": "1"})
    with httpx.Client(base_url=server.url, timeout=60) as client:
        device = Device(client).save(round_record("a"))
        token = device.post("boards", json={"board": [[1, 1]]}).json()["token"]
        uses = client.get("/"), device.get(f"boards/{token}"), device.post("decks/preview", content=WORDS)
        assert all(response.is_success for response in (*uses, device.upload(device.export())))
    assert "fastapi" in server.output and "numba" not in server.output
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 130
    assert "Traceback" not in server.output


@needs_signals
def test_ctrl_c_does_not_wait_for_a_long_solve(start_server):
    server = start_server()
    board = {"grid": gl.deal(100, 100, seed=1).board.grid.tolist(), "rules": {"gravity": "down"}}
    ask = partial(httpx.post, f"{server.url}/api/v1/solve", timeout=180)
    assert ask(json={"board": board, "timeout": 0}).json()["status"] == "unknown"
    with pytest.raises(httpx.ReadTimeout):
        ask(json={"board": board, "timeout": 30}, timeout=1)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(20) == 130
    assert server.output.endswith("Ctrl-C stops.\n")


@needs_signals
def test_ctrl_c_closes_the_database_but_dismantles_nothing_that_a_compile_may_be_using(start_server):
    script = "import atexit; atexit.register(print, 'Dismantled'); from gridlink.cli.main import main; main()"
    server = start_server(command=[sys.executable, "-c", script])
    with httpx.Client(base_url=server.url, timeout=60) as client:
        Device(client).save(round_record("a"))
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 130
    assert server.output.endswith("Ctrl-C stops.\n")
    assert [path.name for path in server.data_dir.iterdir()] == ["gridlink.sqlite3"]


@needs_signals
def test_ctrl_c_answers_a_races_screen_and_a_stalled_upload_and_prints_nothing(start_server):
    server = start_server()
    with httpx.Client(base_url=server.url, timeout=60) as client, ExitStack() as connections:
        room = Classroom(client).open_race()
        screen = f"GET /api/game/classes/{room.id}/screen?seen={room.do('screen')['stamp']} HTTP/1.1"
        held = []
        for start in screen, "POST /api/game/import HTTP/1.1\r\nContent-Length: 9":
            held.append(connections.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)))
            headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {room.teacher.code}"
            held[-1].sendall(f"{start}\r\n{headers}\r\n\r\n".encode())
        # Once a later request has its answer, those two have been read.
        room.do()
        server.process.send_signal(signal.SIGINT)
        assert all(b"server_stopping" in each.makefile("rb").read() for each in held)
    assert server.process.wait(20) == 130
    assert server.output.endswith("Ctrl-C stops.\n")
