"""Why the search is stuck: a few ruled-out pairs, one of which every solution must use.

Tiles that block each other stay until one of them goes, so any such set of tiles gives a sound clause. To
make it short, relax (allow) the ruled-out pairs one by one, and rule one out again only if all tiles go.
This is deletion-based minimisation of a conflict.
"""

from gridlink.grid.kernels.jit import inner
from gridlink.link.kernels.learning import blame
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.mechanics import could_go, is_gone, lift, put_back
from gridlink.link.kernels.pairings import (
    APART,
    EXPLAINING,
    IN_TRIAL,
    NOBODY,
    OPEN,
    Pairings,
    swap_live,
    tiles_of,
)
from gridlink.link.kernels.position import Position
from gridlink.link.kernels.sweep import next_link

# Clearing a pair of blame takes a trial, and most trials fail. So an explanation stops trying after a few
# failures, and gives a trial up once it has freed many tiles, except in one conflict out of every few.
FEW_TRIALS, MANY_TILES, THOROUGH_EVERY = 4, 6, 64


@inner
def start_explaining(pairings: Pairings) -> None:
    pairings.phase, pairings.walk = EXPLAINING, pairings.trail_size
    # Most boards end after a conflict or two, before a short clause has paid for its trials.
    pairings.trials_left = min(2 + (pairings.conflicts >> 3), FEW_TRIALS)


@inner
def undo_relaxing(pairings: Pairings) -> None:
    for entry in range(pairings.walk, pairings.trail_size):
        if pairings.trail[entry] & 1:
            pairings.value[pairings.trail[entry] >> 1] = APART


@inner
def relax_next(position: Position, pairings: Pairings) -> bool:
    """Allow ruled-out pairs again, the latest first, until one frees a stuck tile. False if none is left."""
    while pairings.walk > 0 and pairings.level[pairings.trail[pairings.walk - 1] >> 1] > 0:
        pairings.walk -= 1
        pair = pairings.trail[pairings.walk] >> 1
        if pairings.value[pair] != APART:
            continue
        pairings.value[pair] = OPEN
        a, b = tiles_of(pairings, pair)
        position.steps += 1
        if is_gone(position, a) and is_gone(position, b):
            continue
        if pairings.place_in_live[pair] >= pairings.live_count:
            swap_live(pairings, pairings.place_in_live[pair], pairings.live_count)
            pairings.live_count += 1
        if could_go(position, a, b) and linked(position, position.spot_of[a], position.spot_of[b]):
            if pairings.trials_left == 0:
                _keep(pairings, pair)
            else:
                pairings.phase, pairings.quiet, pairings.next_pair = IN_TRIAL, 0, pair
                pairings.left_before_trial, pairings.live_before_trial = (
                    position.tiles_left,
                    pairings.live_count,
                )
            return True
    return False


@inner
def run_trial(position: Position, pairings: Pairings, last_step: int) -> None:
    """Let each tile go that links to an allowed partner's cell. If all go, the relaxed pair is a cause."""
    pair, pairings.next_pair = pairings.next_pair, NOBODY
    thorough = pairings.conflicts % THOROUGH_EVERY == THOROUGH_EVERY - 1
    fewest_left = 0 if thorough else max(pairings.left_before_trial - MANY_TILES - 1, 0)
    failed = False
    while not failed:
        if pair == NOBODY:
            pair = next_link(position, pairings, last_step)
        if pair == NOBODY:
            if pairings.quiet >= pairings.live_count:
                pairings.phase = EXPLAINING
            return
        for tile in tiles_of(pairings, pair):
            if not is_gone(position, tile):
                lift(position, tile)
                frees_all = pairings.frees_all_in[tile] == pairings.conflicts
                failed |= frees_all or position.tiles_left <= fewest_left
        pair, pairings.quiet = NOBODY, 0
    put_back(position, pairings.left_before_trial)
    pairings.live_count = pairings.live_before_trial
    relaxed = pairings.trail[pairings.walk] >> 1
    a, b = tiles_of(pairings, relaxed)
    if is_gone(position, a) != is_gone(position, b):
        pairings.frees_all_in[a] = pairings.frees_all_in[b] = pairings.conflicts
    _keep(pairings, relaxed)
    pairings.phase = EXPLAINING
    pairings.trials_left -= 1


@inner
def _keep(pairings: Pairings, pair: int) -> None:
    """Rule a relaxed pair out again, as one of the causes of the conflict."""
    pairings.value[pair] = APART
    if pairings.pending == 0:
        pairings.conflict_level = pairings.level[pair]
    blame(pairings, pair)
