"""Slow, obvious versions of the picker's searches, and random small jobs for them."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, permutations

import numpy as np

import gridlink as gl

NEAR = [(row, col) for row in range(-2, 3) for col in range(-2, 3) if row or col]


def cells_of(pick):
    return tuple(map(tuple, pick.cells.tolist()))


def free_cells(blocked):
    return frozenset(map(tuple, np.argwhere(~np.asarray(blocked, bool)).tolist()))


def neighbours(cell, directions):
    return [(cell[0] + row, cell[1] + col) for row, col in directions]


def random_directions(random):
    """A named set, a one-way set of short steps, or any offsets with or without their opposites."""
    style = random.integers(5)
    if style == 0:
        return [gl.ORTHOGONAL, gl.ALL, gl.DIAGONAL, gl.KNIGHT][random.integers(4)]
    if style == 1:
        return gl.ORTHOGONAL
    choices = gl.ALL if style == 2 else NEAR
    some = [choices[index] for index in random.permutation(len(choices))[: random.integers(1, 7)]]
    return tuple(some + [(-row, -col) for row, col in some] * int(style == 3))


def is_path(cells, directions):
    return len(set(cells)) == len(cells) and all(b in neighbours(a, directions) for a, b in pairwise(cells))


def is_region(cells, directions):
    reached = set(cells[:1])
    for cell in cells:
        if cell not in reached:
            return False
        reached.update(neighbours(cell, directions))
    return len(set(cells)) == len(cells)


@cache
def _tries(free, length, picked, stack):
    """The odds of each result of one start. The stack holds each cell with its untried directions."""
    if len(picked) in (length, len(free)) or not stack:
        return {picked: Fraction(1)}
    (cell, untried, directions), below = stack[-1], stack[:-1]
    if not untried:
        return _tries(free, length, picked, below)
    odds = Counter()
    for index, other in enumerate(neighbours(cell, untried)):
        tried = (*below, (cell, untried[:index] + untried[index + 1 :], directions))
        if other in free and other not in picked:
            results = _tries(free, length, (*picked, other), (*tried, (other, directions, directions)))
        else:
            results = _tries(free, length, picked, tried)
        for result, chance in results.items():
            odds[result] += chance / len(untried)
    return odds


def region_odds(free, length, directions, starts, shorter):
    """The exact odds when the starts are tried in every order, and none is ever skipped."""
    starts = free if starts is None else free & frozenset(starts)
    tries = {start: _tries(free, length, (start,), ((start, directions, directions),)) for start in starts}
    sizes = {}
    for start in starts:
        (sizes[start],) = {len(result) for result in tries[start]}
    # The first complete try is also the first of the largest.
    winners = Counter(max(order, key=sizes.get) for order in permutations(starts))
    odds = Counter()
    for start, wins in winners.items():
        for result, chance in tries[start].items():
            odds[result if shorter or len(result) == length else ()] += chance * wins / winners.total()
    return odds


def longest_path(free, directions, starts):
    @cache
    def longest(head, left):
        return 1 + max(
            (longest(cell, left - {cell}) for cell in neighbours(head, directions) if cell in left), default=0
        )

    return max(
        (longest(start, free - {start}) for start in free if starts is None or start in starts), default=0
    )


def can_partition(free, lengths, kind, directions):
    """`lengths` is a tuple with one entry for each piece, or a range."""

    @cache
    def is_piece(cells):
        if kind == "path":
            return longest_path(cells, directions, None) == len(cells)
        return any(_reach(first, cells, directions) == cells for first in cells)

    @cache
    def covers(left, lengths):
        if not left:
            return isinstance(lengths, range) or not lengths
        first, *others = sorted(left)
        for length in set(lengths):
            rest = (
                lengths
                if isinstance(lengths, range)
                else tuple((Counter(lengths) - Counter([length])).elements())
            )
            for company in combinations(others, length - 1):
                piece = frozenset((first, *company))
                if is_piece(piece) and covers(left - piece, rest):
                    return True
        return False

    return covers(free, lengths)


def _reach(first, cells, directions):
    reached = [first]
    for cell in reached:
        reached += {other for other in neighbours(cell, directions) if other in cells} - set(reached)
    return frozenset(reached)
