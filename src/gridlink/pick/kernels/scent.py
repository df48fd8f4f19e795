"""Leads the head in worm.py to a free cell, which on a large board it would take long to stumble on.

A scent is below zero in a ball round that cell, and lowest at the cell. The head follows it as it does
`heat`. Nodes count from 1, as in the rope.
"""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.pick.graph import Links
from gridlink.pick.kernels.graph import table
from gridlink.pick.kernels.rope import HEAD, Rope
from gridlink.pick.pool import Numbers

TABLES = 2
_SLOPE = 8  # for each step, in the units of `heat`
_MARGIN = 8  # steps by which the ball reaches past the head, which does not walk straight


class Scent(NamedTuple):
    level: Numbers
    ball: Numbers  # its count of nodes, then the nodes, nearest first


@inlined
def blank_scent(memory: Numbers, first_table: int, size: int) -> Scent:
    scent = Scent(table(memory, first_table, size), table(memory, first_table + 1, size))
    for node in range(size + 1):
        scent.level[node] = 0
    scent.ball[0] = 0
    return scent


@inner
def _spread(links: Links, rope: Rope, scent: Scent, centre: int, radius: int, seek: bool) -> tuple[int, int]:
    """Replace the ball. With `seek`, stop at a free node that the centre could take, and give its distance.

    Where cells have two colours, a bite keeps the head on its colour. So it can only take a cell that is an
    odd number of steps away.
    """
    level, ball = scent
    for index in range(1, ball[0] + 1):
        level[ball[index]] = 0
    ball[0], ball[1], level[centre] = 1, centre, -_SLOPE * radius
    index = 1
    while index <= ball[0] and level[ball[index]] < -_SLOPE:
        node = ball[index]
        index += 1
        distance = radius + level[node] // _SLOPE
        if seek and distance % 2 and not rope.member[node]:
            return node, distance
        for link in range(links[node - 1], links[node]):
            other = links[link] + 1
            if level[other] >= 0:
                ball[0] += 1
                ball[ball[0]], level[other] = other, level[node] + _SLOPE
    return 0, 0


@inner
def lay(links: Links, rope: Rope, scent: Scent, size: int) -> int:
    """Lay a scent round the nearest cell that the head could take. Returns its distance, or 0 if none."""
    target, distance = _spread(links, rope, scent, rope.ends[HEAD], size + 1, True)
    if target:
        _spread(links, rope, scent, target, distance + _MARGIN, False)
    return distance
