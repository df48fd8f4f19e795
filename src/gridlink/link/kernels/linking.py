"""Whether a line joins two spots."""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words
from gridlink.link.kernels.flood import NO_WAY, area_of, cheapest_crossing, extend_flood, start_flood
from gridlink.link.kernels.mechanics import are_playable
from gridlink.link.kernels.position import (
    FREE,
    Position,
    are_partners,
    is_tile,
)
from gridlink.link.kernels.rays import (
    are_touching,
    is_enclosed,
    last_free_after,
    last_free_before,
    line_through,
)
from gridlink.link.rules import UNLIMITED_TURNS


@inlined
def is_legal(position: Position, spot_a: int, spot_b: int) -> bool:
    """Whether the two spots hold a matching pair that can go."""
    a, b = position.tile_at[spot_a], position.tile_at[spot_b]
    return is_tile(position, a) and are_partners(position, a, b) and can_go(position, a, b)


@inlined
def can_go(position: Position, a: int, b: int) -> bool:
    """Whether two partners make a move."""
    return are_playable(position, a, b) and linked(position, position.spot_of[a], position.spot_of[b])


@inlined
def linked(position: Position, spot_a: int, spot_b: int) -> bool:
    """What stands on the two spots does not matter; either may be free."""
    if position.words > 1 or position.setup.max_turns != 2:
        return _linked_under_any_rules(position, spot_a, spot_b)
    # The usual board and rules. Most pairs fail, so that takes one branch, which is seldom mispredicted.
    lines, height = position.lines, position.height
    (row_a, col_a), (row_b, col_b) = line_through(position, spot_a, 0), line_through(position, spot_b, 0)
    down, left = _likely_bridges(lines, row_a, col_a, row_b, col_b)
    across, above = _likely_bridges(lines, height + col_a, row_a, height + col_b, row_b)
    rows, cols = _between(row_a, row_b), _between(col_a, col_b)
    while (left - down) | (above - across) < 0:
        col, row = 63 - leading_zeros(down | 1), 63 - leading_zeros(across | 1)
        in_column, in_row = lines[height + col] & rows | (down <= left), lines[row] & cols | (across <= above)
        if min(in_column, in_row) == 0:
            return True
        down, across = down & ~(1 << col), across & ~(1 << row)
    return False


@inlined
def _likely_bridges(lines: Words, line_a: int, place_a: int, line_b: int, place_b: int) -> tuple[int, int]:
    """Bits for where a bridge may cross between two parallel lines of one word, and for what blocks behind.

    Only a place above all of the latter counts, so there is one exactly if the first number is the greater.
    """
    ahead = lines[line_a] & (-2 << place_a) | lines[line_b] & (-2 << place_b)
    behind = lines[line_a] & ~(-1 << place_a) | lines[line_b] & ~(-1 << place_b)
    first, last = min(line_a, line_b) + 1, max(line_a, line_b) - 1
    beside = (lines[first] | lines[last]) & -np.int64(first <= last)
    return (ahead - 1) & ~(ahead | behind | beside), behind


@inlined
def _between(a: int, b: int) -> int:
    return (-2 << min(a, b)) & ~(-1 << max(a, b))


@inlined
def _lines_through(position: Position, spot: int) -> tuple[int, int]:
    return spot >> position.shift, position.height + (spot & ((1 << position.shift) - 1))


@inlined
def _any_is_free(position: Position, bridges: int, word: int, line_a: int, line_b: int) -> bool:
    """Whether one of these places is free in every line between the two."""
    line, end = min(line_a, line_b) + 1, max(line_a, line_b)
    while bridges and line < end:
        bridges &= ~position.lines[line * position.words + word]
        line += 1
    return bridges != 0


@inner
def _linked_under_any_rules(position: Position, spot_a: int, spot_b: int) -> bool:
    shut_in = is_enclosed(position, spot_a) | is_enclosed(position, spot_b)
    if shut_in > are_touching(position, spot_a, spot_b):  # one branch, where `and not` would make two
        return False
    (row_a, col_a), (row_b, col_b) = _lines_through(position, spot_a), _lines_through(position, spot_b)
    if position.setup.max_turns == 0 and row_a != row_b and col_a != col_b:
        return False
    if _bridged(position, row_a, col_a - position.height, row_b, col_b - position.height):
        return True
    if _bridged(position, col_a, row_a, col_b, row_b):
        return True
    return position.setup.max_turns > 2 and _linked_by_many_turns(position, spot_a, spot_b)


@inlined
def _bridged(position: Position, line_a: int, place_a: int, line_b: int, place_b: int) -> bool:
    """Whether a straight, free bridge crosses from A's rays along its line to B's along a parallel one."""
    low = max(last_free_before(position, line_a, place_a), last_free_before(position, line_b, place_b))
    high = min(last_free_after(position, line_a, place_a), last_free_after(position, line_b, place_b))
    if position.setup.max_turns < 2:
        # A bridge that starts on A saves a turn. One that ends on B starts on A in the other direction.
        low, high = max(low, place_a), min(high, place_a)
    while low <= high:
        last = min(high, low | 63)
        if _any_is_free(position, ~(-2 << (last - low)) << (low & 63), low >> 6, line_a, line_b):
            return True
        low = last + 1
    return False


@inner
def _linked_by_many_turns(position: Position, spot_a: int, spot_b: int) -> bool:
    flood = position.flood
    if position.setup.max_turns == UNLIMITED_TURNS:
        return _border_one_area(position, spot_a, spot_b)
    if flood.origin != spot_a or flood.number <= flood.last_stale:
        start_flood(flood, spot_a)
        extend_flood(position, position.setup.max_turns, NO_WAY)
        flood.origin = spot_a
    return cheapest_crossing(position, spot_b) < NO_WAY


@inner
def _border_one_area(position: Position, spot_a: int, spot_b: int) -> bool:
    steps = 1, -1, 1 << position.shift, -1 << position.shift
    for step_a in steps:
        if position.tile_at[spot_a + step_a] == FREE:
            area = area_of(position, spot_a + step_a)
            for step_b in steps:
                if position.tile_at[spot_b + step_b] == FREE and area_of(position, spot_b + step_b) == area:
                    return True
    return False
