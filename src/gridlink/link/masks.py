"""What a deal goes onto: from a size or a shape, with its ice and stones, to a board of blank tiles."""

from typing import Any

import numpy as np
from numpy import empty

from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError
from gridlink.grid.jobs import WORD
from gridlink.grid.shapes import named_shape
from gridlink.limits import MAX_LAYERS
from gridlink.link.board import Board
from gridlink.link.codes import ICE_BIT, STONE, WALL
from gridlink.link.encoding import check_layers, fitting, freeze, refuse_any
from gridlink.link.grids import Grid, check_size, checked_grid


def heights_of(rows: int | None, cols: int | None, shape: Any) -> Grid:
    """A new array with the number of tiles on each cell, or the code of a wall or a stone."""
    if shape is None:
        if rows is None or cols is None:
            raise GridlinkError.coded("no_size")
        size = whole_number(rows, "rows"), whole_number(cols, "cols")
        check_size(*size)
        heights = empty(size, WORD)
        heights.fill(1)
        return heights
    if isinstance(shape, Board):
        shape = np.minimum(shape.grid, 1)
    elif isinstance(shape, str):
        shape = named_shape(shape)
    elif not isinstance(shape, np.ndarray):
        shape = getattr(shape, "mask", shape)
    heights = checked_grid(shape, "the shape", STONE, MAX_LAYERS)
    if (rows, cols) not in ((None, None), heights.shape):
        raise GridlinkError.coded("size_and_shape", rows=heights.shape[0], cols=heights.shape[1])
    return heights


def blank_codes(heights: Grid, ice: Any, stones: Any) -> tuple[Grid, int, int]:
    """The codes of blank tiles, and how much ice and how many stones the dealer is to add at random."""
    if _is_mask(stones):
        marked = fitting(stones, "stones", heights, 1) > 0
        refuse_any(marked & ((heights > 1) | (heights == WALL)), "misplaced_stone")
        heights[marked], stones = STONE, 0
    check_layers(layers := max(heights.item(heights.argmax()), 1), heights)
    top = np.minimum(heights, 1)
    if _is_mask(ice):
        freeze(top, fitting(ice, "ice", heights, 1))
        ice = 0
    ice, stones = _count(ice, "ice"), _count(stones, "stones")
    if stones and stones > (room := int(np.count_nonzero((heights == 1) & (top < ICE_BIT)))):
        raise GridlinkError.coded("too_many_stones", stones=stones, room=room)
    if ice and ice > (room := max(int(np.count_nonzero(top > 0)) - stones - 2, 0)):
        raise GridlinkError.coded("too_much_ice", ice=ice, room=room)
    codes = np.concatenate([top, *(heights > layer for layer in range(1, layers))]) if layers > 1 else top
    return codes, ice, stones


def _is_mask(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _count(value: Any, name: str) -> int:
    return 0 if value is None else whole_number(value, name, least=0)
