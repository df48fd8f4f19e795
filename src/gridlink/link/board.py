"""A board: its tiles, its legal moves, and the board that a move leads to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from reprlib import repr as brief
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy import empty  # NumPy's module __getattr__ makes np.empty slow to look up
from numpy.typing import ArrayLike

from gridlink.grid.cells import Cell, cell_on_board, whole_number
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.grid.jobs import NUMBER, WORD
from gridlink.limits import MAX_KIND, MAX_MOVES
from gridlink.link import kernels, outcomes
from gridlink.link.codes import EMPTY, ICE_BIT, NOT_TILES, STONE
from gridlink.link.contents import Contents
from gridlink.link.encoding import encoded, without_empty_layers
from gridlink.link.errors import IllegalMoveError
from gridlink.link.grids import Cells, Grid, Move, checked_grid, moves_from
from gridlink.link.line import Link, cells_towards
from gridlink.link.rules import Rules, RulesKey, checked_rules, kernel_setup
from gridlink.link.text import board_repr, board_text

_NO_LABELS: Mapping[int, str] = MappingProxyType({})


class Board(Contents):
    """An immutable position. In `grid`, 0 is empty, -1 a wall, -2 a stone, and above 0 a tile's kind.

    With `sides` (0 or 1 for each cell), only tiles on opposite sides pair. `labels` names kinds for
    display and for files. A tile with 1 in `ice` cannot be played until one beside it has gone. `under`
    lists the layers below `grid`, the highest first, and `under_sides` their sides.

    >>> board = Board([[1, 2, 2, 1]], ice=[[1, 0, 0, 0]])
    >>> board.moves()
    [((0, 1), (0, 2))]
    >>> board.play((0, 1), (0, 2)).moves()
    [((0, 0), (0, 3))]
    """

    __slots__ = ("_memory",)

    def __init__(
        self,
        grid: ArrayLike,
        rules: Rules | None = None,
        *,
        sides: ArrayLike | None = None,
        labels: Mapping[int, str] | None = None,
        ice: ArrayLike | None = None,
        under: ArrayLike | None = None,
        under_sides: ArrayLike | None = None,
    ) -> None:
        codes = top = checked_grid(grid, "the grid", STONE, MAX_KIND)
        if not (sides is ice is under is under_sides is None):
            codes = encoded(top, sides, ice, under, under_sides)
        self._fill(
            codes, len(top), checked_rules(rules), sides is not None, ice is not None, _checked_labels(labels)
        )

    def _fill(
        self, codes: Grid, rows: int, rules: Rules, sided: bool, iced: bool, labels: Mapping[int, str]
    ) -> None:
        """`iced` says that there may be ice, which spares a plain board the look."""
        self._codes = codes if len(codes) == rows else without_empty_layers(codes, rows)
        self._rows, self._cols, self._iced = rows, codes.shape[1], iced and bool(codes.max() >= ICE_BIT)
        self._rules, self._sided, self._labels = rules, sided, labels
        self._memory: Grid | None = None

    @classmethod
    def _trusted(
        cls,
        codes: Grid,
        rows: int,
        rules: Rules,
        sided: bool = False,
        iced: bool = False,
        labels: Mapping[int, str] = _NO_LABELS,
    ) -> Board:
        """A board that takes over codes that the engine made itself."""
        board = cls.__new__(cls)
        board._fill(codes, rows, rules, sided, iced, labels)
        return board

    def can_link(self, a: Cell, b: Cell) -> bool:
        """Whether the two cells hold a matching pair that a line joins.

        >>> Board([[1, 2], [2, 1]]).can_link((0, 0), (1, 1))
        False
        """
        row_a, col_a = cell_on_board(a, self._rows, self._cols)
        row_b, col_b = cell_on_board(b, self._rows, self._cols)
        return kernels.queries.can_link(self._position(), row_a, col_a, row_b, col_b)

    def link(self, a: Cell, b: Cell) -> Link | None:
        """The line with the fewest turns, then the shortest, or None if the pair cannot go.

        Ties go right, down, left, up from `a`, and then to the line that turns earliest.

        >>> Board([[1, 0], [2, 1]]).link((0, 0), (1, 1)).corners
        [(0, 0), (0, 1), (1, 1)]
        """
        a, b = cell_on_board(a, self._rows, self._cols), cell_on_board(b, self._rows, self._cols)
        if not kernels.queries.can_link(self._position(), *a, *b):
            return None
        corners = empty(2 * (self._rows + 2) * (self._cols + 2), NUMBER)
        numbers = corners[: kernels.queries.find_line(self._position(), *a, *b, corners)].tolist()
        return Link(list(zip(numbers[::2], numbers[1::2], strict=True)))

    def rays(self, cell: Cell) -> list[list[Cell]]:
        """The free cells to the right of `cell`, below it, to its left and above it, nearest first.

        `cell` may be empty, or on the outside ring if lines may use that.

        >>> Board([[1, 0, 1]], Rules(outside=False)).rays((0, 0))
        [[(0, 1)], [], [], []]
        """
        row, col = cell = cell_on_board(cell, self._rows, self._cols, ring=self._rules.outside)
        right, down, left, up = (
            kernels.queries.ray_length(self._position(), row, col, way) for way in range(4)
        )
        ends = (row, col + right), (row + down, col), (row, col - left), (row - up, col)
        return [cells_towards(cell, end) for end in ends]

    def moves(self) -> list[Move]:
        """Every legal move, once each, with the cell that comes first in reading order first."""
        memory, found = self._position(), empty(2 * self._rows * self._cols, NUMBER)
        size = kernels.queries.list_moves(memory, 0, found)
        numbers = self._all_moves(found, size) if found.item(size) else found[:size]
        return moves_from(numbers, self._rows, self._cols)

    def _all_moves(self, found: Cells, size: int) -> Cells:
        parts, total = [found[:size].copy()], size
        while cell := found.item(size):
            size = kernels.queries.list_moves(self._position(), cell, found)
            parts.append(found[:size].copy())
            if (total := total + size) > 2 * MAX_MOVES:
                raise LimitError.coded("too_many_moves", limit=MAX_MOVES)
        return np.concatenate(parts)

    def play(self, a: Cell, b: Cell) -> Board:
        """The board after this move and gravity. An illegal move raises `IllegalMoveError`.

        >>> Board([[1, 1, 2, 2]], Rules(gravity="left")).play((0, 0), (0, 1)).grid.tolist()
        [[2, 2, 0, 0]]
        """
        return self._after(self._played(a, b))

    def shifts(self, a: Cell, b: Cell) -> dict[Cell, Cell]:
        """Where this move takes each tile, stack or stone that gravity moves, as {from: to}.

        >>> Board([[1, 1, 2]], Rules(gravity="left")).shifts((0, 0), (0, 1))
        {(0, 2): (0, 0)}
        """
        found = empty(2 * self._codes.size, NUMBER)
        size = kernels.playing.list_shifts(self._position(), self._played(a, b), found)
        return dict(moves_from(found[:size], self._rows, self._cols))

    def replay(self, moves: Iterable[Move]) -> Board:
        """The board after all the moves. The error for an illegal one has its place as `index`.

        >>> Board([[1, 1, 2, 2]]).replay([((0, 0), (0, 1)), ((0, 2), (0, 3))]).tile_count
        0
        """
        if not isinstance(moves, Iterable):
            raise GridlinkError.coded("bad_moves", got=brief(moves))
        memory = self._new_position()
        for index, move in enumerate(moves):
            try:
                a, b = move
            except (TypeError, ValueError):
                raise GridlinkError.coded("bad_move", number=index + 1, got=brief(move)) from None
            try:
                self._play_in(memory, a, b)
            except GridlinkError as error:
                raise error.within(f"move {index + 1}", index=index) from None
        return self._after(memory)

    def _position(self) -> Grid:
        """The kernels' form of this board. Threads may share it, since its users all hold the GIL."""
        if self._memory is None:
            self._memory = self._new_position()
        return self._memory

    def _setup(self) -> Grid:
        return kernel_setup(
            self._rows, self._cols, len(self._codes) // self._rows, self._sided, self._rules._key
        )

    def _new_position(self) -> Grid:
        setup, words = _plan(self._rows, self._cols, len(self._codes), self._sided, self._rules._key)
        memory = empty(words, WORD)
        kernels.queries.prepare(memory, setup, self._codes)
        return memory

    def _played(self, a: Cell, b: Cell) -> Grid:
        memory = self._new_position()
        self._play_in(memory, a, b)
        return memory

    def _play_in(self, memory: Grid, a: Cell, b: Cell) -> None:
        a, b = cell_on_board(a, self._rows, self._cols), cell_on_board(b, self._rows, self._cols)
        if broken := kernels.playing.play_cells(memory, *a, *b):
            raise self._after(memory)._refusal(outcomes.BROKEN_RULES[broken], a, b)

    def _after(self, memory: Grid) -> Board:
        codes = np.empty_like(self._codes)
        return self._with(codes, self._rules._starting_with(kernels.playing.copy_codes(memory, codes)))

    def _with(self, codes: Grid, rules: Rules) -> Board:
        return self._trusted(codes, self._rows, rules, self._sided, self._iced, self._labels)

    def _refusal(self, rule: str, a: Cell, b: Cell) -> IllegalMoveError:
        values: dict[str, Any] = {"a": a, "b": b}
        if rule == "not_a_tile":
            cell = a if self._codes.item(a) <= EMPTY else b
            values |= {"cell": cell, "content": NOT_TILES[self._codes.item(cell)]}
        elif rule == "frozen":
            values["cell"] = a if self._codes.item(a) >= ICE_BIT else b
        elif rule == "not_a_pair":
            values |= {"kind_a": repr(self.label(a)), "kind_b": repr(self.label(b))}
        elif rule == "no_line":
            turns = self._rules.max_turns
            values["within"] = "" if turns is None else f" with at most {turns} turn{'s' * (turns != 1)}"
        return IllegalMoveError.coded(rule, **values)

    def _identity(self) -> tuple[Any, ...]:
        return self.shape, self._rules, self._sided, self._codes.tobytes()

    def _labels_in_use(self) -> dict[int, str]:
        kinds = set((self._codes[self._codes > 0] & MAX_KIND).tolist()) if self._labels else ()
        return {kind: label for kind, label in self._labels.items() if kind in kinds}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity() and self._labels_in_use() == other._labels_in_use()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __getstate__(self) -> tuple[Grid, int, Rules, bool, dict[int, str]]:
        return self._codes, self._rows, self._rules, self._sided, dict(self._labels)

    def __setstate__(self, state: tuple[Grid, int, Rules, bool, dict[int, str]]) -> None:
        codes, rows, rules, sided, labels = state
        self._fill(codes.copy(), rows, rules, sided, True, MappingProxyType(labels))

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        return board_repr(self)


def checked_board(board: Any) -> Board:
    if not isinstance(board, Board):
        raise GridlinkError.coded("not_a_board", got=brief(board))
    return board


@lru_cache(maxsize=256)
def _plan(rows: int, cols: int, rows_of_all_layers: int, sided: bool, key: RulesKey) -> tuple[Grid, int]:
    """A position's setup, and the words of memory that it takes."""
    setup = kernel_setup(rows, cols, rows_of_all_layers // rows, sided, key)
    return setup, kernels.queries.prepare(kernels.queries.Prepared.packed(), setup, empty((0, 0), WORD))


def _checked_labels(labels: Any) -> Mapping[int, str]:
    if labels is None:
        return _NO_LABELS
    if not isinstance(labels, Mapping) or not all(isinstance(label, str) for label in labels.values()):
        raise GridlinkError.coded("bad_labels", got=brief(labels))
    return MappingProxyType({whole_number(kind, "a kind", least=1): label for kind, label in labels.items()})
