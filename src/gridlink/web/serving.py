"""Runs the app under uvicorn."""

import asyncio
import socket
import sys
import webbrowser
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI

from gridlink.web import workers
from gridlink.web.workers import Lane, StoppingError, run_in


class Server(uvicorn.Server):
    """Opens `page` in the browser once it is up."""

    def __init__(self, app: FastAPI, page: str | None) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._page = page

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # A sync needs the GIL many times, and would wait 5 ms each time for an import or a compile.
        sys.setswitchinterval(0.0002)
        await super().startup(sockets)
        if self._page:
            self._opening = asyncio.create_task(_open(self._page))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every answer before it tells the app, and a race's screen would not give one.
        workers.stop()
        await super().shutdown(sockets)


async def _open(page: str) -> None:
    # A browser that runs in the terminal does not return until it is closed.
    with suppress(StoppingError):
        await run_in(Lane.BROWSER, partial(webbrowser.open, page))
