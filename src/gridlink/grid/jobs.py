"""Runs a job of the kernels (see kernels/jobs.py): gives it memory, and reads the clock when it pauses."""

import struct
from collections.abc import Callable, Mapping
from importlib import import_module
from threading import Event
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy import empty
from numpy.typing import NDArray

from gridlink.grid import kernels
from gridlink.grid.budget import checked_steps, deadline_after, search_clock
from gridlink.grid.signals import DONE, FIRST_JOB_WORDS, GROW, PAUSE, START

if TYPE_CHECKING:
    from gridlink.grid.kernels.structs import Struct

Memory = NDArray[np.int64]
WORD, NUMBER = np.dtype(np.int64), np.dtype(np.int32)
Frame = TypeVar("Frame", bound="Struct")

# A few milliseconds, so that timeouts and Ctrl-C are prompt. A step is about one link test.
_SLICE_STEPS = 400_000
# The three fields that follow a job's arena. Set one at a time, they take a twentieth of a small job.
_write_settings: Callable[..., None] = struct.Struct("3q").pack_into
_ARENA_BYTES = 16


class Routines(dict[int, Callable[[Memory], int]]):
    """Kernels by number, each imported when a job first needs it. A name is "module.function"."""

    def __init__(self, package: str, names: Mapping[int, str]) -> None:
        self.package, self.names = package, names

    def __missing__(self, routine: int) -> Callable[[Memory], int]:
        module, _, function = self.names[routine].rpartition(".")
        self[routine] = getattr(import_module(f"{self.package}.{module}"), function)
        return self[routine]


def first_frame(kind: type[Frame], memory: Memory) -> Frame:
    """The struct that a job's first routine worked on, which holds the result."""
    return kind(memory, kernels.jobs.FIRST_FRAME)


def run_job(
    routines: Routines,
    start: Callable[..., int],
    inputs: tuple[Any, ...],
    timeout: float | None,
    max_steps: int | None,
    state: int = 0,
    interrupted: Event | None = None,
) -> Memory:
    """The job's memory when it is done. `state` is that of its random generator."""
    deadline, memory = deadline_after(timeout), empty(FIRST_JOB_WORDS, WORD)
    _write_settings(memory, _ARENA_BYTES, checked_steps(max_steps), _SLICE_STEPS, state)
    signal = start(memory, *inputs)
    while signal != DONE:
        if signal == PAUSE:
            job = kernels.jobs.Job(memory)
            job.is_late |= search_clock.now() >= deadline or bool(interrupted and interrupted.is_set())
            signal = job.routine
        elif signal == GROW:
            job = kernels.jobs.Job(memory)
            # The system backs the new pages only as the job reaches them.
            small, memory = memory, empty(job.arena.used + FIRST_JOB_WORDS, WORD)
            memory[: len(small)] = small
            signal = job.routine
        signal = start(memory, *inputs) if signal == START else routines[signal](memory)
    return memory
