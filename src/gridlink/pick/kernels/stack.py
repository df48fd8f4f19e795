"""The stack search. What it visits is a region, and what is on its stack is a path."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import view
from gridlink.grid.kernels.random import random_below
from gridlink.grid.seeds import RandomState
from gridlink.pick.directions import OffsetTable
from gridlink.pick.kernels.pool import HELD, PoolView, free_neighbours
from gridlink.pick.pool import Numbers
from gridlink.pick.regions import POP, PUSH


@inlined
def record(trace: Numbers | None, event: int, cell: int) -> None:
    """Count an event in trace[0], and keep it if there is room. With no trace this compiles to nothing."""
    if trace is not None:
        trace[0] += 1
        if 2 * trace[0] < len(trace):
            trace[2 * trace[0] - 1], trace[2 * trace[0]] = event, cell


@inner
def grow(
    pool: PoolView,
    random: RandomState,
    offsets: OffsetTable,
    found: Numbers,
    most_cells: int,
    most_depth: int,
    start: int,
    trace: Numbers | None,
) -> tuple[int, int]:
    """Search until a limit is met or the stack is empty. Returns the cells visited and the stack's depth.

    `found` has room for the visited cells, then the stack, then one cell's neighbours.
    A cell never becomes free during a search, so drawing untried directions until one is free
    has the same odds as one draw among the free neighbours.
    """
    cells, stack = view(found, 0, most_cells), view(found, most_cells, most_depth)
    choices = view(found, most_cells + most_depth, len(offsets))
    cells[0] = stack[0] = start
    pool.places[start] += HELD
    count = depth = 1
    while count < most_cells and 0 < depth < most_depth:
        choice_count = free_neighbours(pool, offsets, stack[depth - 1], choices)
        if choice_count == 0:
            depth -= 1
            record(trace, POP, stack[depth])
            continue
        cells[count] = stack[depth] = cell = choices[random_below(random, choice_count)]
        pool.places[cell] += HELD
        count += 1
        depth += 1
        record(trace, PUSH, cell)
    for index in range(count):
        pool.places[cells[index]] -= HELD
    return count, depth
