"""The exact solver without gravity. docs/algorithms.md says why each step is sound.

Taking tiles off never blocks a line, so only the choice of partners matters. The search plays until it is
stuck, works out which of its choices were to blame, learns that, and goes back to the latest of them.
"""

from gridlink.grid.kernels.jit import inlined, inner, kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.learning import blame, blame_reason, learn
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.pairings import (
    APART,
    CHOSEN,
    CLAUSES_END,
    CONFLICT_LEVEL,
    CONFLICTS,
    CURSOR,
    FAILED_PAIR,
    FAILED_REASON,
    LEFT_BEFORE_TRIAL,
    LEVEL,
    LITERALS,
    LIVE,
    LIVE_BEFORE_TRIAL,
    LOW_HALF,
    NEXT_PAIR,
    NEXT_PAIR_APART,
    NOBODY,
    OPEN,
    PAIRS,
    PENDING,
    PHASE,
    QUIET,
    RESTARTS,
    TRAIL_SIZE,
    TRIALS_LEFT,
    WALK,
    Pairings,
    assign,
    count_pairs,
    go_back,
    open_pairings,
    pair_of,
    propagate,
    start_pairings,
    swap_live,
    tiles_of,
)
from gridlink.link.kernels.position import (
    FREE,
    STEPS,
    TILES,
    TILES_LEFT,
    Position,
    dimensions,
    distance,
    is_present,
    lift,
    open_position,
    put_back,
)
from gridlink.link.kernels.verdicts import has_odd_kind, report
from gridlink.link.outcomes import LOST, NEEDS_MEMORY, ODD, PAUSED, SOLVED, STUCK, TOO_MANY_PAIRS
from gridlink.link.rules import Setup

MAX_PAIRS = 1_000_000
# Clearing a pair of blame takes a trial, and most trials fail. So an explanation stops trying after a few
# failures, and gives a trial up once it has freed many tiles, except in one conflict out of every few.
FEW_TRIALS, MANY_TILES, THOROUGH_EVERY = 4, 8, 16
# Most boards fall to taking the first pair in sight. After this many steps the search starts again with
# more care, and again each time that the steps have doubled.
HASTY_STEPS = 30_000

PROPAGATING, PLAYING, EXPLAINING, RELAXING = range(4)


@kernel
def search(boards: Words, setup: Setup, memory: Words, resume: bool, last_step: int, reports: Words) -> None:
    """Search each board until `last_step`. With `resume`, go on with the one board that is in `memory`."""
    cells, start = setup[0] * setup[1], dimensions(setup[0], setup[1]).end
    for board in range(len(boards)):
        if not resume:
            lay_out(view(boards, board * cells, cells), setup, memory)
        position = open_position(memory)
        pairs = memory[start + PAIRS] if resume else count_pairs(position)
        pairings = open_pairings(memory, start, position.counters[TILES], pairs)
        if has_odd_kind(position):
            outcome = ODD
        elif pairs > MAX_PAIRS:
            outcome = TOO_MANY_PAIRS
        elif pairings.clause_room < 0:
            outcome = NEEDS_MEMORY
        else:
            if not resume:
                start_pairings(position, pairings)
            outcome = _advance(position, pairings, last_step)
        report(position, outcome, reports, board)


@inner
def _advance(position: Position, pairings: Pairings, last_step: int) -> int:
    state, counters = pairings.state, position.counters
    while counters[STEPS] < last_step:
        if state[CLAUSES_END] + LITERALS + state[TRAIL_SIZE] > pairings.clause_room:
            return NEEDS_MEMORY
        if state[PHASE] == PROPAGATING:
            if propagate(position, pairings):
                state[PHASE], state[QUIET], state[NEXT_PAIR] = PLAYING, 0, NOBODY
            elif state[LEVEL] == 0:
                return LOST
            else:
                state[CONFLICT_LEVEL] = state[LEVEL]
                blame(pairings, state[FAILED_PAIR])
                blame_reason(position, pairings, state[FAILED_PAIR], state[FAILED_REASON])
                _learn_or_restart(position, pairings)
        elif state[PHASE] == PLAYING:
            _play(position, pairings, last_step)
            if counters[TILES_LEFT] == 0:
                return SOLVED
        elif state[PHASE] == RELAXING:
            _relax(position, pairings, last_step)
        elif not _waive_next(position, pairings):
            if state[PENDING] == 0:
                # Learned facts assume a win, so only before the first can we say "never".
                return STUCK if state[CONFLICTS] == 0 else LOST
            for entry in range(state[WALK], state[TRAIL_SIZE]):
                if pairings.trail[entry] & 1:
                    pairings.value[pairings.trail[entry] >> 1] = APART
            _learn_or_restart(position, pairings)
    return PAUSED


@inner
def _learn_or_restart(position: Position, pairings: Pairings) -> None:
    learn(position, pairings)
    if position.counters[STEPS] > HASTY_STEPS << pairings.state[RESTARTS]:
        pairings.state[RESTARTS] += 1
        go_back(position, pairings, 0)
    pairings.state[PHASE], pairings.state[LIVE] = PROPAGATING, pairings.state[PAIRS]


