"""Compiles the kernels before anyone waits for them."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from numba.core import event

import gridlink as gl


class _FirstCompile(event.Listener):  # type: ignore[misc]
    """Numba reports a compilation only when its cache has missed."""

    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce: Callable[[], None] | None = announce

    def on_start(self, _: object) -> None:
        if self.announce:
            self.announce()
            self.announce = None

    def on_end(self, _: object) -> None:
        pass


def warm_first_board(announce_compiling: Callable[[], None]) -> None:
    with event.install_listener("numba:compile", _FirstCompile(announce_compiling)), suppress(ImportError):
        dealt = gl.deal(4, 4, sides=True, seed=0)
        dealt.board.moves()
        dealt.board.link(*dealt.solution[0])


def warm_solver_in_background() -> None:
    Thread(target=_warm_solver, name="warm-solver", daemon=True).start()


def _warm_solver() -> None:
    with suppress(ImportError):
        gl.solve(gl.deal(4, 4, sides=True, seed=0).board)
