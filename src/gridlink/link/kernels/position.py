"""A position as the kernels hold it, in one block of memory, and how tiles leave it and come back.

A *spot* is a cell's number on a grid padded by two on every edge: the outside ring, then a wall that ends
every ray. A *line* is a row or a column of that grid; it has a bit for each spot, set where it is blocked.
Tiles are numbered by kind and then side, so the partners of a tile are one range of numbers.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from numpy.typing import NDArray

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words, view

MARGIN = 2
# In `tile_at`. Only a free spot is negative.
FREE, WALL_TILE = -1, 2**40

# In `counters`. The first seven are the Setup.
ROWS, COLS, SIDED, MAX_TURNS, OUTSIDE, ROW_PULL, COL_PULL = range(7)
TILES, TILES_LEFT, STEPS = range(7, 10)
FLOOD, FLOOD_ORIGIN, FLOOD_EDGE, FLOOD_SIZE, LAST_STALE_FLOOD = range(10, 15)
COUNTERS = 15


class Position(NamedTuple):
    counters: Words
    shift: int  # spot = row << shift | column
    height: int  # rows of the padded grid; its columns are the lines from this number on
    words: int  # in each line
    max_turns: int
    lines: Words
    tile_at: Words
    spot_of: Words  # a tile that has gone keeps its last spot
    code_of: Words
    first_partner: Words
    end_of_partners: Words
    tiles: Words  # those left, then those gone, the latest first
    place_in_tiles: Words
    flood: Words  # see flood.py
    spots: int


class Dimensions(NamedTuple):
    shift: int
    words: int
    spots: int
    tile_at: int  # where each block starts
    per_tile: int
    flood: int
    end: int


TILE_ARRAYS, FLOOD_ARRAYS = 6, 5


@inner
def dimensions(rows: int, cols: int) -> Dimensions:
    height, width = rows + 2 * MARGIN, cols + 2 * MARGIN
    shift = 3
    while 1 << shift < width:
        shift += 1
    words = (max(height, width) + 63) >> 6
    spots = height << shift
    tile_at = COUNTERS + (height + width) * words
    flood = tile_at + spots + TILE_ARRAYS * rows * cols
    return Dimensions(shift, words, spots, tile_at, tile_at + spots, flood, flood + FLOOD_ARRAYS * spots)


@lru_cache(maxsize=256)
def memory_size(rows: int, cols: int) -> int:
    return dimensions(rows, cols).end


@inner
def open_position(memory: Words) -> Position:
    size = dimensions(memory[ROWS], memory[COLS])
    cells = memory[ROWS] * memory[COLS]
    return Position(
        view(memory, 0, COUNTERS),
        size.shift,
        memory[ROWS] + 2 * MARGIN,
        size.words,
        memory[MAX_TURNS],
        view(memory, COUNTERS, size.tile_at - COUNTERS),
        view(memory, size.tile_at, size.spots),
        view(memory, size.per_tile, cells),
        view(memory, size.per_tile + cells, cells),
        view(memory, size.per_tile + 2 * cells, cells),
        view(memory, size.per_tile + 3 * cells, cells),
        view(memory, size.per_tile + 4 * cells, cells),
        view(memory, size.per_tile + 5 * cells, cells),
        view(memory, size.flood, FLOOD_ARRAYS * size.spots),
        size.spots,
    )


@inlined
def spot_of_cell(position: Position, row: int, col: int) -> int:
    return (row + MARGIN) << position.shift | (col + MARGIN)


@inlined
def cell_of_spot(position: Position, spot: int) -> tuple[int, int]:
    return (spot >> position.shift) - MARGIN, (spot & ((1 << position.shift) - 1)) - MARGIN


@inlined
def distance(position: Position, spot_a: int, spot_b: int) -> int:
    (row_a, col_a), (row_b, col_b) = cell_of_spot(position, spot_a), cell_of_spot(position, spot_b)
    return abs(row_a - row_b) + abs(col_a - col_b)


@inlined
def cell_number(position: Position, spot: int) -> int:
    row, col = cell_of_spot(position, spot)
    return row * position.counters[COLS] + col  # type: ignore[no-any-return]


@inlined
def is_present(position: Position, tile: int) -> bool:
    return bool(position.tile_at[position.spot_of[tile]] == tile)


@inlined
def are_partners(position: Position, a: int, b: int) -> bool:
    return bool(a != b and position.first_partner[a] <= b < position.end_of_partners[a])


@inlined
def first_later_partner(position: Position, tile: int) -> int:
    """Where to start among a tile's partners so as to meet each pair once."""
    return max(position.first_partner[tile], tile + 1)


@inlined
def flip_cell(position: Position, row: int, col: int, content: int) -> None:
    """`flip`, by row and column of the padded grid."""
    position.lines[row * position.words + (col >> 6)] ^= 1 << (col & 63)
    position.lines[(position.height + col) * position.words + (row >> 6)] ^= 1 << (row & 63)
    position.tile_at[row << position.shift | col] = content


@inlined
def flip(position: Position, spot: int, content: int) -> None:
    """Fill a free spot, or free a filled one."""
    flip_cell(position, spot >> position.shift, spot & ((1 << position.shift) - 1), content)
    position.counters[LAST_STALE_FLOOD] = position.counters[FLOOD]


@inlined
def lift(position: Position, tile: int) -> None:
    flip(position, position.spot_of[tile], FREE)
    last = position.counters[TILES_LEFT] - 1
    position.counters[TILES_LEFT] = last
    place, other = position.place_in_tiles[tile], position.tiles[last]
    position.tiles[place], position.place_in_tiles[other] = other, place
    position.tiles[last], position.place_in_tiles[tile] = tile, last


@inner
def put_back(position: Position, tiles_left: int) -> None:
    """Undo the latest lifts, until this many tiles are on the board. Nothing may have slid since."""
    for place in range(position.counters[TILES_LEFT], tiles_left):
        tile = position.tiles[place]
        flip(position, position.spot_of[tile], tile)
    position.counters[STEPS] += tiles_left - position.counters[TILES_LEFT]
    position.counters[TILES_LEFT] = tiles_left


@inner
def take_snapshot(position: Position, snapshots: NDArray[Any], start: int) -> None:
    """Write each tile's spot, or 0 if it has gone, from `start` on."""
    for tile in range(position.counters[TILES]):
        snapshots[start + tile] = position.spot_of[tile] * is_present(position, tile)


@inner
def restore(position: Position, snapshots: NDArray[Any], start: int, tiles_left: int) -> None:
    """Go back to a snapshot taken earlier in this line of play, whatever has slid since."""
    for place in range(position.counters[TILES_LEFT]):
        tile = position.tiles[place]
        if position.spot_of[tile] != snapshots[start + tile]:
            flip(position, position.spot_of[tile], FREE)
    for place in range(tiles_left):
        tile = position.tiles[place]
        position.spot_of[tile] = snapshots[start + tile]
        if not is_present(position, tile):
            flip(position, position.spot_of[tile], tile)
    position.counters[STEPS] += tiles_left >> 2
    position.counters[TILES_LEFT] = tiles_left