@inlined
def _next_link(position: Position, pairings: Pairings, last_step: int) -> int:
    """Go round the pairs for one that links and is not ruled out. One of its tiles may have gone."""
    state, counters, tile_at = pairings.state, position.counters, position.tile_at
    live, cursor, quiet = state[LIVE], state[CURSOR], state[QUIET]
    found, careful = NOBODY, state[PHASE] == PLAYING and state[RESTARTS] > 0
    while quiet < live and counters[STEPS] < last_step:
        counters[STEPS] += 1
        cursor = cursor - 1 if 0 < cursor <= live else live - 1
        entry = pairings.live[cursor]
        spot_a, spot_b, pair = entry >> 48, (entry >> 32) & 0xFFFF, entry & LOW_HALF
        if (pairings.value[pair] == APART) | (tile_at[spot_a] & tile_at[spot_b] == FREE):
            live -= 1
            swap_live(pairings, cursor, live)
            cursor += cursor + quiet < live  # the pair that takes this place may not have had its turn
        elif linked(position, spot_a, spot_b) and not (careful and _put_off(position, pairings, pair)):
            found = pair
            break
        else:
            quiet += 1
    state[LIVE], state[CURSOR], state[QUIET] = live, cursor, quiet
    return found


@inner
def _play(position: Position, pairings: Pairings, last_step: int) -> None:
    """Play pairs that are settled, up to and including one that is a new choice."""
    state, counters = pairings.state, position.counters
    while state[PHASE] == PLAYING:
        pair = _next_link(position, pairings, last_step)
        if pair == NOBODY:
            if state[QUIET] < state[LIVE]:
                return
            pair = state[NEXT_PAIR]
        if pair == NOBODY:
            state[PHASE], state[WALK], state[TRIALS_LEFT] = EXPLAINING, state[TRAIL_SIZE], FEW_TRIALS
            return
        if pairings.value[pair] == OPEN:
            pairings.trail_at_level[state[LEVEL]] = state[TRAIL_SIZE]
            pairings.left_at_level[state[LEVEL]] = counters[TILES_LEFT]
            state[LEVEL] += 1
            assign(pairings, 2 * pair, CHOSEN)
            state[PHASE] = PROPAGATING
        for tile in tiles_of(pairings, pair):
            lift(position, tile)
        state[QUIET] = 0


@inner
def _put_off(position: Position, pairings: Pairings, pair: int) -> bool:
    """Whether to wait, because one of the two may yet get a nearer partner. Near tiles link more readily.

    The nearest pair that was put off is noted, for when there is nothing better.
    """
    state, (a, b) = pairings.state, tiles_of(pairings, pair)
    apart = distance(position, position.spot_of[a], position.spot_of[b])
    if pairings.value[pair] == OPEN:
        for tile in (a, b):
            for other in range(position.first_partner[tile], position.end_of_partners[tile]):
                possible = other != tile and pairings.value[pair_of(pairings, tile, other)] != APART
                if possible and distance(position, position.spot_of[tile], position.spot_of[other]) < apart:
                    if state[NEXT_PAIR] == NOBODY or apart < state[NEXT_PAIR_APART]:
                        state[NEXT_PAIR], state[NEXT_PAIR_APART] = pair, apart
                    return True
    return False


@inner
def _waive_next(position: Position, pairings: Pairings) -> bool:
    """Allow ruled-out pairs again, the latest first, until one frees a stuck tile. False if none is left."""
    state = pairings.state
    while state[WALK] > 0 and pairings.level[pairings.trail[state[WALK] - 1] >> 1] > 0:
        state[WALK] -= 1
        pair = pairings.trail[state[WALK]] >> 1
        if pairings.value[pair] != APART:
            continue
        pairings.value[pair] = OPEN
        a, b = tiles_of(pairings, pair)
        position.counters[STEPS] += 1
        if not (is_present(position, a) or is_present(position, b)):
            continue
        if pairings.place_in_live[pair] >= state[LIVE]:
            swap_live(pairings, pairings.place_in_live[pair], state[LIVE])
            state[LIVE] += 1
        if linked(position, position.spot_of[a], position.spot_of[b]):
            if state[TRIALS_LEFT] == 0:
                _keep(pairings, pair)
            else:
                state[PHASE], state[QUIET], state[NEXT_PAIR] = RELAXING, 0, pair
                state[LEFT_BEFORE_TRIAL], state[LIVE_BEFORE_TRIAL] = (
                    position.counters[TILES_LEFT],
                    state[LIVE],
                )
            return True
    return False


@inner
def _relax(position: Position, pairings: Pairings, last_step: int) -> None:
    """Let each tile go that links to an allowed partner's cell. If all go, the waived pair is a cause."""
    state, counters = pairings.state, position.counters
    pair, state[NEXT_PAIR] = state[NEXT_PAIR], NOBODY
    thorough = state[CONFLICTS] % THOROUGH_EVERY == 0
    fewest_left = 0 if thorough else max(state[LEFT_BEFORE_TRIAL] - MANY_TILES - 1, 0)
    failed = False
    while not failed:
        if pair == NOBODY:
            pair = _next_link(position, pairings, last_step)
        if pair == NOBODY:
            if state[QUIET] >= state[LIVE]:
                state[PHASE] = EXPLAINING
            return
        for tile in tiles_of(pairings, pair):
            if is_present(position, tile):
                lift(position, tile)
                failed |= pairings.keystone[tile] == state[CONFLICTS] or counters[TILES_LEFT] <= fewest_left
        pair, state[QUIET] = NOBODY, 0
    put_back(position, state[LEFT_BEFORE_TRIAL])
    state[LIVE] = state[LIVE_BEFORE_TRIAL]
    waived = pairings.trail[state[WALK]] >> 1
    a, b = tiles_of(pairings, waived)
    if is_present(position, a) != is_present(position, b):
        pairings.keystone[a] = pairings.keystone[b] = state[CONFLICTS]
    _keep(pairings, waived)
    state[PHASE] = EXPLAINING
    state[TRIALS_LEFT] -= 1


@inner
def _keep(pairings: Pairings, pair: int) -> None:
    """Rule a waived pair out again, as one of the causes of the conflict."""
    pairings.value[pair] = APART
    if pairings.state[PENDING] == 0:
        pairings.state[CONFLICT_LEVEL] = pairings.level[pair]
    blame(pairings, pair)
