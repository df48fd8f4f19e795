"""Serves the game's site, and the pages of the lab and the API reference."""

import gzip
import mimetypes
from functools import cache
from pathlib import Path, PurePath

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from gridlink.export import site
from gridlink.export.folders import CLIENT
from gridlink.export.policy import allowing_inline, content_security_policy

_PAGES = {"/lab": "lab/index.html", "/docs": "reference/index.html"}
_GZIP_LEVEL = 6
_PACKED_ALREADY = (".mp3", ".png", ".woff2")

# Some systems map these wrongly or not at all, and a browser will not run a module of the wrong type.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("font/woff2", ".woff2")
mimetypes.add_type("application/manifest+json", ".webmanifest")


class _CachedFiles(StaticFiles):
    """Code is checked on every visit, so that an upgrade never mixes old modules with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        is_asset = Path(path).parts[0] == "assets"
        response.headers["cache-control"] = "max-age=86400" if is_asset else "no-cache"
        return response


def install(app: FastAPI) -> None:
    files = _CachedFiles(directory=CLIENT)
    app.mount("/static", GZipMiddleware(files, compresslevel=_GZIP_LEVEL))

    async def page(request: Request) -> Response:
        return await files.get_response(_PAGES[request.scope["path"]], request.scope)

    async def health(_: Request) -> Response:
        return Response(status_code=204)

    # While the browser is starting, and once: a class's first requests would each build it.
    app.router.on_startup.append(_site)
    app.add_route("/api/health", health, include_in_schema=False)
    for path in _PAGES:
        app.add_route(path, page, include_in_schema=False)
    for path in ("", site.PAGE, site.WORKER, site.MANIFEST, f"{site.FOLDER}/{{name}}"):
        app.add_route(f"/{path}", _site_file, include_in_schema=False)


def _site_file(request: Request) -> Response:
    name = request.scope["path"][1:] or site.PAGE
    if (file := _site().get(name)) is None:
        raise HTTPException(404)
    is_named_by_content = PurePath(name).parent.name == site.FOLDER
    headers = {"cache-control": "max-age=31536000, immutable" if is_named_by_content else "no-cache"}
    if isinstance(file, Path) and file.suffix in _PACKED_ALREADY:
        return FileResponse(file, headers=headers)
    headers["vary"] = "accept-encoding"
    if name == site.PAGE:
        policy = content_security_policy(request.headers.get("user-agent"))
        headers["content-security-policy"] = allowing_inline(policy, site.inline_script())
        headers["vary"] += ", user-agent"
    if "gzip" in request.headers.get("accept-encoding", ""):
        file, headers["content-encoding"] = _packed(name), "gzip"
    return Response(site.bytes_of(file), headers=headers, media_type=mimetypes.guess_type(name)[0])


@cache
def _site() -> site.Files:
    return site.site_files(has_server=True)


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(site.bytes_of(_site()[name]), _GZIP_LEVEL)
