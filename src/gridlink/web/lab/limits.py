"""What all the lab's calls keep to."""

import gridlink as gl
from gridlink.link.trace import check_traceable

SEARCH_SECONDS = 5.0


def traceable(board: gl.Board) -> gl.Board:
    check_traceable(*board.shape)
    return board
