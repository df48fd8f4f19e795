"""A position as the kernels hold it.

A *spot* is a cell's number on a grid padded by two on every edge: the outside ring, then a wall that ends
every ray. A *line* is a row or a column of that grid; it has a bit for each spot, set where it is blocked.
Tiles are numbered by kind and then side, so the partners of a tile are one range of numbers. Stones are
numbered after them, and a *piece* is a tile or a stone.
"""

from typing import Annotated

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Bytes, Numbers, Words
from gridlink.grid.kernels.structs import Arena, Struct, take_numbers, take_words
from gridlink.limits import MAX_GRAVITIES

MARGIN = 2
# In `tile_at`. Only a free spot is negative.
FREE, WALL_TILE = -1, 2**30


class Setup(Struct):
    """A board's size and rules."""

    rows: int
    cols: int
    layers: int
    sided: bool
    max_turns: int
    outside: bool
    gravity_count: int
    first_gravity: int  # the one that follows the first move
    gravities: Annotated[Bytes, MAX_GRAVITIES]  # see link/rules.py


class Flood(Struct):
    """See flood.py. Each array has an item for every spot."""

    number: int
    last_stale: int  # floods up to this number are of a board that has changed since
    origin: int  # the spot whose whole reach this flood holds, or 0
    edge: int  # where the latest level starts in `queue`
    size: int
    reached_by: Words
    cost: Words
    area: Words
    queue: Numbers
    came_from: Numbers


class Position(Struct):
    setup: Setup
    shift: int  # spot = row << shift | column
    height: int  # rows of the padded grid; its columns are the lines from this number on
    words: int  # in each line
    tile_count: int
    piece_count: int
    tiles_left: int
    has_ice: bool
    is_bare: bool  # it has neither ice nor layers
    steps: int
    last_pulls: int  # every line is packed as these say, but for those that are `is_disturbed`
    lines: Words
    is_disturbed: Numbers  # for each line
    tile_at: Numbers  # the piece on top
    spot_of: Numbers  # a tile that has gone keeps its last spot, and a covered one does not follow its stack
    slot_of: Numbers  # in the codes that were laid out
    code_of: Words  # without its ice
    state: Numbers  # these three are for mechanics.py
    below: Numbers
    freed_by: Numbers
    first_partner: Numbers
    end_of_partners: Numbers
    tiles: Numbers  # those left, then those gone, the latest first
    place_in_tiles: Numbers
    found: Numbers  # room to list a tile's partners
    kind_table: Words  # these two are for layout.py
    group_sizes: Numbers
    flood: Flood


@inner
def plan_position(arena: Arena, position: Position, setup: Setup) -> None:
    """Take the memory for any board of this size."""
    height, width = setup.rows + 2 * MARGIN, setup.cols + 2 * MARGIN
    slots = setup.layers * setup.rows * setup.cols
    position.setup, position.height, position.words = setup, height, (max(height, width) + 63) >> 6
    position.shift, table_size = 3, 1
    while 1 << position.shift < width:
        position.shift += 1
    while table_size <= slots:
        table_size <<= 1
    spots, flood = height << position.shift, position.flood
    position.lines = take_words(arena, (height + width) * position.words)
    position.is_disturbed = take_numbers(arena, height + width)
    position.tile_at = take_numbers(arena, spots)
    position.spot_of = take_numbers(arena, slots)
    position.slot_of = take_numbers(arena, slots)
    position.code_of = take_words(arena, slots)
    position.state = take_numbers(arena, slots)
    position.below = take_numbers(arena, slots)
    position.freed_by = take_numbers(arena, slots)
    position.first_partner = take_numbers(arena, slots)
    position.end_of_partners = take_numbers(arena, slots)
    position.tiles = take_numbers(arena, slots)
    position.place_in_tiles = take_numbers(arena, slots)
    position.found = take_numbers(arena, slots + 1)
    position.kind_table = take_words(arena, table_size)
    position.group_sizes = take_numbers(arena, 2 * slots)
    flood.reached_by = take_words(arena, spots)
    flood.cost = take_words(arena, spots)
    flood.area = take_words(arena, spots)
    flood.queue = take_numbers(arena, spots)
    flood.came_from = take_numbers(arena, spots)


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
    return row * position.setup.cols + col


@inlined
def is_piece(content: int) -> bool:
    return FREE < content < WALL_TILE


@inlined
def is_tile(position: Position, content: int) -> bool:
    return (content > FREE) & (content < position.tile_count)


@inlined
def are_partners(position: Position, a: int, b: int) -> bool:
    return bool(a != b and position.first_partner[a] <= b < position.end_of_partners[a])


@inlined
def first_later_partner(position: Position, tile: int) -> int:
    """Where to start among a tile's partners so as to meet each pair once."""
    return max(position.first_partner[tile], tile + 1)


@inner
def count_pairs(position: Position, most_partners: int) -> int:
    """The matching pairs, of the kinds whose tiles have no more partners than this."""
    pairs = 0
    for tile in range(position.tile_count):
        end = position.end_of_partners[tile]
        if end - position.first_partner[tile] <= most_partners:
            pairs += max(end - first_later_partner(position, tile), 0)
    return pairs


@inlined
def flip(position: Position, spot: int, content: int) -> None:
    """Fill a free spot, or free a filled one."""
    row, col = spot >> position.shift, spot & ((1 << position.shift) - 1)
    position.lines[row * position.words + (col >> 6)] ^= 1 << (col & 63)
    position.lines[(position.height + col) * position.words + (row >> 6)] ^= 1 << (row & 63)
    position.tile_at[spot] = content
    position.flood.last_stale = position.flood.number


@inlined
def moves_played(position: Position) -> int:
    return (position.tile_count - position.tiles_left) >> 1


@inlined
def tile_taken(position: Position, number: int) -> int:
    """The tiles that have gone, in order from 0. Move n took those numbered 2n and 2n + 1."""
    return position.tiles[position.tile_count - 1 - number]  # type: ignore[no-any-return]


@inner
def list_moves_played(position: Position, cells: Numbers) -> None:
    for number in range(position.tile_count - position.tiles_left):
        cells[number] = cell_number(position, position.spot_of[tile_taken(position, number)])
