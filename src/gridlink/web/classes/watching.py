"""Long polling: an answer about a race is held until there is news.

Those who wait for one class share one reader. It asks the database, so it hears of other servers' writes too.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from time import monotonic

from gridlink.grid.errors import GridlinkError
from gridlink.learn.store.classes.race_views import Snapshot, version_of
from gridlink.learn.store.folder import Store
from gridlink.web.workers import Lane, StoppingError, run_in, until_stopped

# Under the 10 s that the game waits for an answer, and any proxy's patience.
HOLD_SECONDS = 8.0
_LOOK_SECONDS = 0.15


class Watcher:
    def __init__(self, store: Store) -> None:
        self._reader = store.reader
        self._next: dict[tuple[str, str | None, int], asyncio.Task[Snapshot | None]] = {}
        self._taken = lru_cache(32)(lambda class_id, race, _version: Snapshot(store.reader, class_id, race))

    async def news(self, class_id: str, race: str | None, is_seen: Callable[[Snapshot], bool]) -> Snapshot:
        """The first snapshot that is not seen, or the last when the time is up."""
        deadline = monotonic() + HOLD_SECONDS
        with until_stopped():
            snapshot = await self._look(class_id, race)
            while is_seen(snapshot) and (left := deadline - monotonic()) > 0:
                key = class_id, race, snapshot.version
                if key not in self._next:
                    self._next[key] = asyncio.create_task(self._after(*key))
                for done in (await asyncio.wait([self._next[key]], timeout=left))[0]:
                    snapshot = done.result() or await self._look(class_id, race)
        return snapshot

    async def _look(self, class_id: str, race: str | None) -> Snapshot:
        def look() -> Snapshot:
            return self._taken(class_id, race, version_of(self._reader, class_id))

        return await run_in(Lane.RACE_SNAPSHOTS, look)

    async def _after(self, class_id: str, race: str | None, version: int) -> Snapshot | None:
        """None if it cannot be read: each who waits then finds out why."""
        deadline = monotonic() + HOLD_SECONDS
        try:
            with suppress(GridlinkError, StoppingError):
                while True:
                    await asyncio.sleep(_LOOK_SECONDS)
                    snapshot = await self._look(class_id, race)
                    if snapshot.version != version or monotonic() > deadline:
                        return snapshot
            return None
        finally:
            del self._next[class_id, race, version]
