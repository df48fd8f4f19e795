"""How hard a board is."""

from dataclasses import asdict, dataclass
from typing import Any

from gridlink.grid.cells import whole_number
from gridlink.grid.errors import LimitError
from gridlink.grid.jobs import first_frame, run_job
from gridlink.grid.seeds import chosen_seed, first_state
from gridlink.limits import MAX_PLAYOUTS
from gridlink.link import kernels, outcomes
from gridlink.link.board import Board, checked_board
from gridlink.link.errors import UndecidedError
from gridlink.link.search import ROUTINES, check_searchable, too_many_pairs

DEFAULT_PLAYOUTS = 1000


@dataclass(frozen=True)
class Rating:
    """`win_rate` is the share of `playouts` games of random legal play that won; `interval` is its 95% range.

    `choices[n]` is the mean number of legal moves after n moves, in games that came that far. Of the
    `opening_moves`, `losing_openings` are proved to lose, and `undecided_openings` were not decided.
    """

    win_rate: float
    interval: tuple[float, float]
    playouts: int
    choices: list[float]
    opening_moves: int
    losing_openings: int
    undecided_openings: int

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"interval": list(self.interval)}


def rate(
    board: Board,
    *,
    playouts: int = DEFAULT_PLAYOUTS,
    openings: bool = True,
    seed: int | None = None,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Rating:
    """Play the board at random, then solve each opening move, unless `openings` is False.

    If a limit comes first, the rating covers the games and openings that were finished.

    >>> rating = rate(Board([[1, 2, 2, 1]]))
    >>> rating.win_rate, rating.choices
    (1.0, [2.0, 1.0])
    """
    playouts = whole_number(playouts, "playouts", least=1)
    if playouts > MAX_PLAYOUTS:
        raise LimitError.coded("too_many_playouts", limit=MAX_PLAYOUTS)
    check_searchable(checked_board(board))
    inputs, state = (board._setup(), board._codes, playouts, bool(openings)), first_state(chosen_seed(seed))
    memory = run_job(ROUTINES, kernels.rating.start_rate, inputs, timeout, max_steps, state)
    rater = first_frame(kernels.rating.Rater, memory)
    if rater.outcome == outcomes.TOO_MANY_PAIRS:
        raise too_many_pairs(rater.pair_count)
    if rater.outcome == outcomes.UNKNOWN:
        raise UndecidedError.coded("undecided_rating")
    return Rating(
        rater.win_rate,
        (rater.low, rater.high),
        rater.playouts.games,
        rater.choices.tolist(),
        rater.opening_moves,
        rater.losing_openings,
        rater.undecided_openings,
    )
