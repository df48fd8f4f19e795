"""An upper bound on all paths that weighs parity, dead ends and one-way steps together.

It is a Lagrangian relaxation. Each cell has a price for leaving it and one for entering it. A cell on a
path is left once and entered once (count the path's end as a leaving, and its start as an entering), so
a path's length equals what its steps and ends earn at those prices, plus 1 less both prices for each cell.
No path earns more than the best end, the best start, and every step and cell that earns anything.
That holds at any prices, and subgradient descent finds prices that make it small.
"""

from collections.abc import Iterator
from math import floor, inf

import numpy as np

from gridlink.pick.graph import Graph

_ROUNDS, _DESCENTS_IN_A_ROUND = 30, 40
_ROUNDING = 1e-6


def falling_bounds(graph: Graph) -> Iterator[int]:
    """A bound on the cells of any path after each round of work."""
    size, links = graph.size, graph.forward
    sources = np.repeat(np.arange(size), np.diff(links[: size + 1]))
    targets = links[size + 1 :].astype(np.intp)
    has_opposite = np.isin(targets * size + sources, sources * size + targets)
    leaving, entering = prices = np.full((2, size), 0.25)
    heading, lowest, stride = np.zeros_like(prices), inf, 0.2
    for _ in range(_ROUNDS):
        for _ in range(_DESCENTS_IN_A_ROUND):
            steps, cells = leaving[sources] + entering[targets], 1 - leaving - entering
            # A path never takes both a step and its opposite, so only the better of the two counts.
            opposites = np.where(has_opposite, leaving[targets] + entering[sources], 0)
            taken = (steps > 0) & ((steps > opposites) | ((steps == opposites) & (sources < targets)))
            end, start = leaving.argmax(), entering[: graph.start_count].argmax()
            lowest = min(lowest, steps[taken].sum() + cells[cells > 0].sum() + leaving[end] + entering[start])
            slope = np.stack([np.bincount(ends[taken], minlength=size) for ends in (sources, targets)])
            slope -= cells > 0
            slope[0, end] += 1
            slope[1, start] += 1
            heading += 0.3 * (slope - heading)
            prices -= stride * heading
        stride *= 0.8
        yield floor(lowest + _ROUNDING)
