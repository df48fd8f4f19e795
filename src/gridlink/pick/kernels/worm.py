"""Local search for long paths. It always holds a true path, and changes it at the head.

The head steps onto a free neighbour, steps back, or bites a neighbour on the path, which rearranges the
path and moves the head at no loss. Each choice warms the neighbour chosen, and the head prefers cool ones,
so it sweeps the board for free cells and cannot stay in a pocket. Nodes count from 1, as in the rope.
"""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner, kernel
from gridlink.grid.kernels.random import random_below
from gridlink.grid.seeds import RandomState
from gridlink.pick.graph import Links
from gridlink.pick.kernels import rope as ropes
from gridlink.pick.kernels import scent as scents
from gridlink.pick.kernels.graph import node_count, whole
from gridlink.pick.kernels.rope import HEAD, LENGTH, TAIL, Rope
from gridlink.pick.pool import Numbers

TABLES = ropes.TABLES + scents.TABLES

# What each choice costs, in the units of `heat`. Found by trial on open and blocked boards.
_WARMING, _NOISE, _BITE, _RETREAT = 4, 16, 32, 128
_EXIT, _MOST_EXITS, _SHORTCUT = 8, 3, 16
_MOVES_FOR_EACH_END = 64
_STEPS_IN_A_MOVE = 16
# After so many moves without a gain the head follows a scent, for some moves for each step to its source.
_PATIENCE, _MOVES_FOR_EACH_STEP = 256, 16


class Course(NamedTuple):
    """The graph as the head sees it."""

    links: Links
    ceilings: Numbers
    two_way: bool


@inlined
def _cost(course: Course, rope: Rope, node: int, missing: int) -> int:
    if course.two_way:
        return _BITE if rope.member[node] else 0
    if rope.member[node]:
        return _EXIT * _MOST_EXITS + _BITE
    # A one-way path is hard to mend later, so it shuns shortcuts and takes cells with few exits first.
    if course.ceilings[node - 1] < min(course.ceilings[rope.ends[HEAD] - 1] - 1, missing):
        return _EXIT * _MOST_EXITS + _SHORTCUT
    exits = 0
    for link in range(course.links[node - 1], course.links[node]):
        exits += 1 - rope.member[course.links[link] + 1]
    return _EXIT * min(exits, _MOST_EXITS)


@inner
def _coolest(course: Course, rope: Rope, heat: Numbers, random: RandomState, missing: int) -> int:
    """The neighbour of the head to turn to, or 0 if it has none."""
    head = rope.ends[HEAD]
    choice = behind = rope.beside[head]
    lowest = heat[behind] + _RETREAT + random_below(random, _NOISE) if behind else 1 << 40
    for link in range(course.links[head - 1], course.links[head]):
        node = course.links[link] + 1
        if node != behind:
            cost = _cost(course, rope, node, missing) + heat[node] + random_below(random, _NOISE)
            if cost < lowest:
                choice, lowest = node, cost
    return choice  # type: ignore[no-any-return]


@inner
def _bite_one_way(links: Links, rope: Rope, random: RandomState, bitten: int) -> None:
    """The head closes a loop at `bitten`. If the node before the loop links into it, enter it there."""
    if bitten == rope.ends[TAIL]:
        return
    head, before = rope.ends[HEAD], ropes.previous(rope, bitten)
    first, count = links[before - 1], links[before] - links[before - 1]
    shift = random_below(random, count)
    for index in range(count):
        entry = links[first + (index + shift) % count] + 1
        if rope.member[entry] and ropes.comes_after(rope, entry, bitten):
            # Three reversals swap the loop's two parts and leave each in its own direction.
            ropes.reverse_after(rope, ropes.previous(rope, entry))
            ropes.reverse_after(rope, before)
            ropes.reverse_after(rope, head)
            return


@inlined
def _turn_to(course: Course, rope: Rope, random: RandomState, node: int) -> None:
    if node == rope.beside[rope.ends[HEAD]]:
        ropes.drop_head(rope)
    elif course.two_way:
        ropes.reverse_after(rope, node)
    else:
        _bite_one_way(course.links, rope, random, node)


@inner
def _save(rope: Rope, backwards: int, path: Numbers) -> None:
    path[0] = rope.ends[LENGTH]
    node, behind = rope.ends[HEAD if backwards else TAIL], 0
    for index in range(path[0]):
        path[1 + index] = node - 1
        node, behind = rope.beside[node] ^ behind, node


@kernel
def search(
    links: tuple[Links, Links],
    ceilings: tuple[Numbers, Numbers],
    two_way: bool,
    any_start: bool,
    memory: Numbers,
    heat: Numbers,
    random: RandomState,
    path: Numbers,
    goal: int,
    steps: int,
) -> None:
    """Lengthen path[1:], whose length is path[0], until it has `goal` cells or the steps are spent.

    `links` and `ceilings` are given forwards and backwards: with `any_start`, the ends take turns as head.
    """
    size = node_count(links[0])
    rope = ropes.rope_view(memory, size)
    rope.ends[HEAD] = rope.ends[LENGTH] = 0
    for node in range(size + 1):
        rope.member[node] = 0
    for index in range(path[0]):
        ropes.append(rope, path[1 + index] + 1)
    scent = scents.blank_scent(memory, ropes.TABLES, size)
    backwards = unsaved = idle = chase = 0
    longest, patience = path[0], _PATIENCE
    while steps > 0 and rope.ends[LENGTH] < goal:
        steps -= _STEPS_IN_A_MOVE
        unsaved += 1
        length = rope.ends[LENGTH]
        course = Course(whole(links[backwards]), whole(ceilings[backwards]), two_way)
        idle, chase = idle + 1, chase - 1
        if length > longest:
            longest, patience, idle, chase = length, _PATIENCE, 0, 0
        elif two_way and idle > patience:
            chase = _MOVES_FOR_EACH_STEP * scents.lay(course.links, rope, scent, size)
            steps -= scent.ball[0]
            # The cell may be one that no path can take, so each failure doubles the wait.
            patience, idle = 2 * patience, -chase
        warmth = scent.level if chase > 0 else whole(heat)
        node = _coolest(course, rope, warmth, random, goal - length)
        warmth[node] += _WARMING
        if node and not rope.member[node]:
            ropes.append(rope, node)
            continue
        # Saving reads the whole path, so a long one is saved only now and then.
        if length >= path[0] and unsaved > length // (16 if length > path[0] else 2):
            _save(rope, backwards, whole(path))
            unsaved = 0
        if node:
            _turn_to(course, rope, random, node)
        if any_start and chase <= 0 and random_below(random, _MOVES_FOR_EACH_END) == 0:
            ropes.reverse(rope)
            backwards ^= 1
    if rope.ends[LENGTH] >= path[0]:
        _save(rope, backwards, whole(path))
