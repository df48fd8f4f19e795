"""The free cells as a graph, for the searches that need more than a walk."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.errors import LimitError
from gridlink.pick import kernels
from gridlink.pick.directions import OffsetTable
from gridlink.pick.pool import Numbers, Pool

MAX_LINKS = 2**27

# Adjacency lists in one array: those of `node` are links[links[node] : links[node + 1]].
Links = Numbers


class Graph:
    """The cells that the pool's first `start_count` cells can reach. A node is a place in the pool's row.

    `forward` follows the directions, `backward` goes against them, and `either` does both.
    """

    def __init__(self, pool: Pool, offsets: OffsetTable, start_count: int) -> None:
        steps = {(row, col) for row, col in offsets.reshape(-1, 2).tolist()}
        steps = {(row, col) for row, col in steps if abs(row) < pool.shape[0] and abs(col) < pool.shape[1]}
        opposites = {(-row, -col) for row, col in steps}
        if pool.free_count * len(steps | opposites) > MAX_LINKS:
            raise LimitError(
                f"{pool.free_count:,} free cells with {len(steps | opposites)} directions "
                f"(counting opposites) make more than {MAX_LINKS:,} links, too many to search"
            )
        self.pool = pool
        self.start_count = self.size = start_count
        if start_count < pool.free_count:
            table = np.array(sorted(steps), np.int32).ravel()
            scratch = np.empty_like(table)
            self.size = kernels.graph.gather(pool.memory, table, pool.free_count, start_count, scratch)
        # Small graphs take short turns. Each turn reads the whole graph, so large ones take long turns.
        self.slice_steps = max(min(500 * self.size, 1_000_000), 4 * self.size)
        self.two_way = steps == opposites
        self.forward = self._links(steps)
        self.backward = self.forward if self.two_way else self._links(opposites)
        self.either = self.forward if self.two_way else self._links(steps | opposites)

    def _links(self, steps: set[tuple[int, int]]) -> Links:
        links = np.empty(self.size * (1 + len(steps)) + 2, np.int32)
        table = np.array(sorted(steps), np.int32).ravel()
        kernels.graph.link(self.pool.memory, table, self.size, links)
        return links[: links[self.size]]

    def tables(self, count: int) -> Numbers:
        """Zeroed memory for a kernel's `count` tables (see kernels/graph.py)."""
        return np.zeros(count * (self.size + 2), np.int32)

    def numbers(self, nodes: NDArray[np.integer[Any]]) -> Numbers:
        return self.pool.order().take(nodes)
