"""Dealing into a band of win rates or of choices, by local search on games of random play."""

from gridlink.grid.kernels.jit import inlined, inner, kernel, quick_kernel
from gridlink.grid.kernels.jobs import (
    FIRST_FRAME,
    Frame,
    Job,
    begin,
    call,
    end_of_slice,
    is_spent,
    leave,
    resume,
    signal,
)
from gridlink.grid.kernels.memory import Numbers, Words, copy_items, whole
from gridlink.grid.kernels.splitmix import random_below
from gridlink.grid.kernels.structs import Struct, is_short, take_numbers, take_words
from gridlink.grid.signals import NO_STEP_LIMIT
from gridlink.limits import MAX_PLAYOUT_PAIRS
from gridlink.link.codes import ICE_BIT
from gridlink.link.kernels.bands import (
    CONFIRMING_DEVIATIONS,
    Bands,
    choices_gap,
    doubt_of_choices,
    gap,
    holds,
    holds_ratings,
    set_bands,
    wants_choices,
    wants_wins,
)
from gridlink.link.kernels.blanks import FULL_LEAN
from gridlink.link.kernels.dealing import Dealing, Dealt, choose_tiles, plan_dealing, plan_dealt
from gridlink.link.kernels.kind_orders import order_kinds
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.playouts import (
    COUNTED_GAMES,
    Playouts,
    count_choices,
    mean_choices,
    plan_playouts,
    play_out,
    start_playouts,
    wilson_interval,
    win_rate,
)
from gridlink.link.kernels.position import Setup, count_pairs, plan_position
from gridlink.link.outcomes import CLIMB, DEAL, OUT_OF_BAND, SOLVED, TOO_MANY_PAIRS

# Each look at a board doubles its games. Choices show in fewer games than a win rate.
FIRST_SCREENING, LAST_SCREENING, LAST_SCREENING_OF_CHOICES = 4, 128, 32
FIRST_CONFIRMING, LAST_CONFIRMING = 250, 16_000
CONFIRMING_RATINGS = 5
MEASURING_GAMES, MEASURING_STEPS = 1000, 4_000_000
# A lucky estimate would hold the search in place, so each failure to beat it makes it look a little worse.
DOUBT = 0.002
FRESH_DEAL_EVERY = 4  # candidates
RUNS_EVERY = 4  # fresh deals
MOST_CANDIDATES = 20_000
NO_GAP_YET = 1e30

CHOOSING, DEALING, SCREENING, COUNTING, CONFIRMING, MEASURING_CHOICES, MEASURING = range(7)


class Climb(Struct):
    frame: Frame
    outcome: int  # if it is a loss, `dealing.solving.finding` says more
    pair_count: int
    win_rate: float
    choices: float
    nearest: Dealt  # at the end, the result
    nearest_gap: float
    current: Dealt
    current_gap: float
    candidate: Words
    candidates: int  # that have been judged
    games_wanted: int
    ratings: int  # of the current board's choices, with their sum and the sum of their squares
    total: float
    squares: float
    bands: Bands
    runs_of_kinds: Numbers
    first_pairs: Numbers
    playouts: Playouts
    dealing: Dealing


CLIMB_WORDS = Climb.WORDS


@quick_kernel
def start_climb(
    memory: Words,
    setup: Words,
    shape: Words,
    copies: int,
    kinds: int,
    counts: Numbers,
    ice: int,
    stones: int,
    low: float,
    high: float,
    fewest: float,
    most: float,
) -> int:
    """As `start_deal`, with a win rate from `low` to `high`, and choices from `fewest` to `most` unless 0."""
    job, climb = begin(memory, CLIMB_WORDS), Climb(memory, FIRST_FRAME)
    arena, dealing, slots = job.arena, climb.dealing, len(whole(shape))
    plan_dealing(arena, dealing, Setup(setup), whole(shape), ice, stones)
    plan_position(arena, climb.playouts.position, Setup(setup))
    pairs = len(dealing.kinds)
    plan_dealt(arena, climb.nearest, slots, 2 * pairs)
    plan_dealt(arena, climb.current, slots, 2 * pairs)
    climb.candidate = take_words(arena, slots)
    climb.runs_of_kinds, climb.first_pairs = take_numbers(arena, pairs), take_numbers(arena, pairs)
    if not is_short(arena):
        set_bands(climb.bands, low, high, fewest, most)
        climb.current_gap = climb.nearest_gap = NO_GAP_YET
        climb.candidates = climb.pair_count = 0
        call(job, CLIMB, climb.frame, NO_STEP_LIMIT)
        if not choose_tiles(dealing, whole(shape), copies, kinds, whole(counts)):
            _finish(job, climb, dealing.outcome)
        copy_items(dealing.kinds, climb.runs_of_kinds)
    return signal(job)


