"""The exact solver with gravity, where the order of moves matters.

It is a depth-first search with restarts, which remembers the positions that it has exhausted.
"""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Numbers, Shorts, Words, copy_items, fill, recast, view
from gridlink.grid.kernels.splitmix import Random, random_below
from gridlink.grid.kernels.structs import Arena, Struct, take_numbers, take_words
from gridlink.link.kernels.dead_ends import DeadEnds, is_dead, keep_roomy, plan_dead_ends, remember
from gridlink.link.kernels.gravity import (
    lines_keep_their_order,
    play,
    tiles_stay_put,
)
from gridlink.link.kernels.mechanics import restore, take_snapshot
from gridlink.link.kernels.move_order import (
    ALWAYS_HASTY_TILES,
    NO_MOVE,
    NOTHING_TRIED,
    Scan,
    scan_moves,
    start_scan,
    tiles_of_rank,
)
from gridlink.link.kernels.position import Position, moves_played
from gridlink.link.outcomes import LOST, SOLVED, UNKNOWN

PATIENCE_UNIT = 30


class OrderSearch(Struct):
    random: Random
    runs: int
    patience: int
    first_tile: Numbers  # for each depth: where its scan of the tiles starts,
    tried: Words  # and the rank of the move tried last
    scan: Scan
    snapshot_words: int
    snapshots: Words  # one for each depth, four spots to a word
    # If each line keeps its order, a bit for each tile that has gone says where all the others are, but not
    # which have thawed on the way. Where bits are not enough, the key is the snapshot itself.
    keys_are_bits: bool
    keys: Words  # one for each depth
    dead_ends: DeadEnds


@inner
def plan(arena: Arena, position: Position, search: OrderSearch) -> None:
    first, tiles = arena.used, position.tile_count
    depths = (tiles >> 1) + 1
    search.first_tile = take_numbers(arena, depths)
    search.tried = take_words(arena, depths)
    key_size = search.snapshot_words = (position.piece_count >> 2) + 1
    search.keys = search.snapshots = take_words(arena, depths * search.snapshot_words)
    search.keys_are_bits = tiles_stay_put(position.setup) or (
        lines_keep_their_order(position.setup) and not position.has_ice
    )
    if search.keys_are_bits:
        key_size = (tiles >> 6) + 1
        search.keys = take_words(arena, depths * key_size)
    plan_dead_ends(arena, search.dead_ends, key_size, arena.used - first)


@inner
def start(position: Position, search: OrderSearch) -> None:
    search.random.state = search.runs = 0
    fill(_key(search, 0), 0)
    start_scan(search.scan)
    _start_run(position, search)


@inlined
def _key(search: OrderSearch, depth: int) -> Words:
    size = search.dead_ends.key_size
    return view(search.keys, depth * size, size)


@inlined
def _snapshot(search: OrderSearch, depth: int) -> Shorts:
    size = search.snapshot_words
    return recast(view(search.snapshots, depth * size, size), np.int16, 4 * size)


@inner
def advance(arena: Arena, position: Position, search: OrderSearch, last_step: int) -> int:
    while position.tiles_left > 0:
        if position.steps >= last_step or not keep_roomy(arena, search.dead_ends):
            return UNKNOWN
        depth = moves_played(position)
        if not scan_moves(position, search.scan, search.runs, search.first_tile[depth], search.tried[depth]):
            continue
        rank = search.tried[depth] = search.scan.best
        start_scan(search.scan)
        if rank != NO_MOVE:
            _try_move(position, search, *tiles_of_rank(position, search.first_tile[depth], rank))
        else:
            if depth == 0:
                return LOST
            remember(search.dead_ends, _key(search, depth))
            search.patience -= 1
            _go_back(position, search, depth - 1 if search.patience else _restart_depth(position, search))
            if search.patience == 0:
                _start_run(position, search)
    return SOLVED


@inlined
def _try_move(position: Position, search: OrderSearch, a: int, b: int) -> None:
    """Play a move, unless it leads to a dead end."""
    depth = moves_played(position)
    key = _key(search, depth + 1)
    if search.keys_are_bits:
        copy_items(_key(search, depth), key)
        key[a >> 6] |= 1 << (a & 63)
        key[b >> 6] |= 1 << (b & 63)
        position.steps += 2 + len(key)
        if is_dead(search.dead_ends, key):
            return
    play(position, a, b)
    _enter(position, search)
    if not search.keys_are_bits and is_dead(search.dead_ends, key):
        _go_back(position, search, depth)


@inner
def _go_back(position: Position, search: OrderSearch, depth: int) -> None:
    restore(position, _snapshot(search, depth), position.tile_count - 2 * depth)


@inlined
def _restart_depth(position: Position, search: OrderSearch) -> int:
    """A large board mostly goes wrong late, so a run there keeps some of the last one's moves."""
    return random_below(search.random, moves_played(position)) * (position.tile_count > ALWAYS_HASTY_TILES)


@inner
def _start_run(position: Position, search: OrderSearch) -> None:
    """Patience follows the ruler sequence, 1, 2, 1, 4, 1, 2, 1, 8, …, so some run is as long as a proof."""
    search.runs += 1
    search.patience = PATIENCE_UNIT * (search.runs & -search.runs)
    # Ranks change from run to run, so the moves that lead here are all to be tried again.
    fill(search.tried, NOTHING_TRIED)
    _enter(position, search)


@inner
def _enter(position: Position, search: OrderSearch) -> None:
    depth = moves_played(position)
    search.snapshots[(depth + 1) * search.snapshot_words - 1] = 0  # its padding is part of a key
    take_snapshot(position, _snapshot(search, depth))
    search.first_tile[depth] = random_below(search.random, position.tile_count)
    search.tried[depth] = NOTHING_TRIED
    position.steps += search.snapshot_words >> 1
