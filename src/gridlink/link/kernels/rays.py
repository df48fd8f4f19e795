"""The ray, from which every kind of link is built: how far a line runs before something blocks it."""

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from gridlink.grid.kernels.jit import inlined
from gridlink.link.kernels.position import Position

RIGHT, DOWN, LEFT, UP = range(4)


@inlined
def last_free_after(position: Position, line: int, place: int) -> int:
    """Where a ray along `line` from `place` ends; `place` itself if its neighbour is blocked."""
    while True:
        ahead = position.lines[line * position.words + ((place + 1) >> 6)] >> ((place + 1) & 63)
        if ahead:
            return place + trailing_zeros(ahead)  # type: ignore[no-any-return]
        place = (place + 1) | 63


@inlined
def last_free_before(position: Position, line: int, place: int) -> int:
    while True:
        behind = position.lines[line * position.words + ((place - 1) >> 6)] << (-place & 63)
        if behind:
            return place - leading_zeros(behind)  # type: ignore[no-any-return]
        place = (place - 1) & ~63


@inlined
def line_through(position: Position, spot: int, is_vertical: int) -> tuple[int, int]:
    """A spot's row or column, and its place in that line. A flag here is 0 or -1.

    Working out both ways and masking one is quicker than a branch on a random direction.
    """
    row, col = spot >> position.shift, spot & ((1 << position.shift) - 1)
    return row ^ (row ^ (position.height + col)) & is_vertical, col ^ (col ^ row) & is_vertical


@inlined
def free_runs(position: Position, line: int, place: int) -> tuple[int, int]:
    """How many free spots come just before this place, and how many follow it."""
    if position.words == 1:
        ahead = trailing_zeros(position.lines[line] >> (place + 1))
        behind = leading_zeros(position.lines[line] << (64 - place))
    else:
        ahead = last_free_after(position, line, place) - place
        behind = place - last_free_before(position, line, place)
    return behind, ahead


@inlined
def ray(position: Position, spot: int, direction: int) -> tuple[int, int]:
    """The step from spot to spot in that direction, and how many free spots lie that way."""
    is_vertical, is_back = -(direction & 1), -(direction >> 1)
    line, place = line_through(position, spot, is_vertical)
    step = 1 << (position.shift & is_vertical)
    behind, ahead = free_runs(position, line, place)
    return (step ^ is_back) - is_back, ahead ^ (ahead ^ behind) & is_back


@inlined
def is_enclosed(position: Position, spot: int) -> bool:
    """Whether all four rays are empty, so that only a neighbour can link."""
    tile_at, stride = position.tile_at, 1 << position.shift
    return bool(tile_at[spot - 1] | tile_at[spot + 1] | tile_at[spot - stride] | tile_at[spot + stride] >= 0)


@inlined
def are_touching(position: Position, spot_a: int, spot_b: int) -> bool:
    gap = abs(spot_a - spot_b)
    return (gap == 1) | (gap == 1 << position.shift)
