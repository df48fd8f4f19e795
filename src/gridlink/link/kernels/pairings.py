"""Who is paired with whom: one variable for each possible pair, and all that follows from setting one.

A *literal* is 2 × pair for "these two go together", and one more for "they do not". A *clause* is a list of
literals of which every solution makes at least one true.
"""

from typing import NamedTuple

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words, view
from gridlink.link.kernels.position import STEPS, TILES, Position, first_later_partner, put_back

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
PROPAGATING, PLAYING, EXPLAINING, RELAXING = range(4)

# In `state`.
PAIRS, LEVEL, TRAIL_SIZE, PROPAGATED, FAILED_PAIR, FAILED_REASON = range(6)
CLAUSES_END, CLAUSES_LIMIT, CONFLICTS, CONFLICT_LEVEL, PENDING, BLAMED = range(6, 12)
PHASE, CURSOR, QUIET, NEXT_PAIR, WALK, LEFT_BEFORE_TRIAL, TRIALS_LEFT = range(12, 19)
NEXT_PAIR_APART, RESTARTS, LIVE, LIVE_BEFORE_TRIAL = range(19, 23)
STATE = 23
TILE_ARRAYS, PAIR_ARRAYS = 6, 11


class Pairings(NamedTuple):
    state: Words
    pair_base: Words  # the pair of tiles a < b is number pair_base[a] + b
    options: Words  # how many partners each tile may still have
    mate: Words
    keystone: Words  # the latest conflict in which freeing this tile freed all
    trail_at_level: Words  # the trail's size, and the tiles left, when each level's choice was made
    left_at_level: Words
    value: Words
    ends: Words  # a << 32 | b
    level: Words
    reason: Words
    trail: Words  # the true literals, in the order they were set
    is_blamed: Words
    blamed: Words
    live: Words  # first the pairs that may still free a tile, each as spot << 48 | spot << 32 | pair
    place_in_live: Words
    watchers: Words  # for each literal, the first clause to visit when it turns false
    clauses: Words
    clause_room: int


@inner
def count_pairs(position: Position) -> int:
    pairs = 0
    for tile in range(position.counters[TILES]):
        pairs += max(position.end_of_partners[tile] - first_later_partner(position, tile), 0)
    return pairs


@inner
def open_pairings(memory: Words, start: int, tiles: int, pairs: int) -> Pairings:
    """If `clause_room` comes out negative, the memory is too small and nothing may be touched."""
    per_tile = start + STATE
    per_pair = per_tile + TILE_ARRAYS * tiles
    clauses = per_pair + PAIR_ARRAYS * pairs
    return Pairings(
        view(memory, start, STATE),
        view(memory, per_tile, tiles),
        view(memory, per_tile + tiles, tiles),
        view(memory, per_tile + 2 * tiles, tiles),
        view(memory, per_tile + 3 * tiles, tiles),
        view(memory, per_tile + 4 * tiles, tiles),
        view(memory, per_tile + 5 * tiles, tiles),
        view(memory, per_pair, pairs),
        view(memory, per_pair + pairs, pairs),
        view(memory, per_pair + 2 * pairs, pairs),
        view(memory, per_pair + 3 * pairs, pairs),
        view(memory, per_pair + 4 * pairs, pairs),
        view(memory, per_pair + 5 * pairs, pairs),
        view(memory, per_pair + 6 * pairs, pairs),
        view(memory, per_pair + 7 * pairs, pairs),
        view(memory, per_pair + 8 * pairs, pairs),
        view(memory, per_pair + 9 * pairs, 2 * pairs),
        view(memory, clauses, len(memory) - clauses),
        len(memory) - clauses,
    )


@inner
def start_pairings(position: Position, pairings: Pairings) -> None:
    for counter in range(STATE):
        pairings.state[counter] = 0
    pair = 0
    for a in range(position.counters[TILES]):
        first, end = position.first_partner[a], position.end_of_partners[a]
        pairings.options[a] = end - first - (first <= a < end)
        pairings.mate[a] = pairings.keystone[a] = NOBODY
        pairings.pair_base[a] = pair - first_later_partner(position, a)
        for b in range(first_later_partner(position, a), end):
            pairings.value[pair], pairings.ends[pair] = OPEN, a << 32 | b
            pairings.is_blamed[pair] = False
            pairings.live[pair] = position.spot_of[a] << 48 | position.spot_of[b] << 32 | pair
            pairings.place_in_live[pair] = pair
            pairings.watchers[2 * pair] = pairings.watchers[2 * pair + 1] = END_OF_LIST
            if pairings.options[a] == 1:
                assign(pairings, 2 * pair, CHOSEN)
            pair += 1
    pairings.state[PAIRS] = pairings.state[LIVE] = pair
    pairings.state[CLAUSES_END] = END_OF_LIST + 1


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
def is_true(pairings: Pairings, literal: int) -> bool:
    return bool(pairings.value[literal >> 1] == PAIRED + (literal & 1))


@inlined
def assign(pairings: Pairings, literal: int, reason: int) -> bool:
    """Make a literal true. If it is false already, note the conflict and return False."""
    state, pair = pairings.state, literal >> 1
    if pairings.value[pair] != OPEN:
        state[FAILED_PAIR], state[FAILED_REASON] = pair, reason
        return is_true(pairings, literal)
    pairings.value[pair] = PAIRED + (literal & 1)
    pairings.level[pair], pairings.reason[pair] = state[LEVEL], reason
    pairings.trail[state[TRAIL_SIZE]] = literal
    state[TRAIL_SIZE] += 1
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
    state = pairings.state
    if level == state[LEVEL]:
        return
    for entry in range(pairings.trail_at_level[level], state[TRAIL_SIZE]):
        literal = pairings.trail[entry]
        pairings.value[literal >> 1] = OPEN
        a, b = tiles_of(pairings, literal >> 1)
        if literal & 1:
            pairings.options[a] += 1
            pairings.options[b] += 1
        else:
            pairings.mate[a] = pairings.mate[b] = NOBODY
    state[TRAIL_SIZE] = state[PROPAGATED] = pairings.trail_at_level[level]
    state[LEVEL] = level
    put_back(position, pairings.left_at_level[level])


@inner
def propagate(position: Position, pairings: Pairings) -> bool:
    """Draw the consequences of the literals not yet looked at. False means a conflict."""
    state = pairings.state
    while state[PROPAGATED] < state[TRAIL_SIZE]:
        literal = pairings.trail[state[PROPAGATED]]
        state[PROPAGATED] += 1
        position.counters[STEPS] += 1
        if literal & 1:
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
        position.counters[STEPS] += 1
        clause = following
    return consistent


@inlined
def watch(pairings: Pairings, clause: int, slot: int) -> None:
    literal = pairings.clauses[clause + LITERALS + slot]
    pairings.clauses[clause + NEXT_WATCHER + slot] = pairings.watchers[literal]
    pairings.watchers[literal] = clause
