import sys

from rich.cells import cell_len

import gridlink as gl
from gridlink.cli.drawing import draw_board, draw_grid


def test_wide_and_narrow_labels_stay_in_their_columns():
    drawing = draw_grid(
        [["あ", "x"], ["🍎", "x"], ["👩‍🔬", "x"], ["a", "x"], ["cat", "x"], ["か\u3099", "x"]]
    )
    assert len({cell_len(line) for line in drawing.splitlines()}) == 1


def test_sides_and_walls_show_without_colour():
    assert draw_board(gl.Board([[1, -1, 1]], sides=[[0, 0, 1]])).splitlines()[1].split() == [
        "0",
        "1",
        "#",
        "1'",
    ]


def test_colour_needs_a_terminal_that_wants_it(monkeypatch):
    board = gl.Board([[1, 1]])
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[" in draw_board(board)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in draw_board(board)
