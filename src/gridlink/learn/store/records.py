"""The kinds of record, and what each must look like to be stored."""

import re
from datetime import UTC, date, datetime
from hashlib import sha256
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import orjson
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
)

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.learn.decks import Deck, Edits
from gridlink.learn.store.database import StorageError
from gridlink.limits import MAX_CARD_KEY_LENGTH, MAX_RECORD_BYTES, MAX_ROUND_CARDS, MAX_ROUND_SECONDS

Model = TypeVar("Model", bound=BaseModel)
_Name = Annotated[str, Field(min_length=1, max_length=64)]
DeckId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
_Key = Annotated[str, Field(max_length=MAX_CARD_KEY_LENGTH)]
_EARLIEST, _LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
_TIME: TypeAdapter[datetime] = TypeAdapter(Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)])
_USUAL_SPELLING = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d:\d\d)")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_BAD = ("this record is damaged", "bad_record")

# The body of a row of `records`, wherever it is kept.
BODY = "coalesce(body, (SELECT deck FROM words WHERE hash = words))"


def _checked_time(text: str) -> str:
    """A time that any browser reads keeps its spelling, so that a round is the same in every copy."""
    if not _DAY.match(text):
        raise ValueError("a time should begin with a date")
    time = _TIME.validate_strings(text, strict=True)
    return text if _USUAL_SPELLING.fullmatch(text) else time.isoformat()


def _checked_day(day: object) -> object:
    """Pydantic would also read a count of seconds as a date."""
    return date.fromisoformat(day) if isinstance(day, str) and _DAY.fullmatch(day) else day


def _whole(number: object) -> object:
    """JavaScript cannot tell 41.0 from 41."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


WHOLE = BeforeValidator(_whole)


class About(BaseModel, frozen=True, extra="forbid"):
    """What the course and the habit need to know of a round. It is `About` in client/core/types.d.ts."""

    type: _Name
    lessons: Annotated[list[_Name], Field(max_length=MAX_ROUND_CARDS, fail_fast=True)]
    unasked: Annotated[list[_Key], Field(max_length=MAX_ROUND_CARDS, fail_fast=True)]
    mechanics: Annotated[list[_Name], Field(max_length=MAX_ROUND_CARDS, fail_fast=True)]
    stars: Annotated[int, Field(ge=0, le=3), WHOLE]
    tiles: Annotated[int, Field(ge=0, le=2**20), WHOLE]
    zone: Annotated[int, Field(ge=-24 * 60, le=24 * 60), WHOLE]  # minutes ahead of UTC
    homework: _Name | None = None
    helped: Annotated[int, Field(ge=0, le=MAX_ROUND_CARDS), WHOLE] | None = None


class Round(BaseModel, frozen=True):
    """The evidence from one round. `reviews` says for each card whether it was a success."""

    id: _Name
    subject: _Name
    ended: Annotated[str, AfterValidator(_checked_time)]
    day: Annotated[date, BeforeValidator(_checked_day)]  # by the learner's clock
    seconds: Annotated[int, Field(ge=0, le=MAX_ROUND_SECONDS), WHOLE]
    won: bool
    reviews: Annotated[dict[_Key, bool], Field(max_length=MAX_ROUND_CARDS, fail_fast=True)]
    confusions: Annotated[list[tuple[_Key, _Key]], Field(max_length=MAX_ROUND_CARDS**2, fail_fast=True)]
    about: About | None = None


class _Heading(BaseModel):
    kind: Literal["round", "deck", "play"]
    id: _Name
    revision: Annotated[int, Field(ge=0, lt=2**53)]


class _DeckHeading(_Heading):
    id: DeckId


class _Deletion(BaseModel):
    deleted: Literal[True]
    edits: Edits | None = None


class Record(NamedTuple):
    """`body` is the JSON of the other fields. A round's or a deck's is as in a progress file."""

    kind: str
    id: str
    revision: int
    body: str
    size: int
    ended: float | None = None
    words: str | None = None  # the hash of a deck's content, which its id need not be
    edits: Edits | None = None


def round_record(played: Round) -> Record:
    body = played.model_dump_json(exclude_none=True).encode()
    ended = datetime.fromisoformat(played.ended).timestamp()
    return Record("round", played.id, int(played.won), _bounded(body), len(body), ended)


def deck_record(deck: Deck) -> Record:
    body = deck.model_dump_json().encode()
    return Record(
        "deck", deck.id, 1, body.decode(), len(body), words=sha256(body).hexdigest(), edits=deck.edits
    )


def checked(sent: Any) -> Record:
    """A record that a device sent."""
    try:
        is_deck = isinstance(sent, dict) and sent.get("kind") == "deck"
        heading = parsed(_DeckHeading if is_deck else _Heading, orjson.dumps(sent), *_BAD)
    except orjson.JSONEncodeError as error:
        raise damaged(str(error), "", *_BAD) from None
    fields = {name: value for name, value in sent.items() if name not in _Heading.model_fields}
    if heading.kind == "round":
        record = round_record(_exactly(Round, {"id": heading.id} | fields))
        if record.revision != heading.revision:
            raise damaged("Input should be 1 if the round was won, and else 0", "revision", *_BAD)
        return record
    if heading.kind == "deck" and "deleted" not in fields:
        record = deck_record(_exactly(Deck, fields))
        return record._replace(id=heading.id, revision=heading.revision)
    body, edits = orjson.dumps(fields), _exactly(_Deletion, fields).edits if heading.kind == "deck" else None
    return Record(heading.kind, heading.id, heading.revision, _bounded(body), len(body), edits=edits)


def _exactly(model: type[Model], fields: dict[str, Any]) -> Model:
    """A field that would be dropped is refused, so that the device keeps it."""
    if unknown := fields.keys() - model.model_fields.keys():
        raise damaged("Extra inputs are not permitted", min(unknown)[:80], *_BAD)
    return parsed(model, orjson.dumps(fields), *_BAD)


def for_device(kind: str, record_id: str, revision: int, body: str) -> dict[str, Any]:
    return {"kind": kind, "id": record_id, "revision": revision} | stored_fields(body)


def stored_fields(body: str) -> dict[str, Any]:
    try:
        return dict(orjson.loads(body))
    except (ValueError, TypeError) as error:
        raise StorageError.damaged() from error


def stored_edits(text: str | None) -> Edits | None:
    return None if text is None else stored_fields(text)


def parsed(model: type[Model], text: bytes, complaint: str, code: str, *, within: str = "") -> Model:
    """`within` is the place of `text` in its file."""
    try:
        return model.model_validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(str(step) for step in (within, *first["loc"]) if step != "")
        raise damaged(first["msg"], place[:80], complaint, code) from None


def damaged(cause: str, place: str, complaint: str, code: str) -> GridlinkError:
    message = f"{complaint}: {cause}" + (f" (at {place})" if place else "")
    return GridlinkError(message, code, cause=cause, field=place)


def _bounded(body: bytes) -> str:
    if len(body) > MAX_RECORD_BYTES:
        raise LimitError(
            f"a round takes up to {MAX_RECORD_BYTES >> 20} MiB", "record_too_large", limit=MAX_RECORD_BYTES
        )
    return body.decode()
