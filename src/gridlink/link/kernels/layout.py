"""Building a position from a board's codes, and reading them back."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words, fill, view
from gridlink.limits import MAX_KIND
from gridlink.link.codes import EMPTY, ICE_BIT, SIDE_BIT, WALL
from gridlink.link.kernels.mechanics import COVERED, FROZEN, PLAYABLE
from gridlink.link.kernels.position import FREE, MARGIN, WALL_TILE, Position, flip, is_piece, spot_of_cell


@inner
def lay_out(position: Position, codes: Words) -> None:
    """`codes` is flat, as link/codes.py describes."""
    position.flood.number = position.flood.last_stale = position.flood.origin = position.last_pulls = 0
    _build_frame(position)
    _number_tiles(position, _count_groups(position, codes))
    _place_top_layer(position, codes)
    fill(view(position.state, 0, position.piece_count), PLAYABLE)
    position.is_bare = position.setup.layers == 1 and not position.has_ice
    if not position.is_bare:
        _stack_and_freeze(position, codes)


@inner
def read_codes(position: Position, codes: Words) -> None:
    rows, cols = position.setup.rows, position.setup.cols
    fill(codes, EMPTY)
    for row in range(rows):
        for col in range(cols):
            piece, slot = position.tile_at[spot_of_cell(position, row, col)], row * cols + col
            if piece == WALL_TILE:
                codes[slot] = WALL
            while is_piece(piece):
                codes[slot] = position.code_of[piece] + ICE_BIT * (position.state[piece] == FROZEN)
                piece, slot = FREE if position.is_bare else position.below[piece], slot + rows * cols


@inner
def _build_frame(position: Position) -> None:
    """The wall, round a board whose every cell is blocked. Without the outside ring, it stands on the ring.

    Only the lines within the wall are ever read, and each is blocked at both ends.
    """
    height, width = position.height, position.setup.cols + 2 * MARGIN
    inset = 1 - position.setup.outside
    fill(position.tile_at, FREE)
    for axis in range(2):
        first_line, count, length = axis * height, width if axis else height, height if axis else width
        along, across = (1 << position.shift, 1) if axis else (1, 1 << position.shift)
        for line in range(count):
            position.tile_at[line * across + inset * along] = WALL_TILE
            position.tile_at[line * across + (length - 1 - inset) * along] = WALL_TILE
        for word in range(position.words):
            ring = _bits_between(word, inset + 1, length - 1 - inset)
            cells = _bits_between(word, MARGIN, length - MARGIN)
            ends = _bits_between(word, inset, length - inset) ^ ring
            for line in range(count):
                is_on_board = (line >= MARGIN) & (line < count - MARGIN)
                position.lines[(first_line + line) * position.words + word] = ends | cells * is_on_board


@inner
def _bits_between(word: int, first: int, end: int) -> int:
    """That word of a line in which the places from `first` up to `end` are set."""
    first, end = max(first - 64 * word, 0), min(end - 64 * word, 64)
    return ~(-2 << (end - first - 1)) << first if first < end else 0


@inner
def _count_groups(position: Position, codes: Words) -> int:
    """Count each group, 2 × kind + side with kinds numbered as first met. `found` gets each slot's group."""
    table, sizes = position.kind_table, position.group_sizes
    fill(table, 0)
    groups = bits = 0
    for slot in range(len(codes)):
        if codes[slot] <= 0:
            continue
        kind, bits = codes[slot] & MAX_KIND, bits | codes[slot]
        # The top bits of a golden-ratio product, which spread consecutive kinds evenly.
        entry = (kind * 0x9E3779B1 & 0xFFFFFFFF) * len(table) >> 32
        while table[entry] != 0 and table[entry] & MAX_KIND != kind:
            entry = (entry + 1) & (len(table) - 1)
        if table[entry] == 0:
            table[entry] = groups << 32 | kind
            sizes[groups] = sizes[groups + 1] = 0
            groups += 2
        group = position.found[slot] = (table[entry] >> 32) + (codes[slot] & SIDE_BIT != 0)
        sizes[group] += 1
    position.has_ice = bits >= ICE_BIT
    return groups


@inner
def _number_tiles(position: Position, groups: int) -> None:
    """`group_sizes` gets the first number of each group."""
    next_tiles, sided = position.group_sizes, position.setup.sided
    count = 0
    for group in range(0, groups, 2):
        first, middle = count, count + next_tiles[group]
        count = middle + next_tiles[group + 1]
        next_tiles[group], next_tiles[group + 1] = first, middle
        for tile in range(first, count):
            position.first_partner[tile] = middle if sided and tile < middle else first
            position.end_of_partners[tile] = count if tile < middle else middle
            position.tiles[tile] = position.place_in_tiles[tile] = tile
    position.tile_count = position.piece_count = position.tiles_left = count


@inlined
def _new_piece(position: Position, code: int, slot: int, spot: int) -> int:
    if code > 0:
        piece = position.group_sizes[position.found[slot]]
        position.group_sizes[position.found[slot]] += 1
        code &= ICE_BIT - 1
    else:
        piece = position.piece_count
        position.piece_count += 1
    position.spot_of[piece], position.slot_of[piece], position.code_of[piece] = spot, slot, code
    return piece  # type: ignore[no-any-return]


@inner
def _place_top_layer(position: Position, codes: Words) -> None:
    cols = position.setup.cols
    for row in range(position.setup.rows):
        for col in range(cols):
            code, spot = codes[row * cols + col], spot_of_cell(position, row, col)
            if code == EMPTY:
                flip(position, spot, FREE)
            elif code == WALL:
                position.tile_at[spot] = WALL_TILE
            else:
                position.tile_at[spot] = _new_piece(position, code, row * cols + col, spot)


@inner
def _stack_and_freeze(position: Position, codes: Words) -> None:
    """A stack closes up where a layer has no tile."""
    rows, cols = position.setup.rows, position.setup.cols
    fill(position.below, FREE)
    fill(position.freed_by, FREE)
    for row in range(rows):
        for col in range(cols):
            spot = spot_of_cell(position, row, col)
            upper = position.tile_at[spot]
            if codes[row * cols + col] >= ICE_BIT:
                position.state[upper] = FROZEN
            for layer in range(1, position.setup.layers):
                slot = (layer * rows + row) * cols + col
                if codes[slot] != EMPTY:
                    tile = _new_piece(position, codes[slot], slot, spot)
                    if upper == FREE:
                        flip(position, spot, tile)
                    else:
                        position.below[upper], position.freed_by[tile] = tile, upper
                        position.state[tile] = COVERED
                    upper = tile
