"""Cells, and the checks that keep bad numbers away from the kernels."""

from operator import index
from reprlib import repr as brief
from typing import Any

from gridlink.grid.errors import GridlinkError

Cell = tuple[int, int]


def whole_number(value: Any, name: str, *, least: int | None = None) -> int:
    """`value` as a plain int. Fractions, text and booleans are refused, not rounded."""
    if type(value) is int and (least is None or value >= least):
        return value
    try:
        number = index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise GridlinkError.coded("not_whole", name=name, got=brief(value))
    if least is not None and number < least:
        raise GridlinkError.coded("too_small", name=name, least=least, got=brief(number))
    return number


def cell_on_board(cell: Any, rows: int, cols: int, ring: bool = False) -> Cell:
    """`cell` as a pair of plain ints that lies on a board of this size, or on its `ring`."""
    try:
        row, col = cell
        row, col = index(row), index(col)
    except (TypeError, ValueError):
        raise GridlinkError.coded("bad_cell", got=brief(cell)) from None
    if not (0 <= row < rows and 0 <= col < cols) and not (ring and -1 <= row <= rows and -1 <= col <= cols):
        raise GridlinkError.coded("off_board", got=brief((row, col)), rows=rows, cols=cols)
    return row, col
