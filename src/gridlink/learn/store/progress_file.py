"""A learner's whole progress as one JSON file: every round, and every deck."""

import codecs
import json
from array import array
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from typing import Annotated, Any, Literal, NamedTuple

import orjson
from pydantic import BaseModel, Field

from gridlink.grid.errors import GridlinkError
from gridlink.learn.decks import Deck, DeckLink, PlainDeck, is_ahead
from gridlink.learn.store import json_parts
from gridlink.learn.store.database import Database
from gridlink.learn.store.folder import Store
from gridlink.learn.store.ledger import Ledger, shelf_full
from gridlink.learn.store.records import (
    BODY,
    WHOLE,
    DeckId,
    Model,
    Record,
    Round,
    damaged,
    deck_record,
    parsed,
    round_record,
    stored_fields,
)
from gridlink.limits import MAX_DECKS

VERSION = 2
_NOT_PROGRESS = ("this is not a gridlink progress file, or it is cut short", "not_progress")
_DAMAGED = ("this progress file is damaged", "damaged_progress")
_CHUNK_BYTES, _CHUNK_ROWS = 2**18, 500


class _Heading(BaseModel):
    format: Literal["gridlink-progress"]
    version: Annotated[int, Field(ge=1), WHOLE]


class _DeckOfV1(PlainDeck, frozen=True):
    """The release that wrote version 1 passes over `link`."""

    link: DeckLink | None = None


class _DeckWithId(Deck, frozen=True):
    lasting_id: Annotated[DeckId, Field(alias="id", exclude=True)]


class Added(NamedTuple):
    rounds: int
    decks: int


def export_progress(store: Store, learner: str) -> Iterator[str]:
    """The file in pieces, each read when it is asked for, so that a slow download holds little.

    It is of version 1 if that can hold every deck, since an older gridlink reads no other.
    """
    version = 1 if all(_is_plain(deck) for _, deck in _stored_decks(store.reader, learner)) else VERSION
    yield f'{{"format":"gridlink-progress","version":{version},"rounds":['
    yield from _rounds(store.reader, learner)
    yield '],"decks":['
    for place, (deck_id, deck) in enumerate(_stored_decks(store.reader, learner)):
        if version > 1:
            deck = {"id": deck_id} | deck
        elif not _is_plain(deck):
            # A file that is cut short is refused, whereas one without this deck would pass for whole.
            raise GridlinkError("a deck changed during the export: export again", "export_overtaken")
        yield "," * bool(place) + orjson.dumps(deck).decode()
    yield "]}"


def _is_plain(deck: dict[str, Any]) -> bool:
    return deck.keys() <= _DeckOfV1.model_fields.keys()


def _stored_decks(database: Database, learner: str) -> Iterator[tuple[str, dict[str, Any]]]:
    which = "learner = ? AND kind = 'deck' AND words IS NOT NULL"
    for (deck_id,) in database.run(f"SELECT id FROM records WHERE {which} ORDER BY +change", learner):
        # It may have been deleted meanwhile.
        for (body,) in database.run(f"SELECT {BODY} FROM records WHERE {which} AND id = ?", learner, deck_id):
            yield deck_id, stored_fields(body)


def _rounds(database: Database, learner: str) -> Iterator[str]:
    sql = "SELECT rowid, bytes FROM records WHERE learner = ? AND kind = 'round' ORDER BY ended, id"
    for place, rows in enumerate(_chunks(database.run(sql, learner))):
        sql = f"SELECT body FROM records WHERE rowid IN ({', '.join('?' * len(rows))}) ORDER BY ended, id"
        yield "," * bool(place) + ",".join(body for (body,) in database.run(sql, *rows))


def _chunks(rows: list[tuple[int, int]]) -> list["array[int]"]:
    chunks: list[array[int]] = []
    size = 0
    for row, row_size in rows:
        if not chunks or size > _CHUNK_BYTES or len(chunks[-1]) == _CHUNK_ROWS:
            chunks.append(array("q"))
            size = 0
        chunks[-1].append(row)
        size += row_size
    return chunks


