"""Shapes to deal into: by name, or from board files, where each tile marks a cell to fill."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from gridlink.files.board_json import DEAL_FACTS, LEVEL_FORMAT, Entry, board_from_json
from gridlink.files.boards import parse_entries
from gridlink.files.folders import board_files
from gridlink.files.json_text import without_points
from gridlink.files.reading import FilePath, check_path, naming, read_file, read_input
from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError
from gridlink.grid.shapes import named_shape
from gridlink.link.board import Board
from gridlink.link.grids import Grid
from gridlink.link.rules import DEFAULT_RULES, Rules

_LEAST_OF_COUNT = {"kinds": 1, "copies": 2, "stones": 0}


@dataclass(frozen=True, eq=False)
class Shape:
    """What `deal` needs from a shape. Only JSON can give heights, counts, rules or `fields`."""

    mask: Grid
    """The number of tiles on each cell, with -1 for a wall and -2 for a stone."""
    rules: Rules = DEFAULT_RULES
    kinds: int | None = None
    ice: Any = None
    """A mask of the cells that are iced, if any are."""
    fields: dict[str, Any] = field(default_factory=dict)
    """The keys of a JSON shape that mean nothing to gridlink, such as a time limit."""
    name: str = ""
    """What a message calls it: its name, or its file and its place there."""
    file: Path | None = None
    copies: int | None = None
    stones: int | None = None
    """How many to place at random, beside those in `mask`."""


def load_shapes(path: FilePath, *, encoding: str | None = None) -> list[Shape]:
    """Every shape in a file or a folder, in order. If there is no such path, it may name one of `SHAPES`.

    >>> _ = Path("arch.json").write_text('{"shape": ["111", "1.."], "kinds": 2}', encoding="utf-8")
    >>> [shape] = load_shapes("arch.json")
    >>> shape.mask.tolist(), shape.kinds
    ([[1, 1, 1], [1, 0, 0]], 2)
    """
    check_path(path)
    return find_shapes(os.fspath(path), Path(), encoding)


def read_shapes(source: str, *, encoding: str | None = None) -> list[Shape]:
    """Like `load_shapes`, with "-" for standard input."""
    if source != "-":
        return load_shapes(source, encoding=encoding)
    data, name = read_input(source)
    return parse_shapes(data, name=name, encoding=encoding)


def find_shapes(source: str, folder: Path, encoding: str | None = None) -> list[Shape]:
    """The shapes of a path from `folder`, or else of a name."""
    path = folder / source
    check_path(path)
    if re.fullmatch(r"[\w ]*", source) and not (source and os.path.lexists(path)):
        try:
            return [Shape(named_shape(source), name=source)]
        except GridlinkError as error:
            raise error.within(f"cannot read {path}" if source else "shapes", file=str(path)) from None
    is_folder, shapes = os.path.isdir(path), []  # noqa: PTH112
    for file in sorted(board_files(path), key=_natural_order) if is_folder else [path]:
        entries = list(parse_entries(read_file(file), name=str(file), encoding=encoding, as_shape=True))
        if is_folder and file.suffix.lower() == ".txt" and any(_is_prose(entry.board) for entry in entries):
            raise GridlinkError(
                f"{file} looks like notes, not a shape; move it out of the folder, or draw it with one mark",
                "notes_among_shapes",
                file=str(file),
            )
        shapes += _shapes(entries, str(file), file)
    return shapes


def parse_shapes(data: bytes | str, *, name: str = "", encoding: str | None = None) -> list[Shape]:
    return _shapes(parse_entries(data, name=name, encoding=encoding, as_shape=True), name, None)


def _is_prose(board: Board) -> bool:
    """A drawing repeats its marks and a level pairs its tiles, but most words of a note stand once."""
    _, counts = np.unique(board.grid[board.grid > 0], return_counts=True)
    return bool(board.labels) and 2 * int((counts == 1).sum()) >= len(counts) > 2


def _natural_order(path: Path) -> list[list[str | int]]:
    """Puts level2 before level10."""
    split = (re.split("([0-9]+)", part.casefold()) for part in path.parts)
    return [[int(run) if place % 2 else run for place, run in enumerate(runs)] for runs in split]


def _shapes(entries: Iterable[Entry], name: str, file: Path | None) -> list[Shape]:
    entries, shapes = list(entries), []
    for number, entry in enumerate(entries, 1):
        title = f"{name}, board {number}".removeprefix(", ") if len(entries) > 1 else name
        with naming(title, file=name):
            if stacked := [key for key in ("stacks", "layers") if entry.fields.get(key) is not None]:
                raise GridlinkError(
                    f'a shape cannot have "{stacked[0]}"; draw them as "heights", or use a recipe',
                    "stacks_in_shape",
                    field=stacked[0],
                )
            counts: dict[str, Any] = {
                key: whole_number(without_points(entry.fields[key]), key, least=least)
                for key, least in _LEAST_OF_COUNT.items()
                if entry.fields.get(key) is not None
            }
            used = {*_LEAST_OF_COUNT, *_dealt_keys(entry)}
            fields = {key: value for key, value in entry.own.items() if key.lower() not in used}
            rules, ice = entry.board.rules, entry.board.ice
            shapes.append(
                Shape(_heights(entry), rules, ice=ice, fields=fields, name=title, file=file, **counts)
            )
    return shapes


def _dealt_keys(entry: Entry) -> set[str]:
    """The keys that describe the tiles that stand on the shape now, and not those that it will be dealt."""
    if entry.fields.get("format") == LEVEL_FORMAT:
        return {"number", "id", "stage", "source", "solution", "rating", "difficulty", "choices"}
    return {"solution", *DEAL_FACTS} if "solution" in entry.fields else set()


def _heights(entry: Entry) -> Grid:
    """`heights` says where the tiles are. A grid beside it adds its walls and stones."""
    grid = entry.board.grid
    if entry.fields.get("heights") is None:
        return np.minimum(grid, 1)
    with naming("heights", field="heights"):
        heights = board_from_json(entry.fields["heights"])
        if heights.labels:
            got = repr(next(iter(heights.labels.values())))
            raise GridlinkError(f"a height is a whole number, not {got}", "bad_height", got=got)
        if heights.shape != grid.shape:
            sizes = "{}×{}".format(*heights.shape), "{}×{}".format(*grid.shape)
            raise GridlinkError(
                "they are {}, but the grid is {}".format(*sizes),
                "heights_misfit",
                heights=sizes[0],
                grid=sizes[1],
            )
    return np.where(heights.grid != 0, heights.grid, np.minimum(grid, 0))
