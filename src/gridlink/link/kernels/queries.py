"""The questions that a Board asks about its position. They hold the GIL, so they may share its memory."""

from gridlink.grid.kernels.jit import direct_kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.link.kernels.best_line import trace_line
from gridlink.link.kernels.flood import SPARE, part
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.linking import is_legal
from gridlink.link.kernels.position import (
    COLS,
    FREE,
    ROWS,
    STEPS,
    WALL_TILE,
    cell_number,
    cell_of_spot,
    first_later_partner,
    open_position,
    spot_of_cell,
)
from gridlink.link.kernels.rays import DOWN, LEFT, RIGHT, UP, ray
from gridlink.link.kernels.reach import playable_partners
from gridlink.link.rules import Setup

STEPS_PER_CALL = 1_000_000


@direct_kernel
def prepare(codes: Words, setup: Setup, memory: Words) -> None:
    lay_out(view(codes, 0, codes.size), setup, memory)


@direct_kernel
def can_link(memory: Words, row_a: int, col_a: int, row_b: int, col_b: int) -> bool:
    position = open_position(memory)
    return is_legal(position, spot_of_cell(position, row_a, col_a), spot_of_cell(position, row_b, col_b))


@direct_kernel
def find_line(memory: Words, row_a: int, col_a: int, row_b: int, col_b: int, corners: Words) -> int:
    """For cells that link, write the line's corners from A to B, and return how many there are."""
    position = open_position(memory)
    spot = spot_of_cell(position, row_b, col_b)
    count = trace_line(position, spot_of_cell(position, row_a, col_a), spot) + 2
    for corner in range(count - 1, -1, -1):
        corners[corner, 0], corners[corner, 1] = cell_of_spot(position, spot)
        spot = position.flood[part(position, SPARE) + spot]
    return count


@direct_kernel
def ray_lengths(memory: Words, row: int, col: int) -> tuple[int, int, int, int]:
    position = open_position(memory)
    spot = spot_of_cell(position, row, col)
    right, down = ray(position, spot, RIGHT)[1], ray(position, spot, DOWN)[1]
    return right, down, ray(position, spot, LEFT)[1], ray(position, spot, UP)[1]


@direct_kernel
def list_moves(memory: Words, first_cell: int, found: Words) -> tuple[int, int]:
    """List moves, as the numbers of their cells, starting with those of `first_cell`.

    Returns the numbers written, and the cell to go on from (0: done).
    """
    position = open_position(memory)
    counters, cols = position.counters, position.counters[COLS]
    partners = view(memory, len(memory) - position.spots, position.spots)  # the flood's SPARE part
    last_step = counters[STEPS] + STEPS_PER_CALL
    size = 0
    for row in range(first_cell // cols, counters[ROWS]):
        for col in range(max(first_cell - row * cols, 0), cols):
            tile, cell = position.tile_at[spot_of_cell(position, row, col)], row * cols + col
            if tile == FREE or tile == WALL_TILE:
                continue
            count = playable_partners(position, tile, first_later_partner(position, tile), partners)
            if size + 2 * count > len(found) or (counters[STEPS] > last_step and cell > first_cell):
                return size, cell
            for entry in range(count):
                other = cell_number(position, position.spot_of[partners[entry]])
                found[size], found[size + 1] = min(cell, other), max(cell, other)
                size += 2
    return size, 0
