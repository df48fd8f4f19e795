"""Deciding a board."""

from threading import Event

from gridlink.grid.errors import GridlinkError
from gridlink.grid.jobs import first_frame, run_job
from gridlink.link import kernels
from gridlink.link.board import Board, checked_board
from gridlink.link.errors import UndecidedError, UnsolvableError
from gridlink.link.grids import Move
from gridlink.link.search import ROUTINES, check_searchable
from gridlink.link.verdict import Verdict, read_finding


def solve(board: Board, *, timeout: float | None = 10.0, max_steps: int | None = None) -> Verdict:
    """Find moves that clear the board, or prove that there are none, or reach a limit and say "unknown".

    `timeout` is in seconds. With `timeout=None` the result depends only on the board and `max_steps`.

    >>> solve(Board([[1, 2, 2, 1]])).moves
    [((0, 1), (0, 2)), ((0, 0), (0, 3))]
    >>> solve(Board([[1, 2], [2, 1]])).status
    'unsolvable'
    """
    check_searchable(checked_board(board))
    return solve_until(board, timeout, max_steps, None)


def solve_until(
    board: Board, timeout: float | None, max_steps: int | None, interrupted: Event | None
) -> Verdict:
    solving, inputs = kernels.solving, (board._setup(), board._codes)
    memory = run_job(ROUTINES, solving.start_solve, inputs, timeout, max_steps, 0, interrupted)
    return read_finding(first_frame(solving.Solving, memory).finding, board)


def hint(board: Board, *, timeout: float | None = 10.0, max_steps: int | None = None) -> Move:
    """A move that keeps the board solvable.

    Raises `UnsolvableError` if the board is already lost, and `UndecidedError` if a limit came first.

    >>> hint(Board([[1, 2, 2, 1]], ice=[[1, 0, 0, 0]]))
    ((0, 1), (0, 2))
    """
    verdict = solve(board, timeout=timeout, max_steps=max_steps)
    if verdict.status == "unsolvable":
        raise UnsolvableError.coded("already_lost", reason=verdict.reason)
    if verdict.status == "unknown":
        raise UndecidedError.coded("undecided_hint")
    if not verdict.moves:
        raise GridlinkError.coded("nothing_to_hint")
    return verdict.moves[0]
