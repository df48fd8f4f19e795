"""From the grids that callers pass to the checked arrays that kernels take, and back to moves."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product, repeat
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.cells import Cell
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_BOARD_SIDE

Grid = NDArray[np.int64]
Cells = NDArray[np.int32]  # as kernels give them: row × cols + col
Move = tuple[Cell, Cell]

_FLAG = bool | np.bool_
_MOST_READY_CELLS, _FEWEST_FOR_NUMPY = 2_500, 80


def true_or_false(value: Any, name: str) -> bool:
    if not isinstance(value, _FLAG):
        raise GridlinkError.coded("not_a_flag", name=name, got=brief(value))
    return bool(value)


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise GridlinkError.coded("no_cells", rows=rows, cols=cols)
    if rows > MAX_BOARD_SIDE or cols > MAX_BOARD_SIDE:
        height, width = (side if abs(side) < 2**53 else brief(side) for side in (rows, cols))
        raise LimitError.coded("board_too_large", rows=height, cols=width, limit=MAX_BOARD_SIDE)


def checked_grid(rows: Any, name: str, least: int, most: int) -> Grid:
    """A fresh copy of a rectangle of whole numbers from `least` to `most`."""
    if type(rows) is not np.ndarray:
        rows = _rectangle(rows, name)
    if rows.ndim != 2:
        raise GridlinkError(
            f"{name} must be rows of numbers, in 2 dimensions, not {rows.ndim}", "not_rows", name=name
        )
    check_size(*rows.shape)
    check_values(rows, name, least, most)
    return np.array(rows, np.int64, order="C")


def plain_array(values: Any, name: str) -> NDArray[Any]:
    """A subclass could hide values from the checks, as a masked array does from `min` and `max`."""
    if np.ma.is_masked(values):
        raise GridlinkError(
            f"{name} has masked cells; fill them first, with 0 for empty or -1 for a wall",
            "masked_cells",
            name=name,
        )
    return np.asarray(values)


def check_values(values: NDArray[Any], name: str, least: int, most: int) -> None:
    # On a small grid, argmin and argmax take a third of the time of min and max.
    if (
        values.dtype.kind in "iub"
        and least <= values.item(values.argmin()) <= values.item(values.argmax()) <= most
    ):
        return
    if values.dtype.kind in "iuf":
        with np.errstate(invalid="ignore", over="ignore"):
            fits = (values >= least) & (values < most + 1) & (values % 1 == 0)
    else:
        fits = np.vectorize(lambda value: _fits(value, least, most), [bool])(values)
    if not fits.all():
        place = tuple(np.argwhere(~fits)[0].tolist())
        got = brief(values.item(place))
        raise GridlinkError.coded("bad_value", name=name, got=got, cell=place, least=least, most=most)


def equal_pairs(grid: Grid) -> int:
    """How many pairs of tiles are of one kind."""
    copies = np.unique(grid[grid > 0], return_counts=True)[1]
    return int((copies * (copies - 1) // 2).sum())


def moves_from(numbers: Cells | Grid, rows: int, cols: int) -> list[Move]:
    """A small board's cells are ready made, which saves half."""
    if rows * cols > _MOST_READY_CELLS and len(numbers) <= 2 * rows * cols:
        cells: Iterator[Any] = map(divmod, numbers.tolist(), repeat(cols))
    else:
        # A large board has many moves here, so one tuple for each cell is the smaller. It is not kept.
        ready = _ready_cells if rows * cols <= _MOST_READY_CELLS else _ready_cells.__wrapped__
        listed, array = ready(rows, cols)
        if len(numbers) < _FEWEST_FOR_NUMPY:
            items = iter(numbers.tolist())
            return [(listed[first], listed[next(items)]) for first in items]
        cells = array.take(numbers).flat
    return [*zip(cells, cells)]  # noqa: B905 (a keyword argument makes zip much slower to call)


@lru_cache(maxsize=32)
def _ready_cells(rows: int, cols: int) -> tuple[list[Cell], NDArray[np.object_]]:
    cells = list(product(range(rows), range(cols)))
    return cells, np.fromiter(cells, object)


def _fits(value: Any, least: int, most: int) -> bool:
    return isinstance(value, int | float | np.integer) and bool(least <= value <= most and value % 1 == 0)


def _rectangle(rows: Any, name: str) -> NDArray[Any]:
    if hasattr(rows, "__array__"):
        return plain_array(rows, name)
    if not isinstance(rows, list | tuple):
        raise GridlinkError.coded("not_rows", name=name, got=brief(rows))
    for number, row in enumerate(rows):
        if not isinstance(row, list | tuple | range | np.ndarray) or getattr(row, "ndim", 1) != 1:
            raise GridlinkError.coded("not_a_row", row=number, name=name, got=brief(row))
        if len(row) != len(rows[0]):
            raise GridlinkError.coded(
                "ragged_rows", name=name, row=number, cells=len(row), expected=len(rows[0])
            )
    check_size(len(rows), len(rows[0]) if rows else 0)
    try:
        array = np.array(rows)
    except ValueError:
        raise GridlinkError.coded("nested_cells", name=name) from None
    # One piece of text turns every number into text, which would hide the cell at fault.
    return array if array.dtype.kind in "iubf" else np.array(rows, object)
