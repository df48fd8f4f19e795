"""What both searches share: the check for odd kinds, and the report that Python reads."""

from gridlink.grid.kernels.jit import inner
from gridlink.grid.kernels.memory import Words, view
from gridlink.link.kernels.position import SIDED, TILES, TILES_LEFT, Position, cell_number
from gridlink.link.outcomes import ODD, SOLVED, STUCK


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
def report(position: Position, outcome: int, reports: Words, board: int) -> None:
    """Fill the board's row: the outcome, a count, then the cells of the moves or of the tiles at fault."""
    row, counters = view(reports, board * reports.shape[1], reports.shape[1]), position.counters
    row[0], row[1] = outcome, 0
    if outcome == ODD:
        row[1] = 1
        row[2] = cell_number(position, position.spot_of[_odd_tile(position)])
    elif outcome == SOLVED or outcome == STUCK:
        row[1] = counters[TILES] if outcome == SOLVED else counters[TILES_LEFT]
        for entry in range(row[1]):
            tile = position.tiles[row[1] - 1 - entry]
            row[2 + entry] = cell_number(position, position.spot_of[tile])
