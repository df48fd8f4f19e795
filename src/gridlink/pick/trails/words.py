"""Words as symbols, and as the numbers that the kernels read."""

import json
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from reprlib import repr as brief
from typing import Any
from unicodedata import normalize

import numpy as np

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.grid.jobs import NUMBER
from gridlink.limits import MAX_LABEL_LENGTH, MAX_TRAIL_CELLS, MAX_TRAIL_WORD_LENGTH
from gridlink.pick.codes import MOST_NAMED_WORDS, NAMED_WORD_LENGTH, SYMBOL_PATTERN
from gridlink.pick.pool import Numbers

Word = tuple[str, ...]


def checked_words(words: Any) -> tuple[Word, ...]:
    if isinstance(words, str) or not _is_ordered(words):
        raise GridlinkError.coded("bad_words", got=brief(words))
    checked, total = [], 0
    for index, word in enumerate(words):
        checked.append(_checked_word(word, index))
        total += len(checked[-1])
        if total > MAX_TRAIL_CELLS:
            raise LimitError.coded("too_many_symbols", limit=MAX_TRAIL_CELLS)
    if not checked:
        raise GridlinkError.coded("no_trail_words")
    return tuple(checked)


def _is_ordered(items: Any) -> bool:
    is_list = isinstance(items, list | tuple)
    return is_list or (
        isinstance(items, Iterable) and not isinstance(items, Mapping | Set) and getattr(items, "ndim", 1) > 0
    )


def _checked_word(word: Any, index: int) -> Word:
    if isinstance(word, str):
        symbols = symbols_of(word[: MAX_LABEL_LENGTH * MAX_TRAIL_WORD_LENGTH + 1])
    else:
        symbols = tuple(islice(word, MAX_TRAIL_WORD_LENGTH + 1)) if _is_ordered(word) else ()
    if not symbols or not all(isinstance(one, str) and 0 < len(one) <= MAX_LABEL_LENGTH for one in symbols):
        raise GridlinkError.coded("bad_word", index=index, limit=MAX_LABEL_LENGTH, got=brief(word))
    if len(symbols) > MAX_TRAIL_WORD_LENGTH:
        raise LimitError.coded("word_too_long", index=index, limit=MAX_TRAIL_WORD_LENGTH)
    return tuple(map(str, symbols))


def symbols_of(text: str) -> Word:
    """Each character with its combining marks. An emoji or a flag is one symbol, and so is ょ."""
    if text.isascii():
        return tuple(text)
    import regex

    return tuple(regex.findall(SYMBOL_PATTERN, text, regex.DOTALL))


def numbered(words: Iterable[Word]) -> Numbers:
    """The kernels' text. Symbols that Unicode holds to be the same, composed or not, get one number."""
    numbers: dict[str, int] = {}
    text = [0]
    for word in words:
        text += [numbers.setdefault(normalize("NFC", symbol), len(numbers) + 1) for symbol in word]
        text.append(0)
    return np.array(text, NUMBER)


def named(words: Iterable[Word]) -> str:
    """The first few words, for a message."""
    names = [
        json.dumps(
            "".join(word[:NAMED_WORD_LENGTH]) + "…" * (len(word) > NAMED_WORD_LENGTH), ensure_ascii=False
        )
        for word in islice(words, MOST_NAMED_WORDS + 1)
    ]
    return ", ".join(names[:MOST_NAMED_WORDS]) + "…" * (len(names) > MOST_NAMED_WORDS)
