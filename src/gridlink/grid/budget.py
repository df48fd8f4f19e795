"""Time and step limits for searches that run in slices."""

import threading
from math import inf
from numbers import Real
from reprlib import repr as brief
from time import monotonic

from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError
from gridlink.grid.signals import NO_STEP_LIMIT


class SearchClock(threading.local):
    """Each thread's clock stands still while it compiles or loads a kernel, or waits for one that does."""

    _stops = 0
    _lost = 0.0

    def now(self) -> float:
        return monotonic() - self._lost

    def stop(self) -> None:
        if self._stops == 0:
            self._stopped_at = monotonic()
        self._stops += 1

    def go_on(self) -> None:
        self._stops -= 1
        if self._stops == 0:
            self._lost += monotonic() - self._stopped_at


search_clock = SearchClock()


def deadline_after(timeout: float | None) -> float:
    if timeout is None:
        return inf
    if not ((type(timeout) is float or isinstance(timeout, Real)) and timeout >= 0):
        raise GridlinkError.coded("bad_timeout", got=brief(timeout))
    return search_clock.now() + timeout if timeout < 1e18 else inf


def checked_steps(max_steps: int | None) -> int:
    steps = NO_STEP_LIMIT if max_steps is None else whole_number(max_steps, "max_steps", least=0)
    return steps if steps < NO_STEP_LIMIT else NO_STEP_LIMIT
