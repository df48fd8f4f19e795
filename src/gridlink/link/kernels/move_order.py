"""The order in which the solver with gravity tries the moves of a position.

A move's *rank* is its cost, then its first tile's place in a scan, then its second tile. So no two moves
share a rank, and one number says which have been tried.
"""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.splitmix import scrambled
from gridlink.grid.kernels.structs import Struct
from gridlink.link.kernels.gravity import above, holds_up_a_piece, lines_keep_their_order, next_gravity
from gridlink.link.kernels.mechanics import is_gone, is_playable
from gridlink.link.kernels.position import Position, first_later_partner, moves_played
from gridlink.link.kernels.reach import FEW_PARTNERS, playable_partners

TILE_BITS = 14  # a board that is searched has fewer tiles than fit
NOTHING_TRIED, NO_MOVE = -1, 2**62
STEPS_IN_A_SCAN = 100_000
# A hasty run takes the first move that makes nothing slide. Weighing moves pays only on larger boards.
HASTY_EVERY, ALWAYS_HASTY_TILES = 8, 300
# The costs: of making a piece slide, of each cell by which both tiles have a nearer partner, and at most of a
# tile's luck in this run.
SLIDING, DETOUR, LUCK = 24, 60, 32
# Each cell of depth costs 1, 2, 4… from run to run, since no one weight suits every board.
DEPTH_WEIGHTS = 5


class Scan(Struct):
    """The hunt for the next move, which can pause."""

    scanned: int
    best: int


@inlined
def start_scan(scan: Scan) -> None:
    scan.scanned, scan.best = 0, NO_MOVE


@inlined
def tiles_of_rank(position: Position, first_tile: int, rank: int) -> tuple[int, int]:
    return _round_the_tiles(
        position, first_tile, rank >> TILE_BITS & 2**TILE_BITS - 1
    ), rank & 2**TILE_BITS - 1


@inlined
def _round_the_tiles(position: Position, first: int, onward: int) -> int:
    return first + onward - position.tile_count * (first + onward >= position.tile_count)


@inner
def scan_moves(position: Position, scan: Scan, run: int, first_tile: int, tried: int) -> bool:
    """Leave the least rank above `tried` in `scan.best`. False at a pause."""
    pulls, tiles = position.setup.gravities[next_gravity(position)], position.tile_count
    # Most boards fall to the first run, sooner than it could look for safe moves.
    seeks_safe = run > 1 and _has_safe_moves(position)
    run *= tiles > ALWAYS_HASTY_TILES and run % HASTY_EVERY != 1  # 0 for a hasty one
    scanned, best, last_step = scan.scanned, scan.best, position.steps + STEPS_IN_A_SCAN
    # The scan goes on from the move tried last, so the first that costs the same is the next.
    least_cost, first_place = max(tried, 0) >> 2 * TILE_BITS, max(tried, 0) >> TILE_BITS & 2**TILE_BITS - 1
    if seeks_safe and least_cost == 0 and tried != NOTHING_TRIED:
        return True  # a safe move has lost, so every move does
    # After a hasty run's dearest moves there are none, so the scan need not come round again.
    end = tiles - first_place * (run == 0 and least_cost == seeks_safe + 1)
    while scanned < end and best >> 2 * TILE_BITS > least_cost:
        if position.steps >= last_step:
            scan.scanned, scan.best = scanned, best
            return False
        place = _round_the_tiles(position, first_place, scanned)
        a, scanned = _round_the_tiles(position, first_tile, place), scanned + 1
        first = first_later_partner(position, a)
        if is_playable(position, a) & (first < position.end_of_partners[a]):
            cost_of_a, count = _cost(position, pulls, run, seeks_safe, a), 0
            if (cost_of_a << TILE_BITS | place) < best >> TILE_BITS:
                count = playable_partners(position, a, first)
            for entry in range(count):
                b = position.found[entry]
                cost_of_b = _cost(position, pulls, run, seeks_safe, b)
                if run == 0:
                    cost = max(cost_of_a, cost_of_b)
                else:
                    cost = cost_of_a + cost_of_b + DETOUR * _detour(position, a, b)
                rank = (cost << TILE_BITS | place) << TILE_BITS | b
                best = min(best, rank) if rank > tried else best
    position.steps += 1 + (scanned >> 2)
    scan.best = best
    return True


@inlined
def _has_safe_moves(position: Position) -> bool:
    """A *safe* move takes the last two tiles of a kind, and nothing lies on them. It never loses a game."""
    return lines_keep_their_order(position.setup) and not position.has_ice and moves_played(position) > 0


@inlined
def _cost(position: Position, pulls: int, run: int, seeks_safe: bool, tile: int) -> int:
    """If `seeks_safe`, only a tile that could make a safe move costs nothing."""
    slides = int(holds_up_a_piece(position, pulls, tile))
    if seeks_safe and not slides and _has_one_partner(position, tile):
        return 0
    if run == 0:
        return seeks_safe + slides
    luck = 1 + np.int64(scrambled(np.uint64(run << TILE_BITS | tile)) % np.uint64(LUCK))
    depth = above(position, pulls, position.spot_of[tile])[1]
    return SLIDING * slides + (depth << run % DEPTH_WEIGHTS) + luck  # type: ignore[return-value]


@inlined
def _partners_to_weigh(position: Position, tile: int) -> tuple[int, int]:
    """None of a large kind, for which it would take too long."""
    first, end = position.first_partner[tile], position.end_of_partners[tile]
    return first, end if end - first <= FEW_PARTNERS else first


@inlined
def _has_one_partner(position: Position, tile: int) -> bool:
    count = 0
    for other in range(*_partners_to_weigh(position, tile)):
        count += (other != tile) & (not is_gone(position, other))
    return count == 1


@inner
def _detour(position: Position, a: int, b: int) -> int:
    """By how much both tiles had a nearer partner when the search began. Near tiles link more readily."""
    detour = apart = _first_distance(position, a, b)
    for tile in (a, b):
        nearest = apart
        for other in range(*_partners_to_weigh(position, tile)):
            if other != tile and not is_gone(position, other):
                nearest = min(nearest, _first_distance(position, tile, other))
        detour = min(detour, apart - nearest)
    return detour


@inner
def _first_distance(position: Position, a: int, b: int) -> int:
    cols, cells = position.setup.cols, position.setup.rows * position.setup.cols
    cell_a, cell_b = position.slot_of[a] % cells, position.slot_of[b] % cells
    return abs(cell_a // cols - cell_b // cols) + abs(cell_a % cols - cell_b % cols)  # type: ignore[no-any-return]
