"""Every feature through Python: a small input, the usual one, and ten times that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil

import gridlink as gl
from benchmarks.engine_jobs import FALLING, region_seconds
from benchmarks.measuring import (
    SIZES,
    Job,
    duration,
    fresh_seed,
    median_seconds,
    megabytes,
    memory_samples,
    percentile,
    row,
    seconds,
    table,
)
from gridlink.link.dealer import plain_shuffles
from gridlink.link.grids import Grid
from gridlink.packs.shuffles import Case
from gridlink.packs.survey import Survey, run_survey
from gridlink.packs.workers import Workers

# Two seconds, so that a search which cannot finish does not hold up the rest.
LIMIT = 2.0


def run(folder: Path) -> None:
    table("Python", "Call", *(f"{rows}×{cols}" for rows, cols in SIZES), "Peak memory, last size")
    process = psutil.Process()
    for name in _board_jobs(2, 2, folder):
        times = []
        for size in SIZES:
            job = _board_jobs(*size, folder)[name]
            job()
            times.append(median_seconds(job))
        with memory_samples(lambda: megabytes(process)) as samples:
            job()
        row(name, *map(duration, times), f"{max(samples):.0f} MB")
    _large_inputs(folder)
    _gravity_and_bands()
    _regions()
    _cores()


def _board_jobs(rows: int, cols: int, folder: Path) -> dict[str, Job]:
    dealt, falling = gl.deal(rows, cols), gl.deal(rows, cols, rules=FALLING)
    board, move, grid, cells = dealt.board, dealt.solution[0], dealt.board.grid.tolist(), rows * cols
    gl.save(board, folder / "board.csv")
    return {
        "Board": lambda: gl.Board(grid),
        "link": lambda: board.link(*move),
        "moves": board.moves,
        "play": lambda: falling.board.play(*falling.solution[0]),
        "replay a solution": lambda: board.replay(dealt.solution),
        "deal": lambda: gl.deal(rows, cols),
        "deal, 10% ice": lambda: gl.deal(rows, cols, ice=cells // 10),
        "deal, a second layer on a sixth": partial(gl.deal, shape=_stacked(rows, cols, cells // 12 * 2)),
        "deal, 4 stones": lambda: gl.deal(rows, cols, stones=4),
        "shuffle": lambda: gl.shuffle(board),
        "deal and solve": lambda: gl.solve(gl.deal(rows, cols).board, timeout=LIMIT),
        "deal and solve, gravity down": lambda: gl.solve(
            gl.deal(rows, cols, rules=FALLING).board, timeout=LIMIT
        ),
        "rate": lambda: gl.rate(board, timeout=LIMIT),
        "path over the whole board": lambda: gl.Picker.blank(rows, cols).path(cells),
        "partition into regions of 4": lambda: gl.Picker.blank(rows, cols).partition(4),
        "partition into paths of 3 to 8": lambda: gl.Picker.blank(rows, cols).partition(
            range(3, 9), kind="path"
        ),
        "load CSV": lambda: gl.load(folder / "board.csv"),
        "save CSV": lambda: gl.save(board, folder / "saved.csv"),
        "SVG": lambda: gl.to_svg(board),
    }


def _large_inputs(folder: Path) -> None:
    table("Python, at the limits", "Call", "Time", "Peak memory")
    huge, process = gl.deal(1000, 1000).board, psutil.Process()
    gl.save(huge, folder / "huge.txt")
    many = "\n\n".join(str(gl.Board(grid)) for grid in plain_shuffles(1000, 8, 18))
    jobs: dict[str, Job] = {
        "deal 100×100": lambda: gl.deal(100, 100),
        "deal 1000×1000": lambda: gl.deal(1000, 1000),
        "moves, 1000×1000": huge.moves,
        "load 1000×1000": lambda: gl.load(folder / "huge.txt"),
        "read 10,000 boards of 8×18": lambda: gl.parse_boards("\n\n".join([many] * 10)),
        "deal and solve 60×60": lambda: gl.solve(gl.deal(60, 60).board),
        "path over 100×100": lambda: gl.Picker.blank(100, 100).path(10_000),
        "blank picker, 4096×4096": lambda: gl.Picker.blank(4096, 4096),
    }
    for name, job in jobs.items():
        with memory_samples(lambda: megabytes(process)) as samples:
            job()
        row(name, duration(median_seconds(job)), f"{max(samples):.0f} MB")


def _gravity_and_bands() -> None:
    table("Searches that vary", "Call", "Median", "Slowest", "Succeeded")

    def show(name: str, trials: list[Callable[[], bool]]) -> None:
        results: list[bool] = []
        times = [seconds(lambda trial=trial: results.append(trial())) for trial in trials]  # type: ignore[misc]
        row(name, duration(percentile(times, 50)), duration(max(times)), f"{sum(results)} of {len(trials)}")

    def decided(board: gl.Board) -> bool:
        return gl.solve(board, timeout=1).status != "unknown"

    def in_band(rows: int, cols: int, **band: Any) -> bool:
        try:
            return bool(gl.deal(rows, cols, **band))
        except gl.BandOutOfReachError:
            return False

    for (rows, cols), rules in ((8, 18), FALLING), ((12, 12), gl.Rules()), ((12, 24), gl.Rules()):
        boards = [gl.Board(grid, rules) for grid in plain_shuffles(500, rows, cols)]
        show(
            f"decide a {rows}×{cols} shuffle in 1 s, gravity {rules.gravity}",
            [partial(decided, b) for b in boards],
        )
    for name, ice, covered in ("10% ice", 14, 0), ("24 covered tiles", 0, 24), ("both", 14, 24):
        boards = [_special_shuffle(ice, covered) for _ in range(500)]
        show(f"decide a 8×18 shuffle in 1 s, {name}", [partial(decided, b) for b in boards])
    for choices in (3, 4), (5, 7), (18, 20):
        show("deal 9×16, {} to {} choices".format(*choices), [partial(in_band, 9, 16, choices=choices)] * 10)
    for rows, cols in (6, 10), (8, 18):
        for difficulty in "easy", "medium", "hard":
            show(
                f"deal {rows}×{cols}, {difficulty}",
                [partial(in_band, rows, cols, difficulty=difficulty)] * 10,
            )


def _stacked(rows: int, cols: int, covered: int) -> Grid:
    heights = np.ones(rows * cols, np.int64)
    heights[:covered] = 2
    return np.random.default_rng().permutation(heights).reshape(rows, cols)


def _special_shuffle(ice: int, covered: int) -> gl.Board:
    kinds, under = plain_shuffles(1, 1, 144 + covered)[0, 0], _stacked(8, 18, covered) - 1
    under[under > 0] = kinds[144:]
    return gl.Board(kinds[:144].reshape(8, 18), ice=_stacked(8, 18, ice) - 1, under=[under])


def _regions() -> None:
    table("A region of 50 and its release", "Board", "All free", "99% used up")
    for side in 100, 1000:
        picker = gl.Picker.blank(side, side)
        all_free = region_seconds(picker, 50, 2000)
        picker.region(side * side * 99 // 100)
        row(f"{side}×{side}", duration(all_free), duration(region_seconds(picker, 50, 2000)))


def _cores() -> None:
    table("Many 8×18 shuffles", "Call", "Boards a second", "Against")
    count, steps = 20_000, 20_000_000
    grids = plain_shuffles(count, 8, 18)

    def survey() -> None:
        run_survey(Survey([Case(8, 18, 4, gl.Rules())], count, steps, fresh_seed()), Workers(2))

    one, two = (count / median_seconds(partial(gl.solve_many, grids, workers=workers)) for workers in (1, 2))
    surveyed = count / median_seconds(survey)
    row("solve_many, 1 worker", f"{one:,.0f}", "")
    row("solve_many, 2 workers", f"{two:,.0f}", f"{two / one:.2f}× one worker (target 1.7)")
    row("survey, 2 workers", f"{surveyed:,.0f}", f"{surveyed / two:.0%} of solve_many (target 80%)")
