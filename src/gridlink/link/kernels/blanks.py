"""Clearing a board of blank tiles by random moves."""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Numbers, Words, copy_items, view
from gridlink.grid.kernels.splitmix import Random, random_below, random_word
from gridlink.grid.kernels.structs import Struct
from gridlink.limits import MAX_SEARCH_CELLS
from gridlink.link.kernels.gravity import play
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.linking import can_go, linked
from gridlink.link.kernels.mechanics import COVERED, is_playable, restore, take_snapshot
from gridlink.link.kernels.position import (
    FREE,
    WALL_TILE,
    Position,
    distance,
    flip,
    is_tile,
    moves_played,
    tile_taken,
)
from gridlink.link.kernels.rays import free_runs, is_enclosed, line_through
from gridlink.link.kernels.reach import playable_partners
from gridlink.link.kernels.scattering import LOOSE_STONE, is_single_tile

WALKS_PER_MOVE = 64
# Random lines are mostly short, and partners that sit close together look rigged. So each move wants its
# tiles a random distance apart, and settles for less as walks fail. It wants at most half of a line's reach,
# or pairs along an edge would crowd at that distance. Large boards keep their lines short, or nobody could
# find their solution.
LEAST_REACH, REACH_TIMES_TILES = 6, 3000
# Neighbours are sought only this many times in a deal, which leaves as many touching pairs as a shuffle has.
NEIGHBOUR_TRIES = 3
RECENT_GAPS, FAR_DRAW_EVERY = 100, 8
FULL_LEAN = 1000
OPENED_TRIES = 8
TRADES_FOR_EACH_REPLAY = 8


class Blanks(Struct):
    position: Position
    mask: Words  # 1 for a tile, with its ice, and else the cell's code
    has_loose_stones: bool
    # Towards more legal moves, or if negative fewer: how many moves in FULL_LEAN are chosen to that end.
    lean: int
    start: Numbers  # a snapshot
    home: Numbers  # each piece's first spot
    best: Numbers  # `position.tiles` as the best attempt left it
    best_left: int


@inner
def lay_out_blanks(blanks: Blanks) -> None:
    position = blanks.position
    position.setup.sided = False
    lay_out(position, blanks.mask)
    take_snapshot(position, blanks.start)
    copy_items(view(position.spot_of, 0, position.piece_count), blanks.home)
    blanks.best_left = position.tile_count


@inner
def clear_blanks(blanks: Blanks, random: Random, last_step: int) -> None:
    position = blanks.position
    while position.tiles_left > 0 and position.steps < last_step:
        if not position.is_bare and _play_tallest(position, random):
            continue
        if (
            blanks.lean < 0
            and random_below(random, FULL_LEAN) < -blanks.lean
            and _play_opened(position, random)
        ):
            continue
        if (
            _play_by_walking(blanks, random)
            or _play_far_pair(position, random)
            or _play_any(position, random)
        ):
            continue
        if blanks.has_loose_stones and random_below(random, TRADES_FOR_EACH_REPLAY):
            _trade_with_stones(blanks, random)
        else:
            _vary_best_attempt(blanks, random)


@inner
def _play_tallest(position: Position, random: Random) -> bool:
    """A stack with half of the tiles left must lose one at every move, or its last have no partner."""
    left = position.tiles_left
    for place in range(left if left <= 2 * position.setup.layers else 0):
        top = tile = position.tiles[place]
        height = int(is_playable(position, top))
        while height and position.below[tile] != FREE:
            tile, height = position.below[tile], height + 1
        if 2 * height >= left:
            return _play_tile(position, random, top)
    return False


@inner
def _play_opened(position: Position, random: Random) -> bool:
    """Play a pair that only the last move has opened. A chain of these leaves a player few moves."""
    taken = 2 * moves_played(position)
    for _ in range(OPENED_TRIES if taken else 0):
        spot = position.spot_of[tile_taken(position, taken - 1 - random_below(random, 2))]
        is_gap = position.tile_at[spot] == FREE
        a = _seen_from(position, random, spot) if is_gap else position.tile_at[spot]
        count = playable_partners(position, a, 0) if is_tile(position, a) else 0
        if count and is_gap:
            flip(position, spot, WALL_TILE)
            count = _keep_unlinked(position, a, count)
            flip(position, spot, FREE)
        if count:
            play(position, a, position.found[random_below(random, count)])
            return True
    return False


