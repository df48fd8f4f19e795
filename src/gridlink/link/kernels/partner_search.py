"""The exact solver without gravity. docs/algorithms.md says why each step is sound.

Taking tiles off never blocks, covers or freezes another, so only the choice of partners matters. The search
is conflict-driven clause learning (CDCL): it plays until it is stuck, works out which of its choices were to
blame, learns that, and goes back to the latest of them.
"""

from gridlink.grid.kernels.jit import inner
from gridlink.grid.kernels.structs import Arena, clear, take_numbers, take_words
from gridlink.link.kernels.explaining import relax_next, run_trial, start_explaining, undo_relaxing
from gridlink.link.kernels.learning import blame, blame_reason, learn
from gridlink.link.kernels.mechanics import lift
from gridlink.link.kernels.pairings import (
    CHOSEN,
    END_OF_LIST,
    IN_TRIAL,
    LITERALS,
    NOBODY,
    OPEN,
    PLAYING,
    PROPAGATING,
    Pairings,
    assign,
    go_back,
    pair_of,
    propagate,
    retire,
    tiles_of,
)
from gridlink.link.kernels.position import FREE, Position, are_partners, count_pairs, first_later_partner
from gridlink.link.kernels.sweep import list_live_pairs, next_link
from gridlink.link.outcomes import LOST, SOLVED, STUCK, UNKNOWN

FIRST_CLAUSE_ROOM = 8_000
# Most boards fall to taking the first pair in sight. After this many steps the search starts again with
# more care, and again each time that the steps have doubled.
HASTY_STEPS = 100_000


@inner
def plan(arena: Arena, position: Position, pairings: Pairings) -> None:
    tiles, pairs = position.tile_count, count_pairs(position, position.tile_count)
    clear(pairings)
    pairings.pair_count = pairings.live_count = pairs
    pairings.pair_base = take_numbers(arena, tiles)
    pairings.options = take_numbers(arena, tiles)
    pairings.mate = take_numbers(arena, tiles)
    pairings.frees_all_in = take_words(arena, tiles)
    pairings.trail_at_level = take_numbers(arena, tiles)
    pairings.left_at_level = take_numbers(arena, tiles)
    pairings.value = take_numbers(arena, pairs)
    pairings.ends = take_words(arena, pairs)
    pairings.level = take_numbers(arena, pairs)
    pairings.reason = take_numbers(arena, pairs)
    pairings.trail = take_numbers(arena, pairs)
    pairings.live = take_words(arena, pairs)
    pairings.place_in_live = take_numbers(arena, pairs)
    pairings.is_blamed = take_numbers(arena, pairs)
    pairings.blamed = take_numbers(arena, pairs)
    pairings.watchers = take_numbers(arena, 2 * pairs)
    pairings.clauses = take_numbers(arena, 2 * pairs + FIRST_CLAUSE_ROOM)


@inner
def start(position: Position, pairings: Pairings) -> None:
    pairings.clauses_end, pairings.first_step = END_OF_LIST + 1, position.steps
    pair = 0
    for a in range(position.tile_count):
        first, end = position.first_partner[a], position.end_of_partners[a]
        pairings.options[a] = end - first - (first <= a < end)
        pairings.mate[a] = pairings.frees_all_in[a] = NOBODY
        pairings.pair_base[a] = pair - first_later_partner(position, a)
        for b in range(first_later_partner(position, a), end):
            pairings.value[pair], pairings.ends[pair] = OPEN, a << 32 | b
            pairings.is_blamed[pair] = False
            pairings.live[pair] = position.spot_of[a] << 48 | position.spot_of[b] << 32 | pair
            pairings.place_in_live[pair] = pair
            pairings.watchers[2 * pair] = pairings.watchers[2 * pair + 1] = END_OF_LIST
            if pairings.options[a] == 1 and position.spot_of[a] != position.spot_of[b]:
                assign(pairings, 2 * pair, CHOSEN)
            pair += 1
    if position.setup.layers > 1:
        _part_stacked_tiles(position, pairings)


@inner
def _part_stacked_tiles(position: Position, pairings: Pairings) -> None:
    """Tiles of one stack never pair."""
    for upper in range(position.tile_count):
        lower = position.below[upper]
        while lower != FREE:
            if are_partners(position, upper, lower):
                assign(pairings, 2 * pair_of(pairings, upper, lower) + 1, CHOSEN)
                pairings.has_stacked_pair = True
            lower = position.below[lower]


@inner
def advance(arena: Arena, position: Position, pairings: Pairings, last_step: int) -> int:
    while position.steps < last_step:
        room = len(pairings.clauses)
        if pairings.clauses_end + LITERALS + pairings.trail_size > room:
            arena.used -= room >> 1
            pairings.clauses = take_numbers(arena, 4 * room)
            break
        if pairings.phase == PROPAGATING:
            if propagate(position, pairings):
                pairings.phase, pairings.quiet, pairings.next_pair = PLAYING, 0, NOBODY
            elif pairings.choices == 0:
                return LOST
            else:
                pairings.conflict_level = pairings.choices
                blame(pairings, pairings.failed_pair)
                blame_reason(position, pairings, pairings.failed_pair, pairings.failed_reason)
                _learn_or_restart(position, pairings)
        elif pairings.phase == PLAYING:
            _play(position, pairings, last_step)
            if position.tiles_left == 0:
                return SOLVED
        elif pairings.phase == IN_TRIAL:
            run_trial(position, pairings, last_step)
        elif not relax_next(position, pairings):
            if pairings.pending == 0:
                # What is learned, or follows from a stacked pair, assumes a win: it cannot say "never".
                return LOST if pairings.conflicts or pairings.has_stacked_pair else STUCK
            undo_relaxing(pairings)
            _learn_or_restart(position, pairings)
    return UNKNOWN


@inner
def _learn_or_restart(position: Position, pairings: Pairings) -> None:
    learn(position, pairings)
    if position.steps - pairings.first_step > HASTY_STEPS << pairings.restarts:
        pairings.restarts += 1
        go_back(position, pairings, 0)
    pairings.phase = PROPAGATING
    list_live_pairs(position, pairings)


@inner
def _play(position: Position, pairings: Pairings, last_step: int) -> None:
    """Play pairs that are settled, up to and including one that is a new choice."""
    while pairings.phase == PLAYING:
        pair = next_link(position, pairings, last_step)
        if pair == NOBODY:
            if pairings.quiet < pairings.live_count:
                return
            pair = pairings.next_pair
        if pair == NOBODY:
            start_explaining(pairings)
            return
        if pairings.value[pair] == OPEN:
            pairings.trail_at_level[pairings.choices] = pairings.trail_size
            pairings.left_at_level[pairings.choices] = position.tiles_left
            pairings.choices += 1
            assign(pairings, 2 * pair, CHOSEN)
            pairings.phase = PROPAGATING
        for tile in tiles_of(pairings, pair):
            lift(position, tile)
        retire(pairings, pair)
        pairings.quiet = 0
