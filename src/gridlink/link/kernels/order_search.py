"""The exact solver with gravity, where the order of moves matters.

It is a depth-first search with restarts. It remembers the positions that it has exhausted, in full, so a
hash collision can only cost time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.kernels.jit import inlined, inner, kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.grid.kernels.random import random_below, scrambled
from gridlink.grid.seeds import RandomState
from gridlink.link.kernels.gravity import holds_up_a_tile, play
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.position import (
    STEPS,
    TILES,
    TILES_LEFT,
    Position,
    dimensions,
    first_later_partner,
    is_present,
    open_position,
    restore,
    take_snapshot,
)
from gridlink.link.kernels.verdicts import has_odd_kind, report
from gridlink.link.outcomes import LOST, NEEDS_MEMORY, ODD, PAUSED, SEARCH_WORDS, SOLVED
from gridlink.link.rules import Setup

# In `state`.
RANDOM, SLOTS, DEAD, RUNS, PATIENCE = range(5)
STATE = 5
FIRST_SLOTS = 64
PATIENCE_UNIT = 30
MOST_SLOTS = 4_000_000


class Search(NamedTuple):
    state: Words
    random: RandomState
    first_tile: Words  # for each depth: where its two rounds of the tiles start,
    tiles_tried: Words  # how far they have come,
    next_partner: Words  # and the next partner to try for the tile it is at
    snapshots: NDArray[np.int16]  # one for each depth
    snapshot_words: Words  # the same memory, to hash and compare
    size: int  # of a snapshot, in words
    dead: Words  # a hash for each slot, then a snapshot for each slot
    room: int
    most_slots: int


@kernel
def search(boards: Words, setup: Setup, memory: Words, resume: bool, last_step: int, reports: Words) -> None:
    """Search each board until `last_step`. With `resume`, go on with the one board that is in `memory`."""
    cells, start = setup[0] * setup[1], dimensions(setup[0], setup[1]).end
    for board in range(len(boards)):
        if not resume:
            lay_out(view(boards, board * cells, cells), setup, memory)
        position = open_position(memory)
        search = _open_search(memory, start, position.counters[TILES])
        if has_odd_kind(position):
            outcome = ODD
        elif search.room < FIRST_SLOTS * (search.size + 1):
            outcome = NEEDS_MEMORY
        else:
            if not resume:
                for counter in range(STATE):
                    search.state[counter] = 0
                _clear_dead(search, FIRST_SLOTS)
                _start_run(position, search)
            outcome = _advance(position, search, last_step)
        report(position, outcome, reports, board)


@inner
def _open_search(memory: Words, start: int, tiles: int) -> Search:
    depths, size = (tiles >> 1) + 1, (tiles + 3) >> 2
    snapshots = start + STATE + 3 * depths
    dead = snapshots + depths * size
    return Search(
        view(memory, start, STATE),
        view(memory.view(np.uint64), start + RANDOM, 1),
        view(memory, start + STATE, depths),
        view(memory, start + STATE + depths, depths),
        view(memory, start + STATE + 2 * depths, depths),
        view(memory.view(np.int16), 4 * snapshots, 4 * depths * size),
        view(memory, snapshots, depths * size),
        size,
        view(memory, dead, len(memory) - dead),
        len(memory) - dead,
        min((SEARCH_WORDS - (dead - start)) // (size + 1), MOST_SLOTS),
    )


@inlined
def _depth(position: Position) -> int:
    return (position.counters[TILES] - position.counters[TILES_LEFT]) >> 1  # type: ignore[no-any-return]


@inner
def _advance(position: Position, search: Search, last_step: int) -> int:
    state, counters = search.state, position.counters
    while counters[TILES_LEFT] > 0:
        if counters[STEPS] >= last_step:
            return PAUSED
        if state[DEAD] > state[SLOTS] and state[SLOTS] < search.most_slots:
            slots = min(8 * state[SLOTS], search.most_slots)
            if slots * (search.size + 1) > search.room:
                return NEEDS_MEMORY
            _clear_dead(search, slots)
        depth = _depth(position)
        if _play_next(position, search, depth):
            _enter(position, search)
            if _is_dead(search, depth + 1):
                restore(position, search.snapshots, 4 * depth * search.size, counters[TILES_LEFT] + 2)
        elif search.tiles_tried[depth] == 2 * counters[TILES]:
            if depth == 0:
                return LOST
            _bury(search, depth)
            restore(position, search.snapshots, 4 * (depth - 1) * search.size, counters[TILES_LEFT] + 2)
            state[PATIENCE] -= 1
            if state[PATIENCE] == 0:
                restore(position, search.snapshots, 0, counters[TILES])
                _start_run(position, search)
    return SOLVED


@inner
def _start_run(position: Position, search: Search) -> None:
    """Patience goes 1, 2, 1, 4, 1, 2, 1, 8, … from run to run, so some run is as long as a proof needs."""
    search.state[RUNS] += 1
    search.state[PATIENCE] = PATIENCE_UNIT * (search.state[RUNS] & -search.state[RUNS])
    _enter(position, search)


@inner
def _enter(position: Position, search: Search) -> None:
    depth = _depth(position)
    if search.size:
        search.snapshot_words[(depth + 1) * search.size - 1] = 0
    take_snapshot(position, search.snapshots, 4 * depth * search.size)
    search.first_tile[depth] = random_below(search.random, position.counters[TILES])
    search.tiles_tried[depth] = search.next_partner[depth] = 0
    position.counters[STEPS] += 1 + search.size


@inner
def _play_next(position: Position, search: Search, depth: int) -> bool:
    """Play the next move not yet tried here. It may also give up early, to let the caller count steps.

    The first round of the tiles takes only calm moves, which make nothing slide and so spoil the least.
    """
    counters, spot_of, tiles = position.counters, position.spot_of, position.counters[TILES]
    last_step, first_partner = counters[STEPS] + 100_000, search.next_partner[depth]
    tried = search.tiles_tried[depth]
    while tried < 2 * tiles and counters[STEPS] < last_step:
        calm_round = tried < tiles
        a = search.first_tile[depth] + (tried if calm_round else tried - tiles)
        a -= tiles * (a >= tiles)
        if is_present(position, a) and not (calm_round and holds_up_a_tile(position, spot_of[a])):
            for b in range(max(first_later_partner(position, a), first_partner), position.end_of_partners[a]):
                counters[STEPS] += 1
                if is_present(position, b) and linked(position, spot_of[a], spot_of[b]):
                    calm = not (
                        holds_up_a_tile(position, spot_of[a]) or holds_up_a_tile(position, spot_of[b])
                    )
                    if calm == calm_round:
                        search.tiles_tried[depth], search.next_partner[depth] = tried, b + 1
                        play(position, a, b)
                        return True
        tried, first_partner = tried + 1, 0
    search.tiles_tried[depth], search.next_partner[depth] = tried, 0
    return False


@inner
def _clear_dead(search: Search, slots: int) -> None:
    search.state[SLOTS], search.state[DEAD] = slots, 0
    for slot in range(slots):
        search.dead[slot] = 0


@inner
def _slot(search: Search, depth: int) -> tuple[int, np.int64]:
    """Where a snapshot belongs among the dead, and its hash, which is never 0."""
    mixed = np.uint64(0)
    for word in range(depth * search.size, (depth + 1) * search.size):
        mixed = (mixed >> np.uint64(29) ^ mixed ^ np.uint64(search.snapshot_words[word])) * np.uint64(
            0x9E3779B97F4A7C15
        )
    digest = np.int64(scrambled(mixed) >> np.uint64(1)) | 1
    return (digest >> 31) * search.state[SLOTS] >> 32, digest


@inner
def _is_dead(search: Search, depth: int) -> bool:
    slot, digest = _slot(search, depth)
    if search.dead[slot] != digest:
        return False
    stored = search.state[SLOTS] + slot * search.size
    for word in range(search.size):
        if search.dead[stored + word] != search.snapshot_words[depth * search.size + word]:
            return False
    return True


@inner
def _bury(search: Search, depth: int) -> None:
    """Remember an exhausted position, in place of whichever had its slot."""
    slot, digest = _slot(search, depth)
    search.dead[slot] = digest
    search.state[DEAD] += 1
    stored = search.state[SLOTS] + slot * search.size
    for word in range(search.size):
        search.dead[stored + word] = search.snapshot_words[depth * search.size + word]
