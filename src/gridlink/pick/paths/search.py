"""Finds a true path: by a quick walk if that is enough, else by a job of local search and proof."""

from numpy import empty

from gridlink.grid.budget import checked_steps, deadline_after, search_clock
from gridlink.grid.jobs import NUMBER, Memory, Routines, first_frame, run_job
from gridlink.pick import codes
from gridlink.pick.codes import PATH_ROOM, UNDECIDED
from gridlink.pick.directions import OffsetTable
from gridlink.pick.paths import kernels
from gridlink.pick.pool import Numbers, PoolBlock
from gridlink.pick.results import Found

ROUTINES = Routines("gridlink.pick.paths.kernels", codes.ROUTINES)


def find_path(
    pool: PoolBlock,
    length: int,
    offsets: OffsetTable,
    starts: Numbers | None,
    shorter: bool,
    timeout: float | None,
    max_steps: int | None,
) -> Found:
    """Set aside a path of `length` free cells, or else, if `shorter`, the longest found."""
    deadline, max_steps = deadline_after(timeout), checked_steps(max_steps)
    length, candidates = min(length, pool.free[0] + 1), pool.candidates(starts)
    room, proven = empty(PATH_ROOM * length + len(offsets), NUMBER), True
    count = kernels.short_path.find_short_path(pool.memory, offsets, room, length, candidates, shorter)
    if count == UNDECIDED:
        memory = seek_long_path(pool, offsets, length, candidates, shorter, False, deadline, max_steps)
        proven = first_frame(kernels.state.PathSearch, memory).proven
        count = kernels.long_path.finish_path(memory, pool.memory, room)
    return room, count, proven


def seek_long_path(
    pool: PoolBlock,
    offsets: OffsetTable,
    length: int,
    candidates: int,
    shorter: bool,
    hasty: bool,
    deadline: float,
    max_steps: int,
) -> Memory:
    """The memory of the finished job."""
    inputs = pool.memory, offsets, length, candidates, shorter, hasty
    timeout = max(0.0, deadline - search_clock.now())
    memory = run_job(ROUTINES, kernels.long_path.start_path, inputs, timeout, max_steps)
    pool.check_links(first_frame(kernels.state.PathSearch, memory).graph)
    return memory
