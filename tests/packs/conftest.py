import os

import pytest
from platformdirs import user_cache_path


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """An empty current folder and an empty cache of unfinished jobs, but the usual compiled kernels."""
    kernels = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("gridlink", appauthor=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(kernels))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
