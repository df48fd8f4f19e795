"""Finding the next pair that can go, for the solver without gravity."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.pairings import (
    APART,
    CURSOR,
    LIVE,
    LOW_HALF,
    NEXT_PAIR,
    NEXT_PAIR_APART,
    NOBODY,
    OPEN,
    PHASE,
    PLAYING,
    QUIET,
    RESTARTS,
    Pairings,
    pair_of,
    swap_live,
    tiles_of,
)
from gridlink.link.kernels.position import (
    FREE,
    STEPS,
    Position,
    distance,
)


@inlined
def next_link(position: Position, pairings: Pairings, last_step: int) -> int:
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
