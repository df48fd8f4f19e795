"""Runs a region search past its pauses, and reads its trace."""

from numpy import empty, zeros

from gridlink.grid.budget import search_clock
from gridlink.grid.errors import LimitError
from gridlink.grid.jobs import NUMBER
from gridlink.grid.signals import NO_STEP_LIMIT
from gridlink.limits import MAX_TRACE_EVENTS
from gridlink.pick import kernels
from gridlink.pick.codes import GO_ON, PAUSED, REGION_ROOM, SETTLE
from gridlink.pick.directions import OffsetTable
from gridlink.pick.pool import Numbers, PoolBlock, cells_at
from gridlink.pick.results import Event, EventKind, Found

_EVENT_KINDS: tuple[EventKind, ...] = ("restart", "push", "pop")
ANY_STEPS = float(NO_STEP_LIMIT)


def finish_region(
    pool: PoolBlock, offsets: OffsetTable, room: Numbers, length: int, count: int, deadline: float
) -> Found:
    """Go on with a search for as long as the `count` that it returns is a pause, and the clock allows."""
    search = kernels.region.find_region
    while count < 0:
        if count != PAUSED or search_clock.now() >= deadline:
            return room, search(pool.memory, offsets, room, length, SETTLE, ANY_STEPS), False
        count = search(pool.memory, offsets, room, length, GO_ON, ANY_STEPS)
    return room, count, True


def trace_region(
    pool: PoolBlock, length: int, offsets: OffsetTable, starts: Numbers | None
) -> tuple[Found, list[Event]]:
    length, trace = min(length, pool.free[0]), zeros(1 + 2 * MAX_TRACE_EVENTS, NUMBER)
    room = empty(REGION_ROOM * length + len(offsets), NUMBER)
    count, candidates = PAUSED, pool.candidates(starts)
    while count == PAUSED:
        count = kernels.region.trace_region(pool.memory, offsets, room, length, candidates, ANY_STEPS, trace)
        candidates = GO_ON
        if trace[0] > MAX_TRACE_EVENTS:
            raise LimitError(
                f"this search is too long to trace: it has more than {MAX_TRACE_EVENTS:,} steps",
                "region_trace_too_long",
                most=MAX_TRACE_EVENTS,
            )
    kinds, spots = trace[1 : 1 + 2 * trace[0]].reshape(-1, 2).T
    events = zip(kinds.tolist(), cells_at(spots, pool.fields.cols).tolist(), strict=True)
    return (room, count, True), [
        Event(_EVENT_KINDS[kind] if index else "start", tuple(cell))
        for index, (kind, cell) in enumerate(events)
    ]
