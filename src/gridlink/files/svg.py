"""Pictures of a board, a line, a solution, or picked cells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from colorsys import hls_to_rgb
from html import escape
from reprlib import repr as brief
from typing import Any

import numpy as np

from gridlink.grid.cells import Cell, cell_on_board
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.grid.printable import printable, text_width
from gridlink.limits import MAX_PICTURE_CELLS
from gridlink.link.board import Board, checked_board
from gridlink.link.codes import STONE, WALL
from gridlink.link.line import Link

_CELL = 40
INK, _PAPER, EMPTY_FILL, _WALL, _LINE = "#26221c", "#fbf8f1", "#efeadf", "#57524a", "#d33f23"
_STONE_ART = (
    f'<path d="M-16 4-11-11 2-16 14-9 17 6 9 16-10 15z" fill="#a09a90" stroke="{_WALL}" stroke-width="1.5"/>'
    f'<path d="M-11-11-3-3 14-9M-3-3-10 15" fill="none" stroke="{_WALL}" opacity="0.5"/>'
)
_ICE_ART = (
    '<rect x="-17" y="-17" width="34" height="34" rx="3" fill="#dff3ff" fill-opacity="0.7" '
    'stroke="#2b7fbd" stroke-width="2.5"/>'
    '<path d="M11 7v8M7.5 9l7 4M7.5 13l7-4" stroke="#2b7fbd" stroke-width="1.3"/>'
)


def to_svg(
    board: Board, *, link: Link | None = None, moves: Sequence[tuple[Cell, Cell]] | None = None
) -> str:
    """A board, with the line of `link`, or with each tile numbered by the move of `moves` that takes it.

    >>> board = Board([[1, 0, 1]])
    >>> to_svg(board, link=board.link((0, 0), (0, 2))).count("<polyline")
    1
    """
    if link is not None and not isinstance(link, Link):
        raise GridlinkError(f"a gridlink.Link is needed, not {brief(link)}", "not_a_link", got=brief(link))
    marks = [*_squares(checked_board(board))]
    if link is not None:
        marks.append(_line(link.corners, _LINE))
    marks += (
        label_mark((row, col), board.label((row, col))) for row, col in np.argwhere(board.grid > 0).tolist()
    )
    marks += _heights(board)
    if "gravities" in board.special:
        marks.append(_gravities(board))
    if moves is not None:
        moves = list(moves) if isinstance(moves, Iterable) else moves
        board.replay(moves)  # refuses anything but legal moves
        marks += _solution(board, moves)
    return svg_document(board.shape, marks, "Board")


def picks_to_svg(
    shape: tuple[int, int],
    picks: Iterable[Iterable[Any]],
    *,
    blocked: Any = None,
    labels: Sequence[Sequence[object]] | None = None,
    paths: bool = False,
) -> str:
    """Picks, or the parts of a partition, each given as its cells and drawn in a colour of its own.

    A picked cell shows its place in the order, and its item if there are `labels`. With `paths`, a line
    runs through each pick.
    """
    rows, cols = shape
    _check_size(rows, cols)
    picked = [[cell_on_board(cell, rows, cols) for cell in cells] for cells in picks]
    places = {
        cell: (index, order) for index, cells in enumerate(picked) for order, cell in enumerate(cells, 1)
    }
    squares, texts = [], []
    for cell in ((row, col) for row in range(rows) for col in range(cols)):
        index, order = places.get(cell, (None, 0))
        is_blocked = blocked is not None and blocked[cell[0]][cell[1]]
        squares.append(
            _square(cell, colour_of(index) if index is not None else _WALL if is_blocked else EMPTY_FILL)
        )
        if labels is not None and not is_blocked:
            texts.append(label_mark(cell, str(labels[cell[0]][cell[1]])))
        if order:
            texts.append(label_mark(cell, str(order)) if labels is None else _badge(cell, order))
    lines = [_line(cells, "#ffffff") for cells in picked if paths]
    return svg_document(shape, [*squares, *lines, *texts], "Picked cells")


def _check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_PICTURE_CELLS:
        raise LimitError(
            f"a picture's limit is {MAX_PICTURE_CELLS:,} cells, not {rows}×{cols}",
            "too_large_to_draw",
            rows=rows,
            cols=cols,
            limit=MAX_PICTURE_CELLS,
        )


def _squares(board: Board) -> Iterator[str]:
    sides, ice, heights, under = board.sides, board.ice, board.heights, board.under
    for row, kinds in enumerate(board.grid.tolist()):
        for col, kind in enumerate(kinds):
            cell = row, col
            fill = colour_of(kind) if kind > 0 else _WALL if kind == WALL else EMPTY_FILL
            radius = _CELL // 2 if sides is not None and sides[cell] else 5
            if under is not None and heights[cell] > 1:
                yield _stack(cell, fill, radius, under[: heights[cell] - 1, row, col].tolist(), board)
            else:
                yield _square(cell, fill, radius)
            if kind == STONE:
                yield _at(cell, "stone", _STONE_ART)
            if ice is not None and ice[cell]:
                yield _at(cell, "ice", _ICE_ART)


def _at(cell: Cell, name: str, art: str) -> str:
    return '<g class="{}" transform="translate({} {})">{}</g>'.format(name, *centre_of(cell), art)


def _stack(cell: Cell, fill: str, radius: int, covered: list[int], board: Board) -> str:
    """The top tile, the edge of the next one, and the height. A tooltip names all that are covered."""
    labels = ", ".join(printable(board.labels.get(kind, str(kind))) for kind in covered)
    tile = f'width="33" height="33" stroke="{_WALL}"'
    return _at(
        cell,
        "stack",
        f"<title>Under it: {escape(labels)}</title>"
        f'<rect x="-14" y="-14" {tile} rx="5" fill="{colour_of(covered[0])}"/>'
        f'<rect x="-18" y="-18" {tile} rx="{radius}" fill="{fill}"/>',
    )


def _heights(board: Board) -> Iterator[str]:
    heights = board.heights
    for row, col in np.argwhere(heights > 1).tolist():
        tag = f'<rect x="-19" y="8" width="17" height="11" rx="3" fill="{_PAPER}" stroke="{_WALL}"/>'
        yield _at(
            (row, col), "height", f'{tag}<text x="-10.5" y="16.5" font-size="8">×{heights[row, col]}</text>'
        )


def _gravities(board: Board) -> str:
    (rows, cols), text = board.shape, "gravity in turn: " + ", ".join(board.rules.gravities)
    size = min(11, (cols + 2) * _CELL / (0.6 * len(text)))
    x, y = (cols + 2) * _CELL // 2, (rows + 2) * _CELL - 5
    return f'<text x="{x}" y="{y}" font-size="{size:.3g}">{text}</text>'


def _solution(board: Board, moves: Sequence[tuple[Cell, Cell]]) -> Iterator[str]:
    """Under gravity a tile may be taken elsewhere; its number goes where it starts, a stack's in a row."""
    started_at: dict[Cell, Cell] = {}
    heights, taken = board.heights, Counter[Cell]()
    for number, (a, b) in enumerate(moves, 1):
        a, b = (cell_on_board(cell, *board.shape) for cell in (a, b))
        after = board.play(a, b)
        for start in (started_at.get(cell, cell) for cell in (a, b)):
            line, place = divmod(taken[start], 3)
            yield _badge(start, number, left=12 * (min(heights.item(start), 3) - 1 - place), down=12 * line)
            taken[start] += 1
        started_at |= {to: started_at.pop(source, source) for source, to in board.shifts(a, b).items()}
        board = after


