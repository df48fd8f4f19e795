"""SplitMix64, so that a seed means the same on every machine, with every NumPy, and in JavaScript."""

import numpy as np

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.kernels.memory import Numbers
from gridlink.grid.kernels.structs import Struct

_GAMMA = np.uint64(0x9E3779B97F4A7C15)


class Random(Struct):
    state: int  # starts as the seed


@inlined
def scrambled(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inlined
def random_word(random: Random) -> np.uint64:
    random.state = np.int64(np.uint64(random.state) + _GAMMA)  # type: ignore[assignment]
    return scrambled(np.uint64(random.state))


@inlined
def random_below(random: Random, bound: int) -> int:
    """A number in range(bound), for bounds up to 2**25. No odds are off by more than bound / 2**39."""
    return np.int64(((random_word(random) >> np.uint64(25)) * np.uint64(bound)) >> np.uint64(39))  # type: ignore[return-value]


@inner
def shuffle_items(random: Random, items: Numbers) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = random_below(random, last + 1)
        items[last], items[other] = items[other], items[last]
