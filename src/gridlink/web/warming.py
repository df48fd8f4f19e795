"""Gets the process ready, so that no player waits for compiling or for another's work."""

import atexit
import gc
import logging
import subprocess
import sys
from collections.abc import Callable
from threading import Thread

import gridlink as gl


class _OnFirstRecord(logging.Handler):
    def __init__(self, announce: Callable[[], None]) -> None:
        super().__init__()
        self.announce = announce
        self.announced = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self.announced:
            self.announce()
        self.announced = True


def warm_first_board(announce_compiling: Callable[[], None]) -> bool:
    """Whether it had to compile. What compiles later, in the background, is not announced."""
    compilations, notice = logging.getLogger("gridlink.compile"), _OnFirstRecord(announce_compiling)
    compilations.setLevel(logging.INFO)
    compilations.handlers = [notice]
    dealt = _small_deal()
    dealt.board.moves()
    dealt.board.link(*dealt.solution[0])
    compilations.handlers = []
    return notice.announced


def warm_solver_in_background(*, first_run: bool) -> None:
    def warm() -> None:
        if first_run:
            _fill_cache_in_another_process()
        _warm_solver()

    Thread(target=warm, name="warm-solver", daemon=True).start()


def keep_pauses_short() -> None:
    # A move would otherwise wait 5 ms each time that it needs the GIL from a thread that is dealing,
    # and some 80 ms whenever the collector walks through Numba's objects.
    sys.setswitchinterval(0.0002)
    gc.freeze()


def _fill_cache_in_another_process() -> None:
    """Compiling here would hold the GIL, and the lock that Numba needs even to load any other kernel."""
    quiet = subprocess.DEVNULL
    compiler = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdout=quiet, stderr=quiet)
    atexit.register(compiler.kill)
    compiler.wait()


def _warm_solver() -> None:
    dealt = _small_deal()
    dealt.board.shifts(*dealt.solution[0])
    gl.solve(dealt.board.play(*dealt.solution[0]))


def _small_deal() -> gl.Deal:
    return gl.deal(4, 4, sides=True, seed=0)


if __name__ == "__main__":
    _warm_solver()
