"""The questions that a Board asks about its position. They hold the GIL, so they may share its memory."""

from gridlink.grid.kernels.jit import quick_kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.link.kernels.best_line import trace_line
from gridlink.link.kernels.flood import SPARE, part
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.position import (
    FREE,
    STEPS,
    TILES,
    WALL_TILE,
    are_partners,
    cell_of_spot,
    first_later_partner,
    open_position,
    spot_of_cell,
    write_move,
)
from gridlink.link.kernels.rays import DOWN, LEFT, RIGHT, UP, ray
from gridlink.link.kernels.reach import playable_partners
from gridlink.link.rules import Setup

STEPS_PER_CALL = 1_000_000


@quick_kernel
def prepare(codes: Words, setup: Setup, memory: Words) -> None:
    lay_out(view(codes, 0, codes.size), setup, memory)


@quick_kernel
def can_link(memory: Words, row_a: int, col_a: int, row_b: int, col_b: int) -> bool:
    position = open_position(memory)
    spot_a, spot_b = spot_of_cell(position, row_a, col_a), spot_of_cell(position, row_b, col_b)
    a, b = position.tile_at[spot_a], position.tile_at[spot_b]
    return FREE < a < WALL_TILE and are_partners(position, a, b) and linked(position, spot_a, spot_b)


@quick_kernel
def find_line(memory: Words, row_a: int, col_a: int, row_b: int, col_b: int, corners: Words) -> int:
    """For cells that link, write the line's corners from A to B, and return how many there are."""
    position = open_position(memory)
    spot = spot_of_cell(position, row_b, col_b)
    count = trace_line(position, spot_of_cell(position, row_a, col_a), spot) + 2
    for corner in range(count - 1, -1, -1):
        corners[corner, 0], corners[corner, 1] = cell_of_spot(position, spot)
        spot = position.flood[part(position, SPARE) + spot]
    return count


@quick_kernel
def ray_lengths(memory: Words, row: int, col: int) -> tuple[int, int, int, int]:
    position = open_position(memory)
    spot = spot_of_cell(position, row, col)
    right, down = ray(position, spot, RIGHT)[1], ray(position, spot, DOWN)[1]
    return right, down, ray(position, spot, LEFT)[1], ray(position, spot, UP)[1]


@quick_kernel
def list_moves(memory: Words, first_tile: int, found: Words) -> tuple[int, int]:
    """List moves from this tile on. Returns the numbers written, and the tile to go on from (0: done)."""
    position = open_position(memory)
    partners = view(memory, len(memory) - position.spots, position.spots)  # the flood's SPARE part
    last_step = position.counters[STEPS] + STEPS_PER_CALL
    size = 0
    for tile in range(first_tile, position.counters[TILES]):
        count = playable_partners(position, tile, first_later_partner(position, tile), partners)
        if size + 4 * count > len(found) or (position.counters[STEPS] > last_step and tile > first_tile):
            return size, tile
        for entry in range(count):
            spot_a, spot_b = position.spot_of[tile], position.spot_of[partners[entry]]
            write_move(position, min(spot_a, spot_b), max(spot_a, spot_b), found, size)
            size += 4
    return size, 0
