"""Deciding a board."""

from collections.abc import Iterator
from itertools import islice

from gridlink.grid.budget import Budget
from gridlink.grid.errors import GridlinkError
from gridlink.link import kernels, outcomes
from gridlink.link.board import Board, checked_board
from gridlink.link.errors import UndecidedError, UnsolvableError
from gridlink.link.grids import Move
from gridlink.link.search import SLICE_STEPS, Search, check_searchable, search_kernel
from gridlink.link.simplify import split_by_room, without_largest_kinds
from gridlink.link.verdict import Verdict, read_report

_SLICES_FOR_SMALL_KINDS = 25


def solve(board: Board, *, timeout: float | None = 10.0, max_steps: int | None = None) -> Verdict:
    """Find moves that clear the board, or prove that there are none, or reach a limit and say "unknown".

    `timeout` is in seconds. With `timeout=None` the result depends only on the board and `max_steps`.
    """
    check_searchable(*checked_board(board).shape)
    search_kernel(board.rules)  # imports Numba before the clock starts
    return solve_in_slices(board, Budget(timeout, max_steps).slices(SLICE_STEPS))


def solve_in_slices(board: Board, slices: Iterator[int]) -> Verdict:
    codes, setup = board._codes, board._setup
    kernel = search_kernel(board.rules)
    search = Search(kernel, codes, setup)
    outcome = search.advance(next(slices, 0))
    if outcome in (outcomes.PAUSED, outcomes.TOO_MANY_PAIRS):
        if (split := split_by_room(board)) is not None:
            codes, search = split, Search(kernel, split, setup)
        outcome = search.run(slices)
    if outcome == outcomes.TOO_MANY_PAIRS:
        search = Search(kernel, without_largest_kinds(codes, kernels.partner_search.MAX_PAIRS), setup)
        if search.run(islice(slices, _SLICES_FOR_SMALL_KINDS)) in (outcomes.SOLVED, outcomes.PAUSED):
            search = Search(kernels.order_search.search, codes, setup)
            search.run(slices)
    return read_report(search.report, board)


def hint(board: Board, *, timeout: float | None = 10.0, max_steps: int | None = None) -> Move:
    """A move that keeps the board solvable.

    Raises `UnsolvableError` if the board is already lost, and `UndecidedError` if a limit came first.
    """
    verdict = solve(board, timeout=timeout, max_steps=max_steps)
    if verdict.status == "unsolvable":
        raise UnsolvableError(f"the board is already lost (unsolvable): {verdict.reason}")
    if verdict.status == "unknown":
        raise UndecidedError("could not decide in time which move keeps the board solvable")
    if not verdict.moves:
        raise GridlinkError("the board has no tiles left, so there is no move to hint")
    return verdict.moves[0]
