"""Beginner words by topic, and a few phrases that show the particles は, へ and を.

The readings and English in words.tsv are from EDICT (CC BY-SA 3.0). The Chinese and the phrases are
model-written. See client/assets/CREDITS.md.
"""

import csv
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from gridlink.learn.course.kana import ROWS
from gridlink.learn.course.kana_facts import EXTENDED

_SYLLABLE = re.compile(r"\S[ゃゅょャュョァィェォ]?")


@dataclass(frozen=True, slots=True)
class Word:
    """A word or a phrase. Learners' records name it by `id`, so an id never changes or passes to another."""

    id: str
    topic: str  # for a phrase, its particle
    kana: str
    kanji: str  # "" if it is usually written in kana
    english: str
    chinese: str
    said: str  # `kana`, with particles spelled as they sound: こんにちわ

    @property
    def clip(self) -> str:
        """Names its MP3 in client/assets/words/. The prefix keeps 木 apart from the kana き."""
        return f"word-{self.id}"

    @property
    def syllables(self) -> tuple[str, ...]:
        """What a learner must know to read it: ("しゅ", "み"), ("ソ", "ファ"), ("き", "っ", "て")."""
        return tuple(_SYLLABLE.findall(self.kana))


@dataclass(frozen=True, slots=True)
class Topic:
    """Words that make one deck."""

    id: str
    english: str
    chinese: str
    words: tuple[Word, ...]


def _table(name: str) -> list[dict[str, str]]:
    lines = files(__name__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, dialect="excel-tab"))


def _words(name: str) -> tuple[Word, ...]:
    return tuple(Word(**row | {"said": row["said"] or row["kana"]}) for row in _table(name))


WORDS: tuple[Word, ...] = _words("words.tsv")
PHRASES: tuple[Word, ...] = _words("phrases.tsv")
BY_ID: dict[str, Word] = {word.id: word for word in WORDS + PHRASES}
TOPICS: tuple[Topic, ...] = tuple(
    Topic(**row, words=tuple(word for word in WORDS if word.topic == row["id"]))
    for row in _table("topics.tsv")
)

_BASIC_ROWS = [row for row in ROWS.values() if row[0].group == "basic"]
_TEACHING_ORDER = [
    *([kana.hiragana for kana in row] for row in _BASIC_ROWS),
    *([kana.katakana for kana in row] for row in _BASIC_ROWS),
    *(
        [text for kana in row for text in (kana.hiragana, kana.katakana)]
        for row in ROWS.values()
        if row not in _BASIC_ROWS
    ),
    ["っ", "ッ"],
    ["ー"],
    [kana.katakana for kana in EXTENDED],
]
_STEP = {syllable: step for step, syllables in enumerate(_TEACHING_ORDER) for syllable in syllables}


@cache
def example(syllable: str) -> Word | None:
    """The word with `syllable` that a learner can read soonest, or None if no word here has it.

    を is only a particle, so it gets a phrase.

    >>> example("か").kana
    'かお'
    """
    words = PHRASES if syllable == "を" else (word for word in WORDS if word.said == word.kana)
    # Splitting every word into syllables would take a third of the time to build the site.
    likely = (word for word in words if syllable in word.kana)
    # A word of one kana shows nothing that the kana does not.
    fitting = (word for word in likely if syllable in word.syllables and word.kana != syllable)

    def effort(word: Word) -> tuple[int, bool, int]:
        return max(_STEP[part] for part in word.syllables), word.syllables[0] != syllable, len(word.kana)

    return min(fitting, key=effort, default=None)
