"""What all the lab's calls keep to."""

import gridlink as gl
from gridlink.link.trace import check_traceable
from gridlink.web.engine.questions import check_layered_cells

SEARCH_SECONDS = 5.0


def traceable(board: gl.Board) -> gl.Board:
    check_traceable(*board.shape)
    check_layered_cells(board)
    return board
