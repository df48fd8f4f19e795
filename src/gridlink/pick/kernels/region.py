"""The stack search that grows a region."""

from gridlink.grid.kernels.jit import inlined, inner, quick_kernel
from gridlink.grid.kernels.memory import view
from gridlink.grid.kernels.random import random_below
from gridlink.grid.seeds import RandomState
from gridlink.pick.directions import OffsetTable
from gridlink.pick.kernels.pool import HELD, PoolView, free_neighbours, pool_view, put
from gridlink.pick.pool import BEST_COUNT, BEST_START, CANDIDATES, Numbers
from gridlink.pick.regions import PAUSED, POP, PUSH, RESTART, RESUME


@inlined
def _record(trace: Numbers | None, event: int, cell: int) -> None:
    """Count an event in trace[0], and keep it if there is room. With no trace this compiles to nothing."""
    if trace is not None:
        trace[0] += 1
        if 2 * trace[0] < len(trace):
            trace[2 * trace[0] - 1], trace[2 * trace[0]] = event, cell


@inner
def _grow(
    pool: PoolView,
    random: RandomState,
    offsets: OffsetTable,
    found: Numbers,
    length: int,
    start: int,
    trace: Numbers | None,
) -> int:
    """Search from `start` until `length` cells are found or the stack is empty; returns how many.

    A cell never becomes free during a search, so drawing untried directions until one is free
    has the same odds as one draw among the free neighbours.
    """
    cells, stack = view(found, 0, length), view(found, length, length)
    choices = view(found, 2 * length, len(offsets))
    cells[0] = stack[0] = start
    pool.places[start] += HELD
    count = depth = 1
    while count < length and depth > 0:
        choice_count = free_neighbours(pool, offsets, stack[depth - 1], choices)
        if choice_count == 0:
            depth -= 1
            _record(trace, POP, stack[depth])
            continue
        cells[count] = stack[depth] = cell = choices[random_below(random, choice_count)]
        pool.places[cell] += HELD
        count += 1
        depth += 1
        _record(trace, PUSH, cell)
    for index in range(count):
        pool.places[cells[index]] -= HELD
    return count


@inlined
def _drop_starts(pool: PoolView, cells: Numbers, count: int, candidates: int) -> int:
    """Whatever a failed search reached can reach no more than that search did, so it is not tried."""
    for index in range(count):
        if pool.places[cells[index]] < candidates:
            candidates -= 1
            put(pool, cells[index], candidates)
    return candidates


@quick_kernel
def search(
    memory: Numbers,
    random: RandomState,
    offsets: OffsetTable,
    found: Numbers,
    length: int,
    free_count: int,
    candidates: int,
    steps: int,
    trace: Numbers | None,
) -> int:
    """Set aside the first region of `length` cells, or else the first of the largest; returns its size.

    Returns PAUSED once failed starts have used up `steps`. Call with candidates=RESUME to go on.
    """
    pool = pool_view(memory, free_count)
    if candidates == RESUME:
        candidates = memory[CANDIDATES]
    else:
        memory[BEST_COUNT] = 0
    count = 0
    while candidates > 0:
        start = int(pool.order[random_below(random, candidates)])
        state = random[0]
        _record(trace, RESTART, start)
        count = _grow(pool, random, offsets, found, length, start, trace)
        if count == length:
            break
        if count > memory[BEST_COUNT]:
            memory[BEST_COUNT], memory[BEST_START], random[1] = count, start, state
        candidates = _drop_starts(pool, found, count, candidates)
        steps -= count * (1 + len(offsets) // 8)
        if steps <= 0 < candidates:
            memory[CANDIDATES] = candidates
            return PAUSED
    if count < length and memory[BEST_COUNT] > 0:
        # The same random numbers grow the best region again, which saves keeping a copy of it.
        state, random[0] = random[0], random[1]
        count = _grow(pool, random, offsets, found, length, int(memory[BEST_START]), None)
        random[0] = state
    for index in range(count):
        put(pool, found[index], free_count - 1 - index)
    return count
