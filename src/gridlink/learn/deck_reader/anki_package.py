"""An Anki package as rows. Only its database is unpacked, into memory."""

import sqlite3
import sys
import zipfile
import zlib
from contextlib import closing
from io import BytesIO
from itertools import count
from typing import IO, Any

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.learn.deck_reader.anki_text import name_by_decks
from gridlink.learn.deck_reader.json_lists import bounded_json
from gridlink.learn.deck_reader.markup import html_field
from gridlink.learn.deck_reader.source import MOST_ROWS, Block, Source, check_characters, too_many_cards
from gridlink.limits import MAX_ANKI_DATABASE_BYTES, MAX_ANKI_FILES, MAX_DECK_COLUMNS, MAX_DECK_FILE_BYTES

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Newest first: beside a newer database, the oldest is a decoy that asks for an update.
_DATABASES = ("collection.anki21b", "collection.anki21", "collection.anki2")
_FILE_RECORD = b"PK\x01\x02"
# Many times what the largest deck takes. A view in place of a table could run for ever.
_MOST_STEPS, _STEPS_A_CHECK = 20_000_000, 10_000
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, zstd.ZstdError, sqlite3.Error, EOFError, OSError, RuntimeError),
    # SQLite enforces no types, so any value may be of the wrong one.
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
)


def is_anki_package(data: bytes, name: str) -> bool:
    return data.startswith(b"PK") and (
        name.lower().endswith((".apkg", ".colpkg")) or b"collection.anki2" in data
    )


def anki_package_source(data: bytes) -> Source:
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(_unpacked(data))
            return _notes(_guarded(database))
    except GridlinkError:
        raise
    except _DAMAGE as error:
        raise _damaged(f"{error!s:.200}") from None


def _damaged(cause: str) -> GridlinkError:
    return GridlinkError(
        f"the Anki package is damaged: {cause}; export it again, or as Notes in Plain Text",
        "anki_package",
        cause=cause,
    )


def _too_large() -> LimitError:
    return LimitError(
        f"the Anki package's notes unpack to more than the limit of {MAX_ANKI_DATABASE_BYTES >> 20} MB",
        "anki_database_too_large",
        limit=MAX_ANKI_DATABASE_BYTES,
    )


def _unpacked(data: bytes) -> bytearray:
    if data.count(_FILE_RECORD) > MAX_ANKI_FILES:
        raise LimitError(
            f"the Anki package has more than the limit of {MAX_ANKI_FILES:,} files; export it without media",
            "too_many_anki_files",
            limit=MAX_ANKI_FILES,
        )
    with zipfile.ZipFile(BytesIO(data)) as archive:
        names = set(archive.namelist())
        if (name := next((name for name in _DATABASES if name in names), None)) is None:
            raise _damaged("it has no collection")
        member = archive.getinfo(name)
        # zipfile unpacks the other methods without a bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged("it is not packed as Anki packs")
        if member.file_size > MAX_ANKI_DATABASE_BYTES:
            raise _too_large()
        with archive.open(member) as file:
            image = _bounded(zstd.ZstdFile(file) if name.endswith("b") else file)
    if not image.startswith(b"SQLite format 3\0"):
        raise _damaged("its collection is not a database")
    # These bytes ask for a write-ahead log, which a database in memory cannot have.
    image[18:20] = b"\1\1"
    return image


def _bounded(file: IO[bytes] | zstd.ZstdFile) -> bytearray:
    image = bytearray()
    while chunk := file.read(2**20):
        image += chunk
        if len(image) > MAX_ANKI_DATABASE_BYTES:
            raise _too_large()
    return image


def _guarded(database: sqlite3.Connection) -> sqlite3.Connection:
    checks = count()
    database.set_progress_handler(lambda: next(checks) * _STEPS_A_CHECK > _MOST_STEPS, _STEPS_A_CHECK)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_DECK_FILE_BYTES)
    database.create_collation("unicase", lambda one, other: (one > other) - (one < other))
    database.execute("PRAGMA query_only = ON")
    # Nothing that the file defines may run: no function, view or trigger.
    database.set_authorizer(
        lambda action, _, __, ___, inside: (
            sqlite3.SQLITE_OK
            if action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ) and inside is None
            else sqlite3.SQLITE_DENY
        )
    )
    return database


def _rows(database: sqlite3.Connection, query: str) -> list[Any]:
    """Rows whose last value is text. A column's default can repeat one long text in every row."""
    rows, size = [], 0
    for row in database.execute(query):
        if not isinstance(row[-1], str):
            raise _damaged("a note or a name is not text")
        rows.append(row)
        size += len(row[-1])
        if len(rows) > MOST_ROWS:
            raise too_many_cards()
        if size > MAX_ANKI_DATABASE_BYTES:
            raise _too_large()
    return rows


def _notes(database: sqlite3.Connection) -> Source:
    notes = _rows(database, "SELECT id, mid, flds FROM notes ORDER BY id")
    fields, decks = _names(database)
    cards = database.execute("SELECT nid, did, odid FROM cards ORDER BY id")
    # A card in a filtered deck keeps its own deck in odid.
    deck_of_note = {note: home or deck for note, deck, home in reversed(cards.fetchmany(10 * MOST_ROWS))}
    source = Source(unit="note", plain=html_field, from_anki=True)
    blocks: dict[tuple[str, ...], Block] = {}
    block_of_type = {
        kind: blocks.setdefault(tuple(names), Block([(0, names)], header=1)) for kind, names in fields.items()
    }
    for number, (_, kind, text) in enumerate(notes, 1):
        block_of_type[kind].rows.append((number, text.split("\x1f", MAX_DECK_COLUMNS)))
    source.blocks = [block for block in blocks.values() if block.body] or [Block([])]
    for block in source.blocks:
        block.rows = source.collected(block.rows)
    name_by_decks(
        source, {number: decks.get(deck_of_note.get(note[0], 0), "") for number, note in enumerate(notes, 1)}
    )
    return source


def _names(database: sqlite3.Connection) -> tuple[dict[int, list[str]], dict[int, str]]:
    """The field names of each note type, and each deck's name. Older packages keep them as JSON."""
    fields: dict[int, list[str]] = {}
    if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'fields'").fetchone():
        for kind, name in _rows(database, "SELECT ntid, name FROM fields ORDER BY ntid, ord"):
            fields.setdefault(kind, []).append(name.strip())
        decks = _rows(database, "SELECT id, name FROM decks")
        return fields, {deck: name.replace("\x1f", "::") for deck, name in decks}
    [models], [old_decks] = map(bounded_json, database.execute("SELECT models, decks FROM col").fetchone())
    fields = {int(kind): [field["name"].strip() for field in model["flds"]] for kind, model in models.items()}
    names = {int(deck): settings["name"] for deck, settings in old_decks.items()}
    check_characters("".join([*names.values(), *map("".join, fields.values())]))
    return fields, names
