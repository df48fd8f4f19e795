"""Sizes the table of finished positions (kernels/memo.py)."""

import numpy as np

from gridlink.pick import kernels
from gridlink.pick.pool import Numbers

_MOST_WORDS = 1 << 23
_WIDEST_KEY = 128


def memo_memory(node_count: int, *, extra_words: int) -> tuple[Numbers, int]:
    """An empty table, and the words in a key that has a bit for each node. Large graphs get no room."""
    width = extra_words + -(-node_count // kernels.memo.KEY_BITS)
    words = min(_MOST_WORDS, 64 << min(node_count // 2, 32)) if width <= _WIDEST_KEY else 0
    return np.zeros(words, np.int32), width
