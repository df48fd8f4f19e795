"""What the solver found."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from numpy import frombuffer

from gridlink.grid.cells import Cell
from gridlink.grid.jobs import NUMBER
from gridlink.grid.sentences import SENTENCES
from gridlink.limits import MAX_KIND
from gridlink.link import outcomes
from gridlink.link.board import Board
from gridlink.link.errors import UnsolvableError
from gridlink.link.grids import Cells, Move, moves_from
from gridlink.link.text import FILLERS

if TYPE_CHECKING:
    from gridlink.link.kernels.solving import Finding

Status = Literal["solvable", "unsolvable", "unknown"]


@dataclass
class Verdict:
    """`reason` is one sentence. `odd_kind` and `stuck` (tiles that can never go) explain some losses."""

    status: Status
    reason: str
    odd_kind: int | None = None
    stuck: list[Cell] = field(default_factory=list)
    _solution: bytes = field(default=b"", repr=False)
    _shape: tuple[int, int] = field(default=(1, 1), repr=False)
    _moves: list[Move] | None = field(default=None, repr=False, compare=False)

    @property
    def moves(self) -> list[Move]:
        """Moves that clear the board, in order; none unless it is solvable."""
        if self._moves is None:
            self._moves = moves_from(frombuffer(self._solution, NUMBER), *self._shape)
        return self._moves

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "moves": [[list(a), list(b)] for a, b in self.moves],
            "reason": self.reason,
            "odd_kind": self.odd_kind,
            "stuck": [list(cell) for cell in self.stuck],
        }


def verdict_of(outcome: int, cells: Cells, board: Board) -> Verdict:
    """For any outcome but an odd kind."""
    if outcome == outcomes.SOLVED:
        return Verdict("solvable", SENTENCES["solved"], None, [], cells.tobytes(), board.shape)
    if outcome == outcomes.LOST:
        return Verdict("unsolvable", SENTENCES["lost"])
    if outcome == outcomes.STUCK:
        stuck = [divmod(cell, board.shape[1]) for cell in cells.tolist()]
        reason = SENTENCES["stuck_stacks" if board._is_layered() else "stuck"]
        return Verdict("unsolvable", reason.format(count=len(stuck)), stuck=stuck)
    return Verdict("unknown", SENTENCES["unknown"])


def read_finding(finding: "Finding", board: Board) -> Verdict:
    if (outcome := finding.outcome) < outcomes.ODD_COUNT:
        return verdict_of(outcome, finding.cells, board)
    odd_kind = board._codes.item(finding.cells[0]) & MAX_KIND
    return Verdict("unsolvable", str(odd_kind_error(finding, board)), odd_kind)


def odd_kind_error(finding: "Finding", board: Board) -> UnsolvableError:
    label = board._label_of(board._codes.item(finding.cells[0]))
    copies, side_1 = finding.copies, finding.copies_on_side_1
    if finding.outcome == outcomes.ODD_COUNT:
        code = "odd_filler" if label and not label.strip(FILLERS) else "odd_count"
        return UnsolvableError.coded(code, label=label, count=copies)
    if finding.outcome == outcomes.UNEVEN_SIDES:
        return UnsolvableError.coded("uneven_sides", label=label, side_0=copies - side_1, side_1=side_1)
    return UnsolvableError.coded("odd_room", label=label, cell=odd_cell(finding, board))


def odd_cell(finding: "Finding", board: Board) -> Cell:
    row, col = divmod(finding.cells.item(0), board.shape[1])
    return row % board.shape[0], col
