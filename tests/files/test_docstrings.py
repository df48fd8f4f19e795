import doctest
from importlib import import_module

import pytest

MODULES = ["files.boards", "files.shapes", "files.svg", "files.band_text", "learn.deck_reader.stages"]


@pytest.mark.parametrize("module", [*MODULES, "packs.ramps", "packs.stacks"])
def test_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(import_module(f"gridlink.{module}"))
    assert attempted and not failed
