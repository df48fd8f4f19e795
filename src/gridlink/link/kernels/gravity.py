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


@inlined
def holds_up_a_tile(position: Position, spot: int) -> bool:
    """Whether another tile rests on this spot. With two pulls, only the one in columns counts."""
    axis = 1 if position.counters[COL_PULL] != STILL else 0
    cell = cell_of_spot(position, spot)
    falls_low = (cell[1 - axis] < _divide(position, axis, cell[axis])) != (
        position.counters[ROW_PULL + axis] == TOGETHER
    )
    step = 1 << (position.shift * axis)
    return bool(FREE < position.tile_at[spot + step if falls_low else spot - step] < WALL_TILE)


@inlined
def _divide(position: Position, axis: int, line: int) -> int:
    """Tiles before this place in the line fall low and the rest high; for TOGETHER, the other way round."""
    counters = position.counters
    pull, length = counters[ROW_PULL + axis], counters[COLS - axis]
    if pull == APART or pull == TOGETHER:
        return length >> 1  # type: ignore[no-any-return]
    in_first_half = line < counters[ROWS + axis] >> 1
    return 0 if pull == HIGH or pull == (SHEAR_HIGH_FIRST if in_first_half else SHEAR_LOW_FIRST) else length


@inner
def _pack_line(position: Position, axis: int, line: int) -> None:
    """Pack a row (axis 0) or a column (axis 1) of the board."""
    counters = position.counters
    pull, length = counters[ROW_PULL + axis], counters[COLS - axis]
    start = spot_of_cell(position, line * (1 - axis), line * axis)
    step = 1 << (position.shift * axis)
    divide = _divide(position, axis, line)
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
