"""Adds classes to a server that has the game."""

from fastapi import FastAPI

from gridlink.web.classes import pupils, racing, teachers
from gridlink.web.classes.tries import Tries
from gridlink.web.guards import GAME_PATH

ROUTERS = (racing.router, pupils.router, teachers.router)


def install(app: FastAPI) -> None:
    app.state.tries, app.state.track = Tries(), racing.Track(app.state.store)
    for router in ROUTERS:
        app.include_router(router, prefix=f"{GAME_PATH}classes", include_in_schema=False)
