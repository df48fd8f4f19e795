"""Cards: the things to remember, each with two faces that pair on the board."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from pydantic import BaseModel

# "front" and "back" are a deck's columns; "plain" is a label on a board that has no sides.
Script = Literal["hiragana", "katakana", "romaji", "sound", "braille", "front", "back", "plain"]


class Face(BaseModel, frozen=True):
    text: str
    script: Script
    lang: str = ""


class Card(BaseModel, frozen=True):
    """`key` names the card in a learner's history. `clip` is the name of its sound, if it has one."""

    key: str
    faces: tuple[Face, Face]
    reading: str = ""
    clip: str = ""


class Subject(Protocol):
    """What a round is dealt from. A learner's memory is kept apart for each `name`."""

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str:
        """What its maker called it, if it is not built in."""

    @property
    def keys(self) -> Sequence[str]: ...

    def card(self, key: str) -> Card: ...

    def clash(self, one: str, other: str) -> bool:
        """Whether a face of one card would be a right answer for the other."""

    def companions(self, key: str) -> Iterable[str]:
        """Cards that are meant to be studied beside this one."""