@kernel
def climb(memory: Words) -> int:
    job = resume(memory)
    state = Climb(memory, job.frame)
    while job.routine == CLIMB and job.steps < job.pause_at and not is_short(job.arena):
        if state.frame.stage == CHOOSING:
            _choose(job, state)
        elif state.frame.stage == DEALING:
            _take_deal(job, state)
        elif state.frame.stage >= MEASURING_CHOICES:
            if _play(job, state, min(job.last_step, job.pause_at)) or job.steps >= job.last_step:
                _measure(job, state)
        elif _play(job, state, end_of_slice(job)):
            _judge(job, state)
        elif is_spent(job):
            _give_up(job, state)
    return signal(job)


@inlined
def _is_fresh(climb: Climb) -> bool:
    return climb.candidates % FRESH_DEAL_EVERY == 0


@inner
def _copy_dealt(source: Dealt, target: Dealt) -> None:
    copy_items(source.codes, target.codes)
    copy_items(source.solution, target.solution)


@inner
def _look_at(job: Job, climb: Climb, codes: Words, stage: int, games: int) -> None:
    counting = wants_choices(climb.bands) and stage != CONFIRMING and stage != MEASURING
    start_playouts(job, climb.playouts, codes, counting)
    climb.frame.stage, climb.games_wanted = stage, games


@inner
def _play(job: Job, climb: Climb, last_step: int) -> bool:
    if climb.frame.stage == COUNTING or climb.frame.stage == MEASURING_CHOICES:
        return count_choices(job, climb.playouts, climb.games_wanted, last_step)
    return play_out(job, climb.playouts, climb.games_wanted, last_step)


@inner
def _choose(job: Job, climb: Climb) -> None:
    """The next candidate is a fresh deal, or else the current one with some tiles swapped."""
    if climb.candidates and (climb.candidates == MOST_CANDIDATES or is_spent(job)):
        _give_up(job, climb)
    elif _is_fresh(climb):
        # Now and then each kind goes in one run, so that a wrong partner seldom hurts.
        in_runs = climb.candidates // FRESH_DEAL_EVERY % RUNS_EVERY == RUNS_EVERY - 1
        lean = FULL_LEAN if in_runs and wants_wins(climb.bands) else climb.dealing.blanks.lean
        order_kinds(job.random, climb.runs_of_kinds, climb.first_pairs, lean, climb.dealing.kinds)
        climb.frame.stage = DEALING
        call(job, DEAL, climb.dealing.frame, NO_STEP_LIMIT)
    else:
        copy_items(climb.current.codes, climb.candidate)
        _swap_tiles(job, climb.candidate, len(climb.runs_of_kinds))
        _look_at(job, climb, climb.candidate, SCREENING, FIRST_SCREENING)


@inner
def _swap_tiles(job: Job, codes: Words, pairs: int) -> None:
    """Heavy-tailed mutation: one time in √n it makes n swaps or more, which crosses a wide gap quickly."""
    root = pairs / (1 + random_below(job.random, pairs))
    for _ in range(min(int(root * root), 2 * pairs)):
        a, b = _random_tile(job, codes), _random_tile(job, codes)
        difference = (codes[a] ^ codes[b]) & ~ICE_BIT
        codes[a] ^= difference
        codes[b] ^= difference


@inner
def _random_tile(job: Job, codes: Words) -> int:
    while True:
        slot = random_below(job.random, len(codes))
        if codes[slot] > 0:
            return slot


@inner
def _take_deal(job: Job, climb: Climb) -> None:
    dealt, position = climb.dealing.dealt, climb.playouts.position
    if climb.dealing.outcome != SOLVED:
        if climb.candidates:
            _give_up(job, climb)
        else:
            _finish(job, climb, climb.dealing.outcome)
    elif climb.pair_count == 0:  # the first deal shows how much room the games need
        _copy_dealt(dealt, climb.nearest)
        lay_out(position, dealt.codes)
        climb.pair_count = count_pairs(position, position.tile_count)
        if climb.pair_count > MAX_PLAYOUT_PAIRS:
            _finish(job, climb, TOO_MANY_PAIRS)
        else:
            plan_playouts(job.arena, climb.playouts, climb.pair_count)
    else:
        copy_items(dealt.codes, climb.candidate)
        _look_at(job, climb, climb.candidate, SCREENING, FIRST_SCREENING)


@inner
def _judge(job: Job, climb: Climb) -> None:
    if climb.frame.stage == SCREENING:
        _screen(job, climb)
    elif climb.frame.stage == COUNTING:
        _confirm_choices(job, climb)
    else:
        _confirm_wins(job, climb)


