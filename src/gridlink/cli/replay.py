"""A solution played out in the terminal."""

import time
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.live import Live
from rich.text import Text

from gridlink.cli.drawing import draw_board
from gridlink.cli.output import move_text
from gridlink.link.board import Board
from gridlink.link.grids import Move


def show_replay(board: Board, moves: Sequence[Move], delay: float) -> None:
    """In a terminal each move replaces the one before; elsewhere they are all printed at once."""
    console = Console()
    if not console.is_terminal or console.is_dumb_terminal:
        for frame in _frames(board, moves):
            print(frame, end="\n\n")
        return
    with Live(console=console, auto_refresh=False, redirect_stdout=False) as live:
        for frame in _frames(board, moves):
            live.update(Text.from_ansi(frame, no_wrap=True), refresh=True)
            time.sleep(delay)


def _frames(board: Board, moves: Sequence[Move]) -> Iterator[str]:
    for count, move in enumerate(moves, 1):
        line = board.link(*move)
        drawing = draw_board(board, line.cells if line else (), ring=board.rules.outside)
        yield f"{drawing}\nMove {count} of {len(moves)}: {move_text(move)}"
        board = board.play(*move)
    yield draw_board(board, ring=board.rules.outside)
