"""What the game teaches. The JavaScript core is given it as data."""

from dataclasses import asdict
from typing import Any

from gridlink import limits
from gridlink.grid.shapes import SHAPES
from gridlink.learn.course import spelling
from gridlink.learn.course.braille import braille
from gridlink.learn.course.kana import BY_TEXT, LOOK_ALIKES, ROMANISATIONS, ROWS, Kana
from gridlink.learn.course.kana_facts import ORIGINS, tips_for
from gridlink.learn.course.lessons import LESSONS, UNITS, Lesson
from gridlink.learn.course.modes import SCRIPTS
from gridlink.learn.course.rules import RULES
from gridlink.learn.course.stand_ins import stand_ins
from gridlink.learn.course.words import TOPICS, WORDS, Word, example
from gridlink.link.rules import GRAVITIES


def content() -> dict[str, Any]:
    """Everything that can be chosen, ready for JSON. It is `Content` in client/core/game.d.ts."""
    return {
        "rows": [
            {"id": name, "group": row[0].group, "kana": [*map(_kana, row)]} for name, row in ROWS.items()
        ],
        "lookAlikes": [
            {
                "id": group.id,
                "script": group.script,
                "text": group.text,
                "keys": [kana.hiragana for kana in group.kana],
            }
            for group in LOOK_ALIKES
        ],
        "modes": list(SCRIPTS),
        "scripts": {mode: list(scripts) for mode, scripts in SCRIPTS.items()},
        "gravities": list(GRAVITIES),
        "units": [{"id": name, "title": title._asdict()} for name, title in UNITS.items()],
        "lessons": [*map(_lesson, LESSONS)],
        "spellings": {
            key: spelling.card(key)
            for lesson in LESSONS
            if lesson.subject == spelling.SUBJECT
            for key in lesson.keys
        },
        # Both ways to a first board, the first lesson and hiragana with katakana, start with these.
        "starter": {text: _facts(text) for text in "あいうえおアイウエオ"},
        "shapes": {
            name: ["".join(".#"[cell] for cell in row) for row in SHAPES[name]]
            for lesson in LESSONS
            if (name := lesson.board.get("shape"))
        },
        "limits": {
            "deckPairs": limits.MAX_DECK_PAIRS,
            "deckBytes": limits.MAX_SAVED_DECK_BYTES,
            "faceLength": limits.MAX_FACE_LENGTH,
            "deckNameLength": limits.MAX_DECK_NAME_LENGTH,
            "decks": limits.MAX_DECKS,
            "shelfBytes": limits.MAX_SHELF_BYTES,
            "playedCells": limits.MAX_PLAYED_CELLS,
            "progressBytes": limits.MAX_PROGRESS_BYTES,
        },
    }


def library() -> dict[str, Any]:
    """What no board of kana needs, so that a host can load it later. It is `Library` in course-types.d.ts."""
    return {
        "topics": [{"id": topic.id, "name": {"en": topic.english, "zh": topic.chinese}} for topic in TOPICS],
        "words": [*map(_word, WORDS)],
        "kana": {text: _facts(text) for text in BY_TEXT},
        "rules": {
            name: {
                "title": rule.title._asdict(),
                "text": rule.text._asdict(),
                "examples": [_word(spelling.word_for(kana)) for kana in rule.examples],
            }
            for name, rule in RULES.items()
        },
    }


def _lesson(lesson: Lesson) -> dict[str, object]:
    return asdict(lesson) | {"caption": lesson.caption and lesson.caption._asdict()}


def _word(word: Word) -> dict[str, object]:
    return {
        "id": word.id,
        "word": word.kanji or word.kana,
        "kana": word.kana,
        "syllables": word.syllables,
        "isRegular": word.said == word.kana,
        "romaji": spelling.spellings(word),
        "meaning": {"en": word.english, "zh": word.chinese},
        "topic": word.topic,
        "clip": word.clip,
    }


def _facts(text: str) -> dict[str, object]:
    return {
        "origin": ORIGINS.get(text),
        "example": (word := example(text)) and _word(word),
        **({"standIn": _word(stand_ins()[text])} if text in stand_ins() else {}),
        "lookAlikes": [
            {"text": tip.pair.replace(text, ""), "tip": {"en": tip.english, "zh": tip.chinese}}
            for tip in tips_for(text)
        ],
    }


def _kana(kana: Kana) -> dict[str, object]:
    return {
        "id": kana.id,
        "column": kana.column,
        "hiragana": kana.hiragana,
        "katakana": kana.katakana,
        "braille": braille(kana),
        "sound": kana.sound,
        "romaji": {system: kana.romaji(system) for system in ROMANISATIONS},
    }
