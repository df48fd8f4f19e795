"""How often the game's solver decides a position within its second, under each gravity."""

from pathlib import Path

import gridlink as gl
from benchmarks.javascript import node_times
from benchmarks.measuring import row, table

# Each of the game's sizes in turn, and then the largest alone: as it is usually dealt, and dealt hard.
BOARDS = {"all sizes": 2000, "96 tiles": 1000, "96 tiles, hard": 400}


def run(folder: Path) -> None:
    table("Hints decided in 1 s", "Gravity", *(f"{name} ({count:,})" for name, count in BOARDS.items()))
    columns = [node_times(folder, "hints", name, count) for name, count in BOARDS.items()]
    for gravity in gl.GRAVITIES:
        row(gravity, *(f"{column[gravity]:.2%}" for column in columns))
    row("all", *(f"{sum(column.values()) / len(column):.2%}" for column in columns))
