"""Has finishes replayed in the background, so that no request waits for the engine to compile."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from gridlink.learn.store.classes.race_boards import RaceBoard
from gridlink.learn.store.classes.races import replay_finishes
from gridlink.learn.store.database import StorageError
from gridlink.learn.store.folder import Store
from gridlink.web.workers import Lane, StoppingError, run_in

_WARM_UP = partial(RaceBoard(cols=2, tiles=[(0, 0), (0, 1), (1, 0), (1, 1)]).is_cleared, [(1, 2), (3, 4)])


class Referee:
    def __init__(self, store: Store) -> None:
        self._store, self._is_wanted = store, False
        self._working: asyncio.Task[None] | None = None

    def call(self) -> None:
        """Returns at once. The call as a lobby opens lets the engine compile before the first move."""
        self._is_wanted = True
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())

    async def _work(self) -> None:
        with suppress(StoppingError):
            while self._is_wanted:
                self._is_wanted = False
                await run_in(Lane.REFEREE, self._judge)

    def _judge(self) -> None:
        _WARM_UP()
        try:
            replay_finishes(self._store)
        except StorageError as error:
            # Each screen that still shows a finish as waiting calls again.
            logging.getLogger("gridlink").warning("Finishes cannot be replayed just now: %s", error)
