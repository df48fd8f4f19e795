"""Every example in a docstring runs, and each public function has one."""

import doctest
import inspect
from importlib import import_module
from pathlib import Path

import pytest

import gridlink

SOURCE = Path(gridlink.__file__).parent
MODULES = [
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("module", MODULES)
def test_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(import_module(module))
    assert attempted and not failed


def test_each_public_function_has_an_example():
    functions = filter(inspect.isfunction, (getattr(gridlink, name) for name in gridlink.__all__))
    assert [function.__name__ for function in functions if ">>> " not in function.__doc__] == []
