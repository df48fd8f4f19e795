"""What a round shows about a learner's memory. Only evidence counts."""

from pydantic import BaseModel, Field


class Evidence(BaseModel):
    """Cards are named by their place in the puzzle. Undoing a move takes nothing back from here."""

    recalled: set[int] = Field(default_factory=set)
    revealed: set[int] = Field(default_factory=set)
    confused: set[tuple[int, int]] = Field(default_factory=set)

    def note_match(self, card: int, *, unaided: bool) -> None:
        if unaided and card not in self.revealed:
            self.recalled.add(card)
        # A match shows the answer, so a second one proves nothing.
        self.revealed.add(card)

    def note_wrong_pair(self, one: int, other: int) -> None:
        self.confused.add((min(one, other), max(one, other)))

    def reviews(self) -> dict[int, bool]:
        """One review for each card that there is evidence about. A mistake outweighs a success."""
        return dict.fromkeys(self.recalled, True) | {card: False for pair in self.confused for card in pair}
