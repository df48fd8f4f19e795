"""The stack search. What it visits is a region, and what is on its stack is a path."""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Numbers, view
from gridlink.grid.kernels.splitmix import random_below
from gridlink.pick.codes import POP, PUSH
from gridlink.pick.kernels.pool import Pool, are_near, neighbours_before, put

Four = tuple[int, int, int, int]


@inlined
def record(trace: Numbers | None, event: int, spot: int) -> None:
    """Count an event in trace[0], and keep it if there is room. With no trace this compiles to nothing."""
    if trace is not None:
        trace[0] += 1
        if 2 * trace[0] < len(trace):
            trace[2 * trace[0] - 1], trace[2 * trace[0]] = event, spot


@inlined
def split_room(room: Numbers, offsets: Numbers, length: int) -> tuple[Numbers, Numbers, Numbers]:
    """Room for the cells visited, for a stack of `length`, and for one cell's neighbours."""
    visits = len(room) - length - len(offsets)
    return view(room, 0, visits), view(room, visits, length), view(room, visits + length, len(offsets))


@inlined
def _jump(pool: Pool, offsets: Numbers, direction: int) -> int:
    return offsets[2 * direction] * pool.stride + offsets[2 * direction + 1]  # type: ignore[no-any-return]


@inlined
def _are_usual(offsets: Numbers, near: bool) -> bool:
    return near and len(offsets) == 8


@inlined
def _is_before(pool: Pool, spot: int, end: int) -> int:
    """1 or 0, from a sign bit, which in WebAssembly is quicker than a comparison."""
    return np.int64(np.uint32(pool.places[spot] - end) >> np.uint32(31))  # type: ignore[return-value]


@inlined
def _count_free(
    pool: Pool, end: int, offsets: Numbers, near: bool, jumps: Four, spot: int, choices: Numbers
) -> Four:
    """How many of the first one, two, three and four `jumps` are free. Other directions list `choices`."""
    if not _are_usual(offsets, near):
        return 0, 0, 0, neighbours_before(pool, end, offsets, near, spot, choices)
    first = _is_before(pool, spot + jumps[0], end)
    second = first + _is_before(pool, spot + jumps[1], end)
    third = second + _is_before(pool, spot + jumps[2], end)
    return first, second, third, third + _is_before(pool, spot + jumps[3], end)


@inner
def grow(
    pool: Pool, offsets: Numbers, room: Numbers, length: int, spot: int, trace: Numbers | None
) -> tuple[int, int]:
    """Search from `spot` until the room is full or the stack empty. Returns the visits and the depth.

    Each cell is set aside as it is visited, which also marks it. `room` notes where it was, for `put_back`.
    A cell never becomes free during a search, so drawing untried directions until one is free
    has the same odds as one draw among the free neighbours.
    """
    old_places, stack, choices = split_room(room, offsets, length)
    near, end = are_near(offsets), pool.free_count
    # The usual four directions are written out, so that their jumps stay in registers.
    usual, jumps = _are_usual(offsets, near), (0, 0, 0, 0)
    if usual:
        jumps = (
            _jump(pool, offsets, 0),
            _jump(pool, offsets, 1),
            _jump(pool, offsets, 2),
            _jump(pool, offsets, 3),
        )
    count = depth = 0
    while True:
        # Before `put`, or the processor would wait to learn where that writes.
        first, second, third, choice_count = _count_free(pool, end, offsets, near, jumps, spot, choices)
        end -= 1
        old_places[count], stack[depth] = put(pool, spot, end), spot
        count, depth = count + 1, depth + 1
        if count == len(old_places) or depth == length:
            return count, depth
        while choice_count == 0:
            record(trace, POP, spot)
            depth -= 1
            if depth == 0:
                return count, 0
            spot = stack[depth - 1]
            first, second, third, choice_count = _count_free(pool, end, offsets, near, jumps, spot, choices)
        choice = random_below(pool.random, choice_count)
        early = jumps[0] if choice < first else jumps[1]
        late = jumps[2] if choice < third else jumps[3]
        spot = spot + (early if choice < second else late) if usual else choices[choice]
        record(trace, PUSH, spot)


@inner
def put_back(pool: Pool, room: Numbers, count: int) -> None:
    """Undo `grow`, and leave the spots that it visited in `room`."""
    for index in range(count - 1, -1, -1):
        spot = pool.order[pool.free_count - 1 - index]
        put(pool, spot, room[index])
        room[index] = spot
