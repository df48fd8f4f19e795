"""Which cells of a picker are free: the unblocked spots in a row, free ones first, and each spot's place.

A search only reorders the row: it sets what it picked aside, at the end of the free part. The cells are
used up when the wrapper lowers `free_count`, so an interrupted search leaves the same cells free.
"""

import numpy as np

from gridlink.grid.kernels.jit import direct_kernel, inlined, inner, quick_kernel
from gridlink.grid.kernels.memory import Numbers, Words, fill, recast, whole
from gridlink.grid.kernels.splitmix import Random, random_word
from gridlink.grid.kernels.structs import Arena, Struct, is_short, take_numbers
from gridlink.pick.codes import ANY_START, MARGIN

_NOWHERE = 1 << 30


class RegionSearch(Struct):
    """What the search for a region keeps over a pause."""

    candidates: int
    steps_left: int
    best_count: int
    best_start: int
    best_state: int  # of the random generator, when that start was drawn


class Pool(Struct):
    arena: Arena
    random: Random
    rows: int
    cols: int
    stride: int
    open_count: int
    free_count: int
    region: RegionSearch
    places: Numbers
    order: Numbers


POOL_WORDS = Pool.WORDS


@quick_kernel
def fill_pool(memory: Words, rows: int, cols: int, blocked: Numbers) -> int:
    """Returns the words that this takes. If `memory` has fewer, but at least a Pool's, nothing is filled.

    `blocked` is a mask, row by row, or empty. The wrapper sets `random`.
    """
    pool, mask = Pool(memory), whole(blocked)
    pool.arena.size, pool.arena.used = len(memory), POOL_WORDS
    pool.rows, pool.cols, pool.stride = rows, cols, cols + MARGIN
    pool.places = take_numbers(pool.arena, (rows + 2 * MARGIN) * pool.stride + MARGIN)
    pool.order = take_numbers(pool.arena, rows * cols)
    if not is_short(pool.arena):
        fill(pool.places, _NOWHERE)
        count = 0
        for row in range(rows):
            for col in range(cols):
                if len(mask) == 0 or not mask[row * cols + col]:
                    spot = (row + MARGIN) * pool.stride + col + MARGIN
                    pool.order[count], pool.places[spot] = spot, count
                    count += 1
        pool.open_count = pool.free_count = count
    return pool.arena.used


@inlined
def put(pool: Pool, spot: int, place: int) -> int:
    """Swap `spot` with whichever is at `place`. Returns where it was."""
    old_place, other = pool.places[spot], pool.order[place]
    pool.order[old_place], pool.places[other] = other, old_place
    pool.order[place], pool.places[spot] = spot, place
    return old_place  # type: ignore[no-any-return]


@inlined
def are_near(offsets: Numbers) -> bool:
    """Whether no step can jump the margin."""
    far = False
    for index in range(len(offsets)):
        far |= abs(offsets[index]) > MARGIN
    return not far


@inlined
def neighbours_before(pool: Pool, end: int, offsets: Numbers, near: bool, spot: int, found: Numbers) -> int:
    """List in `found` the spots one step from `spot` whose places are before `end`, and count them."""
    row = col = count = 0
    if not near:
        row = int(np.uint32(spot) // np.uint32(pool.stride))
        row, col = row - MARGIN, spot - row * pool.stride - MARGIN
    for direction in range(len(offsets) >> 1):
        down, right = offsets[2 * direction], offsets[2 * direction + 1]
        if near or (0 <= row + down < pool.rows and 0 <= col + right < pool.cols):
            found[count] = neighbour = spot + down * pool.stride + right
            count += pool.places[neighbour] < end
    return count


@inlined
def candidate_count(pool: Pool, candidates: int) -> int:
    return pool.free_count if candidates == ANY_START else candidates


@inner
def line_up(pool: Pool, spots: Numbers, first_place: int) -> None:
    for index in range(len(spots)):
        put(pool, spots[index], first_place + index)


@direct_kernel
def bring_back(memory: Words, spots: bytes, count: int) -> None:
    """Move the first `count` of `spots`, which are used up, to just past the free part."""
    pool = Pool(memory)
    line_up(pool, recast(spots, np.int32, count), pool.free_count)


@quick_kernel
def choose_starts(memory: Words, spots: Numbers) -> int:
    """Bring the free ones among `spots` to the front of the row. Returns the count of these candidates."""
    pool, starts = Pool(memory), whole(spots)
    count = 0
    for index in range(len(starts)):
        if count <= pool.places[starts[index]] < pool.free_count:
            put(pool, starts[index], count)
            count += 1
    return count


@inner
def random_fraction(random: Random) -> float:
    """From 0 up to, but never, 1."""
    return float(random_word(random) >> np.uint64(11)) / 2.0**53


@quick_kernel
def draw(memory: Words) -> float:
    return random_fraction(Pool(memory).random)
