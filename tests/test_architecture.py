"""Imports go one way, and light uses load nothing heavy."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import gridlink

SOURCE = Path(gridlink.__file__).parent
LAYERS = {
    "limits": -1,
    "grid": 0,
    "link": 1,
    "pick": 1,
    "files": 2,
    "packs": 3,
    "learn": 3,
    "export": 4,
    "web": 5,
    "cli": 6,
}


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def imported_packages(path):
    # A bare `import gridlink` reaches everything that it exports, which goes up to `files`.
    parts = [[*name.split("."), "files"] for name in imported_names(path)]
    return [package for top, package, *_ in parts if top == "gridlink"]


@pytest.mark.parametrize("package", [name for name in LAYERS if name != "limits"])
def test_a_package_imports_only_those_below_it(package):
    paths = list((SOURCE / package).rglob("*.py"))
    assert paths
    for path in paths:
        for other in set(imported_packages(path)) - {package}:
            assert LAYERS.get(other, LAYERS["files"]) < LAYERS[package], f"{path} imports {other}"


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions, and those only for types, count too."""
    paths = {
        ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in SOURCE.rglob("*.py")
    }
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imported_names(path)}
        for module, path in paths.items()
    }
    assert "gridlink.link.board" in graph["gridlink.link.solver"]
    TopologicalSorter(graph).prepare()  # raises CycleError


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import gridlink.cli.main", "numpy numba fastapi"),
        ("gl.Board([[1, 1]]); gl.solve; gl.deal; gl.Picker; gl.load", "numba"),
        (
            "gl.solve(gl.deal(2, 2).board); gl.Picker.blank(2, 2).region(2)",
            "fastapi starlette uvicorn sqlite3 python_calamine distributed typer",
        ),
    ],
)
def test_light_uses_load_nothing_heavy(code, unwanted):
    script = f"import sys, gridlink as gl; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not set(loaded) & set(unwanted.split())


def test_every_public_name_exists():
    assert all(getattr(gridlink, name) is not None for name in gridlink.__all__)
