"""The text form of a board, which `repr` shows and board files use."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridlink.link.board import Board


def board_text(board: Board) -> str:
    """Rows of spaced labels."""
    rows, cols = board.shape
    labels = [[board.label((row, col)) for col in range(cols)] for row in range(rows)]
    width = max(len(label) for row in labels for label in row)
    return "\n".join(" ".join(label.rjust(width) for label in row) for row in labels)


def board_repr(board: Board) -> str:
    rows, cols = board.shape
    sides = "" if board.sides is None else ", with sides"
    return f"// Board {rows}×{cols}, {board.rules}{sides}\n{board_text(board)}"
