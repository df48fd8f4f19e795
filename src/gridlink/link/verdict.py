"""What the solver found."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.cells import Cell
from gridlink.link import outcomes
from gridlink.link.board import Board
from gridlink.link.grids import MAX_KIND, Move, moves_from

Status = Literal["solvable", "unsolvable", "unknown"]
# A row that a search kernel fills: the outcome, a count, and that many cells.
Report = NDArray[np.int16]


@dataclass
class Verdict:
    """`reason` is one sentence. `odd_kind` and `stuck` (tiles that can never go) explain some losses."""

    status: Status
    reason: str
    odd_kind: int | None = None
    stuck: list[Cell] = field(default_factory=list)
    _solution: bytes = field(default=b"", repr=False)

    @cached_property
    def moves(self) -> list[Move]:
        """Moves that clear the board, in order; none unless it is solvable."""
        return moves_from(np.frombuffer(self._solution, np.int16))


def empty_reports(boards: int, cells: int) -> Report:
    return np.empty((boards, 2 + 2 * cells), np.int16)


def reported_cells(report: Report) -> Report:
    """The cells in a report, flat. A count that large does not fit the report, so deals do not use this."""
    return report[2 : 2 + 2 * report.item(1)]


def read_report(report: Report, board: Board) -> Verdict:
    outcome = report.item(0)
    if outcome == outcomes.SOLVED:
        return Verdict("solvable", "the moves clear the board", None, [], reported_cells(report).tobytes())
    if outcome == outcomes.LOST:
        return Verdict("unsolvable", "every way to play leaves some tiles")
    if outcome == outcomes.STUCK:
        stuck = sorted((row, col) for row, col in reported_cells(report).reshape(-1, 2).tolist())
        return Verdict("unsolvable", f"{len(stuck)} tiles can never go, whatever is played", stuck=stuck)
    if outcome == outcomes.ODD:
        return odd_verdict(board, (report.item(2), report.item(3)))
    return Verdict("unknown", "the search reached its limit")


def odd_verdict(board: Board, cell: Cell) -> Verdict:
    kind = board._codes.item(cell) & MAX_KIND
    copies = board.grid == kind
    count = np.count_nonzero(copies)
    if count % 2:
        fault = f"has an odd number of tiles, {count}"
    elif board.sides is not None and 2 * (on_side_one := board.sides[copies].sum()) != count:
        fault = f"has {count - on_side_one} tiles on side 0 but {on_side_one} on side 1"
    else:
        fault = f"cannot be paired off in the part of the board that walls enclose around {cell}"
    return Verdict("unsolvable", f"kind {board.label(cell)} {fault}", odd_kind=kind)
