"""What the progress page shows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from gridlink.learn.memory import Memory, RoundRecord

_CONFUSIONS_SHOWN = 12


@dataclass
class Practice:
    rounds: int = 0
    seconds: int = 0
    successes: int = 0
    mistakes: int = 0


def practice_by_day(rounds: Iterable[RoundRecord]) -> dict[date, Practice]:
    days: dict[date, Practice] = defaultdict(Practice)
    for record in rounds:
        practice, successes = days[record.day], sum(record.reviews.values())
        practice.rounds += 1
        practice.seconds += record.seconds
        practice.successes += successes
        practice.mistakes += len(record.reviews) - successes
    return dict(days)


def commonest_confusions(memories: Mapping[str, Memory]) -> list[tuple[str, str, int]]:
    """Two cards, and in how many rounds they were taken for each other."""
    pairs = [
        (key, other, count)
        for key, memory in memories.items()
        for other, count in memory.confused_with.items()
        if key < other
    ]
    return sorted(pairs, key=lambda pair: (-pair[2], pair))[:_CONFUSIONS_SHOWN]
