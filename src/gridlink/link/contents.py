"""What lies on a board, as arrays and as JSON. `Board` adds the moves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.cells import Cell, cell_on_board
from gridlink.limits import MAX_KIND
from gridlink.link.codes import EMPTY, ICE_BIT, SIDE_BIT, STONE, WALL
from gridlink.link.grids import Grid
from gridlink.link.rules import Rules

MARKS = {EMPTY: ".", WALL: "#", STONE: "@"}
# A JSON board with special tiles says so, lest a reader that does not know them take it for a plain one.
JSON_FORMAT, SPECIAL_VERSION = "gridlink-board", 2
LIKE_RULES = "^r([ules]{2,5}|ulez|uleset)$"  # a key such as "rule", "rulse" or "ruleset"


class Contents:
    __slots__ = ("_codes", "_cols", "_iced", "_labels", "_rows", "_rules", "_sided")

    _codes: Grid  # the layers, one under another; see codes.py
    _rows: int
    _cols: int
    _iced: bool
    _sided: bool
    _rules: Rules
    _labels: Mapping[int, str]

    @property
    def grid(self) -> Grid:
        codes = self._codes[: self._rows]
        return _read_only(
            np.where(codes > 0, codes & MAX_KIND, codes) if self._sided or self._iced else codes
        )

    @property
    def sides(self) -> Grid | None:
        """The side of each tile, and 0 for other cells; None on a board without sides."""
        return _bits(self._codes[: self._rows], SIDE_BIT) if self._sided else None

    @property
    def ice(self) -> Grid | None:
        """1 for each tile that is frozen; None if there is none."""
        return _bits(self._codes[: self._rows], ICE_BIT) if self._iced else None

    @property
    def under(self) -> Grid | None:
        """The covered tiles, in the shape (layers, rows, cols); None if there is none."""
        return _read_only(self._layers()[1:] & MAX_KIND) if self._is_layered() else None

    @property
    def under_sides(self) -> Grid | None:
        return _bits(self._layers()[1:], SIDE_BIT) if self._sided and self._is_layered() else None

    @property
    def heights(self) -> Grid:
        """The number of tiles on each cell."""
        return _read_only((self._layers() > 0).sum(axis=0, dtype=np.int64))

    @property
    def special(self) -> tuple[str, ...]:
        """Those of "stones", "ice", "layers" and "gravities" (a list of them) that the board has."""
        has = {
            "stones": self._codes.item(self._codes.argmin()) == STONE,
            "ice": self._iced,
            "layers": self._is_layered(),
            "gravities": len(self._rules.gravities) > 1,
        }
        return tuple(filter(has.get, has))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def labels(self) -> Mapping[int, str]:
        return self._labels

    @property
    def shape(self) -> tuple[int, int]:
        return self._rows, self._cols

    @property
    def tile_count(self) -> int:
        """Covered tiles count too, and stones do not."""
        return int(np.count_nonzero(self._codes > 0))

    def label(self, cell: Cell) -> str:
        """A tile's label or else its kind; "." for an empty cell, "#" for a wall and "@" for a stone."""
        return self._label_of(self._codes.item(cell_on_board(cell, self._rows, self._cols)))

    def to_json(self) -> dict[str, Any]:
        """The object form of a JSON board. Beside "grid" and "rules", it has only the keys that it needs."""
        value: dict[str, Any] = {"format": JSON_FORMAT, "version": SPECIAL_VERSION} if self.special else {}
        value |= {"grid": self.grid.tolist(), "rules": self._rules.to_json()}
        for name in ("sides", "ice", "under", "under_sides"):
            if (array := getattr(self, name)) is not None:
                value[name] = array.tolist()
        if self._labels:
            value["labels"] = {str(kind): label for kind, label in self._labels.items()}
        return value

    def _layers(self) -> Grid:
        return self._codes.reshape(-1, self._rows, self._cols)

    def _is_layered(self) -> bool:
        return len(self._codes) > self._rows

    def _label_of(self, code: int) -> str:
        return MARKS[code] if code <= EMPTY else self._labels.get(code & MAX_KIND, str(code & MAX_KIND))


def _bits(codes: Grid, bit: int) -> Grid:
    return _read_only(((codes > 0) & (codes & bit > 0)).astype(np.int64))


def _read_only(array: NDArray[np.int64]) -> Grid:
    # A view of a read-only buffer, unlike a flagged array, cannot be made writable again.
    return np.asarray(memoryview(array).toreadonly())  # type: ignore[arg-type]