@inner
def _keep_unlinked(position: Position, tile: int, count: int) -> int:
    kept = 0
    for entry in range(count):
        partner = position.found[kept] = position.found[entry]
        kept += not linked(position, position.spot_of[tile], position.spot_of[partner])
    position.steps += count
    return kept


@inner
def _play_by_walking(blanks: Blanks, random: Random) -> bool:
    """Draw random lines from random tiles, and take a tile that one meets. Large boards cost no more."""
    position, setup = blanks.position, blanks.position.setup
    left = position.tiles_left
    seek_neighbour = random_below(random, position.tile_count) < 2 * NEIGHBOUR_TRIES
    seek_neighbour |= blanks.lean > 0 and random_below(random, FULL_LEAN) < blanks.lean
    reach, wanted = setup.rows + setup.cols, 0
    if position.tile_count <= MAX_SEARCH_CELLS:
        reach = min(reach, LEAST_REACH + REACH_TIMES_TILES // position.tile_count)
        wanted = random_below(random, reach >> 1)
    turns = min(setup.max_turns, 2)
    is_usual = position.is_bare and position.tile_count <= MAX_SEARCH_CELLS
    walks, draws, most_draws = 0, 0, WALKS_PER_MOVE + 4 * left
    # Each tile is drawn a turn early, so that it is at hand when the processor has guessed a branch wrong.
    upcoming, upcoming_route = _draw(position, random)
    while walks < WALKS_PER_MOVE and draws < most_draws:
        a, route, draws = upcoming, upcoming_route, draws + 1
        upcoming, upcoming_route = _draw(position, random)
        if not is_usual:
            a = _tile_to_try(position, random, a, draws)
            if not is_playable(position, a):
                continue
        if seek_neighbour or not is_enclosed(position, position.spot_of[a]):
            b = _walk(position, position.spot_of[a], 0 if seek_neighbour else turns, reach, route)
            b ^= (a ^ b) * (not is_tile(position, b))  # a miss counts as `a`, without a branch
            apart = distance(position, blanks.home[a], blanks.home[b])
            is_right = apart == 1 if seek_neighbour else apart >= 2 + max(wanted - walks, 0)
            is_right &= apart <= reach + walks
            walks, seek_neighbour = walks + 1, False
            if is_right and is_playable(position, b):
                play(position, a, b)
                break
    position.steps += draws + 2 * walks
    return position.tiles_left < left


@inner
def _tile_to_try(position: Position, random: Random, drawn: int, draws: int) -> int:
    """The top of the drawn tile's stack, so that tall stacks are drawn more and none is left to the end.

    On a huge board nearly every tile is enclosed, and far off in memory. One beside a recent gap is neither.
    """
    gone = position.tile_count - position.tiles_left
    if position.tile_count > MAX_SEARCH_CELLS and gone and draws % FAR_DRAW_EVERY:
        gap = position.spot_of[tile_taken(position, gone - 1 - random_below(random, min(gone, RECENT_GAPS)))]
        # Tiles have slid into a gap that is filled again, and to take more there would slide them all again.
        if position.tile_at[gap] == FREE or not position.is_bare:
            tile = _seen_from(position, random, gap)
            drawn = tile if is_tile(position, tile) else drawn
    while position.state[drawn] == COVERED:
        drawn = position.freed_by[drawn]
    return drawn


@inlined
def _draw(position: Position, random: Random) -> tuple[int, int]:
    """A tile, and a route for `_walk`, from the two halves of one random word."""
    word = random_word(random)
    return position.tiles[int(word >> np.uint64(32)) * position.tiles_left >> 32], int(np.int64(word))


@inlined
def _walk(position: Position, spot: int, turns: int, reach: int, route: int) -> int:
    """What a random line from this spot runs into. It goes at most `reach` spots before each turn.

    It sets off along an axis that is open and ends away from a wall, if it can, so few walks are wasted.
    In `route`, one bit chooses the axis, one the last direction, and 15 the place of each turn.
    """
    is_vertical, prefers_ahead = -(route & 1), route & 2 != 0
    if turns:
        step = 1 << (position.shift & is_vertical)
        is_vertical ^= ~((position.tile_at[spot - step] | position.tile_at[spot + step]) >> 63)
    line, place = line_through(position, spot, is_vertical)
    for _ in range(turns):
        behind, ahead = free_runs(position, line, place)
        behind, ahead = min(behind, reach), min(ahead, reach)
        offset = ((route >> 2 & 0x7FFF) * (behind + ahead) >> 15) - behind
        place += offset + ((offset >= 0) & (ahead > 0))
        line, place = place + (position.height & ~is_vertical), line - (position.height & is_vertical)
        is_vertical, route = ~is_vertical, route >> 15
    behind, ahead = free_runs(position, line, place)
    along = position.shift & is_vertical
    spot = line - (position.height & is_vertical) << (position.shift & ~is_vertical) | place << along
    back, front = (
        position.tile_at[spot - (behind + 1 << along)],
        position.tile_at[spot + (ahead + 1 << along)],
    )
    goes_ahead = (back == WALL_TILE) | (front != WALL_TILE) & prefers_ahead
    return back ^ (back ^ front) * goes_ahead  # type: ignore[no-any-return]


@inner
def _seen_from(position: Position, random: Random, spot: int) -> int:
    return _walk(position, spot, 0, 0, random_below(random, 4))


@inner
def _play_far_pair(position: Position, random: Random) -> bool:
    """On a huge board that is nearly empty, walks miss and a flood is slow, but most pairs link."""
    for _ in range(WALKS_PER_MOVE if position.tile_count > MAX_SEARCH_CELLS else 0):
        a = position.tiles[random_below(random, position.tiles_left)]
        b = position.tiles[random_below(random, position.tiles_left)]
        position.steps += 1
        if a != b and can_go(position, a, b):
            play(position, a, b)
            return True
    return False


@inner
def _play_any(position: Position, random: Random) -> bool:
    left = position.tiles_left
    first = random_below(random, left)
    for place in range(first, first + left):
        if _play_tile(position, random, position.tiles[place - left * (place >= left)]):
            return True
    return False


@inner
def _play_tile(position: Position, random: Random, tile: int) -> bool:
    count = playable_partners(position, tile, position.first_partner[tile])
    if count:
        play(position, tile, position.found[random_below(random, count)])
    return count > 0


@inner
def _trade_with_stones(blanks: Blanks, random: Random) -> None:
    """Stuck: let leftovers change places with loose stones. Both have only been in the way so far."""
    position = blanks.position
    for place in range(position.tiles_left):
        tile = position.tiles[place]
        stone = position.tile_count + random_below(random, position.piece_count - position.tile_count)
        slot = position.slot_of[tile]
        is_on_grid = slot < position.setup.rows * position.setup.cols
        if (
            is_on_grid
            and position.code_of[stone] == LOOSE_STONE
            and is_single_tile(position.setup, blanks.mask, slot)
        ):
            blanks.mask[slot], blanks.mask[position.slot_of[stone]] = LOOSE_STONE, 1
            for places in (position.spot_of, position.slot_of, blanks.home, blanks.start):
                places[tile], places[stone] = places[stone], places[tile]
            position.tile_at[position.spot_of[tile]], position.tile_at[position.spot_of[stone]] = tile, stone
    position.steps += position.tiles_left


@inner
def _vary_best_attempt(blanks: Blanks, random: Random) -> None:
    """Stuck: replay the best attempt, but let one of its leftovers take another tile's partner on the way.

    That strands a different tile, so the leftovers wander over the board until they meet.
    """
    position, best, tiles = blanks.position, blanks.best, blanks.position.tile_count
    if position.tiles_left <= blanks.best_left:
        blanks.best_left = position.tiles_left
        copy_items(view(position.tiles, 0, tiles), best)
    restore(position, blanks.start, tiles)
    left = blanks.best_left
    leftover = best[random_below(random, left)]
    # Mostly late, where a change upsets little of the rest.
    first_chance = left + (random_below(random, 2 * (tiles - left) + 2) >> random_below(random, 4))
    for place in range(tiles - 1, left, -2):
        if place <= first_chance:
            _play_tile(position, random, leftover)
        a, b = best[place], best[place - 1]
        if can_go(position, a, b):
            play(position, a, b)
    position.steps += tiles
