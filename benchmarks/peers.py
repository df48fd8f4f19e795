"""The jobs that have a peer to beat, ours and theirs timed in turn."""

import json
import os
import shlex
import subprocess
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np

import gridlink as gl
from benchmarks.measuring import duration, fresh_seed, row, seconds, table
from gridlink.files.packs.making import make_pack
from gridlink.files.packs.recipes import load_recipe
from gridlink.files.packs.workers import Workers
from gridlink.link.dealer import plain_shuffles
from gridlink.link.grids import Grid

ROUNDS, BOARDS, PACK_LEVELS = 5, 2000, 2000


class Target(NamedTuple):
    ratio: float
    quoted_microseconds: float  # stands in when no peer command gives this job


TARGETS = {
    "can_link": Target(2, 2.3),
    "moves": Target(2, 14),
    "moves, first call": Target(2, 14),
    "solve, median": Target(4, 366),
    "solve, mean": Target(2, 366),
    "deal 8x18": Target(3, 196),
    "deal 16x30": Target(3, 1820),
    "deal 8x18, gravity down": Target(2, 285),
    "pack, a level": Target(1, 196),
    "region 10 of 8x8": Target(2, 4.7),
    "region 50 of 30x30": Target(5, 46),
    "region 500 of 100x100": Target(10, 626),
    "use up 30x30": Target(10, 7000),
    "region 401 of 20x20": Target(1000, 850_000),
}


def run(folder: Path, commands: list[str], boards_file: Path | None) -> dict[str, float]:
    """Prints the table, and gives how many times faster we are at each job."""
    if boards_file is None:
        boards_file = folder / "shuffles.txt"
        blocks = [str(gl.Board(grid)) for grid in plain_shuffles(BOARDS, 8, 18, seed=fresh_seed())]
        boards_file.write_text("\n\n".join(blocks), encoding="utf-8")
    grids = [board.grid for board in gl.load_all(boards_file)]
    list(_our_times(grids[:5], folder))  # loads the kernels
    ours: dict[str, list[float]] = {job: [] for job in TARGETS}
    theirs: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for job, time in _our_times(grids, folder):
            ours[job].append(time)
        for command in commands:
            for job, microseconds in _peer_times(command, boards_file).items():
                theirs.setdefault(job, []).append(microseconds / 1e6)
    table("Beside the peers", "Job", "gridlink", "Peer", "Times faster", "Target")
    ratios = {}
    for job, target in TARGETS.items():
        peer = min(theirs.get(job, [target.quoted_microseconds / 1e6]))
        ratios[job] = peer / min(ours[job])
        source, verdict = (
            "" if job in theirs else " (quoted)",
            "" if ratios[job] >= target.ratio else " MISSED",
        )
        row(
            job,
            duration(min(ours[job])),
            duration(peer) + source,
            f"{ratios[job]:.1f}",
            f"{target.ratio}{verdict}",
        )
    return ratios


def _peer_times(command: str, boards_file: Path) -> dict[str, float]:
    environment = os.environ | {"GRIDLINK_BOARDS": str(boards_file)}
    answer = subprocess.check_output(shlex.split(command, posix=os.name == "posix"), env=environment)
    return dict(json.loads(answer))


def _our_times(grids: list[Grid], folder: Path) -> Iterator[tuple[str, float]]:
    """Boards are new in each round. They keep their bit masks between calls, but no answers."""
    yield "can_link", mean(_can_link_seconds(grid) for grid in grids[:500])
    moves = [(seconds(board.moves), seconds(board.moves)) for board in map(gl.Board, grids)]
    yield "moves", mean(again for _, again in moves)
    yield "moves, first call", mean(first for first, _ in moves)
    solves = [_solve_seconds(gl.Board(grid)) for grid in grids]
    yield "solve, median", median(solves)
    yield "solve, mean", mean(solves)
    falling = gl.Rules(gravity="down")
    yield "deal 8x18", _each(1000, lambda seed: gl.deal(8, 18, seed=seed).solution)
    yield "deal 16x30", _each(200, lambda seed: gl.deal(16, 30, seed=seed).solution)
    yield (
        "deal 8x18, gravity down",
        _each(1000, lambda seed: gl.deal(8, 18, rules=falling, seed=seed).solution),
    )
    yield "pack, a level", pack_seconds(folder, PACK_LEVELS) / PACK_LEVELS
    for length, side, calls in (10, 8, 20_000), (50, 30, 5000), (500, 100, 1000), (401, 20, 1000):
        yield f"region {length} of {side}x{side}", region_seconds(gl.Picker.blank(side, side), length, calls)
    yield "use up 30x30", _each(50, _use_up)


def _each(calls: int, job: Callable[[int], object]) -> float:
    first = fresh_seed()

    def all_calls() -> None:
        for seed in range(first, first + calls):
            job(seed)

    return seconds(all_calls) / calls


def _can_link_seconds(grid: Grid) -> float:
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


def _use_up(seed: int) -> None:
    picker = gl.Picker.blank(30, 30, seed=seed)
    while picker.region(5):
        pass


def write_recipe(folder: Path, levels: int) -> Path:
    recipe = folder / "recipe.toml"
    text = f'seed = {fresh_seed()}\nratings = false\nsize = "8x18"\ncount = {levels}\n'
    recipe.write_text(text, encoding="utf-8")
    return recipe


def pack_seconds(folder: Path, levels: int) -> float:
    recipe = load_recipe(write_recipe(folder, levels))
    return seconds(lambda: make_pack(recipe, folder / "pack.jsonl", Workers(1)))
