"""The pairs that a game of random play draws its moves from.

Where tiles stay put, an enclosed tile that touches no partner cannot go before a tile beside it does. Until
then it is *asleep*, and its pairs are neither drawn nor tested.
"""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Numbers, copy_items, view
from gridlink.grid.kernels.splitmix import Random, random_below, random_word
from gridlink.grid.kernels.structs import Arena, Struct, take_numbers
from gridlink.link.kernels.gravity import tiles_stay_put
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.mechanics import GONE, PLAYABLE
from gridlink.link.kernels.position import Position, first_later_partner
from gridlink.link.kernels.rays import is_enclosed
from gridlink.link.kernels.reach import playable_partners

# A pair is a << HALF | b. A board that is searched has fewer tiles than fit in a half.
HALF = 15
NO_PAIR, PAUSED = -1, -2


class Candidates(Struct):
    pairs: Numbers
    live: int  # how many of them this game may still play, or has yet to find gone
    tried: int  # of those, for the next move,
    kept: int  # how many of these are left,
    legal: int  # and how many link
    known: int  # the pairs that linked when they were last counted, which come first
    is_asleep: Numbers  # for each tile; the last item stands for whatever is not a tile
    sleepers: int
    luck: int  # 32 random bits, drawn ahead so that a wrong guess of the processor need not wait for them
    first_pairs: Numbers  # these four are as a game starts
    first_count: int
    first_asleep: Numbers
    first_sleepers: int


@inner
def plan_candidates(arena: Arena, candidates: Candidates, tiles: int, pairs: int) -> None:
    candidates.pairs, candidates.first_pairs = take_numbers(arena, pairs + 1), take_numbers(arena, pairs + 1)
    candidates.is_asleep = take_numbers(arena, tiles + 1)
    candidates.first_asleep = take_numbers(arena, tiles + 1)


@inlined
def tiles_of_pair(pair: int) -> tuple[int, int]:
    return pair >> HALF, pair & ((1 << HALF) - 1)


@inner
def list_candidates(position: Position, candidates: Candidates, random: Random) -> None:
    asleep = candidates.first_asleep
    may_sleep = position.is_bare and tiles_stay_put(position.setup)
    count = sleepers = asleep[position.tile_count] = 0
    for a in range(position.tile_count - 1, -1, -1):
        is_shut_in = may_sleep and is_enclosed(position, position.spot_of[a])
        asleep[a] = is_shut_in and playable_partners(position, a, position.first_partner[a]) == 0
        sleepers += asleep[a]
        for b in range(first_later_partner(position, a), position.end_of_partners[a]):
            candidates.first_pairs[count] = a << HALF | b
            count += asleep[a] | asleep[b] == 0
    candidates.first_count, candidates.first_sleepers = count, sleepers
    candidates.luck = _random_bits(random)
    start_game(position, candidates)


@inlined
def _random_bits(random: Random) -> int:
    return np.int64(random_word(random) >> np.uint64(32))  # type: ignore[return-value]


@inner
def start_game(position: Position, candidates: Candidates) -> None:
    copy_items(view(candidates.first_pairs, 0, candidates.first_count), candidates.pairs)
    copy_items(candidates.first_asleep, candidates.is_asleep)
    candidates.live, candidates.sleepers = candidates.first_count, candidates.first_sleepers
    candidates.tried = candidates.kept = candidates.legal = candidates.known = 0
    position.steps += 1 + (candidates.live >> 4)


@inlined
def note_move(position: Position, candidates: Candidates, a: int, b: int) -> None:
    """Wake the tiles beside the two that have gone."""
    if candidates.sleepers == 0:
        return
    asleep, woken, count = candidates.is_asleep, position.found, 0
    for spot in (position.spot_of[a], position.spot_of[b]):
        for step in (1, -1, 1 << position.shift, -1 << position.shift):
            woken[count] = tile = min(position.tile_at[spot + step] & 0xFFFFFFFF, position.tile_count)
            count += asleep[tile] & 1
            asleep[tile] += asleep[tile] & 1  # so that it is listed once
    live = candidates.live
    for entry in range(count):
        tile = woken[entry]
        for other in range(position.first_partner[tile], position.end_of_partners[tile]):
            candidates.pairs[live] = tile << HALF | other
            live += asleep[other] | position.state[other] == 0
        asleep[tile] = False
        position.steps += position.end_of_partners[tile] - position.first_partner[tile] >> 2
    candidates.live = live
    candidates.sleepers -= count


@inlined
def draw_legal(position: Position, candidates: Candidates, random: Random, last_step: int) -> int:
    """Draw pairs without replacement until one links, so that each legal move is as likely."""
    pairs, live, tried = candidates.pairs, candidates.live, candidates.tried
    while tried < live:
        if position.steps >= last_step:
            candidates.live, candidates.tried = live, tried
            return PAUSED
        position.steps += 1
        drawn = tried + (candidates.luck * (live - tried) >> 32)
        candidates.luck = _random_bits(random)
        pair = pairs[drawn]
        a, b = tiles_of_pair(pair)
        states = position.state[a] | position.state[b]
        if states & GONE:
            live -= 1
            pairs[drawn] = pairs[live]
        elif states == PLAYABLE and linked(position, position.spot_of[a], position.spot_of[b]):
            pairs[drawn] = pairs[live - 1]
            candidates.live, candidates.tried = live - 1, 0
            return pair  # type: ignore[no-any-return]
        else:
            pairs[drawn], pairs[tried] = pairs[tried], pair
            tried += 1
    return NO_PAIR


@inner
def count_legal(position: Position, candidates: Candidates, random: Random, last_step: int) -> int:
    """Draw one of all the legal moves, and leave their number in `known`."""
    pairs, tried, kept, legal = candidates.pairs, candidates.tried, candidates.kept, candidates.legal
    known = candidates.known if tiles_stay_put(position.setup) else 0
    while tried < candidates.live:
        if position.steps >= last_step:
            candidates.tried, candidates.kept, candidates.legal = tried, kept, legal
            return PAUSED
        position.steps += 1
        pair = pairs[tried]
        a, b = tiles_of_pair(pair)
        states = position.state[a] | position.state[b]
        is_legal = states == PLAYABLE
        if tried >= known and is_legal:
            is_legal = linked(position, position.spot_of[a], position.spot_of[b])
        place = legal if is_legal else kept
        pairs[kept] = pairs[place]
        pairs[place] = pair
        tried, kept, legal = tried + 1, kept + (states & GONE == 0), legal + is_legal
    candidates.live, candidates.known = kept, legal
    candidates.tried = candidates.kept = candidates.legal = 0
    return pairs[random_below(random, legal)] if legal else NO_PAIR
