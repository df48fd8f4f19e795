import pytest
from lab.lab_page import Lab


@pytest.fixture
def open_lab(server, new_page):
    return lambda tab="board", **options: Lab(new_page(**options), f"{server.url}/lab#{tab}")
