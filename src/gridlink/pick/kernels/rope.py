"""A path as a splay tree, so that reversing its end takes logarithmic time instead of linear.

Nodes are numbered from 1 here, and 0 is no node, so zeroed memory is an empty rope.
"""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import view
from gridlink.pick.kernels.graph import table
from gridlink.pick.pool import Numbers

TABLES = 7
HEAD, TAIL, LENGTH = range(3)
BEFORE, AFTER = range(2)


class Rope(NamedTuple):
    ends: Numbers  # HEAD, TAIL and LENGTH
    parent: Numbers
    flipped: Numbers  # the subtree is to be read backwards
    beside: Numbers  # the XOR of a node's two neighbours on the path: for the head, the node before it
    member: Numbers
    children: Numbers  # at 2 * node + BEFORE and 2 * node + AFTER


@inlined
def rope_view(memory: Numbers, size: int) -> Rope:
    return Rope(
        table(memory, 0, size),
        table(memory, 1, size),
        table(memory, 2, size),
        table(memory, 3, size),
        table(memory, 4, size),
        view(memory, 5 * (size + 2), 2 * (size + 2)),
    )


@inlined
def _settle(rope: Rope, node: int) -> None:
    """Hand a pending reversal down to the children."""
    if rope.flipped[node]:
        before, after = rope.children[2 * node + BEFORE], rope.children[2 * node + AFTER]
        rope.children[2 * node + BEFORE], rope.children[2 * node + AFTER] = after, before
        rope.flipped[before] ^= 1
        rope.flipped[after] ^= 1
        rope.flipped[node] = 0


@inlined
def _side(rope: Rope, node: int) -> int:
    return AFTER if rope.children[2 * rope.parent[node] + AFTER] == node else BEFORE


@inlined
def _lift(rope: Rope, node: int) -> None:
    parent, side = rope.parent[node], _side(rope, node)
    rope.children[2 * rope.parent[parent] + _side(rope, parent)] = node
    rope.parent[node] = rope.parent[parent]
    rope.children[2 * parent + side] = inside = rope.children[2 * node + 1 - side]
    rope.parent[inside] = parent
    rope.children[2 * node + 1 - side] = parent
    rope.parent[parent] = node


@inner
def _splay(rope: Rope, node: int) -> None:
    while rope.parent[node]:
        parent = rope.parent[node]
        grandparent = rope.parent[parent]
        if grandparent:
            _settle(rope, grandparent)
        _settle(rope, parent)
        _settle(rope, node)
        if grandparent:
            _lift(rope, parent if _side(rope, parent) == _side(rope, node) else node)
        _lift(rope, node)
    _settle(rope, node)


@inner
def _nearest(rope: Rope, node: int, side: int) -> int:
    """Make `node` the root, and find the node just before or after it."""
    _splay(rope, node)
    found, below = node, rope.children[2 * node + side]
    while below:
        _settle(rope, below)
        found, below = below, rope.children[2 * below + 1 - side]
    return found


@inner
def previous(rope: Rope, node: int) -> int:
    found = _nearest(rope, node, BEFORE)
    _splay(rope, found)
    return found


@inner
def comes_after(rope: Rope, node: int, other: int) -> bool:
    _splay(rope, other)
    branch = node
    while branch != other and rope.parent[branch] != other:
        branch = rope.parent[branch]
    answer = branch == rope.children[2 * other + AFTER]
    _splay(rope, node)
    return answer  # type: ignore[no-any-return]


@inner
def append(rope: Rope, node: int) -> None:
    head = rope.ends[HEAD]
    if head:
        _splay(rope, head)
    else:
        rope.ends[TAIL] = node
    rope.children[2 * node + BEFORE], rope.children[2 * node + AFTER] = head, 0
    rope.parent[head], rope.parent[node], rope.flipped[node] = node, 0, 0
    rope.beside[head] ^= node
    rope.beside[node], rope.member[node], rope.ends[HEAD] = head, 1, node
    rope.ends[LENGTH] += 1


@inner
def drop_head(rope: Rope) -> None:
    head = rope.ends[HEAD]
    _splay(rope, head)
    rope.parent[rope.children[2 * head + BEFORE]] = rope.member[head] = 0
    rope.ends[HEAD] = rope.beside[head]
    rope.beside[rope.ends[HEAD]] ^= head
    rope.ends[LENGTH] -= 1


@inner
def reverse_after(rope: Rope, pivot: int) -> None:
    """Reverse all that follows `pivot`, which is not the head."""
    head, new_head = rope.ends[HEAD], _nearest(rope, pivot, AFTER)
    rope.flipped[rope.children[2 * pivot + AFTER]] ^= 1
    _splay(rope, new_head)
    rope.beside[pivot] ^= head ^ new_head
    rope.beside[head] ^= pivot
    rope.beside[new_head] ^= pivot
    rope.ends[HEAD] = new_head


@inner
def reverse(rope: Rope) -> None:
    head = rope.ends[HEAD]
    _splay(rope, head)
    rope.flipped[head] ^= 1
    rope.ends[HEAD], rope.ends[TAIL] = rope.ends[TAIL], head
