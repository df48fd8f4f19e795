"""Who is paired with whom: one variable for each possible pair, and all that follows from setting one.

A *literal* is 2 × pair for "these two go together", and one more for "they do not". A *clause* is a list of
literals of which every solution makes at least one true.
"""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Numbers, Words
from gridlink.grid.kernels.structs import Struct
from gridlink.link.kernels.mechanics import put_back
from gridlink.link.kernels.position import Position

# A pair's value. A literal is true when the value is PAIRED + its last bit.
OPEN, PAIRED, APART = range(3)
NOBODY = -1
LOW_HALF = 2**32 - 1

# A reason is one of these, plus 4 × what it names: nothing, a pair, a tile or a clause.
CHOSEN, FOLLOWS_PAIR, LAST_OPTION, BY_CLAUSE = range(4)

# A clause is stored as its size, the next clause watching each of its first two literals, and the literals.
NEXT_WATCHER, LITERALS = 1, 3
END_OF_LIST = 0

# What the search is doing. It can pause in any of these.
PROPAGATING, PLAYING, EXPLAINING, IN_TRIAL = range(4)


class Pairings(Struct):
    phase: int
    pair_count: int
    choices: int  # that stand; the *level* of whatever is set now
    trail_size: int
    propagated: int  # how much of the trail
    failed_pair: int
    failed_reason: int
    conflicts: int
    has_stacked_pair: bool
    restarts: int
    first_step: int

    # For each tile.
    pair_base: Numbers  # the pair of tiles a < b is number pair_base[a] + b
    options: Numbers  # how many partners it may still have
    mate: Numbers
    frees_all_in: Words  # the latest conflict in which freeing this tile freed all

    # For each level: the trail's size, and the tiles left, when its choice was made.
    trail_at_level: Numbers
    left_at_level: Numbers

    # For each pair.
    value: Numbers
    ends: Words  # a << 32 | b
    level: Numbers
    reason: Numbers
    trail: Numbers  # the true literals, in the order they were set

    # See sweep.py.
    live: Words  # first the pairs that may still free a tile, each as spot << 48 | spot << 32 | pair
    live_count: int
    place_in_live: Numbers
    cursor: int
    quiet: int  # pairs in a row that did not link
    next_pair: int
    next_pair_apart: int

    # See explaining.py.
    walk: int  # how far back along the trail
    trials_left: int
    left_before_trial: int
    live_before_trial: int

    # See learning.py.
    conflict_level: int
    pending: int  # blamed pairs of that level
    is_blamed: Numbers
    blamed: Numbers  # those of earlier levels
    blamed_count: int
    watchers: Numbers  # for each literal, the first clause to visit when it turns false
    clauses_end: int
    clauses_limit: int
    clauses: Numbers  # the last that was taken from the arena


@inlined
def pair_of(pairings: Pairings, a: int, b: int) -> int:
    return pairings.pair_base[min(a, b)] + max(a, b)  # type: ignore[no-any-return]


@inlined
def tiles_of(pairings: Pairings, pair: int) -> tuple[int, int]:
    return pairings.ends[pair] >> 32, pairings.ends[pair] & LOW_HALF


@inlined
def swap_live(pairings: Pairings, place: int, other_place: int) -> None:
    live = pairings.live
    live[place], live[other_place] = live[other_place], live[place]
    pairings.place_in_live[live[place] & LOW_HALF] = place
    pairings.place_in_live[live[other_place] & LOW_HALF] = other_place


@inlined
def retire(pairings: Pairings, pair: int) -> None:
    """Take a pair off the live list, if it is on it."""
    if pairings.place_in_live[pair] < pairings.live_count:
        pairings.live_count -= 1
        swap_live(pairings, pairings.place_in_live[pair], pairings.live_count)


@inlined
def is_true(pairings: Pairings, literal: int) -> bool:
    return bool(pairings.value[literal >> 1] == PAIRED + (literal & 1))


@inlined
def assign(pairings: Pairings, literal: int, reason: int) -> bool:
    """Make a literal true. If it is false already, note the conflict and return False."""
    pair = literal >> 1
    if pairings.value[pair] != OPEN:
        pairings.failed_pair, pairings.failed_reason = pair, reason
        return is_true(pairings, literal)
    pairings.value[pair] = PAIRED + (literal & 1)
    pairings.level[pair], pairings.reason[pair] = pairings.choices, reason
    pairings.trail[pairings.trail_size] = literal
    pairings.trail_size += 1
    a, b = tiles_of(pairings, pair)
    if literal & 1:
        pairings.options[a] -= 1
        pairings.options[b] -= 1
    else:
        pairings.mate[a] = b
        pairings.mate[b] = a
    return True


