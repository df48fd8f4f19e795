import pytest
from fastapi.testclient import TestClient
from game_players import Player

from gridlink.web.app import create_app
from gridlink.web.settings import Settings


@pytest.fixture
def app(tmp_path):
    app = create_app(Settings(tmp_path))
    yield app
    app.state.game.database.close()


@pytest.fixture
def new_player(app):
    return lambda: Player(TestClient(app, base_url="http://127.0.0.1"))


@pytest.fixture
def player(new_player):
    return new_player()
