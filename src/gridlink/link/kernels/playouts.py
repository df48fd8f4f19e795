"""Uniformly random legal play."""

from gridlink.grid.kernels.jit import inner, kernel
from gridlink.grid.kernels.memory import Words, view
from gridlink.grid.kernels.random import random_below
from gridlink.grid.seeds import RandomState
from gridlink.link.kernels.gravity import play
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.linking import linked
from gridlink.link.kernels.position import (
    STEPS,
    TILES,
    TILES_LEFT,
    Position,
    dimensions,
    first_later_partner,
    is_present,
    open_position,
    restore,
    take_snapshot,
)
from gridlink.link.kernels.verdicts import report
from gridlink.link.outcomes import SOLVED
from gridlink.link.rules import Setup

# In `tally`, which starts as zeros.
GAMES, WINS, STEPS_TAKEN, PAIRS, LIVE_PAIRS = range(5)
TALLY = 5


@kernel
def play_out(
    codes: Words,
    setup: Setup,
    memory: Words,
    random: RandomState,
    tally: Words,
    games: int,
    steps: int,
    choices: Words,
    first_win: Words,
) -> None:
    """Play until the tally has this many games, or for about `steps`; a later call goes on from there.

    After the position, `memory` needs a word for each cell and each pair. If `choices` has rows, row n
    sums the legal moves that there were after n moves, and the games that came that far.
    """
    fresh = tally[STEPS_TAKEN] == 0
    if fresh:
        lay_out(view(codes, 0, codes.size), setup, memory)
    position, start = open_position(memory), dimensions(setup[0], setup[1]).end
    counters, home = position.counters, view(memory, start, codes.size)
    pairs = view(memory, start + codes.size, len(memory) - start - codes.size)
    if fresh:
        take_snapshot(position, home, 0)
        tally[PAIRS] = tally[LIVE_PAIRS] = _list_pairs(position, pairs)
        counters[STEPS] = codes.size + tally[PAIRS]
    last_step = counters[STEPS] + steps
    while tally[GAMES] < games and counters[STEPS] < last_step:
        played = (counters[TILES] - counters[TILES_LEFT]) >> 1
        counting = played < len(choices)
        legal, tally[LIVE_PAIRS] = _play_random(
            position, view(random, 0, 1), pairs, tally[LIVE_PAIRS], counting
        )
        if counting:
            choices[played, 0] += legal
            choices[played, 1] += 1
        if legal == 0:
            if counters[TILES_LEFT] == 0 and tally[WINS] == 0:
                report(position, SOLVED, first_win, 0)
            tally[GAMES] += 1
            tally[WINS] += counters[TILES_LEFT] == 0
            tally[LIVE_PAIRS] = tally[PAIRS]
            restore(position, home, 0, counters[TILES])
    tally[STEPS_TAKEN] = counters[STEPS]


@inner
def _list_pairs(position: Position, pairs: Words) -> int:
    count = 0
    for a in range(position.counters[TILES]):
        for b in range(first_later_partner(position, a), position.end_of_partners[a]):
            pairs[count] = a << 32 | b
            count += 1
    return count


@inner
def _play_random(
    position: Position, random: RandomState, pairs: Words, live: int, counting: bool
) -> tuple[int, int]:
    """Draw pairs without replacement, and play the first that links: each legal move is as likely.

    Returns how many legal moves it saw (all of them, if `counting`), and how many pairs are still live.
    """
    tried = legal = chosen = 0
    position.counters[STEPS] += 1 + live
    while tried < live and (counting or legal == 0):
        drawn = tried + random_below(random, live - tried)
        pair = pairs[drawn]
        a, b = pair >> 32, pair & 0xFFFFFFFF
        if is_present(position, a) & is_present(position, b):
            pairs[drawn], pairs[tried] = pairs[tried], pair
            tried += 1
            if linked(position, position.spot_of[a], position.spot_of[b]):
                chosen = chosen if legal else pair
                legal += 1
        else:
            live -= 1
            pairs[drawn], pairs[live] = pairs[live], pair
    position.counters[STEPS] -= live - tried
    if legal:
        play(position, chosen >> 32, chosen & 0xFFFFFFFF)
    return legal, live
