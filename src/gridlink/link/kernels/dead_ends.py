"""Positions that the search has exhausted. Keys are kept whole, so a hash collision can only cost time."""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Words, copy_items, fill, view
from gridlink.grid.kernels.splitmix import scrambled
from gridlink.grid.kernels.structs import Arena, Struct, is_short, take_words
from gridlink.limits import MAX_SEARCH_WORDS

FIRST_SLOTS, MOST_SLOTS = 256, 4_000_000


class DeadEnds(Struct):
    key_size: int
    stored: int
    most_slots: int
    is_cleared: bool
    digests: Words  # for each slot; 0 for an empty one
    keys: Words  # these two are the last that was taken from the arena


@inner
def plan_dead_ends(arena: Arena, dead_ends: DeadEnds, key_size: int, words_in_use: int) -> None:
    dead_ends.key_size = key_size
    dead_ends.most_slots = min((MAX_SEARCH_WORDS - words_in_use) // (key_size + 1), MOST_SLOTS)
    _take_slots(arena, dead_ends, FIRST_SLOTS)


@inner
def _take_slots(arena: Arena, dead_ends: DeadEnds, slots: int) -> None:
    dead_ends.digests = take_words(arena, slots)
    dead_ends.keys = take_words(arena, slots * dead_ends.key_size)
    dead_ends.stored, dead_ends.is_cleared = 0, False


@inlined
def keep_roomy(arena: Arena, dead_ends: DeadEnds) -> bool:
    """Start a larger table when this one gets crowded. False if that needs more memory."""
    slots = len(dead_ends.digests)
    if 4 * dead_ends.stored > slots and slots < dead_ends.most_slots:
        arena.used -= slots + len(dead_ends.keys)
        _take_slots(arena, dead_ends, min(16 * slots, dead_ends.most_slots))
    if not dead_ends.is_cleared and not is_short(arena):
        fill(dead_ends.digests, 0)
        dead_ends.is_cleared = True
    return dead_ends.is_cleared


@inlined
def _slot(dead_ends: DeadEnds, key: Words) -> tuple[int, np.int64]:
    """Where a key belongs, and its hash, which is never 0."""
    mixed = np.uint64(0)
    for word in range(len(key)):
        mixed = scrambled(mixed + np.uint64(key[word]))
    digest = np.int64(mixed >> np.uint64(1)) | 1
    return (digest >> 31) * len(dead_ends.digests) >> 32, digest  # type: ignore[return-value]


@inner
def is_dead(dead_ends: DeadEnds, key: Words) -> bool:
    slot, digest = _slot(dead_ends, key)
    if dead_ends.digests[slot] != digest:
        return False
    for word in range(len(key)):
        if dead_ends.keys[slot * len(key) + word] != key[word]:
            return False
    return True


@inner
def remember(dead_ends: DeadEnds, key: Words) -> None:
    """Remember a position, in place of whichever had its slot."""
    slot, digest = _slot(dead_ends, key)
    dead_ends.digests[slot] = digest
    dead_ends.stored += 1
    copy_items(key, view(dead_ends.keys, slot * len(key), len(key)))
