"""Tries the stack search from one start after another, for a region."""

from inspect import unwrap

from gridlink.grid.kernels.jit import direct_kernel, inlined, quick_kernel
from gridlink.grid.kernels.random import random_below
from gridlink.grid.seeds import RandomState
from gridlink.pick.directions import OffsetTable
from gridlink.pick.kernels.pool import PoolView, pool_view, put
from gridlink.pick.kernels.stack import grow, record
from gridlink.pick.pool import BEST_COUNT, BEST_START, CANDIDATES, Numbers
from gridlink.pick.regions import PAUSED, RESTART, RESUME


@inlined
def _drop_starts(pool: PoolView, cells: Numbers, count: int, candidates: int) -> int:
    """Whatever a failed search reached can reach no more than that search did, so it is not tried."""
    for index in range(count):
        if pool.places[cells[index]] < candidates:
            candidates -= 1
            put(pool, cells[index], candidates)
    return candidates


@direct_kernel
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
        start = pool.order[random_below(random, candidates)]
        state = random[0]
        record(trace, RESTART, start)
        count, _ = grow(pool, random, offsets, found, length, length, start, trace)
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
        count, _ = grow(pool, random, offsets, found, length, length, memory[BEST_START], None)
        random[0] = state
    for index in range(count):
        put(pool, found[index], free_count - 1 - index)
    return count


# `search` is only given None for its trace. An array is another type, so it needs another entry.
traced_search = quick_kernel(unwrap(search))
