"""Puts the server together."""

from importlib.metadata import version
from importlib.util import find_spec

from fastapi import FastAPI

from gridlink.web import pages, refusals
from gridlink.web.guards import EngineCors, Guard
from gridlink.web.settings import Settings


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="gridlink",
        version=version("gridlink"),
        # FastAPI's own reference pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    refusals.install(app)
    # Routes are tried in order, and moves are the commonest request.
    if find_spec("gridlink.web.game"):
        from gridlink.web.game import routes as game

        game.install(app, settings)
    pages.install(app)
    app.add_middleware(Guard, settings)
    if settings.allowed_origins:
        app.add_middleware(EngineCors, settings.allowed_origins)
    return app
