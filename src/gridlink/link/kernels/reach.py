"""The partners that a tile can be played with now."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words
from gridlink.link.kernels.flood import QUEUE, REACHED_BY, extend_flood, part, start_flood
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.position import FLOOD, FLOOD_SIZE, STEPS, Position, is_present
from gridlink.link.kernels.rays import is_enclosed, ray

FEW_PARTNERS = 16


@inlined
def playable_partners(position: Position, tile: int, first: int, found: Words) -> int:
    """List the partners from number `first` on that link to `tile`, and return how many there are.

    With many partners it is quicker to look at what the tile can reach, unless that is more still.
    """
    spot, end = position.spot_of[tile], position.end_of_partners[tile]
    count = 0
    position.counters[STEPS] += 1
    if is_enclosed(position, spot):
        for step in (1, -1, 1 << position.shift, -1 << position.shift):
            found[count] = neighbour = position.tile_at[spot + step]
            count += (first <= neighbour) & (neighbour < end)
        return count
    if end - first > FEW_PARTNERS:
        start_flood(position, spot)
        if extend_flood(position, position.max_turns, end - first):
            return _tiles_seen_from_flood(position, first, end, found)
    for partner in range(first, end):
        if partner != tile and is_present(position, partner):
            found[count] = partner
            count += linked(position, spot, position.spot_of[partner])
    position.counters[STEPS] += max(end - first, 0)
    return count


@inner
def _tiles_seen_from_flood(position: Position, first: int, end: int, found: Words) -> int:
    flood, reached_by = position.flood, part(position, REACHED_BY)
    count = 0
    for entry in range(position.counters[FLOOD_SIZE]):
        source = flood[part(position, QUEUE) + entry]
        for direction in range(4):
            step, length = ray(position, source, direction)
            spot = source + (length + 1) * step
            if first <= position.tile_at[spot] < end and flood[reached_by + spot] != position.counters[FLOOD]:
                flood[reached_by + spot] = position.counters[FLOOD]
                found[count] = position.tile_at[spot]
                count += 1
    position.counters[STEPS] += 2 * position.counters[FLOOD_SIZE]
    return count
