"""Reads a word list for the device to save. The list is the body, and the way to read it is the query."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from gridlink.learn.deck_reader import read_deck
from gridlink.learn.deck_reader.results import Roles
from gridlink.learn.decks import Deck
from gridlink.web.game.session import LearnerId, private
from gridlink.web.game.uploads import answer_upload
from gridlink.web.workers import Lane

_SKIPPED_ROWS_SHOWN = 100
_AS_READ = ("rows", "header", "columns", "encoding", "unit", "sheet", "sheets")

router = APIRouter()


class HowToRead(BaseModel):
    """The settings of `read_deck`. `name` is the file's, and the last four are its `roles`."""

    name: str = ""
    header: int | None = None
    columns: list[int] | None = None
    languages: list[str] | None = None
    encoding: str | None = None
    sheet: str | None = None
    title: str = ""
    word: int | None = None
    meaning: int | None = None
    reading: int | None = None
    part: int | None = None


@router.post("/decks/preview")
async def preview(request: Request, _: LearnerId, how: Annotated[HowToRead, Query()]) -> Response:
    def read(body: memoryview) -> Response:
        roles = how.model_dump(include={*Roles._fields}, exclude_none=True)
        settings = how.model_dump(exclude={"title", *Roles._fields})
        reading = read_deck(bytes(body), roles=roles or None, **settings)
        deck = Deck.from_reading(reading, how.name, how.title)
        shown = {
            "id": deck.id,
            "name": deck.name,
            "languages": deck.languages,
            "pairCount": deck.card_count,
            "cards": deck.cards(),
            "roles": reading.roles._asdict(),
            "unusedColumns": reading.unused_columns,
            "leftOut": [row._asdict() for row in reading.left_out[:_SKIPPED_ROWS_SHOWN]],
            "skippedCount": len(reading.left_out),
        }
        as_read = {name: getattr(reading, name) for name in _AS_READ}
        return private(as_read | shown)

    return await answer_upload(request, read, Lane.FILES)
