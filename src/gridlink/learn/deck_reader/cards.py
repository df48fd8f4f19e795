"""Rows as cards."""

import re
from collections.abc import Sequence

from gridlink.files.table import Row
from gridlink.grid.errors import LimitError
from gridlink.learn.deck_reader.furigana import is_reading_of, spelled_out, word_and_reading
from gridlink.learn.deck_reader.marks import without_list_marks
from gridlink.learn.deck_reader.results import Card, Cause, Roles
from gridlink.learn.deck_reader.source import Block, Source, could_pair
from gridlink.limits import MAX_DECK_CELL_LENGTH, MAX_FACE_LENGTH

# What people type in the kanji or the reading column when there is none.
_NOTHING = {"", "-", "--", "---", "—", "——", "–", "－", "ー", "―", "/", "／", "×", "N/A", "n/a"}
_is_error = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)").fullmatch

Found = tuple[Row, Card, str]
"""A row, its card, and what its lesson column says."""


def cards_of(block: Block, roles: Roles, source: Source) -> list[Found]:
    rows = [row for row in block.body if any(row[1])]
    words, readings, meanings = (
        _faces(rows, column, source) for column in (roles.word, roles.reading, roles.meaning)
    )
    parts = _texts(rows, roles.part, source)
    if not source.exact:
        words, parts = without_list_marks(words), _continued(parts)
    found = []
    for row, word, reading, meaning, part in zip(rows, words, readings, meanings, parts, strict=True):
        card = Card(word, reading, meaning) if source.exact else _card(word, reading, meaning, source)
        if not (card.word.strip() and card.meaning.strip()):
            lacking: Cause = "no_meaning" if card.word.strip() else "no_word"
            source.leave_out(row, lacking if could_pair(row[1]) else "not_split")
        elif not source.exact and "#" in word + reading + meaning and any(map(_is_error, card)):
            source.leave_out(row, "formula_error")
        else:
            found.append((row, card, part))
    return found


def _faces(rows: list[Row], column: int | None, source: Source) -> Sequence[str]:
    if source.faults:
        for line, cells in rows:
            # A date alone in its row is a note, not a face.
            if column is not None and (fault := source.faults.get((line, column))) and could_pair(cells):
                raise source.locate(fault(), line)
    return _texts(rows, column, source)


def _texts(rows: list[Row], column: int | None, source: Source) -> list[str]:
    if column is None:
        return [""] * len(rows)
    texts = [cells[column] if column < len(cells) else "" for _, cells in rows]
    _check_lengths(rows, texts, MAX_DECK_CELL_LENGTH, "a cell", "cell_too_long", source)
    texts = list(map(source.plain, texts))
    _check_lengths(rows, texts, MAX_FACE_LENGTH, "a word", "face_too_long", source)
    return texts


def _check_lengths(
    rows: list[Row], texts: list[str], limit: int, what: str, code: str, source: Source
) -> None:
    if max(map(len, texts), default=0) > limit:
        line = next(line for (line, _), text in zip(rows, texts, strict=True) if len(text) > limit)
        raise source.locate(LimitError(f"{what}'s limit is {limit:,} characters", code, limit=limit), line)


def _continued(parts: list[str]) -> list[str]:
    """A column that names each lesson only once, as merged cells do, means it for the rows below too."""
    named = list(filter(None, parts))
    above = ""
    return [above := part or above for part in parts] if len(named) == len(set(named)) else parts


def _card(word: str, reading: str, meaning: str, source: Source) -> Card:
    if reading in _NOTHING:
        reading = ""
    elif word in _NOTHING:
        word, reading = reading, ""
    word, furigana = word_and_reading(word)
    if reading:
        written, spoken = word_and_reading(reading)
        # Furigana give the kana. Any other bracket in a reading is part of it.
        reading = spoken or written
    if reading := reading or furigana:
        word = spelled_out(word, reading)
    if source.from_anki and "[" in meaning:
        written, spoken = word_and_reading(meaning)
        meaning = spoken if written == word and is_reading_of(word, spoken) else written
    return Card(word, "" if reading == word else reading, meaning)
