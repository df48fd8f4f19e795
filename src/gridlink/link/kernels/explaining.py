"""Why the search is stuck: a few ruled-out pairs, one of which every solution must use.

Tiles that block each other stay until one of them goes, so any such set of tiles gives a sound clause. To
make it short, allow ("waive") the ruled-out pairs one by one, and rule one out again only if all tiles go.
"""

from gridlink.grid.kernels.jit import inner
from gridlink.link.kernels.learning import blame
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.pairings import (
    APART,
    CONFLICT_LEVEL,
    CONFLICTS,
    EXPLAINING,
    LEFT_BEFORE_TRIAL,
    LIVE,
    LIVE_BEFORE_TRIAL,
    NEXT_PAIR,
    NOBODY,
    OPEN,
    PENDING,
    PHASE,
    QUIET,
    RELAXING,
    TRAIL_SIZE,
    TRIALS_LEFT,
    WALK,
    Pairings,
    swap_live,
    tiles_of,
)
from gridlink.link.kernels.position import (
    STEPS,
    TILES_LEFT,
    Position,
    is_present,
    lift,
    put_back,
)
from gridlink.link.kernels.sweep import next_link

# Clearing a pair of blame takes a trial, and most trials fail. So an explanation stops trying after a few
# failures, and gives a trial up once it has freed many tiles, except in one conflict out of every few.
FEW_TRIALS, MANY_TILES, THOROUGH_EVERY = 4, 8, 16


@inner
def start_explaining(pairings: Pairings) -> None:
    state = pairings.state
    state[PHASE], state[WALK], state[TRIALS_LEFT] = EXPLAINING, state[TRAIL_SIZE], FEW_TRIALS


@inner
def undo_waivers(pairings: Pairings) -> None:
    for entry in range(pairings.state[WALK], pairings.state[TRAIL_SIZE]):
        if pairings.trail[entry] & 1:
            pairings.value[pairings.trail[entry] >> 1] = APART


@inner
def waive_next(position: Position, pairings: Pairings) -> bool:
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
def relax(position: Position, pairings: Pairings, last_step: int) -> None:
    """Let each tile go that links to an allowed partner's cell. If all go, the waived pair is a cause."""
    state, counters = pairings.state, position.counters
    pair, state[NEXT_PAIR] = state[NEXT_PAIR], NOBODY
    thorough = state[CONFLICTS] % THOROUGH_EVERY == 0
    fewest_left = 0 if thorough else max(state[LEFT_BEFORE_TRIAL] - MANY_TILES - 1, 0)
    failed = False
    while not failed:
        if pair == NOBODY:
            pair = next_link(position, pairings, last_step)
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
