"""Serves the pages and their files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"
_PAGES = {"/": "index.html", "/lab": "lab/index.html", "/docs": "reference/index.html"}

# Some systems map these wrongly or not at all, and a browser will not run a module of the wrong type.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("font/woff2", ".woff2")


class _CachedFiles(StaticFiles):
    """Code is checked on every visit, so that an upgrade never mixes old modules with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        is_asset = Path(path).parts[0] == "assets"
        response.headers["cache-control"] = "max-age=86400" if is_asset else "no-cache"
        return response


def install(app: FastAPI) -> None:
    files = _CachedFiles(directory=STATIC)
    app.mount("/static", GZipMiddleware(files, compresslevel=6))

    async def page(request: Request) -> Response:
        return await files.get_response(_PAGES[request.scope["path"]], request.scope)

    async def health(_: Request) -> Response:
        return Response(status_code=204)

    app.add_route("/api/health", health, include_in_schema=False)
    for path in _PAGES:
        app.add_route(path, page, include_in_schema=False)