@inner
def _screen(job: Job, climb: Climb) -> None:
    playouts, bands = climb.playouts, climb.bands
    choices, rate = mean_choices(playouts), win_rate(playouts)
    if wants_choices(bands) and _is_fresh(climb) and playouts.games == FIRST_SCREENING:
        _lean(climb, choices)
    low, high = wilson_interval(playouts.wins, playouts.games, 1.0)
    least = gap(bands.aimed_wins, low, high) + choices_gap(
        bands, choices, doubt_of_choices(choices, playouts.games)
    )
    likely = gap(bands.aimed_wins, rate, rate) + choices_gap(bands, choices, 0.0)
    if least > climb.current_gap + DOUBT:
        _drop_candidate(climb)
    elif playouts.games < (LAST_SCREENING if wants_wins(bands) else LAST_SCREENING_OF_CHOICES):
        climb.games_wanted *= 2
    elif likely > climb.current_gap + DOUBT or not (_is_fresh(climb) or playouts.wins):
        _drop_candidate(climb)
    else:
        _accept_candidate(job, climb, likely)


@inner
def _lean(climb: Climb, choices: float) -> None:
    """Have the next fresh deals make up for what this one's choices miss by."""
    blanks, aim = climb.dealing.blanks, climb.bands.aimed_choices
    miss = (min(max(choices, aim.low), aim.high) - choices) / (choices + 1)
    blanks.lean = int(min(max(blanks.lean + FULL_LEAN * miss, -FULL_LEAN), FULL_LEAN))


@inner
def _accept_candidate(job: Job, climb: Climb, miss: float) -> None:
    copy_items(climb.candidate, climb.current.codes)
    # After a swap, a won game is the proof that the board is still solvable.
    solution = climb.dealing.dealt.solution if _is_fresh(climb) else climb.playouts.first_win
    copy_items(solution, climb.current.solution)
    climb.ratings, climb.total, climb.squares = 0, 0.0, 0.0
    if miss > 0:
        _settle(climb, miss)
    else:
        _confirm(job, climb)


@inner
def _confirm(job: Job, climb: Climb) -> None:
    """On new games, since the ones that chose this board flatter it."""
    if wants_choices(climb.bands) and climb.ratings < CONFIRMING_RATINGS:
        _look_at(job, climb, climb.current.codes, COUNTING, COUNTED_GAMES)
    else:
        _look_at(job, climb, climb.current.codes, CONFIRMING, FIRST_CONFIRMING)


@inner
def _confirm_choices(job: Job, climb: Climb) -> None:
    choices, band = mean_choices(climb.playouts), climb.bands.choices
    climb.ratings += 1
    climb.total += choices
    climb.squares += choices * choices
    climb.choices = climb.total / climb.ratings
    is_last = climb.ratings == CONFIRMING_RATINGS
    if holds(band, choices, choices) and (
        not is_last or holds_ratings(band, climb.ratings, climb.total, climb.squares)
    ):
        _confirm(job, climb)
    else:
        _settle(climb, DOUBT + choices_gap(climb.bands, climb.choices, 0.0))


@inner
def _confirm_wins(job: Job, climb: Climb) -> None:
    playouts = climb.playouts
    climb.win_rate = win_rate(playouts)
    miss = gap(climb.bands.aimed_wins, climb.win_rate, climb.win_rate)
    low, high = wilson_interval(playouts.wins, playouts.games, CONFIRMING_DEVIATIONS)
    if miss > 0:
        _settle(climb, miss)
    elif playouts.games < LAST_CONFIRMING and not holds(climb.bands.wins, low, high):
        climb.games_wanted *= 2
    else:
        _copy_dealt(climb.current, climb.nearest)
        _finish(job, climb, SOLVED)


@inner
def _drop_candidate(climb: Climb) -> None:
    climb.current_gap += DOUBT
    climb.candidates += 1
    climb.frame.stage = CHOOSING


@inner
def _settle(climb: Climb, miss: float) -> None:
    """Climb on from the current board, which is this far from the aim."""
    if miss < climb.nearest_gap:
        climb.nearest_gap = miss
        _copy_dealt(climb.current, climb.nearest)
    _drop_candidate(climb)
    climb.current_gap = miss


@inner
def _give_up(job: Job, climb: Climb) -> None:
    """The nearest deal is measured even though the limit has come."""
    stage = (
        MEASURING_CHOICES
        if wants_choices(climb.bands) and climb.frame.stage != MEASURING_CHOICES
        else MEASURING
    )
    job.last_step = job.steps + MEASURING_STEPS
    _look_at(job, climb, climb.nearest.codes, stage, MEASURING_GAMES)


@inner
def _measure(job: Job, climb: Climb) -> None:
    if climb.frame.stage == MEASURING_CHOICES:
        climb.choices = mean_choices(climb.playouts)
        _give_up(job, climb)
    else:
        climb.win_rate = win_rate(climb.playouts)
        _finish(job, climb, OUT_OF_BAND)


@inner
def _finish(job: Job, climb: Climb, outcome: int) -> None:
    climb.outcome = outcome
    leave(job, climb.frame)
