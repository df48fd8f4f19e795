"""The one way in which the server runs slow work: on AnyIO's threads, in a lane for each kind of work.

FastAPI runs a plain `def` route on the same threads, in AnyIO's default lane, which is left to short ones.
No kernel may run on the event loop: its first call imports Numba, and may compile for many seconds.
Ctrl-C abandons all work, and since AnyIO's threads are daemons, nothing waits for it.
"""

import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial, wraps
from threading import get_ident
from typing import Any, ParamSpec, TypeVar

from anyio import CancelScope, CapacityLimiter, move_on_after, to_thread
from anyio.lowlevel import RunVar

from gridlink.grid.errors import GridlinkError
from gridlink.limits import MAX_API_SEARCHES, MAX_API_WAIT_SECONDS
from gridlink.web.refusals import RequestRefusedError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Lane(Enum):
    """Work queues only behind work of its own lane."""

    SEARCHES = auto()
    BRIEF_CALLS = auto()
    SYNCS = auto()
    FILES = auto()
    LARGE_UPLOADS = auto()
    RACE_MOVES = auto()
    RACE_SNAPSHOTS = auto()
    REFEREE = auto()
    BROWSER = auto()


_THREADS = {
    Lane.SEARCHES: MAX_API_SEARCHES,
    Lane.BRIEF_CALLS: 8,
    # Parsing holds the GIL, so more threads would be no quicker, and each would need memory.
    Lane.SYNCS: 4,
    Lane.FILES: 2,
    Lane.LARGE_UPLOADS: 1,
    # Writes take turns, but the next few wait at the database, and so need no turn of a busy event loop.
    Lane.RACE_MOVES: 8,
    # One, so that a crowd makes one snapshot.
    Lane.RACE_SNAPSHOTS: 1,
    Lane.REFEREE: 1,
    Lane.BROWSER: 1,
}


class StoppingError(RequestRefusedError):
    def __init__(self) -> None:
        super().__init__(503, GridlinkError("the server is stopping", "server_stopping"))


class _Workers:
    """One for each event loop."""

    def __init__(self) -> None:
        self.places = {lane: CapacityLimiter(count) for lane, count in _THREADS.items()}
        self.waits: set[CancelScope] = set()
        self.is_stopping = False


_of_the_loop: RunVar[_Workers] = RunVar("workers")


def _workers() -> _Workers:
    if _of_the_loop.get(None) is None:
        _of_the_loop.set(_Workers())
    return _of_the_loop.get()


def stop() -> None:
    """Ends every wait, now and later, with a StoppingError."""
    workers = _workers()
    workers.is_stopping = True
    for wait in workers.waits:
        wait.cancel()


@contextmanager
def until_stopped() -> Iterator[None]:
    """Put it around whatever may keep a request waiting."""
    workers = _workers()
    if workers.is_stopping:
        raise StoppingError
    with CancelScope() as wait:
        workers.waits.add(wait)
        try:
            yield
        finally:
            workers.waits.remove(wait)
    if wait.cancelled_caught:
        raise StoppingError


async def run_in(lane: Lane, work: Callable[[], Result]) -> Result:
    return await _on_a_thread(work, _workers().places[lane])


async def _on_a_thread(work: Callable[[], Result], places: CapacityLimiter) -> Result:
    with until_stopped():
        return await to_thread.run_sync(work, abandon_on_cancel=True, limiter=places)


class _Compiles(logging.Handler):
    """Knows whether a piece of work that began to compile is still running."""

    def __init__(self) -> None:
        super().__init__()
        self._has_compiled: dict[int, bool] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if get_ident() in self._has_compiled:
            self._has_compiled[get_ident()] = True

    def watching(self, work: Callable[[], Result]) -> Result:
        self._has_compiled[get_ident()] = False
        try:
            return work()
        finally:
            del self._has_compiled[get_ident()]

    @property
    def under_way(self) -> bool:
        return any(self._has_compiled.copy().values())


_compiles = _Compiles()
logging.getLogger("gridlink.compile").addHandler(_compiles)
logging.getLogger("gridlink.compile").setLevel(logging.INFO)


def in_worker(route: Callable[Arguments, Result]) -> Callable[Arguments, Coroutine[Any, Any, Result]]:
    """Runs a route as a search. Kernels release the GIL, so the server goes on answering."""

    @wraps(route)
    async def run(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        return await run_in_worker(partial(route, *arguments, **named), brief=False)

    return run


async def run_in_worker(work: Callable[[], Result], *, brief: bool) -> Result:
    """For the API and the lab, which refuse work that has queued too long.

    Work that is `brief` once it has been compiled does not queue behind searches.
    """
    places = _workers().places[Lane.BRIEF_CALLS if brief else Lane.SEARCHES]
    with until_stopped():
        await _take_one_of(places)
    try:
        # The place is already held.
        return await _on_a_thread(partial(_compiles.watching, work), CapacityLimiter(1))
    finally:
        places.release()


async def _take_one_of(places: CapacityLimiter) -> None:
    """A wait for the compiler is not the server being busy, so it is never refused."""
    while True:
        was_compiling = _compiles.under_way
        with move_on_after(MAX_API_WAIT_SECONDS):
            await places.acquire()
            return
        if not (was_compiling or _compiles.under_way):
            detail = f"the server is busy with {places.total_tokens} other searches; try again shortly"
            busy = GridlinkError(detail, "server_busy", limit=places.total_tokens)
            raise RequestRefusedError(429, busy, {"Retry-After": "5"})
