"""The editor's calls: opening, saving and judging a board."""

from contextlib import suppress
from statistics import fmean
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

import gridlink as gl
from gridlink.files.boards import FORMAT_OF_SUFFIX, format_boards, parse_boards
from gridlink.limits import MAX_API_CELLS, MAX_GRAVITIES, MAX_LAYERS, MAX_TRACED_SIDE
from gridlink.link.difficulty import BANDS
from gridlink.web.engine import questions
from gridlink.web.engine.answers import answer
from gridlink.web.engine.bodies import CountedRoute
from gridlink.web.lab.bounds import traceable
from gridlink.web.workers import in_worker

BADGE_SECONDS = 1.5

router = APIRouter(route_class=CountedRoute)


class Download(questions.OnBoard):
    format: Literal["json", "txt", "csv", "svg"]


@router.get("/setup")
async def setup(request: Request) -> Response:
    link_base = request.app.state.settings.link_base
    return answer(
        max_side=MAX_TRACED_SIDE,
        max_cells=MAX_API_CELLS,
        max_layers=MAX_LAYERS,
        max_gravities=MAX_GRAVITIES,
        gravities=gl.GRAVITIES,
        shapes=list(gl.SHAPES),
        link_base=link_base,
    )


@router.post("/read")
async def read(
    request: Request, name: str = "", index: Annotated[int, Query(ge=0)] = 0, encoding: str | None = None
) -> Response:
    boards = await in_worker(parse_boards)(await request.body(), name=name, encoding=encoding)
    if index >= len(boards):
        raise gl.GridlinkError(
            f"the file has no board {index + 1}", "no_such_board", board=index + 1, count=len(boards)
        )
    return answer(board=traceable(boards[index]), count=len(boards))


@router.post("/write")
@in_worker
def write(question: Download) -> Response:
    text = format_boards([question.read()], FORMAT_OF_SUFFIX[f".{question.format}"])
    contents = text.encode("utf-8-sig" if question.format == "csv" else "utf-8")  # the mark is for Excel
    return Response(contents, media_type="application/octet-stream")


@router.post("/assess")
@in_worker
def assess(question: questions.OnBoard) -> Response:
    board = traceable(question.read())
    status = gl.solve(board, timeout=BADGE_SECONDS).status if board.tile_count else "empty"
    if status == "solvable":
        with suppress(gl.UndecidedError):
            rating = gl.rate(board, openings=False, seed=0, timeout=BADGE_SECONDS)
            win_rate, choices = rating.win_rate, fmean(rating.choices)
            return answer(status=status, win_rate=win_rate, band=_band_name(win_rate), choices=choices)
    return answer(status=status)


def _band_name(win_rate: float) -> str:
    for name, (low, high) in BANDS.items():
        if low <= win_rate <= high:
            return name
    return "fairly_easy" if win_rate > BANDS["medium"][1] else "fairly_hard"