def import_progress(store: Store, learner: str, data: memoryview) -> Added:
    """Adds what the learner lacks, all or nothing. Others may write until the file has been read."""
    version, fields = _fields(data)
    with closing(Database(store.folder)) as database:
        database.run("CREATE TEMP TABLE staged (id TEXT UNIQUE, revision, bytes, ended, body)")
        with database.transaction(writing=False):
            database.run_for_each(
                """INSERT INTO staged VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                SET revision = excluded.revision, bytes = excluded.bytes, ended = excluded.ended,
                body = excluded.body WHERE excluded.revision > revision""",
                map(_staged, _each(Round, fields, "rounds")),
            )
        decks = _decks(version, fields)
        if not decks and not database.run("SELECT 1 FROM staged LIMIT 1"):
            return Added(0, 0)
        with store.writing(learner, database) as ledger, ledger.within_limits():
            added = sum(_add_deck(ledger, deck) for deck in decks)
            return Added(ledger.put_staged_rounds(), added)


def _add_deck(ledger: Ledger, deck: Record) -> bool:
    """Only a device joins two copies that were edited apart. Here the file's is set beside the other."""
    old = ledger.held("deck", deck.id)
    if old and old.words:
        if not is_ahead(deck.edits, old.edits):
            return False
        if is_ahead(old.edits, deck.edits):
            return _add_deck(ledger, deck._replace(id=sha256(f"{deck.id} apart".encode()).hexdigest()[:32]))
    ledger.put(deck._replace(revision=old.revision + 1 if old else 1), old)
    return True


def _staged(played: Round) -> tuple[Any, ...]:
    record = round_record(played)
    return record.id, record.revision, record.size, record.ended, record.body


def _decks(version: int, fields: dict[str, memoryview]) -> list[Record]:
    decks: dict[str, Record] = {}
    if version > 1:
        records = (
            deck_record(deck)._replace(id=deck.lasting_id) for deck in _each(_DeckWithId, fields, "decks")
        )
    else:
        records = (
            deck_record(Deck.model_construct(**dict(deck))) for deck in _each(_DeckOfV1, fields, "decks")
        )
    for record in records:
        decks[record.id] = record
        if len(decks) > MAX_DECKS:
            raise shelf_full()
    return list(decks.values())


def _fields(data: memoryview) -> tuple[int, dict[str, memoryview]]:
    try:
        fields = json_parts.members(_in_utf8(data))
    except (UnicodeError, json_parts.MalformedError) as error:
        raise damaged(str(error), "", *_NOT_PROGRESS) from None
    heading = (
        json_parts.fit_to_parse(fields.get(name, memoryview(b"null"))) for name in ("format", "version")
    )
    version = parsed(_Heading, b'{"format":%b,"version":%b}' % tuple(heading), *_NOT_PROGRESS).version
    if version > VERSION:
        raise GridlinkError(
            f"a newer gridlink wrote this file (format {version}), so please upgrade",
            "newer_progress",
            version=version,
        )
    return version, fields


def _in_utf8(data: memoryview) -> memoryview:
    encoding = json.detect_encoding(bytes(data[:4]))
    if encoding == "utf-8":
        return data
    pieces = (bytes(data[start : start + _CHUNK_BYTES]) for start in range(0, len(data), _CHUNK_BYTES))
    return memoryview(b"".join(text.encode() for text in codecs.iterdecode(pieces, encoding)))


def _each(model: type[Model], fields: dict[str, memoryview], name: str) -> Iterator[Model]:
    try:
        for index, part in enumerate(json_parts.items(fields.get(name, memoryview(b"")))):
            yield parsed(model, json_parts.fit_to_parse(part), *_DAMAGED, within=f"{name}.{index}")
    except json_parts.MalformedError as error:
        raise damaged(str(error), name, *_DAMAGED) from None
