"""Adds the game to the server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

from anyio import Semaphore
from fastapi import FastAPI, Request, Response

from gridlink.grid.errors import GridlinkError
from gridlink.learn.store.database import NotFoundError, StorageError
from gridlink.learn.store.folder import Store
from gridlink.learn.store.room import FolderFullError
from gridlink.learn.store.sync import OldPageError
from gridlink.limits import MAX_LARGE_UPLOADS
from gridlink.web.game import decks, progress, session, sharing
from gridlink.web.guards import GAME_PATH
from gridlink.web.refusals import refusal
from gridlink.web.settings import Settings

ROUTERS = (progress.router, session.router, sharing.router, decks.router)
_STATUSES: dict[type[Exception], int] = {
    NotFoundError: 404,
    OldPageError: 409,
    StorageError: 507,
    FolderFullError: 507,
}


def install(app: FastAPI, settings: Settings) -> None:
    """Opens the database, and raises a StorageError if it cannot be used."""
    app.state.store = store = Store(settings.data_dir, settings.max_data_bytes)
    app.state.room_for_large_uploads = Semaphore(MAX_LARGE_UPLOADS)
    for router in ROUTERS:
        app.include_router(router, prefix=GAME_PATH.rstrip("/"), include_in_schema=False)

    async def refuse(_: Request, error: GridlinkError) -> Response:
        return refusal(_STATUSES[type(error)], error)

    for error_type in _STATUSES:
        app.exception_handler(error_type)(refuse)

    inner_lifespan = app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[Any]:
        with closing(store):
            async with inner_lifespan(app) as state:
                yield state

    app.router.lifespan_context = lifespan
