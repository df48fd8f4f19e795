"""The pool's row of cells (see pick/pool.py), as kernels read and reorder it."""

from typing import NamedTuple

import numpy as np

from gridlink.grid.kernels.jit import direct_kernel, inlined, quick_kernel
from gridlink.grid.kernels.memory import view
from gridlink.grid.kernels.random import random_word
from gridlink.grid.seeds import RandomState
from gridlink.pick.directions import OffsetTable
from gridlink.pick.pool import COLS, HEADER, ROWS, Numbers

# Added to the place of a cell while a search holds it, which puts the cell past the free ones.
HELD = 1 << 30


class PoolView(NamedTuple):
    rows: int
    cols: int
    free_count: int
    places: Numbers
    order: Numbers


@inlined
def pool_view(memory: Numbers, free_count: int) -> PoolView:
    rows, cols = int(memory[ROWS]), int(memory[COLS])
    size = rows * cols
    return PoolView(rows, cols, free_count, view(memory, HEADER, size), view(memory, HEADER + size, size))


@inlined
def put(pool: PoolView, cell: int, place: int) -> None:
    """Swap `cell` with whichever cell is at `place`."""
    old_place, other = pool.places[cell], pool.order[place]
    pool.order[old_place], pool.places[other] = other, old_place
    pool.order[place], pool.places[cell] = cell, place


@inlined
def free_neighbours(pool: PoolView, offsets: OffsetTable, cell: int, found: Numbers) -> int:
    """List the free cells one step from `cell` in `found`, and count them."""
    row = int(np.uint32(cell) // np.uint32(pool.cols))
    col = cell - row * pool.cols
    table = view(offsets, 0, len(offsets))
    count = 0
    for direction in range(len(offsets) >> 1):
        to_row, to_col = row + table[2 * direction], col + table[2 * direction + 1]
        if np.uint64(to_row) < np.uint64(pool.rows) and np.uint64(to_col) < np.uint64(pool.cols):
            found[count] = neighbour = to_row * pool.cols + to_col
            count += pool.places[neighbour] < pool.free_count
    return count


@direct_kernel
def move_to(memory: Numbers, cells: Numbers, count: int, first_place: int) -> None:
    """Line up the first `count` of `cells` from `first_place` on."""
    pool = pool_view(memory, 0)
    for index in range(count):
        put(pool, cells[index], first_place + index)


@quick_kernel
def bring_forward(memory: Numbers, cells: Numbers, free_count: int) -> int:
    pool = pool_view(memory, free_count)
    count = 0
    for index in range(len(cells)):
        if count <= pool.places[cells[index]] < free_count:
            put(pool, cells[index], count)
            count += 1
    return count


@quick_kernel
def draw(random: RandomState) -> float:
    return float(random_word(random) >> np.uint64(11)) / 2.0**53
