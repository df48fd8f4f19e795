"""Builds the adjacency lists of pick/graph.py, and cuts a kernel's memory into tables."""

from gridlink.grid.kernels.jit import inlined, kernel
from gridlink.grid.kernels.memory import view
from gridlink.pick.directions import OffsetTable
from gridlink.pick.graph import Links
from gridlink.pick.kernels.pool import free_neighbours, pool_view, put
from gridlink.pick.pool import Numbers

NO_NODE = -1


@inlined
def node_count(links: Links) -> int:
    return links[0] - 1  # type: ignore[no-any-return]


@inlined
def whole(array: Numbers) -> Numbers:
    return view(array, 0, len(array))


@inlined
def table(memory: Numbers, index: int, size: int) -> Numbers:
    """One of the tables in `memory`, each with a word for each of `size` nodes and two to spare."""
    return view(memory, index * (size + 2), size + 2)


@kernel
def gather(memory: Numbers, offsets: OffsetTable, free_count: int, count: int, neighbours: Numbers) -> int:
    """Line up, behind the pool's first `count` cells, all that they reach. Returns the total."""
    pool = pool_view(memory, free_count)
    place = 0
    while place < count:
        for index in range(free_neighbours(pool, offsets, pool.order[place], whole(neighbours))):
            if pool.places[neighbours[index]] >= count:
                put(pool, neighbours[index], count)
                count += 1
        place += 1
    return count


@kernel
def link(memory: Numbers, offsets: OffsetTable, size: int, links: Links) -> None:
    pool = pool_view(memory, size)
    links[0] = size + 1
    for node in range(size):
        first = links[node]
        count = free_neighbours(pool, offsets, pool.order[node], view(links, first, len(offsets)))
        links[node + 1] = first + count
        for index in range(first, first + count):
            links[index] = pool.places[links[index]]
