"""A rating: games of random play, and then a search from each opening move."""

from gridlink.grid.kernels.jit import inner, kernel, quick_kernel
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
from gridlink.grid.kernels.memory import Floats, Words, copy_items, view, whole
from gridlink.grid.kernels.structs import Struct, is_short, take_floats, take_words
from gridlink.grid.signals import NO_STEP_LIMIT
from gridlink.limits import MAX_PLAYOUT_PAIRS
from gridlink.link.kernels.candidates import tiles_of_pair
from gridlink.link.kernels.gravity import next_gravity, play
from gridlink.link.kernels.layout import lay_out, read_codes
from gridlink.link.kernels.linking import can_go
from gridlink.link.kernels.mechanics import restore
from gridlink.link.kernels.playouts import (
    Playouts,
    count_choices,
    plan_playouts,
    play_out,
    start_playouts,
    wilson_interval,
    win_rate,
)
from gridlink.link.kernels.position import Setup, count_pairs, plan_position
from gridlink.link.kernels.solving import Solving, call_solve
from gridlink.link.outcomes import RATE, SOLVED, TOO_MANY_PAIRS, UNKNOWN
from gridlink.link.statistics import USUAL_DEVIATIONS

STEPS_FOR_EACH_OPENING, STEPS_FOR_ALL_OPENINGS = 20_000_000, 200_000_000

UNPLANNED, UNSTARTED, PLAYING, SOLVING_THE_BOARD, CHOOSING_AN_OPENING, SOLVING_AN_OPENING = range(6)


class Rater(Struct):
    frame: Frame
    outcome: int  # SOLVED once a game has ended
    pair_count: int
    win_rate: float
    low: float
    high: float
    choices: Floats
    opening_moves: int
    losing_openings: int
    undecided_openings: int
    games_wanted: int
    judges_openings: bool
    next_pair: int
    codes: Words
    playouts: Playouts
    solving: Solving


RATER_WORDS = Rater.WORDS


@quick_kernel
def start_rate(memory: Words, setup: Words, codes: Words, games: int, openings: bool) -> int:
    job, rater = begin(memory, RATER_WORDS), Rater(memory, FIRST_FRAME)
    plan_position(job.arena, rater.playouts.position, Setup(setup))
    rater.codes, rater.games_wanted, rater.judges_openings = (
        take_words(job.arena, len(whole(codes))),
        games,
        openings,
    )
    if not is_short(job.arena):
        copy_items(whole(codes), rater.codes)
        call(job, RATE, rater.frame, NO_STEP_LIMIT)
    return signal(job)


@kernel
def rate(memory: Words) -> int:
    job = resume(memory)
    rater = Rater(memory, job.frame)
    if _advance(job, rater):
        leave(job, rater.frame)
    return signal(job)


@inner
def _advance(job: Job, rater: Rater) -> bool:
    """True at the end."""
    frame, playouts, position = rater.frame, rater.playouts, rater.playouts.position
    if frame.stage == UNPLANNED:
        lay_out(position, rater.codes)
        rater.pair_count = count_pairs(position, position.tile_count)
        if rater.pair_count > MAX_PLAYOUT_PAIRS:
            rater.outcome = TOO_MANY_PAIRS
            return True
        plan_playouts(job.arena, playouts, rater.pair_count)
        rater.choices, frame.stage = take_floats(job.arena, len(playouts.visits)), UNSTARTED
        return False
    if frame.stage == UNSTARTED:
        start_playouts(job, playouts, rater.codes, True)
        frame.stage = PLAYING
    if frame.stage == PLAYING:
        return _play(job, rater)
    is_lost, is_decided = rater.solving.finding.outcome > UNKNOWN, rater.solving.finding.outcome != UNKNOWN
    if frame.stage == SOLVING_THE_BOARD and is_lost:
        rater.losing_openings, rater.undecided_openings = rater.opening_moves, 0
    elif frame.stage == SOLVING_AN_OPENING:
        rater.losing_openings += is_lost
        rater.undecided_openings -= is_decided
    frame.stage = CHOOSING_AN_OPENING
    return rater.undecided_openings == 0 or is_spent(job) or not _solve_next_opening(job, rater)


@inner
def _play(job: Job, rater: Rater) -> bool:
    playouts = rater.playouts
    if playouts.is_counting and count_choices(job, playouts, rater.games_wanted, end_of_slice(job)):
        playouts.is_counting = False
    if not play_out(job, playouts, rater.games_wanted, end_of_slice(job)) and not is_spent(job):
        return False
    _sum_up(rater)
    if rater.outcome == UNKNOWN or not rater.judges_openings:
        return True
    job.last_step = min(job.last_step, job.steps + STEPS_FOR_ALL_OPENINGS)
    rater.frame.stage = CHOOSING_AN_OPENING
    if playouts.wins == 0:
        rater.frame.stage = SOLVING_THE_BOARD
        call_solve(job, rater.solving, playouts.position.setup, rater.codes, STEPS_FOR_EACH_OPENING)
    return False


@inner
def _sum_up(rater: Rater) -> None:
    playouts, depth = rater.playouts, 0
    rater.outcome, rater.win_rate = SOLVED if playouts.games else UNKNOWN, win_rate(playouts)
    rater.low, rater.high = wilson_interval(playouts.wins, playouts.games, USUAL_DEVIATIONS)
    while depth < len(playouts.visits) and playouts.visits[depth]:
        rater.choices[depth] = playouts.legal_moves[depth] / playouts.visits[depth]
        depth += 1
    rater.choices = view(rater.choices, 0, depth)
    rater.opening_moves = rater.undecided_openings = int(rater.choices[0]) if depth else 0
    rater.losing_openings = rater.next_pair = 0


@inner
def _solve_next_opening(job: Job, rater: Rater) -> bool:
    """False if there is none. `codes` now holds the board after that move."""
    playouts, position = rater.playouts, rater.playouts.position
    restore(position, playouts.home, position.tile_count)
    while rater.next_pair < playouts.candidates.first_count:
        a, b = tiles_of_pair(playouts.candidates.first_pairs[rater.next_pair])
        rater.next_pair += 1
        position.steps = job.steps + 1
        is_legal = can_go(position, a, b)
        job.steps = position.steps
        if is_legal:
            play(position, a, b)
            read_codes(position, rater.codes)
            job.steps += len(rater.codes)
            rater.frame.stage = SOLVING_AN_OPENING
            call_solve(job, rater.solving, position.setup, rater.codes, STEPS_FOR_EACH_OPENING)
            rater.solving.setup.first_gravity = next_gravity(position)
            return True
        if job.steps >= end_of_slice(job):
            return True
    return False
