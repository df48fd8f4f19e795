"""Playing a Board's moves on a private position, and reading the outcome."""

from gridlink.grid.kernels.jit import direct_kernel
from gridlink.grid.kernels.memory import Words
from gridlink.link.grids import EMPTY, WALL
from gridlink.link.kernels.gravity import play
from gridlink.link.kernels.linking import is_legal
from gridlink.link.kernels.position import (
    COLS,
    FREE,
    ROWS,
    TILES,
    WALL_TILE,
    cell_number,
    is_present,
    open_position,
    spot_of_cell,
)


@direct_kernel
def play_cells(memory: Words, row_a: int, col_a: int, row_b: int, col_b: int) -> bool:
    """Play the move if it is legal, and say whether it was."""
    position = open_position(memory)
    spot_a, spot_b = spot_of_cell(position, row_a, col_a), spot_of_cell(position, row_b, col_b)
    if not is_legal(position, spot_a, spot_b):
        return False
    play(position, position.tile_at[spot_a], position.tile_at[spot_b])
    return True


@direct_kernel
def read_codes(memory: Words, codes: Words) -> None:
    position = open_position(memory)
    for row in range(position.counters[ROWS]):
        for col in range(position.counters[COLS]):
            tile = position.tile_at[spot_of_cell(position, row, col)]
            codes[row, col] = EMPTY if tile == FREE else WALL if tile == WALL_TILE else position.code_of[tile]


@direct_kernel
def list_shifts(memory_before: Words, memory_after: Words, found: Words) -> int:
    before, after = open_position(memory_before), open_position(memory_after)
    size = 0
    for tile in range(before.counters[TILES]):
        if is_present(after, tile) and before.spot_of[tile] != after.spot_of[tile]:
            found[size] = cell_number(before, before.spot_of[tile])
            found[size + 1] = cell_number(after, after.spot_of[tile])
            size += 2
    return size
