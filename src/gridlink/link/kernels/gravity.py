"""A move: two tiles go, and the rest slide as the gravity says."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.link.kernels.position import (
    COL_PULL,
    COLS,
    FREE,
    ROW_PULL,
    ROWS,
    STEPS,
    TILES,
    TILES_LEFT,
    WALL_TILE,
    Position,
    cell_of_spot,
    flip,
    lift,
    spot_of_cell,
)
from gridlink.link.rules import APART, HIGH, SHEAR_HIGH_FIRST, SHEAR_LOW_FIRST, STILL, TOGETHER


@inlined
def has_gravity(position: Position) -> bool:
    return bool(position.counters[ROW_PULL] != STILL or position.counters[COL_PULL] != STILL)


@inner
def play(position: Position, a: int, b: int) -> None:
    counters = position.counters
    row_pull, col_pull = counters[ROW_PULL], counters[COL_PULL]
    # With one pull, the first move packs every line, and a later move disturbs only the lines it touches.
    every_line = counters[TILES_LEFT] == counters[TILES] or (row_pull != STILL and col_pull != STILL)
    lift(position, a)
    lift(position, b)
    cell_a, cell_b = cell_of_spot(position, position.spot_of[a]), cell_of_spot(position, position.spot_of[b])
    for axis in range(2):
        if counters[ROW_PULL + axis] == STILL:
            continue
        if every_line:
            for line in range(counters[ROWS + axis]):
                _pack_line(position, axis, line)
        else:
            _pack_line(position, axis, cell_a[axis])
            _pack_line(position, axis, cell_b[axis])


@inner
def _pack_line(position: Position, axis: int, line: int) -> None:
    """Pack a row (axis 0) or a column (axis 1) of the board."""
    counters = position.counters
    pull, length = counters[ROW_PULL + axis], counters[COLS - axis]
    start = spot_of_cell(position, line * (1 - axis), line * axis)
    step = 1 << (position.shift * axis)
    # Tiles before `divide` go low and the rest go high, or the other way round for TOGETHER.
    divide = length
    if pull == APART or pull == TOGETHER:
        divide = length >> 1
    elif pull == HIGH or pull == (SHEAR_HIGH_FIRST if line < counters[ROWS + axis] >> 1 else SHEAR_LOW_FIRST):
        divide = 0
    if pull == TOGETHER:
        _pack(position, start + (divide - 1) * step, -step, divide)
        _pack(position, start + divide * step, step, length - divide)
    else:
        _pack(position, start, step, divide)
        _pack(position, start + (length - 1) * step, -step, length - divide)
    counters[STEPS] += 1 + (length >> 2)


@inner
def _pack(position: Position, floor: int, step: int, length: int) -> None:
    """Let the tiles of a run fall towards its first spot, or onto a wall."""
    spot = floor
    for _ in range(length):
        tile = position.tile_at[spot]
        if tile == WALL_TILE:
            floor = spot + step
        elif tile != FREE:
            if spot != floor:
                flip(position, spot, FREE)
                flip(position, floor, tile)
                position.spot_of[tile] = floor
            floor += step
        spot += step
