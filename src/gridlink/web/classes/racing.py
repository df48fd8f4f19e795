"""The routes of a race. Every answer tells the server's time, for the clocks on the screens."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from gridlink.learn.store.classes import races
from gridlink.learn.store.classes.race_boards import Move
from gridlink.learn.store.classes.race_views import Snapshot
from gridlink.learn.store.folder import Store
from gridlink.limits import MAX_RACE_MOVES
from gridlink.web.classes.inviting import shown_invite
from gridlink.web.classes.referee import Referee
from gridlink.web.classes.teachers import Teacher
from gridlink.web.classes.watching import Watcher
from gridlink.web.game.session import LearnerId, OpenStore, milliseconds_now, private
from gridlink.web.workers import Lane, run_in

router = APIRouter()


class Track:
    """What all of a server's races share."""

    def __init__(self, store: Store) -> None:
        self.referee, self.watcher = Referee(store), Watcher(store)

    def judged(self, snapshot: Snapshot) -> Snapshot:
        """A finish is replayed when a screen first shows it, so a restart or a merge leaves none waiting."""
        if snapshot.has_unjudged:
            self.referee.call()
        return snapshot


async def _track(request: Request) -> Track:
    track: Track = request.app.state.track
    return track


OpenTrack = Annotated[Track, Depends(_track)]


class Moves(BaseModel, extra="forbid"):
    moves: Annotated[list[Move], Field(max_length=MAX_RACE_MOVES, fail_fast=True)]


def _timed(content: dict[str, Any]) -> Response:
    return private(content | {"now": milliseconds_now()})


@router.post("/{class_id}/races/{race}/moves")
async def moves(class_id: str, race: str, made: Moves, learner: LearnerId, store: OpenStore) -> Response:
    # The time is taken before any wait for a thread or for the database.
    take = partial(races.take_moves, store, learner, class_id, race, made.moves, milliseconds_now())
    return _timed({"moves": await run_in(Lane.RACE_MOVES, take)})


@router.get("/{class_id}/race")
async def pupil_view(class_id: str, learner: LearnerId, track: OpenTrack, seen: str = "") -> Response:
    snapshot = await track.watcher.news(class_id, None, lambda found: found.pupil_stamp(learner) == seen)
    return _timed(track.judged(snapshot).pupil_view(learner))


@router.get("/{class_id}/screen")
async def teacher_view(
    request: Request,
    class_id: str,
    learner: LearnerId,
    track: OpenTrack,
    race: str | None = None,
    seen: str = "",
) -> Response:
    snapshot = await track.watcher.news(class_id, race, lambda found: found.teacher_stamp(learner) == seen)
    view = track.judged(snapshot).teacher_view(learner)
    return _timed(view | {"invite": shown_invite(view["invite"], request)})


@router.post("/{class_id}/races")
async def open_race(teacher: Teacher, new: races.NewRace, track: OpenTrack) -> Response:
    await run_in(Lane.RACE_MOVES, partial(races.open_race, *teacher.of_class, new, milliseconds_now()))
    track.referee.call()
    return _timed({})


@router.post("/{class_id}/races/{race}/start")
def start(teacher: Teacher, race: str) -> Response:
    races.start_race(*teacher.of_class, race, milliseconds_now())
    return _timed({})


@router.post("/{class_id}/races/{race}/end")
def end(teacher: Teacher, race: str) -> Response:
    races.end_race(*teacher.of_class, race, milliseconds_now())
    return _timed({})
