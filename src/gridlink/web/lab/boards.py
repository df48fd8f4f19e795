"""The editor's calls, and the traces of links and solutions."""

from contextlib import suppress
from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter, Query, Request, Response

import gridlink as gl
from gridlink.files.boards import FORMAT_OF_SUFFIX, format_boards, parse_boards
from gridlink.grid.budget import search_clock
from gridlink.link.difficulty import BANDS
from gridlink.link.trace import MAX_TRACED_SIDE, check_traceable, trace_link
from gridlink.web.engine import questions
from gridlink.web.engine.answers import answer
from gridlink.web.engine.bodies import CountedRoute
from gridlink.web.workers import in_worker

BADGE_SECONDS = 1.5
SEARCH_SECONDS = 5.0
MAX_JUDGED_MOVES = 200

router = APIRouter(route_class=CountedRoute)


class Download(questions.OnBoard):
    format: Literal["json", "txt", "csv", "svg"]


class Deal(questions.Question):
    shape: questions.Items[questions.Items[int]]
    copies: questions.Count
    sides: bool
    rules: questions.Rules
    difficulty: str | None


@router.get("/setup")
async def setup(request: Request) -> Response:
    link_base = request.app.state.settings.link_base
    return answer(max_side=MAX_TRACED_SIDE, gravities=gl.GRAVITIES, link_base=link_base)


@router.post("/read")
async def read(request: Request, name: str = "", index: Annotated[int, Query(ge=0)] = 0) -> Response:
    boards = await in_worker(parse_boards)(await request.body(), name=name)
    if index >= len(boards):
        raise gl.GridlinkError(f"the file has no board {index + 1}")
    return answer(board=_traceable(boards[index]), count=len(boards))


@router.post("/write")
@in_worker
def write(question: Download) -> Response:
    text = format_boards([question.read()], FORMAT_OF_SUFFIX[f".{question.format}"])
    contents = text.encode("utf-8-sig" if question.format == "csv" else "utf-8")  # the mark is for Excel
    return Response(contents, media_type="application/octet-stream")


@router.post("/deal")
@in_worker
def deal(question: Deal) -> Response:
    """Fills any shape: of an odd number of cells, the middle one stays empty."""
    shape = _traceable(gl.Board(question.shape)).grid.copy()
    places = np.flatnonzero(shape > 0)
    if len(places) % 2:
        shape.flat[places[len(places) // 2]] = 0
    try:
        dealt = gl.deal(
            shape=shape,
            copies=question.copies,
            sides=question.sides,
            rules=question.rules.for_engine(),
            difficulty=question.difficulty,
            timeout=SEARCH_SECONDS,
        )
    except gl.BandOutOfReachError as error:
        return answer(board=error.nearest.board, missed_difficulty=True)
    return answer(board=dealt.board)


@router.post("/assess")
@in_worker
def assess(question: questions.OnBoard) -> Response:
    board = _traceable(question.read())
    status = gl.solve(board, timeout=BADGE_SECONDS).status if board.tile_count else "empty"
    if status == "solvable":
        with suppress(gl.UndecidedError):
            win_rate = gl.rate(board, openings=False, seed=0, timeout=BADGE_SECONDS).win_rate
            return answer(status=status, win_rate=win_rate, band=_band_name(win_rate))
    return answer(status=status)


def _band_name(win_rate: float) -> str:
    for name, (low, high) in BANDS.items():
        if low <= win_rate <= high:
            return name
    return "fairly_easy" if win_rate > BANDS["medium"][1] else "fairly_hard"


@router.post("/link")
@in_worker
def link(question: questions.OnPair) -> Response:
    return answer(**vars(trace_link(question.read(), question.a, question.b)))


@router.post("/solve")
@in_worker
def solve(question: questions.OnMoves) -> Response:
    """The verdict after the visitor's moves, and what those moves and then the solver's do to the board."""
    board = _traceable(question.read())
    verdict = gl.solve(board.replay(question.moves), timeout=SEARCH_SECONDS)
    steps = []
    for move in [*question.moves, *verdict.moves]:
        steps.append({**_drawn(board, move), "shifts": list(board.shifts(*move).items())})
        board = board.play(*move)
    return answer(status=verdict.status, stuck=verdict.stuck, odd_kind=verdict.odd_kind, steps=steps)


@router.post("/choices")
@in_worker
def choices(question: questions.OnBoard) -> Response:
    """Each legal move, with the verdict on the board that it leaves."""
    board = _traceable(question.read())
    questions.check_pairs(board)
    moves = board.moves()
    judged, deadline = moves[:MAX_JUDGED_MOVES], search_clock.now() + SEARCH_SECONDS
    listed = []
    for index, move in enumerate(judged):
        share = max(0, deadline - search_clock.now()) / (len(judged) - index)
        listed.append({**_drawn(board, move), "status": gl.solve(board.play(*move), timeout=share).status})
    return answer(choices=listed, count=len(moves))


def _drawn(board: gl.Board, move: questions.Move) -> dict[str, Any]:
    line = board.link(*move)
    return {"move": move, "corners": line and line.corners}


def _traceable(board: gl.Board) -> gl.Board:
    check_traceable(*board.shape)
    return board
