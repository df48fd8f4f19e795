"""Running tasks on Dask `distributed`, which runs again whatever a lost worker held."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from gridlink.grid.errors import GridlinkError
from gridlink.limits import MAX_SCHEDULER_WAIT_SECONDS, MAX_WORKER_WAIT_SECONDS
from gridlink.packs.tasks import Result, Task, in_order

# Tasks are queued for at least this many threads, so that workers which join late have some.
LEAST_THREADS = 8
_WATCH_SECONDS = 1


def cluster_results(
    tasks: Iterable[Task[Result]], address: str, tell: Callable[[str], None]
) -> Iterator[Result]:
    try:
        from distributed import KilledWorker
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise GridlinkError(
            "a scheduler needs the cluster extra: pip install 'gridlink[cluster]'", "no_cluster_extra"
        ) from None
    # Dask logs a traceback for faults that it mends itself, or that end in one of the errors below.
    with silence_logging_cmgr(logging.CRITICAL), _connected(address) as client:
        release = version("gridlink")

        def submit(task: Task[Result]) -> Callable[[], Result]:
            future = client.submit(_run_on_worker, task, release, pure=False)
            return lambda: _result(future, client, address, tell)

        try:
            _wait_for_a_worker(client, address)
            yield from in_order(tasks, submit, max(LEAST_THREADS, sum(client.nthreads().values())))
        except (CancelledError, KilledWorker, OSError, RuntimeError) as error:
            raise GridlinkError(
                f"the cluster at {address} failed ({error}); run the same command again to resume",
                "cluster_failed",
                address=address,
                cause=str(error),
            ) from None


def _result(future: Any, client: Any, address: str, tell: Callable[[str], None]) -> Any:
    """Dask itself would wait for good for a worker to take the place of the last one."""
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=_WATCH_SECONDS)
        if not client.nthreads():
            tell(f"{address} has lost every worker; waiting {MAX_WORKER_WAIT_SECONDS} s for another")
            _wait_for_a_worker(client, address)


def _wait_for_a_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=MAX_WORKER_WAIT_SECONDS)
    except TimeoutError:
        raise GridlinkError(
            f"{address} has no workers; start one with `dask worker {address}` and run this again",
            "no_cluster_workers",
            address=address,
        ) from None


def _connected(address: str) -> Any:
    from distributed import Client

    if not address.strip():
        raise GridlinkError(
            "the scheduler's address is empty; it looks like tcp://HOST:8786", "empty_scheduler_address"
        )
    try:
        return Client(address, timeout=MAX_SCHEDULER_WAIT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GridlinkError(
            f"cannot reach a Dask scheduler at {address}: {error}",
            "scheduler_unreachable",
            address=address,
            cause=str(error),
        ) from None


def _run_on_worker(task: Task[Result], release: str) -> Result:
    # Another release may deal other boards from the same seed.
    if (installed := version("gridlink")) != release:
        raise GridlinkError(
            f"a worker has gridlink {installed}, but this machine has {release}",
            "worker_release_differs",
            worker=installed,
            release=release,
        )
    return task()
