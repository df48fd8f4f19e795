"""Finding the next pair that can go, for the solver without gravity."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.mechanics import could_go
from gridlink.link.kernels.pairings import (
    APART,
    LOW_HALF,
    NOBODY,
    OPEN,
    PLAYING,
    Pairings,
    pair_of,
    retire,
    swap_live,
    tiles_of,
)
from gridlink.link.kernels.position import (
    FREE,
    Position,
    distance,
)


@inlined
def next_link(position: Position, pairings: Pairings, last_step: int) -> int:
    """Go round the pairs for one that links and is not ruled out. One of its tiles may have gone."""
    cursor, quiet = pairings.cursor, pairings.quiet
    found, careful = NOBODY, pairings.phase == PLAYING and pairings.restarts > 0
    while quiet < pairings.live_count and position.steps < last_step:
        position.steps += 1
        cursor = cursor - 1 if 0 < cursor <= pairings.live_count else pairings.live_count - 1
        entry = pairings.live[cursor]
        spot_a, spot_b, pair = entry >> 48, (entry >> 32) & 0xFFFF, entry & LOW_HALF
        if not linked(position, spot_a, spot_b):
            quiet += 1
        elif _is_spent(position, pairings, entry):
            retire(pairings, pair)
            # The pair that takes this place may not have had its turn.
            cursor += cursor + quiet < pairings.live_count
        elif (position.is_bare or could_go(position, *tiles_of(pairings, pair))) and not (
            careful and _put_off(position, pairings, pair)
        ):
            found = pair
            break
        else:
            quiet += 1
    pairings.cursor, pairings.quiet = cursor, quiet
    return found


@inlined
def _is_spent(position: Position, pairings: Pairings, entry: int) -> bool:
    """Whether the pair is ruled out, or both its cells are empty."""
    are_empty = position.tile_at[entry >> 48] & position.tile_at[(entry >> 32) & 0xFFFF] == FREE
    return bool((pairings.value[entry & LOW_HALF] == APART) | are_empty)


@inner
def list_live_pairs(position: Position, pairings: Pairings) -> None:
    """After going back. Until then, pairs leave the list as they are played or ruled out."""
    live = 0
    for place in range(pairings.pair_count):
        is_live = not _is_spent(position, pairings, pairings.live[place])
        swap_live(pairings, place, live)
        live += is_live
    pairings.live_count = live
    position.steps += pairings.pair_count >> 2


@inner
def _put_off(position: Position, pairings: Pairings, pair: int) -> bool:
    """Whether to wait, because one of the two may yet get a nearer partner. Near tiles link more readily.

    The nearest pair that was put off is noted, for when there is nothing better.
    """
    (a, b) = tiles_of(pairings, pair)
    apart = distance(position, position.spot_of[a], position.spot_of[b])
    if pairings.value[pair] == OPEN:
        for tile in (a, b):
            for other in range(position.first_partner[tile], position.end_of_partners[tile]):
                possible = other != tile and pairings.value[pair_of(pairings, tile, other)] != APART
                if possible and distance(position, position.spot_of[tile], position.spot_of[other]) < apart:
                    if pairings.next_pair == NOBODY or apart < pairings.next_pair_apart:
                        pairings.next_pair, pairings.next_pair_apart = pair, apart
                    return True
    return False
