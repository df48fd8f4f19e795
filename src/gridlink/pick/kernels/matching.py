"""Largest sets of steps in which each node is left, and entered, at most `capacity` times.

The steps of a path are such a set with capacity 1. Taken both ways, they are one with capacity 2.
A node's `rank` says how it takes part: 1 is the head of the path, which has one entry fewer,
above 1 is any other node, and the rest are absent.
"""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner, kernel
from gridlink.grid.kernels.memory import view
from gridlink.pick.graph import Links
from gridlink.pick.kernels.graph import NO_NODE, node_count, table, whole
from gridlink.pick.pool import Numbers

TABLES = 7
_UNSEEN = -2


class Matching(NamedTuple):
    """Its memory starts filled with NO_NODE."""

    links: Links
    capacity: int
    successors: Numbers  # two slots for each node
    predecessors: Numbers
    entered_from: Numbers
    gives_up: Numbers  # the successor that a node would let go, on the augmenting path being sought
    queue: Numbers


@inlined
def matching_view(memory: Numbers, links: Links, capacity: int) -> Matching:
    size = node_count(links)
    return Matching(
        whole(links),
        capacity,
        view(memory, 0, 2 * size),
        view(memory, 2 * size, 2 * size),
        table(memory, 4, size),
        table(memory, 5, size),
        table(memory, 6, size),
    )


@inlined
def _filled(slots: Numbers, node: int) -> int:
    return int(slots[2 * node] != NO_NODE) + int(slots[2 * node + 1] != NO_NODE)


@inlined
def _swap(slots: Numbers, node: int, old: int, new: int) -> None:
    slots[2 * node + (slots[2 * node] != old)] = new


@inlined
def _spare_exits(matching: Matching, rank: Numbers, node: int) -> int:
    return (1 if rank[node] == 1 else matching.capacity) - _filled(matching.successors, node)


@inlined
def _spare_entries(matching: Matching, rank: Numbers, node: int) -> int:
    return matching.capacity - int(rank[node] == 1) - _filled(matching.predecessors, node)


@inlined
def _drop(matching: Matching, node: int, after: int) -> None:
    _swap(matching.successors, node, after, NO_NODE)
    _swap(matching.predecessors, after, node, NO_NODE)


@inner
def restrict(matching: Matching, nodes: Numbers, count: int, rank: Numbers) -> int:
    """Drop the steps at the head or at absent nodes, and count those of `nodes` that are left."""
    kept = 0
    for index in range(count):
        node = nodes[index]
        for slot in range(2 * node, 2 * node + 2):
            after, before = matching.successors[slot], matching.predecessors[slot]
            if after != NO_NODE and min(rank[node], rank[after]) <= 1:
                _drop(matching, node, after)
            if before != NO_NODE and min(rank[node], rank[before]) <= 1:
                _drop(matching, before, node)
        kept += _filled(matching.successors, node)
    return kept


@inner
def enlarge(matching: Matching, nodes: Numbers, count: int, rank: Numbers) -> int:
    """One sweep for augmenting paths. Returns the steps gained; none means that the set is largest."""
    for index in range(count):
        matching.entered_from[nodes[index]] = matching.gives_up[nodes[index]] = _UNSEEN
    gained = 0
    for index in range(count):
        if _spare_exits(matching, rank, nodes[index]) > 0 and matching.gives_up[nodes[index]] == _UNSEEN:
            end = _spare_end(matching, nodes[index], rank)
            gained += end != NO_NODE
            while end != NO_NODE:
                node = matching.entered_from[end]
                _swap(matching.predecessors, end, NO_NODE, node)
                _swap(matching.successors, node, matching.gives_up[node], end)
                end = matching.gives_up[node]
                if end != NO_NODE:
                    _swap(matching.predecessors, end, node, NO_NODE)
    return gained


@inner
def _spare_end(matching: Matching, source: int, rank: Numbers) -> int:
    matching.queue[0], matching.gives_up[source] = source, NO_NODE
    first, last = 0, 1
    while first < last:
        node = matching.queue[first]
        first += 1
        for link in range(matching.links[node], matching.links[node + 1]):
            other = matching.links[link]
            taken = other == matching.successors[2 * node] or other == matching.successors[2 * node + 1]
            if taken or rank[other] <= 0 or matching.entered_from[other] != _UNSEEN:
                continue
            matching.entered_from[other] = node
            if _spare_entries(matching, rank, other) > 0:
                return other  # type: ignore[no-any-return]
            for slot in range(2 * other, 2 * other + 2):
                rival = matching.predecessors[slot]
                if rival != NO_NODE and matching.gives_up[rival] == _UNSEEN:
                    matching.queue[last], matching.gives_up[rival] = rival, other
                    last += 1
    return NO_NODE


@kernel
def sweep(links: Links, capacity: int, memory: Numbers, nodes: Numbers, rank: Numbers) -> int:
    return enlarge(matching_view(memory, links, capacity), whole(nodes), len(nodes), whole(rank))
