"""Threads for the API's and the lab's searches, apart from those that serve players."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import HTTPException

SEARCHES_AT_ONCE = 4
MAX_WAIT_SECONDS = 10

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_places: RunVar[CapacityLimiter] = RunVar("places")


def in_worker(route: Callable[Arguments, Result]) -> Callable[Arguments, Coroutine[Any, Any, Result]]:
    """Runs a route on a search thread. Kernels release the GIL, so the server goes on answering."""

    @wraps(route)
    async def run(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        places = _shared_places()
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await places.acquire()
        except TimeoutError:
            detail = f"the server is busy with {SEARCHES_AT_ONCE} other searches; try again shortly"
            raise HTTPException(429, detail, {"Retry-After": "5"}) from None
        try:
            return await to_thread.run_sync(partial(route, *arguments, **named), limiter=CapacityLimiter(1))
        finally:
            places.release()

    return run


def _shared_places() -> CapacityLimiter:
    if _places.get(None) is None:
        _places.set(CapacityLimiter(SEARCHES_AT_ONCE))
    return _places.get()
