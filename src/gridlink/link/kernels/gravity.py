"""A move: two tiles go, and the rest slide as the gravity says."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.link.kernels.mechanics import leaves_a_gap, lift
from gridlink.link.kernels.position import (
    FREE,
    MARGIN,
    WALL_TILE,
    Position,
    Setup,
    cell_of_spot,
    flip,
    is_piece,
    moves_played,
    spot_of_cell,
)
from gridlink.link.rules import APART, HIGH, PULL_BITS, SHEAR_HIGH_FIRST, SHEAR_LOW_FIRST, STILL, TOGETHER


@inlined
def tiles_stay_put(setup: Setup) -> bool:
    return setup.gravity_count == 1 and bool(setup.gravities[0] == STILL)


@inlined
def lines_keep_their_order(setup: Setup) -> bool:
    """Whether every move pulls in the same way, along one axis at most."""
    pulls = setup.gravities[0]
    return setup.gravity_count == 1 and (_pull(pulls, 0) == STILL or _pull(pulls, 1) == STILL)


@inlined
def next_gravity(position: Position) -> int:
    """The place in the list of the gravity that follows the next move."""
    count = position.setup.gravity_count
    return 0 if count == 1 else (position.setup.first_gravity + moves_played(position)) % count


@inner
def play(position: Position, a: int, b: int) -> None:
    pulls = position.setup.gravities[next_gravity(position)]
    lift(position, a)
    lift(position, b)
    if not tiles_stay_put(position.setup):
        _slide(position, pulls, position.spot_of[a], position.spot_of[b])


@inner
def _slide(position: Position, pulls: int, spot_a: int, spot_b: int) -> None:
    """Pack the lines that may need it, now that tiles have left these two spots."""
    setup = position.setup
    if lines_keep_their_order(setup) and moves_played(position) > 1:
        # The first move has packed every line for good. In one line, the upper gap must close first.
        (step_a, room_a), (step_b, room_b) = above(position, pulls, spot_a), above(position, pulls, spot_b)
        gaps = (spot_a, step_a, room_a), (spot_b, step_b, room_b)
        for turn in range(2):
            _close_gap(position, *gaps[turn ^ (room_a >= room_b)])
        return
    _disturb(position, spot_a)
    _disturb(position, spot_b)
    for axis in range(2):
        pull, last_pull = _pull(pulls, axis), _pull(position.last_pulls, axis)
        if pull != STILL:
            for line in range(_line_count(setup, axis)):
                number = axis * position.height + MARGIN + line
                if pull != last_pull or position.is_disturbed[number]:
                    _pack_line(position, pull, axis, line)
                    position.is_disturbed[number] = False
            position.last_pulls ^= (pull ^ last_pull) << PULL_BITS * axis
    position.steps += (setup.rows + setup.cols) >> 4


@inlined
def _disturb(position: Position, spot: int) -> None:
    position.is_disturbed[spot >> position.shift] = True
    position.is_disturbed[position.height + (spot & ((1 << position.shift) - 1))] = True


@inlined
def _pull(pulls: int, axis: int) -> int:
    return pulls >> PULL_BITS * axis & ~(-1 << PULL_BITS)


@inlined
def _line_count(setup: Setup, axis: int) -> int:
    return setup.cols if axis else setup.rows


@inlined
def holds_up_a_piece(position: Position, pulls: int, tile: int) -> bool:
    """Whether a piece lies on this tile, and would fall if it went."""
    spot = position.spot_of[tile]
    return is_piece(position.tile_at[spot + above(position, pulls, spot)[0]]) & leaves_a_gap(position, tile)


@inlined
def above(position: Position, pulls: int, spot: int) -> tuple[int, int]:
    """The step against the pull, and how many cells that way fall towards this spot, walls aside.

    With two pulls, only the one in columns counts.
    """
    axis = int(_pull(pulls, 1) != STILL)
    row, col = cell_of_spot(position, spot)
    line, place = (col, row) if axis else (row, col)
    pull, length = _pull(pulls, axis), _line_count(position.setup, 1 - axis)
    divide, step = _divide(position.setup, pull, axis, line), 1 << (position.shift * axis)
    if pull == TOGETHER:
        return (-step, place) if place < divide else (step, length - 1 - place)
    return (step, divide - 1 - place) if place < divide else (-step, place - divide)


@inlined
def _close_gap(position: Position, gap: int, step: int, room: int) -> None:
    """In a line that is packed but for this spot, which a stack may still fill."""
    spot = gap
    position.steps += 1 + (room >> 1)
    if room == 0 or position.tile_at[gap] != FREE or not is_piece(position.tile_at[gap + step]):
        return
    flip(position, gap, FREE)  # only its bit: the loop fills it
    while spot != gap + room * step and is_piece(position.tile_at[spot + step]):
        piece = position.tile_at[spot] = position.tile_at[spot + step]
        position.spot_of[piece], spot = spot, spot + step
    flip(position, spot, FREE)


@inlined
def _divide(setup: Setup, pull: int, axis: int, line: int) -> int:
    """Tiles before this place in the line fall low and the rest high; for TOGETHER, the other way round."""
    length = _line_count(setup, 1 - axis)
    if pull == APART or pull == TOGETHER:
        return length >> 1
    in_first_half = line < _line_count(setup, axis) >> 1
    return 0 if pull == HIGH or pull == (SHEAR_HIGH_FIRST if in_first_half else SHEAR_LOW_FIRST) else length


@inner
def _pack_line(position: Position, pull: int, axis: int, line: int) -> None:
    """Pack a row (axis 0) or a column (axis 1) of the board."""
    length, divide = _line_count(position.setup, 1 - axis), _divide(position.setup, pull, axis, line)
    start = spot_of_cell(position, line * (1 - axis), line * axis)
    step = 1 << (position.shift * axis)
    if pull == TOGETHER:
        _pack(position, start + (divide - 1) * step, -step, divide)
        _pack(position, start + divide * step, step, length - divide)
    else:
        _pack(position, start, step, divide)
        _pack(position, start + (length - 1) * step, -step, length - divide)
    position.steps += 1 + (length >> 2)


@inlined
def _pack(position: Position, floor: int, step: int, length: int) -> None:
    """Let the tiles of a run fall towards its first spot, or onto a wall.

    A spot that a tile leaves is mostly filled by the next, so those left over are freed only at the end.
    """
    spot = end = floor  # `end` is past the last tile seen
    while length > 0:
        tile = position.tile_at[spot]
        if is_piece(tile):
            if position.tile_at[floor] == FREE:
                flip(position, floor, tile)
                _disturb(position, floor)
            position.tile_at[floor], position.spot_of[tile] = tile, floor
            floor, end = floor + step, spot + step
        spot, length = spot + step, length - 1
        if tile == WALL_TILE or length == 0:
            while floor != end:
                if position.tile_at[floor] != FREE:
                    flip(position, floor, FREE)
                    _disturb(position, floor)
                floor += step
            floor = end = spot
