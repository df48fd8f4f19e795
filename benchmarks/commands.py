"""The command line, each command a new process with a warm cache."""

import subprocess
import sys
from pathlib import Path

import psutil

import gridlink as gl
from benchmarks.measuring import duration, median_seconds, megabytes, memory_samples, row, table
from benchmarks.peers import write_recipe

GRIDLINK = [sys.executable, "-m", "gridlink"]

_ONE_CACHED_FUNCTION = """
import numba

@numba.njit(cache=True)
def add(a, b):
    return a + b

add(1, 2)
"""


def run(folder: Path) -> None:
    table("Command line", "Command", "Time", "Against one cached Numba call", "Peak memory")
    (folder / "floor.py").write_text(_ONE_CACHED_FUNCTION, encoding="utf-8")
    (folder / "words.txt").write_text("".join(f"ねこ{n}\tcat {n}\n" for n in range(200)), encoding="utf-8")
    gl.save(gl.deal(8, 18).board, folder / "usual.txt")
    gl.save(gl.deal(24, 60).board, folder / "large.txt")

    def show(name: str, command: list[str], runs: int = 7) -> float:
        def job() -> None:
            subprocess.run(command, cwd=folder, check=True, capture_output=True)

        job()
        with memory_samples(_largest_child) as samples:
            job()
        time = median_seconds(job, runs)
        row(name, duration(time), f"{time / floor:.2f}×" if floor else "", f"{max(samples):.0f} MB")
        return time

    floor = 0.0
    floor = show("a script that calls one cached Numba function", [sys.executable, "floor.py"])
    for line in (
        "--help",
        "solve usual.txt",
        "solve large.txt --json",
        "link usual.txt 0,0 0,1",
        "rate usual.txt",
        "deal --rows 8 --cols 18",
        "deal --rows 8 --cols 18 --difficulty hard",
        "pick --rows 8 --cols 8 --length 10",
        "deck show words.txt",
    ):
        show(f"`gridlink {line}`", [*GRIDLINK, *line.split()])
    for levels in 5_000, 50_000:
        recipe = write_recipe(folder, levels).name
        show(f"`pack`, {levels:,} levels", [*GRIDLINK, "pack", recipe, "--output", "pack.jsonl"], 1)
        show(f"`check`, {levels:,} levels", [*GRIDLINK, "check", "pack.jsonl"], 1)


def _largest_child() -> float:
    return max(map(megabytes, psutil.Process().children(recursive=True)), default=0.0)
