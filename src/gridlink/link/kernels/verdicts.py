"""What both searches share: the check for odd kinds, and the report that Python reads."""

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.kernels.jit import inner
from gridlink.grid.kernels.memory import view
from gridlink.link.kernels.position import SIDED, TILES, TILES_LEFT, Position, cell_of_spot
from gridlink.link.outcomes import ODD, SOLVED, STUCK

Cells = NDArray[np.int16]


@inner
def has_odd_kind(position: Position) -> bool:
    return bool(_odd_tile(position) < position.counters[TILES])


@inner
def _odd_tile(position: Position) -> int:
    """The first tile whose kind cannot be split into pairs, or else the number of tiles."""
    tile = 0
    while tile < position.counters[TILES]:
        first, end = position.first_partner[tile], position.end_of_partners[tile]
        if end - first != first - tile if position.counters[SIDED] else (end - first) & 1:
            break
        if first == end:
            break
        tile = end
    return tile


@inner
def report(position: Position, outcome: int, reports: Cells, board: int) -> None:
    """Fill the board's row: the outcome, a count, then the cells of the moves or of the tiles at fault."""
    row, counters = view(reports, board * reports.shape[1], reports.shape[1]), position.counters
    row[0], row[1] = outcome, 0
    if outcome == ODD:
        row[1] = 1
        row[2], row[3] = cell_of_spot(position, position.spot_of[_odd_tile(position)])
    elif outcome == SOLVED or outcome == STUCK:
        row[1] = counters[TILES] if outcome == SOLVED else counters[TILES_LEFT]
        for entry in range(row[1]):
            tile = position.tiles[row[1] - 1 - entry]
            row[2 + 2 * entry], row[3 + 2 * entry] = cell_of_spot(position, position.spot_of[tile])
