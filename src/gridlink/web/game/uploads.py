"""Takes in bodies that may be large, so that they neither hold up small ones nor add up in memory."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

from anyio import Semaphore
from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from gridlink.grid.errors import GridlinkError
from gridlink.limits import MAX_SYNC_BATCH_BYTES, MAX_UPLOAD_SECONDS
from gridlink.web.refusals import RequestRefusedError
from gridlink.web.workers import Lane, run_in, until_stopped

_LARGE_BYTES = MAX_SYNC_BATCH_BYTES * 3 // 2


async def answer_upload(request: Request, work: Callable[[memoryview], Response], lane: Lane) -> Response:
    """Runs `work` on the body, in `lane` or in the one for large bodies."""
    body = bytearray()
    room_for_large: Semaphore = request.app.state.room_for_large_uploads
    async with AsyncExitStack() as held:
        try:
            with until_stopped():
                async with asyncio.timeout(MAX_UPLOAD_SECONDS):
                    async for chunk in request.stream():
                        body += chunk
                        if len(body) > _LARGE_BYTES and lane is not Lane.LARGE_UPLOADS:
                            lane = Lane.LARGE_UPLOADS
                            await held.enter_async_context(room_for_large)
        except (TimeoutError, ClientDisconnect):
            message = f"the upload did not arrive within {MAX_UPLOAD_SECONDS} seconds"
            late = GridlinkError(message, "upload_too_slow", limit=MAX_UPLOAD_SECONDS)
            raise RequestRefusedError(408, late) from None
        return await run_in(lane, partial(work, memoryview(body)))
