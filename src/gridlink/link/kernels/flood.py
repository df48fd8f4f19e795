"""Rays from a spot, then rays from every spot they reached, and so on: links with any number of turns.

A reached spot knows its level (the fewest straight runs that lead to it) and the length of the shortest
way with that many runs. Floods are numbered, so that a new one needs no clearing.
"""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.link.kernels.position import (
    FLOOD,
    FLOOD_EDGE,
    FLOOD_ORIGIN,
    FLOOD_SIZE,
    LAST_STALE_FLOOD,
    STEPS,
    Position,
)
from gridlink.link.kernels.rays import ray

# The parts of `position.flood`, each with a word for every spot. SPARE is for the flood's users.
REACHED_BY, COST, QUEUE, AREA, SPARE = range(5)
# A cost is level × ONE_LEVEL + length, so that fewer turns always beat a shorter way.
ONE_LEVEL = 2**32
NO_WAY = 2**62


@inlined
def part(position: Position, name: int) -> int:
    return name * position.spots


@inlined
def cost_at(position: Position, spot: int) -> int:
    if position.flood[part(position, REACHED_BY) + spot] != position.counters[FLOOD]:
        return NO_WAY
    return position.flood[part(position, COST) + spot]  # type: ignore[no-any-return]


@inner
def start_flood(position: Position, origin: int) -> None:
    counters, flood = position.counters, position.flood
    if counters[FLOOD] == 0:
        for spot in range(position.spots):
            flood[part(position, REACHED_BY) + spot] = flood[part(position, AREA) + spot] = 0
    counters[FLOOD] += 1
    counters[FLOOD_ORIGIN] = counters[FLOOD_EDGE] = 0
    counters[FLOOD_SIZE] = 1
    flood[part(position, REACHED_BY) + origin] = counters[FLOOD]
    flood[part(position, COST) + origin] = 0
    flood[part(position, QUEUE)] = origin


@inner
def extend_flood(position: Position, levels: int, most_spots: int) -> bool:
    """Add up to this many levels. Gives up, returning False, once more than `most_spots` are reached."""
    counters, flood = position.counters, position.flood
    for _ in range(levels):
        first, end = counters[FLOOD_EDGE], counters[FLOOD_SIZE]
        if first == end:
            break
        counters[FLOOD_EDGE] = end
        for entry in range(first, end):
            source = flood[part(position, QUEUE) + entry]
            for direction in range(4):
                step, length = ray(position, source, direction)
                spot, cost = source, flood[part(position, COST) + source]
                for _ in range(length):
                    spot, cost = spot + step, cost + 1
                    known = cost_at(position, spot)
                    if known <= cost:
                        break  # this spot casts rays too, and they cost no more than ours
                    if known == NO_WAY:
                        flood[part(position, REACHED_BY) + spot] = counters[FLOOD]
                        flood[part(position, QUEUE) + counters[FLOOD_SIZE]] = spot
                        counters[FLOOD_SIZE] += 1
                    flood[part(position, COST) + spot] = min(known, cost + ONE_LEVEL)
                    counters[STEPS] += 1
            counters[STEPS] += 2
            if counters[FLOOD_SIZE] > most_spots:
                return False
    return True


@inner
def cheapest_crossing(position: Position, spot: int) -> int:
    """The least cost of a way from `spot` along one of its rays and then back through the flood."""
    origin = position.flood[part(position, QUEUE)]
    best = NO_WAY
    for direction in range(4):
        step, length = ray(position, spot, direction)
        length += spot + (length + 1) * step == origin
        for distance in range(1, length + 1):
            best = min(best, cost_at(position, spot + distance * step) + distance)
        position.counters[STEPS] += 1 + (length >> 2)
    return best


@inner
def area_of(position: Position, spot: int) -> int:
    """A number that two free spots share exactly if free spots connect them."""
    areas, counters = part(position, AREA), position.counters
    if counters[FLOOD] == 0 or position.flood[areas + spot] <= counters[LAST_STALE_FLOOD]:
        start_flood(position, spot)
        extend_flood(position, position.spots, position.spots)
        for entry in range(counters[FLOOD_SIZE]):
            position.flood[areas + position.flood[part(position, QUEUE) + entry]] = counters[FLOOD]
    return position.flood[areas + spot]  # type: ignore[no-any-return]
