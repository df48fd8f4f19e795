"""Running many tasks on all cores or on a cluster, with results in order and few of them in memory."""

import itertools
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from gridlink.grid.cores import usable_cores
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_WORKERS
from gridlink.packs.tasks import Result, Task, in_order

# About what it takes to start processes, so a job that ends sooner is quicker without them.
SOLO_SECONDS = 1.0
# Windows cannot wait on more at once, and Python refuses a larger pool there.
_MOST_PROCESSES_ON_WINDOWS = 61


@dataclass(frozen=True)
class Workers:
    """Where tasks run: on `count` cores (by default all), or on the Dask cluster of `scheduler`."""

    count: int | None = None
    scheduler: str | None = None
    tell: Callable[[str], None] = lambda news: None
    """Is told when there is a wait to explain."""

    def __post_init__(self) -> None:
        if self.count is not None and self.scheduler is not None:
            raise GridlinkError(
                "give a number of workers or a scheduler, not both: a cluster has its own",
                "conflicting_options",
                names=["workers", "scheduler"],
            )
        if self.count is not None and not 1 <= self.count <= MAX_WORKERS:
            raise LimitError(
                f"the number of workers must be from 1 to the limit of {MAX_WORKERS}",
                "bad_worker_count",
                limit=MAX_WORKERS,
            )

    def results(
        self, tasks: Iterable[Task[Result]], *, threads: bool = False
    ) -> Generator[Result, None, None]:
        """The result of each task, in order. Ask for `threads` if the tasks release the GIL."""
        tasks = iter(tasks)
        if self.scheduler is not None:
            from gridlink.packs.cluster import cluster_results

            yield from cluster_results(tasks, self.scheduler, self.tell)
            return
        count = self.count or usable_cores()
        if count == 1:
            yield from (task() for task in tasks)
        elif threads:
            # Unlike an executor's, these threads do not hold up the exit after Ctrl-C.
            with ThreadPool(count) as pool:
                yield from in_order(tasks, lambda task: partial(_awaited, pool.apply_async(task)), count)
        else:
            yield from _solo_results(tasks, SOLO_SECONDS if self.count is None else 0)
            if (task := next(tasks, None)) is not None:
                yield from _process_results(itertools.chain([task], tasks), count)


def _awaited(result: AsyncResult[Result]) -> Result:
    """A wait with no timeout sleeps through a Ctrl-C that comes just as it begins."""
    while not result.ready():
        result.wait(0.2)
    return result.get()


def _solo_results(tasks: Iterator[Task[Result]], seconds: float) -> Iterator[Result]:
    """The first task, which compiles once what every worker would, and those of the next `seconds`."""
    deadline = None
    for task in tasks:
        yield task()
        deadline = deadline or monotonic() + seconds
        if monotonic() >= deadline:
            return


def _process_results(tasks: Iterator[Task[Result]], count: int) -> Iterator[Result]:
    if sys.platform == "win32":
        count = min(count, _MOST_PROCESSES_ON_WINDOWS)
    # Forking is unsafe beside the progress bar's thread.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    # Results travel in files. If a worker ends while it sends a long message, this pool and loky hang for
    # good, and Pebble holds up the other workers for a minute.
    mailbox = TemporaryDirectory(prefix="gridlink-", ignore_cleanup_errors=True)
    pool = ProcessPoolExecutor(count, context, initializer=_start_worker, initargs=(lifeline, mailbox.name))
    numbers = itertools.count()

    def submit(task: Task[Result]) -> Callable[[], Result]:
        path = Path(mailbox.name, str(next(numbers)))
        with _interrupts_blocked():
            written = pool.submit(_write_result, task, path)

        def read_result() -> Result:
            written.result()
            result: Result = pickle.loads(path.read_bytes())
            path.unlink()
            return result

        return read_result

    try:
        with mailbox, pool, lifeline, held_end:
            yield from in_order(tasks, submit, count)
    except BrokenProcessPool:
        raise GridlinkError(
            "a worker process was killed; run the same command again to resume", "worker_killed"
        ) from None


def _write_result(task: Task[Result], path: Path) -> None:
    path.write_bytes(pickle.dumps(task()))


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A process started in here inherits the block, so Ctrl-C cannot make it fail while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, mailbox: str) -> None:
    """A worker leaves Ctrl-C to its parent, and ends as soon as the parent lets go of it or dies."""

    def end_with_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            shutil.rmtree(mailbox, ignore_errors=True)
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
