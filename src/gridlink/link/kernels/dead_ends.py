"""Positions that the search has exhausted. Keys are kept whole, so a hash collision can only cost time."""

from typing import NamedTuple

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words
from gridlink.grid.kernels.random import scrambled

# In `state`.
SLOTS, BURIED = range(2)
FIRST_SLOTS, MOST_SLOTS = 256, 4_000_000


class DeadEnds(NamedTuple):
    state: Words
    keys: Words  # the key of the position at each depth of the search
    key_size: int
    table: Words  # a hash for each slot, then a key for each slot
    room: int  # the slots that fit in the memory at hand
    most_slots: int


@inner
def clear(dead_ends: DeadEnds, slots: int) -> None:
    dead_ends.state[SLOTS], dead_ends.state[BURIED] = slots, 0
    for slot in range(slots):
        dead_ends.table[slot] = 0


@inlined
def keep_roomy(dead_ends: DeadEnds) -> bool:
    """Start a larger table when this one gets crowded. False if that needs more memory."""
    slots = dead_ends.state[SLOTS]
    if 4 * dead_ends.state[BURIED] > slots and slots < dead_ends.most_slots:
        slots = min(16 * slots, dead_ends.most_slots)
        if slots > dead_ends.room:
            return False
        clear(dead_ends, slots)
    return True


@inlined
def _slot(dead_ends: DeadEnds, depth: int) -> tuple[int, np.int64]:
    """Where the key at this depth belongs, and its hash, which is never 0."""
    mixed = np.uint64(0)
    for word in range(depth * dead_ends.key_size, (depth + 1) * dead_ends.key_size):
        mixed = scrambled(mixed + np.uint64(dead_ends.keys[word]))
    digest = np.int64(mixed >> np.uint64(1)) | 1
    return (digest >> 31) * dead_ends.state[SLOTS] >> 32, digest


@inner
def is_dead(dead_ends: DeadEnds, depth: int) -> bool:
    slot, digest = _slot(dead_ends, depth)
    if dead_ends.table[slot] != digest:
        return False
    stored, size = dead_ends.state[SLOTS] + slot * dead_ends.key_size, dead_ends.key_size
    for word in range(size):
        if dead_ends.table[stored + word] != dead_ends.keys[depth * size + word]:
            return False
    return True


@inner
def bury(dead_ends: DeadEnds, depth: int) -> None:
    """Remember the position at this depth, in place of whichever had its slot."""
    slot, digest = _slot(dead_ends, depth)
    dead_ends.table[slot] = digest
    dead_ends.state[BURIED] += 1
    stored, size = dead_ends.state[SLOTS] + slot * dead_ends.key_size, dead_ends.key_size
    for word in range(size):
        dead_ends.table[stored + word] = dead_ends.keys[depth * size + word]
