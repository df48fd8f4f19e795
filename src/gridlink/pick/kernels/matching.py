"""Matchings that give each node at most one successor and one predecessor, as the steps of paths do."""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner, kernel
from gridlink.pick.graph import Links
from gridlink.pick.kernels.graph import NO_NODE, node_count, table, whole
from gridlink.pick.pool import Numbers

TABLES = 4


class Matching(NamedTuple):
    """Its memory starts filled with NO_NODE."""

    successor: Numbers
    predecessor: Numbers
    came_from: Numbers
    queue: Numbers


@inlined
def matching_view(memory: Numbers, size: int) -> Matching:
    return Matching(
        table(memory, 0, size), table(memory, 1, size), table(memory, 2, size), table(memory, 3, size)
    )


@inner
def restrict(matching: Matching, nodes: Numbers, count: int, allowed: Numbers) -> int:
    """Drop the steps that leave `nodes` or enter one whose `allowed` is not above 1. Counts the rest.

    The first of `nodes` has allowed == 1: it may step, but not be stepped on.
    """
    kept = 0
    for index in range(count):
        node = nodes[index]
        after, before = matching.successor[node], matching.predecessor[node]
        if after != NO_NODE and allowed[after] <= 1:
            matching.successor[node] = matching.predecessor[after] = NO_NODE
        if before != NO_NODE and (allowed[before] <= 0 or index == 0):
            matching.successor[before] = matching.predecessor[node] = NO_NODE
        kept += matching.successor[node] != NO_NODE
    return kept


@inner
def enlarge(matching: Matching, links: Links, nodes: Numbers, count: int, allowed: Numbers) -> int:
    """One sweep for augmenting paths. Returns the steps gained; none means that the matching is largest."""
    for index in range(count):
        matching.came_from[nodes[index]] = NO_NODE
    gained = 0
    for index in range(count):
        if matching.successor[nodes[index]] == NO_NODE:
            end = _unmatched_end(matching, links, nodes[index], allowed)
            gained += end != NO_NODE
            while end != NO_NODE:
                node = matching.predecessor[end] = matching.came_from[end]
                matching.successor[node], end = end, matching.successor[node]
    return gained


@inlined
def _unmatched_end(matching: Matching, links: Links, source: int, allowed: Numbers) -> int:
    matching.queue[0] = source
    first, last = 0, 1
    while first < last:
        node = matching.queue[first]
        first += 1
        for link in range(links[node], links[node + 1]):
            other = links[link]
            if allowed[other] > 1 and matching.came_from[other] == NO_NODE:
                matching.came_from[other] = node
                if matching.predecessor[other] == NO_NODE:
                    return other  # type: ignore[no-any-return]
                matching.queue[last] = matching.predecessor[other]
                last += 1
    return NO_NODE


@kernel
def sweep(links: Links, memory: Numbers, nodes: Numbers, allowed: Numbers) -> int:
    matching = matching_view(memory, node_count(links))
    return enlarge(matching, whole(links), whole(nodes), len(nodes), whole(allowed))
