"""Which column holds the words, their readings, their meanings and their lessons."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import groupby

from gridlink.learn.deck_reader.furigana import is_reading_of, word_and_reading
from gridlink.learn.deck_reader.marks import LESSON, is_label, is_number, is_speech
from gridlink.learn.deck_reader.names import HEADWORD, LANGUAGE, MEANING, NOT_FACES, READING, SPELLING, sense
from gridlink.learn.deck_reader.results import Roles
from gridlink.learn.deck_reader.scripts import can_write, has_east_asian, has_han, has_kana, is_kana, share
from gridlink.learn.deck_reader.source import Block, Source, cell, could_pair

_SAMPLE_ROWS = 200
# No group may capture inside ++: Python's re then fails on "kitten".
_is_romaji = re.compile(
    r"(?:(?:[kgsztdnhbpmrfjwyv]|[sc]h|ts)?y?[aiueoāīūēōâîûêô]|(?=kk|ss|tt|pp|dd|gg|tch).|[nm\W\d])++", re.I
).fullmatch
_has_tone = re.compile("[āēīōūǎěǐǒǔǚ]").search


class _Column:
    def __init__(self, index: int, name: str, texts: list[str]) -> None:
        self.index, self.sense, self.texts = index, sense(name), texts
        self.filled = list(filter(None, texts))

    def mostly(self, test: Callable[[str], object], least: float = 0.8) -> bool:
        return share(test, self.filled) >= least

    @cached_property
    def split(self) -> list[tuple[str, str]]:
        return list(map(word_and_reading, self.texts))

    @cached_property
    def has_furigana(self) -> bool:
        return any(reading for _, reading in self.split)

    @cached_property
    def spoken(self) -> list[str]:
        return [reading or word for word, reading in self.split]

    @cached_property
    def is_kana(self) -> bool:
        return share(is_kana, list(filter(None, self.spoken))) >= 0.8

    @cached_property
    def is_japanese(self) -> bool:
        """Chinese shows in characters that Japanese lacks."""
        kana, foreign = (
            share(has_kana, self.filled),
            1 - share(partial(can_write, encoding="cp932"), self.filled),
        )
        return kana >= 0.5 or (self.mostly(has_han, 0.3) and foreign <= max(kana, 0.05))

    @property
    def is_spelling(self) -> bool:
        if self.sense:
            return self.sense in SPELLING + READING
        return self.mostly(_is_romaji) or self.mostly(_has_tone, 0.5)

    @property
    def is_lessons(self) -> bool:
        return self.mostly(LESSON.match) or self.mostly(re.compile(r"[LU] ?\d+").fullmatch)

    @cached_property
    def doubt(self) -> int:
        """0 for a column that could be a face; the higher, the surer that it is none."""
        if self.sense:
            return 3 if self.sense in NOT_FACES else 0
        count, distinct = len(self.filled), len(set(self.filled))
        few = (distinct == 1 and count > 2) or (count >= 12 and distinct <= count / 4)
        if few or self.is_lessons or self.mostly(is_speech, 0.7):
            return 2
        if self.mostly(is_number, 0.9):
            return 2 if self.index == 0 else 1  # Numbers in front count the rows.
        return 1 if self.mostly(is_label) else 0

    def spells(self, kana: "_Column") -> bool:
        """Whether these are the usual spellings of the words in `kana`."""
        both = [
            (word, said) for (word, _), said in zip(self.split, kana.spoken, strict=True) if word and said
        ]
        fitting = sum(word == said or is_reading_of(word, said) for word, said in both)
        return any(has_han(word) for word, _ in both) and 2 * fitting > len(both)


def guess_roles(block: Block, source: Source) -> Roles | None:
    columns = _columns(block, source)
    faces = [column for column in columns if not column.doubt]
    if len(faces) < 2:
        faces = sorted(sorted(columns, key=lambda column: column.doubt)[:2], key=lambda column: column.index)
    if len(faces) < 2 or (len(columns) > 2 and max(column.doubt for column in faces) > 1):
        return None
    word, reading, meaning = _two(faces[0], faces[1], block.ordered) if len(faces) == 2 else _three(faces)
    others = [column for column in columns if column not in (word, reading, meaning)]
    part = _part(others)
    return Roles(word.index, meaning.index, reading.index if reading else None, part.index if part else None)


def unused_columns(block: Block, roles: Roles) -> list[int]:
    rows = [cells for _, cells in block.body]
    return [
        index
        for index in range(max(map(len, rows), default=0))
        if index not in roles and any(cell(cells, index) and could_pair(cells) for cells in rows)
    ]


def _columns(block: Block, source: Source) -> list[_Column]:
    rows = [cells for _, cells in block.body if could_pair(cells)]
    sample = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    columns = [
        _Column(index, cell(block.names, index), [source.shown(cell(cells, index)) for cells in sample])
        for index in range(max(map(len, rows), default=0))
        if index not in block.ignored
    ]
    # A column that is filled only here and there may be missing from the sample, but its name still counts.
    return [
        column
        for column in columns
        if column.filled
        or (column.sense in HEADWORD + READING and any(cell(cells, column.index) for cells in rows))
    ]


def _two(first: _Column, second: _Column, ordered: bool) -> tuple[_Column, None, _Column]:
    """Two plain columns are taken in their order, whatever their languages."""
    named_backwards = first.sense in MEANING and second.sense in HEADWORD + READING
    japanese_second = not first.mostly(has_kana, 0.2) and (
        (not first.is_japanese and share(bool, [reading for _, reading in second.split]) >= 0.3)
        or (not ordered and first.sense not in HEADWORD and second.is_japanese)
    )
    return (second, None, first) if named_backwards or japanese_second else (first, None, second)


def _three(faces: list[_Column]) -> tuple[_Column, _Column | None, _Column]:
    meaning = _named(faces, MEANING)
    free = [column for column in faces if column is not meaning and column.sense not in MEANING]
    japanese = [
        column
        for column in free
        if column.sense in HEADWORD + READING or (column.sense is None and column.is_japanese)
    ]
    word, reading = _word_and_reading(japanese)
    if word is None:
        word = next(iter(free), faces[0] if meaning is not faces[0] else faces[1])
    rest = [column for column in faces if column not in (word, reading)]
    # A sparse column holds remarks; Japanese beside the word is an example; romaji is not a meaning.
    meaning = meaning or min(
        rest,
        key=lambda column: (
            column.sense in HEADWORD + READING + SPELLING,
            2 * len(column.filled) < len(column.texts),
            column.sense not in LANGUAGE,
            column.mostly(has_kana, 0.5),
            column.is_spelling,
        ),
    )
    if reading is None and not word.has_furigana and word.mostly(has_east_asian, 0.5):
        reading = next((column for column in rest if column is not meaning and column.is_spelling), None)
    return word, reading, meaning


def _word_and_reading(japanese: list[_Column]) -> tuple[_Column | None, _Column | None]:
    kana = [
        column for column in japanese if column.is_kana or (column.sense in READING and column.is_japanese)
    ]
    kana.sort(key=lambda column: (column.sense not in READING, -len(column.filled) // 2, column.has_furigana))
    named = [column for column in japanese if column.sense in HEADWORD]
    # Of two named columns, such as Word and Kanji, the one with kanji is the word.
    named.sort(
        key=lambda column: (not column.mostly(has_han, 0.1), column.sense != "kanji" and column.is_kana)
    )
    for word in named[:1] or [column for column in japanese if column.sense is None]:
        for reading in kana:
            if reading is not word and ((named and reading.sense in READING) or word.spells(reading)):
                return word, reading
    return next(iter(named or [column for column in kana if column.sense] or japanese), None), None


def _named(columns: Iterable[_Column], senses: tuple[str, ...]) -> _Column | None:
    named = [column for column in columns if column.sense in senses]
    return min(named, key=lambda column: 2 * len(column.filled) < len(column.texts), default=None)


def _part(others: list[_Column]) -> _Column | None:
    for column in others:
        if (column.sense == "part" or (column.sense is None and column.is_lessons)) and not column.mostly(
            is_speech, 0.5
        ):
            return column
    for column in others:
        # Topics are lessons only if the list is in their order.
        if column.sense == "topic" and not column.mostly(is_speech, 0.5):
            runs = [text for text, _ in groupby(column.filled)]
            if 1 < len(runs) == len(set(runs)) < len(column.texts):
                return column
    return None