def svg_document(shape: tuple[int, int], marks: list[str], title: str) -> str:
    # The margin is the ring just outside the board, where lines may run.
    width, height = (shape[1] + 2) * _CELL, (shape[0] + 2) * _CELL
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" '
            f'font-family="sans-serif" text-anchor="middle" fill="{INK}">',
            f"<title>{title} {shape[0]}×{shape[1]}</title>",
            f'<rect width="{width}" height="{height}" rx="12" fill="{_PAPER}"/>',
            *marks,
            "</svg>\n",
        ]
    )


def centre_of(cell: Cell) -> tuple[int, int]:
    return (cell[1] + 1) * _CELL + _CELL // 2, (cell[0] + 1) * _CELL + _CELL // 2


def _square(cell: Cell, fill: str, radius: int = 5) -> str:
    (x, y), half = centre_of(cell), _CELL // 2 - 2
    box = f'x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}"'
    return f'<rect {box} rx="{radius}" fill="{fill}"/>'


def label_mark(cell: Cell, text: str) -> str:
    (x, y), text = centre_of(cell), printable(text)
    size = min(18, (_CELL - 8) / max(0.6 * text_width(text), 1))
    return f'<text x="{x}" y="{y + 0.36 * size:.1f}" font-size="{size:.3g}">{escape(text)}</text>'


def _badge(cell: Cell, number: int, left: int = 0, down: int = 0) -> str:
    x, y = centre_of(cell)
    x, y, half = x + 12 - left, y - 14 + down, max(7, 3 * len(str(number)) + 1)
    return (
        f'<rect x="{x - half}" y="{y - 6}" width="{2 * half}" height="12" rx="6"/>'
        f'<text x="{x}" y="{y + 3}" font-size="9" fill="{_PAPER}">{number}</text>'
    )


def _line(corners: Iterable[Cell], colour: str) -> str:
    points = " ".join("{},{}".format(*centre_of(cell)) for cell in corners)
    return (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="4" '
        'stroke-linecap="round" stroke-linejoin="round" opacity="0.8"/>'
    )


def colour_of(index: int) -> str:
    """Steps of the golden angle keep the hues of neighbouring numbers far apart."""
    red, green, blue = hls_to_rgb(index * 0.381966 % 1, 0.8 + 0.04 * (index % 3 - 1), 0.62)
    return f"#{round(255 * red):02x}{round(255 * green):02x}{round(255 * blue):02x}"
