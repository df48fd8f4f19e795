"""Times whichever gridlink is on the path, through calls that 0.1.0 has too. Prints seconds as JSON.

`python -m benchmarks.engine_jobs peers GRIDS.json`, or `python -m benchmarks.engine_jobs searches SEED`
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np

import gridlink as gl
from benchmarks.measuring import fresh_seed, seconds

FALLING = gl.Rules(gravity="down")
LARGE_DEALS = 40


def peer_jobs(grids: list[Any]) -> Iterator[tuple[str, float]]:
    """Boards are new in each round. They keep their bit masks between calls, but no answers."""
    yield "can_link", mean(_can_link_seconds(grid) for grid in grids[:500])
    yield "moves, on a new board", mean(seconds(board.moves) for board in map(gl.Board, grids))
    solves = [_solve_seconds(gl.Board(grid)) for grid in grids]
    yield "solve, median", median(solves)
    yield "solve, mean", mean(solves)
    yield "deal 8x18", _each(1000, lambda seed: gl.deal(8, 18, seed=seed).solution)
    yield "deal 16x30", _each(200, lambda seed: gl.deal(16, 30, seed=seed).solution)
    yield (
        "deal 8x18, gravity down",
        _each(1000, lambda seed: gl.deal(8, 18, rules=FALLING, seed=seed).solution),
    )
    for length, side, calls in (10, 8, 20_000), (50, 30, 5000), (500, 100, 1000):
        yield f"region {length} of {side}x{side}", region_seconds(gl.Picker.blank(side, side), length, calls)


def searches(first_seed: int) -> Iterator[tuple[str, float]]:
    """The jobs that no peer does. For the large boards it gives the number solved, not a time."""
    seeds = range(first_seed, first_seed + LARGE_DEALS)
    yield "rate", median(seconds(partial(gl.rate, gl.deal(8, 18, seed=seed).board)) for seed in seeds)
    yield "hard", median(seconds(partial(gl.deal, 8, 18, difficulty="hard", seed=seed)) for seed in seeds)
    for side, count in (100, len(seeds)), (1000, 3):
        times = (seconds(partial(gl.deal, side, side, seed=seed)) for seed in seeds[:count])
        yield f"cell of {side}", median(times) / side**2
    for side in 30, 40:
        boards = (gl.deal(side, side, rules=FALLING, seed=seed).board for seed in seeds)
        yield f"solved of {side}", sum(gl.solve(board, timeout=1).status == "solvable" for board in boards)


def _each(calls: int, job: Callable[[int], object]) -> float:
    first = fresh_seed()

    def all_calls() -> None:
        for seed in range(first, first + calls):
            job(seed)

    return seconds(all_calls) / calls


def _can_link_seconds(grid: Any) -> float:
    kinds = [[(r, c) for r, c in np.argwhere(grid == kind).tolist()] for kind in np.unique(grid)]
    board, pairs = gl.Board(grid), [pair for cells in kinds for pair in combinations(cells, 2)]

    def ask() -> None:
        for a, b in pairs:
            board.can_link(a, b)

    return seconds(ask) / len(pairs)


def _solve_seconds(board: gl.Board) -> float:
    return seconds(lambda: gl.solve(board).moves)


def region_seconds(picker: gl.Picker, length: int, calls: int) -> float:
    def pick_and_release() -> None:
        for _ in range(calls):
            picker.release(picker.region(length))

    return seconds(pick_and_release) / calls


def _main(part: str, given: str) -> dict[str, float]:
    if part == "searches":
        gl.solve(gl.deal(4, 4, rules=FALLING).board)  # loads the kernel, which a median cannot leave out
        return dict(searches(int(given)))
    grids = list(np.array(json.loads(Path(given).read_bytes())))
    list(peer_jobs(grids[:5]))  # loads the kernels
    return dict(peer_jobs(grids))


if __name__ == "__main__":
    print(json.dumps(_main(*sys.argv[1:])))
