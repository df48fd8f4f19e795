"""Deciding many boards on all cores."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import groupby
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gridlink.grid.budget import checked_steps, deadline_after
from gridlink.grid.cells import whole_number
from gridlink.grid.cores import usable_cores
from gridlink.grid.errors import GridlinkError
from gridlink.grid.jobs import Routines, first_frame, run_job
from gridlink.limits import MAX_KIND
from gridlink.link import kernels, outcomes
from gridlink.link.board import Board
from gridlink.link.codes import STONE
from gridlink.link.grids import check_size, check_values, plain_array
from gridlink.link.rules import Rules, checked_rules
from gridlink.link.search import check_searchable, check_searchable_size
from gridlink.link.solver import solve_until
from gridlink.link.verdict import Verdict, verdict_of

# One job takes a whole chunk. The few boards that need more steps start again alone, with their own clock.
_LARGEST_CHUNK, _STEPS_IN_A_CHUNK = 64, 150_000
_ROUTINES = Routines(
    "gridlink.link.kernels",
    {
        outcomes.SOLVE_MANY: "batches.steer_batch",
        outcomes.SOLVE: "batches.steer_batch",
        outcomes.SEARCH_PARTNERS: "batches.with_partners",
        outcomes.SEARCH_ORDERS: "batches.with_orders",
    },
)


def solve_many(
    grids: ArrayLike | Iterable[Board | ArrayLike],
    rules: Rules | None = None,
    *,
    workers: int | None = None,
    timeout: float | None = 10.0,
    max_steps: int | None = None,
) -> list[Verdict]:
    """What `solve` says of each board, in order. The limits are for each board.

    `grids` is an (n, rows, cols) array, or any grids and Boards. Boards keep their own rules unless
    `rules` is given. `workers` threads share the work, by default one for each core.

    >>> [verdict.status for verdict in solve_many([[[1, 1]], [[1, 2], [2, 1]]])]
    ['solvable', 'unsolvable']
    """
    workers = usable_cores() if workers is None else whole_number(workers, "workers", least=1)
    deadline_after(timeout)  # refuses a bad one, even if no board needs it
    first_steps = min(checked_steps(max_steps), _STEPS_IN_A_CHUNK)
    boards = _boards(grids, rules)
    interrupted = Event()

    def decide(chunk: list[Board]) -> list[Verdict]:
        inputs = chunk[0]._setup(), np.array([board._codes for board in chunk]), first_steps
        memory = run_job(_ROUTINES, kernels.batches.start_batch, inputs, None, None, 0, interrupted)
        batch = first_frame(kernels.batches.Batch, memory)
        found = batch.outcomes.tolist(), batch.cell_counts.tolist(), batch.cells.reshape(len(chunk), -1)
        return [
            verdict_of(outcome, cells[:count], board)
            if outcome in (outcomes.SOLVED, outcomes.LOST, outcomes.STUCK)
            else solve_until(board, timeout, max_steps, interrupted)
            for board, outcome, count, cells in zip(chunk, *found, strict=True)
        ]

    chunks = _chunks(boards, min(_LARGEST_CHUNK, 1 + len(boards) // (8 * workers)))
    if workers == 1:
        return [verdict for chunk in chunks for verdict in decide(chunk)]
    pool = ThreadPoolExecutor(workers)
    try:
        futures = [pool.submit(decide, chunk) for chunk in chunks]
        while wait(futures, timeout=0.2).not_done:
            pass  # on Windows, Ctrl-C cannot end a wait that has no timeout
        return [verdict for future in futures for verdict in future.result()]
    finally:
        interrupted.set()
        pool.shutdown(cancel_futures=True)


def _boards(grids: Any, rules: Rules | None) -> list[Board]:
    grid_rules = checked_rules(rules)
    if isinstance(grids, np.ndarray) and grids.dtype != object and grids.shape != (0,):
        grids = plain_array(grids, "the array of grids")
        if grids.ndim != 3:
            raise GridlinkError(
                f"an array of grids has the shape (n, rows, cols), not {grids.shape}", "not_grids"
            )
        check_size(*grids.shape[1:])
        check_searchable_size(*grids.shape[1:])
        if len(grids):
            check_values(grids, "the array of grids", STONE, MAX_KIND)
        return [
            Board._trusted(codes, len(codes), grid_rules) for codes in np.array(grids, np.int64, order="C")
        ]
    if not isinstance(grids, Iterable):
        raise GridlinkError(
            f"solve_many needs an array or a list of grids or Boards, not a {type(grids).__name__}",
            "not_grids",
        )
    boards = []
    for number, grid in enumerate(grids):
        try:
            if not isinstance(grid, Board):
                grid = Board(grid, grid_rules)
            elif rules is not None:
                grid = grid._with(grid._codes, rules)
            check_searchable(grid)
        except GridlinkError as error:
            raise error.within(f"board {number}", board=number) from None
        boards.append(grid)
    return boards


def _chunks(boards: list[Board], size: int) -> Iterator[list[Board]]:
    for _, alike in groupby(
        boards, lambda board: (board.shape, len(board._codes), board._sided, board.rules._key)
    ):
        run = list(alike)
        yield from (run[start : start + size] for start in range(0, len(run), size))
