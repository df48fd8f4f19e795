"""The traces of links and solutions."""

from typing import Any

import numpy as np
from fastapi import APIRouter, Response

import gridlink as gl
from gridlink.grid.budget import search_clock
from gridlink.limits import MAX_JUDGED_MOVES
from gridlink.link.trace import trace_link
from gridlink.web.engine import questions
from gridlink.web.engine.answers import answer
from gridlink.web.engine.bodies import CountedRoute
from gridlink.web.lab.bounds import SEARCH_SECONDS, traceable
from gridlink.web.workers import in_worker

router = APIRouter(route_class=CountedRoute)


@router.post("/link")
@in_worker
def link(question: questions.OnPair) -> Response:
    return answer(**vars(trace_link(question.read(), question.a, question.b)))


@router.post("/solve")
@in_worker
def solve(question: questions.OnMoves) -> Response:
    """The verdict after the visitor's moves, and what those moves and then the solver's do to the board."""
    board = traceable(question.read())
    verdict = gl.solve(board.replay(question.moves), timeout=SEARCH_SECONDS)
    steps = []
    for move in [*question.moves, *verdict.moves]:
        after = board.play(*move)
        steps.append(_drawn(board, move) | _effects(board, move, after))
        board = after
    return answer(status=verdict.status, stuck=verdict.stuck, odd_kind=verdict.odd_kind, steps=steps)


@router.post("/choices")
@in_worker
def choices(question: questions.OnBoard) -> Response:
    """Each legal move, with the verdict on the board that it leaves."""
    board = traceable(question.read())
    questions.check_pairs(board)
    moves = board.moves()
    judged, deadline = moves[:MAX_JUDGED_MOVES], search_clock.now() + SEARCH_SECONDS
    listed = []
    for index, move in enumerate(judged):
        share = max(0, deadline - search_clock.now()) / (len(judged) - index)
        listed.append({**_drawn(board, move), "status": gl.solve(board.play(*move), timeout=share).status})
    return answer(choices=listed, count=len(moves))


def _effects(board: gl.Board, move: questions.Move, after: gl.Board) -> dict[str, Any]:
    """What a move did. `changes` has [*place, value] for each array, so that the page needs no rule."""
    changes = {}
    for name in ("grid", "sides", "ice", "under", "under_sides"):
        if (old := getattr(board, name)) is not None:
            new = np.zeros_like(old)
            if (left := getattr(after, name)) is not None:
                new[: len(left)] = left
            changes[name] = np.column_stack([np.argwhere(new != old), new[new != old]])
    frozen, still_frozen = (0 if each.ice is None else int(each.ice.sum()) for each in (board, after))
    return {
        "changes": changes,
        "gravity": after.rules.gravity,
        "shifts": list(board.shifts(*move).items()),
        "thaws": frozen - still_frozen,
        "uncovers": sum(board.heights.item(cell) > 1 for cell in move),
    }


def _drawn(board: gl.Board, move: questions.Move) -> dict[str, Any]:
    line = board.link(*move)
    return {"move": move, "corners": line and line.corners}
