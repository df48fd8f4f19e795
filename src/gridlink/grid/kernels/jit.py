"""How gridlink compiles: five decorators, and a cache that cannot go stale.

A kernel allocates nothing. Python passes in all its memory, so kernels run without reference counting,
and one that stops in the middle of a search can go on from the same memory later.
"""

import hashlib
import inspect
import logging
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from platformdirs import user_cache_path

from gridlink.grid.budget import search_clock
from gridlink.grid.kernels.subroutines import register_subroutine

Function = TypeVar("Function", bound=Callable[..., Any])

CHECKED = bool(numba.config.BOUNDSCHECK)
# Checked builds pass array slices around where fast builds pass pointers, so they count references.
_OPTIONS = {"_nrt": CHECKED, "error_model": "numpy", "no_cfunc_wrapper": True}


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs each real compilation, so that a command can explain the pause. A cache hit logs nothing."""

    def on_start(self, compilation: Any) -> None:
        function = compilation.data["dispatcher"].py_func
        if function in _entry_points:
            logging.getLogger("gridlink.compile").info("compiling %s (first run only)", function.__name__)

    def on_end(self, compilation: Any) -> None:
        pass


class _ClockStopper(event.Listener):  # type: ignore[misc]
    def on_start(self, _: Any) -> None:
        search_clock.stop()

    def on_end(self, _: Any) -> None:
        search_clock.go_on()


class _CacheWhileThereIsRoom(caching.FunctionCache):  # type: ignore[misc]
    """With `cache=True`, a full disk would fail the call that has just been compiled."""

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


_entry_points: set[Callable[..., Any]] = set()
event.register("numba:compile", _CompileNotice())
event.register("numba:compiler_lock", _ClockStopper())


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    return _entry_point(function, nogil=True)


def quick_kernel(function: Function) -> Function:
    """A kernel that keeps the GIL, for work so short that handing the GIL over would cost more."""
    return _entry_point(function, nogil=False)


def direct_kernel(function: Function) -> Function:
    """A quick kernel that is only ever given one set of types, and is called as `module.name(…)`.

    The first call puts the machine code in its place, which spares later calls Numba's look at their types.
    """
    dispatcher: Any = quick_kernel(function)

    @wraps(function)
    def first_call(*arguments: Any) -> Any:
        compiled = dispatcher.compile(tuple(map(numba.typeof, arguments)))
        function.__globals__[function.__name__] = compiled
        return compiled(*arguments)

    return cast(Function, first_call)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, as part of its callers."""
    register_subroutine(function, forceinline=False, **_OPTIONS)
    return function


def inlined(function: Function) -> Function:
    """An inner function for hot loops, with no call left in the machine code."""
    register_subroutine(function, forceinline=True, **_OPTIONS)
    return function


def _entry_point(function: Function, *, nogil: bool) -> Function:
    _entry_points.add(function)
    folder = _cache_folder(Path(inspect.getfile(function)).parent)
    # Numba reads this setting as it opens a cache; other users of Numba get their own value back.
    outer_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder or ""
    try:
        dispatcher = numba.njit(nogil=nogil, **_OPTIONS)(function)
        if folder:
            dispatcher._cache = _CacheWhileThereIsRoom(function)
        return cast(Function, dispatcher)
    finally:
        numba.config.CACHE_DIR = outer_folder


@cache
def _cache_folder(package: Path) -> str | None:
    """A writable folder named for the sources, since Numba misses edits to a callee in another file."""
    digest = hashlib.sha256(bytes([CHECKED]))
    for source in sorted({*package.glob("*.py"), *Path(__file__).parent.glob("*.py")}):
        digest.update(source.read_bytes())
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("gridlink", appauthor=False))
    folder = root / f"kernels-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)