@inner
def go_back(position: Position, pairings: Pairings, level: int) -> None:
    """Undo every choice after the first `level` of them, with all that followed."""
    if level == pairings.choices:
        return
    for entry in range(pairings.trail_at_level[level], pairings.trail_size):
        literal = pairings.trail[entry]
        pairings.value[literal >> 1] = OPEN
        a, b = tiles_of(pairings, literal >> 1)
        if literal & 1:
            pairings.options[a] += 1
            pairings.options[b] += 1
        else:
            pairings.mate[a] = pairings.mate[b] = NOBODY
    pairings.trail_size = pairings.propagated = pairings.trail_at_level[level]
    pairings.choices = level
    put_back(position, pairings.left_at_level[level])


@inner
def propagate(position: Position, pairings: Pairings) -> bool:
    """Draw the consequences of the literals not yet looked at. False means a conflict."""
    while pairings.propagated < pairings.trail_size:
        literal = pairings.trail[pairings.propagated]
        pairings.propagated += 1
        position.steps += 1
        if literal & 1:
            retire(pairings, literal >> 1)
            consistent = _follow_apart(position, pairings, literal >> 1)
        else:
            consistent = _follow_paired(position, pairings, literal >> 1)
        if not consistent:
            return False
        if pairings.watchers[literal ^ 1] != END_OF_LIST and not _visit_watchers(
            position, pairings, literal ^ 1
        ):
            return False
    return True


@inlined
def _follow_paired(position: Position, pairings: Pairings, pair: int) -> bool:
    """A tile has only one partner."""
    for tile in tiles_of(pairings, pair):
        for other in range(position.first_partner[tile], position.end_of_partners[tile]):
            rival = pair_of(pairings, tile, other)
            if (
                other != tile
                and rival != pair
                and not assign(pairings, 2 * rival + 1, 4 * pair + FOLLOWS_PAIR)
            ):
                return False
    return True


@inlined
def _follow_apart(position: Position, pairings: Pairings, pair: int) -> bool:
    """A tile needs some partner; and of four tiles, two go together exactly if the other two do."""
    a, b = tiles_of(pairings, pair)
    for tile in (a, b):
        if pairings.options[tile] <= 1 and pairings.mate[tile] == NOBODY:
            last = pair  # if no partner is left, choosing this one again is the conflict
            for other in range(position.first_partner[tile], position.end_of_partners[tile]):
                if other != tile and pairings.value[pair_of(pairings, tile, other)] != APART:
                    last = pair_of(pairings, tile, other)
            if not assign(pairings, 2 * last, 4 * tile + LAST_OPTION):
                return False
    first = position.first_partner[b]
    if position.end_of_partners[a] - first != 4:
        return True
    # Numbering the four from 0, this exclusive-or takes each of our two to one of the others.
    swap = 1 if (a - first) ^ (b - first) == 3 else 3
    others = pair_of(pairings, first + ((a - first) ^ swap), first + ((b - first) ^ swap))
    return assign(pairings, 2 * others + 1, 4 * pair + FOLLOWS_PAIR)


@inner
def _visit_watchers(position: Position, pairings: Pairings, false_literal: int) -> bool:
    """Each clause watches two literals that are not false. One that cannot find a second forces its first."""
    clauses = pairings.clauses
    clause, pairings.watchers[false_literal] = pairings.watchers[false_literal], END_OF_LIST
    consistent = True
    while clause != END_OF_LIST:
        slot = int(clauses[clause + LITERALS] != false_literal)
        following, other = clauses[clause + NEXT_WATCHER + slot], clauses[clause + LITERALS + 1 - slot]
        if consistent and not is_true(pairings, other):
            spare, end = clause + LITERALS + 2, clause + LITERALS + clauses[clause]
            while spare < end and is_true(pairings, clauses[spare] ^ 1):
                spare += 1
            if spare < end:
                clauses[clause + LITERALS + slot], clauses[spare] = clauses[spare], false_literal
            else:
                consistent = assign(pairings, other, 4 * clause + BY_CLAUSE)
        watch(pairings, clause, slot)
        position.steps += 1
        clause = following
    return consistent


@inlined
def watch(pairings: Pairings, clause: int, slot: int) -> None:
    literal = pairings.clauses[clause + LITERALS + slot]
    pairings.clauses[clause + NEXT_WATCHER + slot] = pairings.watchers[literal]
    pairings.watchers[literal] = clause
