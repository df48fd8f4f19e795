"""Lays words along paths that cover a board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import isqrt
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

import numpy as np

from gridlink.grid.cells import Cell, whole_number
from gridlink.grid.errors import GridlinkError, LimitError, UndecidedError, UnsolvableError
from gridlink.grid.jobs import NUMBER, Routines, first_frame, run_job
from gridlink.grid.seeds import chosen_seed, first_state
from gridlink.grid.shapes import named_shape
from gridlink.limits import MAX_TRAIL_CELLS
from gridlink.pick import codes
from gridlink.pick.directions import ALL, ORTHOGONAL, Directions, checked_directions
from gridlink.pick.pool import Numbers
from gridlink.pick.trails import kernels
from gridlink.pick.trails.words import Word, checked_words, named, numbered

if TYPE_CHECKING:
    from gridlink.pick.trails.kernels.state import TrailSearch

_ROUTINES = Routines("gridlink.pick.trails.kernels", codes.TRAIL_ROUTINES)


@dataclass(frozen=True)
class Trail:
    """`grid` is rows of symbols, with None where the shape has no cell. `paths[i]` spells `words[i]`."""

    grid: list[list[str | None]]
    paths: list[list[Cell]]
    words: list[list[str]]
    seed: int

    def to_json(self) -> dict[str, Any]:
        return {
            "grid": [[*row] for row in self.grid],
            "paths": [[[*cell] for cell in path] for path in self.paths],
            "words": [[*word] for word in self.words],
            "seed": self.seed,
        }


def trail(
    words: Iterable[str | Sequence[str]],
    rows: int | None = None,
    cols: int | None = None,
    *,
    shape: Any = None,
    directions: Directions = ORTHOGONAL,
    seed: int | None = None,
    timeout: float | None = 10.0,
    max_steps: int | None = None,
) -> Trail:
    """Cover every cell once with `words`, along paths that never cross. No other cells spell a word.

    A word is a list of symbols, or a string with one for each character. The board is `rows` × `cols`, or
    a `shape` (a name, a mask, a pick or a board), or else near to a square.
    `directions` is ORTHOGONAL or ALL.
    Raises UnsolvableError only with a proof, and UndecidedError if a limit comes first.

    >>> laid = trail(["ねこ", "さくら", "がっこう"], 3, 3, seed=1)
    >>> [laid.grid[row][col] for row, col in laid.paths[1]]
    ['さ', 'く', 'ら']
    """
    spelt = checked_words(words)
    mask = _mask(rows, cols, shape, sum(map(len, spelt)))
    inputs = numbered(spelt), mask.ravel(), mask.shape[1], _has_diagonals(directions)
    seed = chosen_seed(seed)
    memory = run_job(_ROUTINES, kernels.laying.start_trail, inputs, timeout, max_steps, first_state(seed))
    search = first_frame(kernels.state.TrailSearch, memory)
    if search.outcome != codes.TRAIL_LAID:
        raise _refusal(search, spelt)
    stride = search.stride
    cells = (divmod(spot - stride - 1, stride) for spot in search.spot_of.tolist() if spot)
    paths = [list(islice(cells, len(word))) for word in spelt]
    grid: list[list[str | None]] = [[None] * mask.shape[1] for _ in range(len(mask))]
    for word, path in zip(spelt, paths, strict=True):
        for symbol, (row, col) in zip(word, path, strict=True):
            grid[row][col] = symbol
    return Trail(grid, paths, [[*word] for word in spelt], seed)


def _has_diagonals(directions: Any) -> bool:
    offsets = directions if directions is ORTHOGONAL or directions is ALL else checked_directions(directions)
    if set(offsets) not in (set(ORTHOGONAL), set(ALL)):
        raise GridlinkError.coded("bad_trail_directions")
    return ALL[-1] in offsets


def _mask(rows: Any, cols: Any, shape: Any, symbols: int) -> Numbers:
    if shape is not None:
        mask = _mask_of_shape(shape)
        if (rows is not None or cols is not None) and _size(rows, cols) != mask.shape:
            raise GridlinkError.coded("size_and_shape", rows=mask.shape[0], cols=mask.shape[1])
        return mask
    if rows is not None or cols is not None:
        return np.ones(_size(rows, cols), NUMBER)
    cols = isqrt(symbols - 1) + 1
    return (np.arange(-(-symbols // cols) * cols) < symbols).astype(NUMBER).reshape(-1, cols)


def _size(rows: Any, cols: Any) -> tuple[int, int]:
    rows, cols = whole_number(rows, "rows", least=1), whole_number(cols, "cols", least=1)
    if rows * cols > MAX_TRAIL_CELLS:
        raise LimitError.coded("trail_too_large", got=f"{brief(rows)}×{brief(cols)}", limit=MAX_TRAIL_CELLS)
    return rows, cols


def _mask_of_shape(shape: Any) -> Numbers:
    shape = named_shape(shape) if isinstance(shape, str) else shape
    given = shape if isinstance(shape, np.ndarray) else getattr(shape, "mask", getattr(shape, "grid", shape))
    try:
        values = np.asarray(given)
    except ValueError:
        values = np.empty(0)
    if values.ndim != 2 or values.size == 0 or values.dtype.kind not in "biuf" or np.isnan(values).any():
        raise GridlinkError.coded("bad_trail_shape", got=brief(shape))
    _size(*values.shape)
    return (values > 0).astype(NUMBER)


def _refusal(search: "TrailSearch", words: tuple[Word, ...]) -> GridlinkError:
    if search.outcome == codes.TRAIL_NESTED:
        inside = [[inner, outer] for inner, outer in enumerate(search.outers.tolist()) if outer >= 0]
        inner, outer = (named([words[index]]) for index in inside[0])
        names = named(words[index] for index, _ in inside)
        return UnsolvableError.coded("word_inside_word", inner=inner, outer=outer, names=names, inside=inside)
    lengths = [len(word) for word in words]
    values = {"names": named(words), "lengths": lengths, "symbols": sum(lengths), "cells": search.cell_count}
    if search.outcome == codes.TRAIL_UNDECIDED:
        return UndecidedError.coded("undecided_trail", **values)
    code = "wrong_symbol_count" if search.outcome == codes.TRAIL_MISCOUNTED else "no_trail"
    return UnsolvableError.coded(code, **values)
