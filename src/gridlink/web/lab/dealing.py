"""The editor's deals and shuffles, which keep what the visitor has drawn and named."""

from collections.abc import Callable
from functools import partial
from itertools import count, islice

import numpy as np
from fastapi import APIRouter, Response

import gridlink as gl
from gridlink.link.codes import EMPTY, STONE
from gridlink.link.grids import Grid
from gridlink.web.engine import questions
from gridlink.web.engine.answers import answer
from gridlink.web.engine.bodies import CountedRoute
from gridlink.web.lab.bounds import SEARCH_SECONDS, traceable
from gridlink.web.workers import in_worker

router = APIRouter(route_class=CountedRoute)


class Shuffle(questions.OnBoard):
    difficulty: questions.Band | None = None
    choices: questions.Band | None = None

    def nearest(self, make: Callable[..., gl.Deal]) -> tuple[gl.Board, bool]:
        """A board, and whether it missed the bands."""
        try:
            return make(difficulty=self.difficulty, choices=self.choices, timeout=SEARCH_SECONDS).board, False
        except gl.BandOutOfReachError as error:
            return error.nearest.board, True


class Deal(Shuffle):
    """What is left out is taken from the board: its labels, its ice, its stones and its shape."""

    fill: bool
    shape: str | None = None
    copies: questions.Count | None = None
    ice: int | None = None
    stones: int | None = None


@router.post("/shuffle")
@in_worker
def shuffle(question: Shuffle) -> Response:
    board, missed = question.nearest(partial(gl.shuffle, traceable(question.read())))
    return answer(board=board, missed=missed)


@router.post("/deal")
@in_worker
def deal(question: Deal) -> Response:
    """Deals onto the board's tiles, or with `fill` onto its gaps too."""
    old = traceable(question.read())
    if question.shape:
        shape, ice, left_a_gap = gl.named_shape(question.shape), None, False
    else:
        (shape, left_a_gap), ice = _heights(old, question), old.ice
    kinds, pairs = _kinds_to_keep(old), (_tile_count(shape) - (question.stones or 0)) // 2
    dealt, missed = question.nearest(
        partial(
            gl.deal,
            shape=shape,
            copies=question.copies,
            kinds=None if question.copies or pairs < 1 else min(len(kinds), pairs) or None,
            sides=old.sides is not None,
            rules=old.rules,
            ice=ice * (shape > 0) if question.ice is None and ice is not None else question.ice,
            stones=question.stones,
        )
    )
    return answer(board=_relabelled(dealt, kinds, old), missed=missed, left_a_gap=left_a_gap)


def _heights(board: gl.Board, question: Deal) -> tuple[Grid, bool]:
    """The shape to deal onto, and whether one of its cells was emptied to make the tiles even."""
    shape = np.where(board.grid > 0, board.heights, board.grid)
    if question.stones is not None:
        shape[shape == STONE] = 1
    if not question.fill:
        return shape, False
    gaps = np.flatnonzero(shape == EMPTY)
    shape.flat[gaps] = 1
    spare = gaps if gaps.size else np.flatnonzero(shape == 1)
    if is_odd := bool((_tile_count(shape) - (question.stones or 0)) % 2 and spare.size):
        shape.flat[spare[len(spare) // 2]] = EMPTY
    return shape, is_odd


def _tile_count(shape: Grid) -> int:
    return int(shape[shape > 0].sum())


def _layers(board: gl.Board) -> Grid:
    return np.stack([board.grid, *([] if board.under is None else board.under)])


def _kinds_to_keep(board: gl.Board) -> list[int]:
    """The kinds of a board that has labels. Plain numbers are nothing to keep."""
    return [kind for kind in np.unique(_layers(board)).tolist() if kind > 0] if board.labels else []


def _relabelled(dealt: gl.Board, kinds: list[int], old: gl.Board) -> gl.Board:
    """The deal's kinds 1, 2… become `kinds`, then other labelled ones, then numbers that no label shows."""
    known, shown = dict.fromkeys([*kinds, *old.labels]), set(old.labels.values())
    fresh = (kind for kind in count(1) if kind not in known and str(kind) not in shown)
    new_kinds, layers = np.array([EMPTY, *known, *islice(fresh, dealt.tile_count // 2)]), _layers(dealt)
    grid, *under = np.where(layers > 0, new_kinds[layers.clip(0)], layers)
    return gl.Board(
        grid,
        dealt.rules,
        sides=dealt.sides,
        labels=old.labels,
        ice=dealt.ice,
        under=under,
        under_sides=dealt.under_sides,
    )
