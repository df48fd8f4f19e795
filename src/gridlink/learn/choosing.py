"""Which cards a round is dealt from."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import chain, zip_longest
from random import Random

from gridlink.learn.cards import Subject
from gridlink.learn.memory import Memory

# The rest of the board is kept for due and new cards, which stubborn ones would otherwise shut out.
_SHARE_FOR_MISSED = 2 / 3
_SETTLED_STREAK = 3


def choose(
    subject: Subject, memories: Mapping[str, Memory], count: int, now: datetime, random: Random
) -> list[str]:
    """The keys of up to `count` cards, the most urgent first. No two of them clash."""
    missed, waiting, resting = _queues(subject, memories, now, random)
    offered = set(subject.keys)
    chosen: list[str] = []

    def with_companions(key: str) -> Iterator[str]:
        yield key
        if (memory := memories.get(key)) and memory.streak < _SETTLED_STREAK:
            confusions = {other: n for other, n in memory.confused_with.items() if other in offered}
            if confusions:
                yield from random.choices(list(confusions), list(confusions.values()))
        yield from subject.companions(key)

    def fill_to(limit: int, queue: list[str]) -> None:
        for key in chain.from_iterable(map(with_companions, queue)):
            if len(chosen) >= limit:
                return
            if key not in chosen and not any(subject.clash(key, other) for other in chosen):
                chosen.append(key)

    fill_to(round(count * _SHARE_FOR_MISSED), missed)
    fill_to(count, waiting + missed + resting)
    return chosen


def _queues(
    subject: Subject, memories: Mapping[str, Memory], now: datetime, random: Random
) -> tuple[list[str], list[str], list[str]]:
    """Cards missed last time; due and new cards by turns; and all that have been seen, the shakiest first."""
    keys = random.sample(subject.keys, len(subject.keys))
    seen = {key: memories[key] for key in keys if key in memories}
    missed = [key for key, memory in seen.items() if memory.streak == 0]
    # A card that is always missed tends to go before one that slipped once.
    missed.sort(key=lambda key: seen[key].success_rate + random.random() / 2)
    due = [key for key, memory in seen.items() if memory.streak and memory.due <= now]
    new = [key for key in keys if key not in seen]
    by_turns = chain.from_iterable(zip_longest(*random.sample([due, new], 2)))
    resting = sorted(seen, key=lambda key: min(seen[key].streak, _SETTLED_STREAK))
    return missed, [key for key in by_turns if key is not None], resting
