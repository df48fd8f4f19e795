"""The dealer: clear a board of blank tiles by random moves, then give the two tiles of each move a kind."""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner, kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.grid.kernels.random import random_below, shuffle_items
from gridlink.grid.seeds import RandomState
from gridlink.link.grids import SIDE_BIT
from gridlink.link.kernels.gravity import play
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.position import (
    COLS,
    ROWS,
    STEPS,
    TILES,
    TILES_LEFT,
    WALL_TILE,
    Position,
    cell_of_spot,
    dimensions,
    distance,
    is_present,
    open_position,
    restore,
    spot_of_cell,
    take_snapshot,
)
from gridlink.link.kernels.rays import is_enclosed, ray
from gridlink.link.kernels.reach import playable_partners
from gridlink.link.kernels.verdicts import report
from gridlink.link.outcomes import SOLVED
from gridlink.link.rules import Setup

WALKS_PER_MOVE = 64
# Random lines are mostly short, and partners that sit close together look rigged. So each move wants its
# tiles a random distance apart, and settles for less as walks fail. Huge boards want less, or nobody could
# find their solution.
FAR_TIMES_TILES = 8_000
# Neighbours are sought only this many times in a deal, which leaves as many touching pairs as a shuffle has.
NEIGHBOUR_TRIES = 3
DEALING_ARRAYS = 3


class Dealing(NamedTuple):
    random: RandomState
    home: Words  # each tile's first spot
    partners: Words
    best: Words  # `position.tiles` as the best attempt left it
    best_left: Words


@kernel
def shuffle_rows(random: RandomState, rows: Words) -> None:
    for row in range(rows.shape[0]):
        shuffle_items(random, view(rows, row * rows.shape[1], rows.shape[1]), rows.shape[1])


@kernel
def clear_blanks(
    codes: Words, setup: Setup, memory: Words, random: RandomState, resume: bool, steps: int, known: Words
) -> bool:
    """Work for about `steps` at clearing a mask. A fresh start first plays the `known` moves."""
    if not resume:
        lay_out(view(codes, 0, codes.size), setup, memory)
    position = open_position(memory)
    dealing, counters = _open_dealing(memory, random, codes.shape[0], codes.shape[1]), position.counters
    if not resume:
        take_snapshot(position, dealing.home, 0)
        dealing.best_left[0] = counters[TILES]
        for move in range(len(known)):
            a = position.tile_at[spot_of_cell(position, known[move, 0], known[move, 1])]
            play(position, a, position.tile_at[spot_of_cell(position, known[move, 2], known[move, 3])])
    last_step = counters[STEPS] + steps
    while counters[TILES_LEFT] > 0 and counters[STEPS] < last_step:
        if not _play_by_walking(position, dealing) and not _play_any(position, dealing):
            _vary_best_attempt(position, dealing)
    return bool(counters[TILES_LEFT] == 0)


@kernel
def name_tiles(
    memory: Words, random: RandomState, kinds: Words, sided: bool, codes: Words, moves: Words
) -> None:
    """After `clear_blanks`, give the tiles of move n the kind kinds[0, n], and report the moves."""
    position = open_position(memory)
    home = _open_dealing(memory, random, codes.shape[0], codes.shape[1]).home
    for move in range(kinds.shape[1]):
        side = random_below(random, 2)
        for turn in range(2):
            tile = position.tiles[position.counters[TILES] - 1 - 2 * move - turn]
            codes[cell_of_spot(position, home[tile])] = kinds[0, move] + sided * (side ^ turn) * SIDE_BIT
    report(position, SOLVED, moves, 0)


@inner
def _open_dealing(memory: Words, random: RandomState, rows: int, cols: int) -> Dealing:
    start, cells = dimensions(rows, cols).end, rows * cols
    return Dealing(
        view(random, 0, 1),
        view(memory, start, cells),
        view(memory, start + cells, cells),
        view(memory, start + 2 * cells, cells),
        view(memory, start + DEALING_ARRAYS * cells, 1),
    )


@inner
def _play_by_walking(position: Position, dealing: Dealing) -> bool:
    """Draw random lines from random tiles, and take a tile that one meets. Large boards cost no more."""
    counters, random = position.counters, dealing.random
    left = counters[TILES_LEFT]
    seek_neighbour = random_below(random, counters[TILES]) < 2 * NEIGHBOUR_TRIES
    farthest = min((counters[ROWS] + counters[COLS]) >> 1, FAR_TIMES_TILES // counters[TILES] + 1)
    wanted = random_below(random, farthest)
    walks = draws = 0
    played = False
    while not played and walks < WALKS_PER_MOVE and draws < WALKS_PER_MOVE + 4 * left:
        a = position.tiles[random_below(random, left)]
        draws += 1
        if seek_neighbour or not is_enclosed(position, position.spot_of[a]):
            turns = 0 if seek_neighbour else min(position.max_turns, 2)
            b = _walk(position, random, position.spot_of[a], turns)
            if b != WALL_TILE:
                apart = distance(position, dealing.home[a], dealing.home[b])
                played = apart == 1 if seek_neighbour else apart >= 2 + max(wanted - walks, 0)
                if played:
                    play(position, a, b)
            walks, seek_neighbour = walks + 1, False
    counters[STEPS] += draws + 2 * walks
    return played


@inlined
def _walk(position: Position, random: RandomState, spot: int, turns: int) -> int:
    direction = random_below(random, 4)
    for _ in range(turns):
        step, length = ray(position, spot, direction)
        spot += step * (random_below(random, length) + (length > 0))
        direction ^= 1 + 2 * random_below(random, 2)
    step, length = ray(position, spot, direction)
    return position.tile_at[spot + step * (length + 1)]  # type: ignore[no-any-return]


@inner
def _play_any(position: Position, dealing: Dealing) -> bool:
    left = position.counters[TILES_LEFT]
    first = random_below(dealing.random, left)
    for place in range(first, first + left):
        if _play_tile(position, dealing, position.tiles[place % left]):
            return True
    return False


@inner
def _play_tile(position: Position, dealing: Dealing, tile: int) -> bool:
    count = playable_partners(position, tile, position.first_partner[tile], dealing.partners)
    if count:
        play(position, tile, dealing.partners[random_below(dealing.random, count)])
    return count > 0


@inner
def _vary_best_attempt(position: Position, dealing: Dealing) -> None:
    """Stuck: replay the best attempt, but let one of its leftovers take another tile's partner on the way.

    That strands a different tile, so the leftovers wander over the board until they meet.
    """
    counters, random, best = position.counters, dealing.random, dealing.best
    tiles = counters[TILES]
    if counters[TILES_LEFT] <= dealing.best_left[0]:
        dealing.best_left[0] = counters[TILES_LEFT]
        for place in range(tiles):
            best[place] = position.tiles[place]
    restore(position, dealing.home, 0, tiles)
    left = dealing.best_left[0]
    leftover = best[random_below(random, left)]
    # Mostly late, where a change upsets little of the rest.
    first_chance = left + (random_below(random, 2 * (tiles - left) + 2) >> random_below(random, 4))
    for place in range(tiles - 1, left, -2):
        if place <= first_chance and is_present(position, leftover):
            _play_tile(position, dealing, leftover)
        a, b = best[place], best[place - 1]
        both_present = is_present(position, a) and is_present(position, b)
        if both_present and linked(position, position.spot_of[a], position.spot_of[b]):
            play(position, a, b)
    counters[STEPS] += tiles
