"""Games of uniformly random legal play on one board."""

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.jobs import Job
from gridlink.grid.kernels.memory import Numbers, Words, fill
from gridlink.grid.kernels.structs import Arena, Struct, take_numbers, take_words
from gridlink.link import statistics
from gridlink.link.kernels.candidates import (
    NO_PAIR,
    PAUSED,
    Candidates,
    count_legal,
    draw_legal,
    list_candidates,
    note_move,
    plan_candidates,
    start_game,
    tiles_of_pair,
)
from gridlink.link.kernels.gravity import play
from gridlink.link.kernels.layout import lay_out
from gridlink.link.kernels.mechanics import restore, take_snapshot
from gridlink.link.kernels.position import Position, list_moves_played, moves_played

wilson_interval = inner(statistics.wilson_interval)

# Counting every legal move is slower than finding one, so only the first games of a rating do it.
COUNTED_GAMES, COUNTING_STEPS = 100, 2_000_000


class Playouts(Struct):
    position: Position
    games: int
    wins: int
    home: Numbers
    candidates: Candidates
    first_win: Numbers  # the cells of its moves
    first_step: int
    counted_steps: int  # up to the end of the latest game that was counted
    is_counting: bool  # if so, for each number of moves played:
    legal_moves: Words  # the legal moves that there were, over all games,
    visits: Words  # and the games that came that far


@inner
def plan_playouts(arena: Arena, playouts: Playouts, pairs: int) -> None:
    """For the tiles that the position holds, however they are arranged."""
    tiles = playouts.position.tile_count
    playouts.home, playouts.first_win = (
        take_numbers(arena, playouts.position.piece_count),
        take_numbers(arena, tiles),
    )
    plan_candidates(arena, playouts.candidates, tiles, pairs)
    playouts.legal_moves, playouts.visits = take_words(arena, tiles >> 1), take_words(arena, tiles >> 1)


@inner
def start_playouts(job: Job, playouts: Playouts, codes: Words, counting: bool) -> None:
    position = playouts.position
    lay_out(position, codes)
    take_snapshot(position, playouts.home)
    playouts.games = playouts.wins = 0
    playouts.is_counting = counting
    fill(playouts.legal_moves, 0)
    fill(playouts.visits, 0)
    list_candidates(position, playouts.candidates, job.random)
    playouts.first_step, playouts.counted_steps = job.steps, 0
    job.steps += len(codes) + len(playouts.candidates.pairs)


@inlined
def win_rate(playouts: Playouts) -> float:
    return playouts.wins / max(playouts.games, 1)


@inner
def mean_choices(playouts: Playouts) -> float:
    """The mean of a rating's `choices`."""
    depth, total = 0, 0.0
    while depth < len(playouts.visits) and playouts.visits[depth]:
        total += playouts.legal_moves[depth] / playouts.visits[depth]
        depth += 1
    return total / max(depth, 1)


@inner
def count_choices(job: Job, playouts: Playouts, games: int, last_step: int) -> bool:
    """Play up to this many games, as long as a rating would count them. False if `last_step` comes first."""
    while playouts.games < min(games, COUNTED_GAMES) and playouts.counted_steps < COUNTING_STEPS:
        if not play_out(job, playouts, playouts.games + 1, last_step):
            return False
        playouts.counted_steps = job.steps - playouts.first_step
    return True


@inner
def play_out(job: Job, playouts: Playouts, games: int, last_step: int) -> bool:
    """Play until this many games have ended in all (True), or until `last_step`."""
    position, candidates = playouts.position, playouts.candidates
    position.steps = job.steps
    while playouts.games < games and position.steps < last_step:
        played = moves_played(position)
        if playouts.is_counting and played < len(playouts.visits):
            pair = count_legal(position, candidates, job.random, last_step)
            if pair != PAUSED:
                playouts.legal_moves[played] += candidates.known
                playouts.visits[played] += 1
        else:
            pair = draw_legal(position, candidates, job.random, last_step)
        if pair == NO_PAIR:
            _end_game(playouts)
        elif pair != PAUSED:
            a, b = tiles_of_pair(pair)
            play(position, a, b)
            note_move(position, candidates, a, b)
    job.steps = position.steps
    return playouts.games >= games


@inner
def _end_game(playouts: Playouts) -> None:
    position = playouts.position
    if position.tiles_left == 0 and playouts.wins == 0:
        list_moves_played(position, playouts.first_win)
    playouts.games += 1
    playouts.wins += position.tiles_left == 0
    restore(position, playouts.home, position.tile_count)
    start_game(position, playouts.candidates)
