"""SplitMix64, so that a seed means the same on every machine and with every NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlink.grid.kernels.jit import inlined, inner
from gridlink.grid.seeds import RandomState


@inlined
def scrambled(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inlined
def random_word(state: RandomState) -> np.uint64:
    word = np.uint64(state[0]) + np.uint64(0x9E3779B97F4A7C15)
    state[0] = word
    return scrambled(word)


@inlined
def random_below(state: RandomState, bound: int) -> int:
    """A number in range(bound), for bounds up to 2**25. No odds are off by more than bound / 2**39."""
    return np.int64(((random_word(state) >> np.uint64(25)) * np.uint64(bound)) >> np.uint64(39))  # type: ignore[return-value]


@inner
def shuffle_items(state: RandomState, items: NDArray[Any], count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = random_below(state, last + 1)
        items[last], items[other] = items[other], items[last]
