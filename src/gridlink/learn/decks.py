"""A saved word list. docs/formats.md describes its fields."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import PurePath
from typing import Annotated, Any, Self

import orjson
from pydantic import (
    BaseModel,
    Field,
    SerializerFunctionWrapHandler,
    StringConstraints,
    model_serializer,
    model_validator,
)

from gridlink.grid.errors import LimitError
from gridlink.learn.deck_reader import DeckReading
from gridlink.limits import (
    MAX_CARD_KEY_LENGTH,
    MAX_DECK_NAME_LENGTH,
    MAX_DECK_PAIRS,
    MAX_FACE_LENGTH,
    MAX_SAVED_DECK_BYTES,
)

# A tab cannot occur in a word, so it can join the two in a card's id.
_NO_TAB = r"^[^\t]*$"
_Word = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_FACE_LENGTH, pattern=_NO_TAB)
]
_Text = Annotated[str, Field(max_length=MAX_FACE_LENGTH, pattern=_NO_TAB)]
_Language = Annotated[str, Field(max_length=40, pattern=r"^([A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*)?$")]
_Stamp = Annotated[str, Field(pattern=r"^([A-Za-z0-9_]{1,16}\.[0-9]{1,15})?$")]
_Id = Annotated[str, Field(max_length=MAX_CARD_KEY_LENGTH)]
DeckLink = Annotated[str, Field(min_length=1, max_length=100)]
_COLUMN = Field(max_length=MAX_DECK_PAIRS, fail_fast=True)

Edits = Annotated[
    dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,16}$")], Annotated[int, Field(ge=1, lt=10**15)]],
    Field(max_length=1000, fail_fast=True),
]
"""How many of each writer's edits a copy of a deck has seen."""


def is_ahead(edits: Mapping[str, int] | None, other: Mapping[str, int] | None) -> bool:
    """Whether one copy has an edit that the other lacks. Each may be ahead of the other."""
    return any(count > (other or {}).get(writer, 0) for writer, count in (edits or {}).items())


class PlainDeck(BaseModel, frozen=True):
    """All that a deck has in a progress file of version 1."""

    name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_DECK_NAME_LENGTH)
    ]
    languages: tuple[_Language, _Language] = ("", "")
    pairs: Annotated[list[tuple[_Word, _Word]], Field(min_length=1), _COLUMN]


class Deck(PlainDeck, frozen=True):
    readings: Annotated[list[_Text], _COLUMN] | None = None
    parts: Annotated[list[_Text], _COLUMN] | None = None
    ids: Annotated[list[_Id], _COLUMN] | None = None
    stamps: Annotated[list[_Stamp], _COLUMN] | None = None
    heading: tuple[_Stamp, _Stamp] | None = None
    edits: Edits | None = None
    link: DeckLink | None = None

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        for name in ("readings", "parts", "ids", "stamps"):
            if (column := getattr(self, name)) is not None and len(column) != len(self.pairs):
                raise ValueError(f"{name} must be as long as pairs")
        return self

    @model_serializer(mode="wrap")
    def _without_absent_fields(self, fields_of: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in fields_of(self).items() if value is not None}

    @classmethod
    def from_reading(cls, reading: DeckReading, file_name: str = "", title: str = "") -> Self:
        """With no `title`, it is named after the list's own title, its file or its first word."""
        name = title.strip() or reading.title or PurePath(file_name).stem.strip() or reading.pairs[0][0]
        words, readings, meanings, parts = (
            [text.replace("\t", " ").strip()[:MAX_FACE_LENGTH] for text in column]
            for column in (*zip(*reading.cards, strict=True), reading.parts)
        )
        deck = cls(
            name=name[:MAX_DECK_NAME_LENGTH],
            languages=reading.languages,
            pairs=list(zip(words, meanings, strict=True)),
            readings=readings if any(readings) else None,
            parts=parts if any(parts) else None,
        )
        if len(orjson.dumps([deck.pairs, deck.readings or [], deck.parts or []])) > MAX_SAVED_DECK_BYTES:
            raise LimitError(
                f"a deck holds up to {MAX_DECK_PAIRS:,} cards and {MAX_SAVED_DECK_BYTES >> 20} MiB of words",
                "deck_too_large",
                cards=MAX_DECK_PAIRS,
                bytes=MAX_SAVED_DECK_BYTES,
            )
        return deck

    @property
    def id(self) -> str:
        """The id of a deck that is first saved with these words, so that saving one twice changes nothing."""
        more = [self.readings or [], self.parts or []] if self.readings or self.parts else []
        content = json.dumps([self.name, self.languages, self.pairs, *more])
        return sha256(content.encode()).hexdigest()[:32]

    def cards(self) -> list[dict[str, str]]:
        blank = [""] * len(self.pairs)
        columns = zip(self.pairs, self.readings or blank, self.parts or blank, strict=True)
        return [
            {"word": word, "reading": reading, "meaning": meaning, "part": part}
            for (word, meaning), reading, part in columns
        ]

    @property
    def card_count(self) -> int:
        """The same card twice counts once."""
        return len({(card["word"], card["reading"], card["meaning"]) for card in self.cards()})
