"""Dealing and playing. Every request here but a new deal is safe to send twice."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError

from gridlink.learn import advice
from gridlink.learn.game import Game
from gridlink.learn.memory import MAX_ROUND_SECONDS
from gridlink.learn.options import Options
from gridlink.learn.puzzles import daily_puzzle
from gridlink.learn.sizes import Screen
from gridlink.link.dealer import shuffle
from gridlink.web.game.session import Player, known_by_cookie, private, server_of
from gridlink.web.game.views import position_view, solution_view, whole_view

router = APIRouter()


class NewRound(BaseModel):
    """`day` is the date by the learner's clock. `board` is the token of a shared board."""

    options: Options = Options()
    screen: Screen = Screen()
    day: date = Field(default_factory=date.today)
    daily: bool = False
    board: Annotated[str, Field(max_length=100)] | None = None


class Action(BaseModel):
    """`revision` is the position that the page was showing; `seconds` is its timer."""

    round: str
    revision: int = 0
    seconds: Annotated[int, Field(ge=0)] = 0


class Move(Action):
    pair: tuple[int, int]
    guess: bool = False


async def move(request: Request) -> Response:
    """A plain Starlette route on the event loop: a move is too brief to pay for dependencies or a thread."""
    try:
        action = Move.model_validate_json(await request.body())
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    with (await known_by_cookie(request)).playing(action.round) as game:
        if not game.won:
            game.seconds = min(max(game.seconds, action.seconds), MAX_ROUND_SECONDS)
        outcome = game.move(*action.pair, guess=action.guess)
        return private(position_view(game) | outcome._asdict())


@router.post("/round")
async def new_round(wish: NewRound, request: Request, learner: Player) -> Response:
    def begin() -> Response:
        options, day = wish.options, wish.day
        if wish.board is not None:
            game = learner.take_up(learner.shelf.shared_board(wish.board), "shared", options, day)
        elif wish.daily:
            game = learner.take_up(
                daily_puzzle(day, options.mode, options.romanisation), "daily", options, day
            )
        else:
            game = learner.deal(options, wish.screen, day)
        return private(whole_view(game))

    server = server_of(request)
    return await to_thread.run_sync(
        begin, limiter=server.searches if wish.options.difficulty else server.deals
    )


@router.post("/undo")
def undo(action: Action, learner: Player) -> Response:
    return _change(action, learner, lambda game: game.go_back_to(len(game.played) - 1))


@router.post("/rewind")
async def rewind(action: Action, request: Request, learner: Player) -> Response:
    def undo_to_winnable(seen: Game) -> Response:
        move_count = advice.last_winnable(seen)
        return _change(action, learner, lambda game: game.go_back_to(move_count), seen)

    return await _search(request, learner, action, undo_to_winnable)


@router.post("/shuffle")
async def reshuffle(action: Action, request: Request, learner: Player) -> Response:
    def rearrange(seen: Game) -> Response:
        if seen.won:
            return private(position_view(seen))
        shuffled = shuffle(seen.puzzle.board(seen.layout, labelled=True))
        return _change(action, learner, lambda game: game.rearrange(shuffled), seen)

    return await _search(request, learner, action, rearrange)


@router.post("/outlook")
async def outlook(action: Action, request: Request, learner: Player) -> Response:
    def judge(seen: Game) -> Response:
        return private({"revision": seen.revision, "outlook": advice.outlook(seen).status})

    return await _search(request, learner, action, judge)


@router.post("/hint")
async def hint(action: Action, request: Request, learner: Player) -> Response:
    def find(seen: Game) -> Response:
        status, plan = advice.outlook(seen)
        pair = None
        with learner.playing(action.round) as game:
            if plan and game.revision == seen.revision:
                pair = game.take_hint(plan)
        return private({"revision": seen.revision, "outlook": status, "pair": pair})

    return await _search(request, learner, action, find)


@router.post("/solution")
async def solution(action: Action, request: Request, learner: Player) -> Response:
    def show(seen: Game) -> Response:
        steps: list[dict[str, Any]] = []
        if found := advice.solution(seen):
            steps = solution_view(seen, *found)
            with learner.playing(action.round) as game:
                game.reveal_all()
        return private({"steps": steps})

    return await _search(request, learner, action, show)


async def _search(
    request: Request, learner: Player, action: Action, work: Callable[[Game], Response]
) -> Response:
    """Runs slow work in a thread, on a copy of the game, while moves go on."""
    return await to_thread.run_sync(
        lambda: work(learner.game(action.round)), limiter=server_of(request).searches
    )


def _change(
    action: Action, learner: Player, change: Callable[[Game], None], seen: Game | None = None
) -> Response:
    """Changes the game only if it is still as the page, and the search, saw it."""
    with learner.playing(action.round) as game:
        if game.revision == action.revision == (seen or game).revision:
            change(game)
        return private(position_view(game))
