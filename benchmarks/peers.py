"""The jobs that have a peer to beat, ours and theirs timed in turn."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import gridlink as gl
from benchmarks.engine_jobs import LARGE_DEALS
from benchmarks.javascript import node_times
from benchmarks.measuring import duration, fresh_seed, row, seconds, table
from gridlink.link.dealer import plain_shuffles
from gridlink.packs.making import make_pack
from gridlink.packs.recipes import load_recipe
from gridlink.packs.workers import Workers

ROUNDS, BOARDS, PACK_LEVELS = 5, 2000, 2000


class Target(NamedTuple):
    """How many times faster than the peer each language should be, if that is asked of it."""

    python: float | None
    javascript: float | None
    quoted_microseconds: float  # stands in when no peer command gives this job


TARGETS = {
    "can_link": Target(5, None, 3.2),
    "canLink": Target(None, None, 0.08),
    "moves, on a new board": Target(2, 2, 11.8),
    "solve, median": Target(10, 10, 441),
    "solve, mean": Target(4, 3, 441),
    "deal 8x18": Target(6, 6, 252),
    "deal 8x18, gravity down": Target(6, 6, 270),
    "deal 16x30": Target(33, 33, 5200),
    "pack, a level": Target(1, None, 252),
    "region 10 of 8x8": Target(3, 4, 4.3),
    "region 50 of 30x30": Target(17, 17, 44),
    "region 500 of 100x100": Target(49, 49, 520),
}


def run(
    folder: Path, commands: list[str], boards_file: Path | None, release: Path | None
) -> dict[str, float]:
    """Prints the tables, and gives how many times faster Python is than the peer at each job."""
    if boards_file is None:
        boards_file = folder / "shuffles.txt"
        blocks = [str(gl.Board(grid)) for grid in plain_shuffles(BOARDS, 8, 18, seed=fresh_seed())]
        boards_file.write_text("\n\n".join(blocks), encoding="utf-8")
    grids = [board.grid for board in gl.load_all(boards_file)]
    (folder / "grids.json").write_text(json.dumps([grid.tolist() for grid in grids]), encoding="utf-8")
    sources = [Path(gl.__file__).parents[1], *([release / "src"] if release else [])]
    released: dict[str, float] = {}
    python: dict[str, float] = {}
    javascript: dict[str, float] = {}
    theirs: dict[str, float] = {}
    for _ in range(ROUNDS):
        for times, source in zip((python, released), sources, strict=False):
            _keep_best(times, _python_times(source, "peers", folder / "grids.json"))
        _keep_best(python, {"pack, a level": pack_seconds(folder, PACK_LEVELS) / PACK_LEVELS})
        _keep_best(javascript, node_times(folder, "peers", folder / "grids.json"))
        for command in commands:
            _keep_best(theirs, {job: time / 1e6 for job, time in _peer_times(command, boards_file).items()})
    table(
        "Beside the peers",
        "Job",
        "Peer",
        "Release, times faster",
        *("Python", "Times faster", "Target"),
        *("JavaScript", "Times faster", "Target"),
    )
    peers = {job: theirs.get(job, target.quoted_microseconds / 1e6) for job, target in TARGETS.items()}
    for job, target in TARGETS.items():
        row(
            job,
            duration(peers[job]) + ("" if job in theirs else " (quoted)"),
            f"{peers[job] / released[job]:.1f}" if job in released else "",
            *_compared(python.get(job), peers[job], target.python),
            *_compared(javascript.get(job), peers[job], target.javascript),
        )
    _beside_the_release(folder, sources)
    return {job: peers[job] / python[job] for job in TARGETS if job in python}


def _keep_best(best: dict[str, float], times: dict[str, float]) -> None:
    best |= {job: min(time, best.get(job, time)) for job, time in times.items()}


def _compared(ours: float | None, peer: float, target: float | None) -> tuple[str, str, str]:
    if ours is None:
        return "", "", ""
    verdict = "none" if target is None else f"{target}{'' if peer / ours >= target else ' MISSED'}"
    return duration(ours), f"{peer / ours:.1f}", verdict


def _peer_times(command: str, boards_file: Path) -> dict[str, float]:
    environment = os.environ | {"GRIDLINK_BOARDS": str(boards_file)}
    answer = subprocess.check_output(shlex.split(command, posix=os.name == "posix"), env=environment)
    return dict(json.loads(answer))


def _python_times(source: Path, *arguments: object) -> dict[str, float]:
    """One part of engine_jobs.py in a new process, with the gridlink that is in this folder."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (source, Path(__file__).parents[1])))}
    command = [sys.executable, "-m", "benchmarks.engine_jobs", *map(str, arguments)]
    return dict(json.loads(subprocess.check_output(command, env=environment)))


def _beside_the_release(folder: Path, sources: list[Path]) -> None:
    seed = fresh_seed()
    ours, *earlier = sides = [_python_times(source, "searches", seed) for source in sources]
    table("Jobs that no peer does", "Job", "Now", *["Release", "Times faster"] * len(earlier), "Target")
    hard_in_node = node_times(folder, "hard", seed)["hard"]
    for name, time, job, target in (
        ("`rate`, 8×18", ours["rate"], "rate", "2×"),
        ("`deal`, 8×18, hard", ours["hard"], "hard", "3×"),
        ("the same in JavaScript", hard_in_node, "hard", "3×"),
    ):
        before = (cell for side in earlier for cell in (duration(side[job]), f"{side[job] / time:.1f}"))
        row(name, duration(time), *before, target)

    def show(name: str, cells: list[str], target: str) -> None:
        row(name, *cells, *[""] * len(earlier), target)

    ratios = [f"{side['cell of 1000'] / side['cell of 100']:.1f}×" for side in sides]
    show("`deal`, time for a cell at 1000×1000 against 100×100", ratios, "3× or less")
    for size in 30, 40:
        solved = [f"{side[f'solved of {size}']} of {LARGE_DEALS}" for side in sides]
        show(f"dealt {size}×{size} boards solved in 1 s, gravity down", solved, "9 of 10")


def write_recipe(folder: Path, levels: int) -> Path:
    recipe = folder / "recipe.toml"
    text = f'seed = {fresh_seed()}\nratings = false\nsize = "8x18"\ncount = {levels}\n'
    recipe.write_text(text, encoding="utf-8")
    return recipe


def pack_seconds(folder: Path, levels: int) -> float:
    recipe = load_recipe(write_recipe(folder, levels))
    return seconds(lambda: make_pack(recipe, folder / "pack.jsonl", Workers(1)))
