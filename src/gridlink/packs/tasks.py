"""Tasks in batches, and their results in order, wherever they run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Callable[[], Result]
# Starts a task, and gives a function that waits for its result.
Submit = Callable[[Task[Result]], Callable[[], Result]]

# Enough that one slow task leaves no worker idle.
TASKS_AHEAD_PER_WORKER = 8


def batches(items: Iterable[Item], cost: Callable[[Item], float], limit: float) -> Iterator[list[Item]]:
    """Runs of items, each ending when its cost reaches `limit`."""
    batch, total = [], 0.0
    for item in items:
        batch.append(item)
        total += cost(item)
        if total >= limit:
            yield batch
            batch, total = [], 0.0
    if batch:
        yield batch


def in_order(tasks: Iterable[Task[Result]], submit: Submit[Result], workers: int) -> Iterator[Result]:
    pending: deque[Callable[[], Result]] = deque()
    for task in tasks:
        pending.append(submit(task))
        if len(pending) >= TASKS_AHEAD_PER_WORKER * workers:
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()
