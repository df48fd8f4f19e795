"""What a learner remembers, worked out from the rounds that they have played."""

from datetime import UTC, date, datetime
from typing import Annotated, Literal

import fsrs
from pydantic import AwareDatetime, BaseModel, Field

Mastery = Literal["missed", "learning", "learned"]
Name = Annotated[str, Field(min_length=1, max_length=64)]

MAX_ROUND_SECONDS = 24 * 3600
DAYS_TO_LEARN = 2
_MOST_CARDS = 128  # well above the largest board's
_EARLIEST, _LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)


class RoundRecord(BaseModel, frozen=True):
    """The evidence from one round. `reviews` says for each card whether it was a success."""

    id: Name
    subject: Name
    ended: Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)]
    day: date  # by the learner's clock
    seconds: Annotated[int, Field(ge=0, le=MAX_ROUND_SECONDS)]
    won: bool
    reviews: Annotated[dict[str, bool], Field(max_length=_MOST_CARDS)]
    confusions: Annotated[list[tuple[str, str]], Field(max_length=_MOST_CARDS**2)]


class Memory(BaseModel):
    """One card's history."""

    schedule: str  # an fsrs card, as JSON
    due: datetime
    successes: int = 0
    mistakes: int = 0
    streak: int = 0
    good_days: set[date] = Field(default_factory=set)  # since the last mistake
    confused_with: dict[str, int] = Field(default_factory=dict)

    @property
    def success_rate(self) -> float:
        return self.successes / (self.successes + self.mistakes)

    @property
    def mastery(self) -> Mastery:
        if self.streak == 0:
            return "missed"
        return "learned" if len(self.good_days) >= DAYS_TO_LEARN else "learning"

    def review(self, success: bool, when: datetime, day: date) -> None:
        rating = fsrs.Rating.Good if success else fsrs.Rating.Again
        card, _ = _SCHEDULER.review_card(fsrs.Card.from_json(self.schedule), rating, when)
        self.schedule, self.due = card.to_json(), card.due
        if success:
            self.successes += 1
            self.streak += 1
            if len(self.good_days) < DAYS_TO_LEARN:
                self.good_days.add(day)
        else:
            self.mistakes += 1
            self.streak = 0
            self.good_days.clear()


def remember(memories: dict[str, Memory], record: RoundRecord) -> None:
    """Adds one round to `memories`. Rounds must come in the order in which they ended."""
    when = record.ended.astimezone(UTC)
    for key, success in record.reviews.items():
        if key not in memories:
            memories[key] = Memory(schedule=fsrs.Card(card_id=1, due=when).to_json(), due=when)
        memories[key].review(success, when, record.day)
    for pair in record.confusions:
        for key, other in (pair, pair[::-1]):
            if key in memories:
                counts = memories[key].confused_with
                counts[other] = counts.get(other, 0) + 1
