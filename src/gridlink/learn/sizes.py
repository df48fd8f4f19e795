"""The shape of a board for a screen."""

from collections.abc import Sequence
from math import sqrt
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from rich.cells import cell_len

from gridlink.learn.cards import Card

Size = Literal["auto", "small", "medium", "large"]

TILES_PER_CARD = 4  # ああアア: with fewer there is no choice to make
CARDS_WANTED: dict[Size, int] = {"auto": 9, "small": 5, "medium": 12, "large": 24}

_SMALLEST_CELL = 48  # a 44 px tile and its gap
_LARGEST_CELL = 150
_LETTER = 8  # the width of a Latin letter at a size that is still easy to read
_PADDING = 16
_MOST_OBLONG = 3


class Screen(BaseModel, frozen=True):
    """The room for the board, in CSS pixels."""

    width: Annotated[int, Field(ge=0, le=100_000)] = 330
    height: Annotated[int, Field(ge=0, le=100_000)] = 410


def fit(cards: Sequence[Card], size: Size, screen: Screen) -> tuple[Sequence[Card], tuple[int, int]]:
    """As many of the first cards as fit on tiles that can be read and tapped, and the shape for them."""
    while True:
        wanted = TILES_PER_CARD * (len(cards) if size == "auto" else CARDS_WANTED[size])
        longest = max(cell_len(face.text) for card in cards for face in card.faces)
        rows, cols = _best_shape(wanted, _cell_for(longest), screen)
        if rows * cols >= TILES_PER_CARD * len(cards):
            return cards, (rows, cols)
        cards = cards[:-1]


def _best_shape(wanted: int, cell: tuple[int, int], screen: Screen) -> tuple[int, int]:
    """One card may take a third pair, where that makes room for another card."""
    across, down = screen.width / cell[0], screen.height / cell[1]
    shapes = [
        (rows, cols)
        for rows in range(1, min(wanted, int(down)) + 1)
        for cols in range(1, min((wanted + 2) // rows, int(across)) + 1)
        if rows * cols % 2 == 0 and max(rows, cols) <= _MOST_OBLONG * min(rows, cols)
    ]

    def merit(shape: tuple[int, int]) -> tuple[int, int, float]:
        rows, cols = shape
        whole_cards, spare = divmod(rows * cols, TILES_PER_CARD)
        return whole_cards, -spare, min(down / rows, across / cols)

    # A screen with no room for a choice of cards has to scroll.
    return max([*shapes, (4, 2) if wanted >= 8 else (2, 2)], key=merit)


def _cell_for(letters: int) -> tuple[int, int]:
    """A short word takes one line; longer text wraps, and its cell grows both ways."""
    line = min(letters, max(10, int(sqrt(3 * letters))))
    lines = -(-letters // max(line, 1))
    width, height = (
        min(max(length + _PADDING, _SMALLEST_CELL), _LARGEST_CELL)
        for length in (line * _LETTER, lines * 2 * _LETTER)
    )
    return width, height
