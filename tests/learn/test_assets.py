import json
import re
import string
from importlib.resources import files
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from gridlink.learn.course.kana import BY_TEXT, KANA
from gridlink.learn.course.kana_facts import EXTENDED, ORIGINS
from gridlink.learn.course.words import PHRASES, WORDS

ASSETS = files("gridlink") / "client" / "assets"
CHARACTERS = {*"".join(BY_TEXT), *"っッぁァィゥェォヴー"}
FIRST = {*"abcdefghijklmnopqrstuvwxyzあいうえおかこつぬめらり"}
LETTERS = string.ascii_letters + string.digits + string.punctuation


def clips_in(folder):
    return {clip.name.removesuffix(".mp3"): clip.read_bytes() for clip in (ASSETS / folder).iterdir()}


def test_every_kana_has_an_mp3_clip_shared_only_with_the_same_sound():
    clips = clips_in("clips")
    sounds = {kana.id: kana.sound for kana in KANA} | {kana.id: kana.id for kana in EXTENDED}
    assert set(clips) == set(sounds)
    assert all(clip.startswith(b"\xff\xfb") and 1000 < len(clip) < 10_000 for clip in clips.values())
    heard = {(sounds[name], clip) for name, clip in clips.items()}
    assert len(heard) == len(set(clips.values())) == len(set(sounds.values()))


def test_every_word_and_phrase_has_a_small_mp3_clip_of_its_own():
    clips = clips_in("words")
    assert set(clips) == {word.clip for word in WORDS + PHRASES}
    assert len(set(clips.values())) == len(clips)
    assert all(clip.startswith(b"\xff\xf3") and 1000 < len(clip) < 10_000 for clip in clips.values())
    assert sum(map(len, clips.values())) < 4000 * len(clips)


@pytest.mark.parametrize(
    ("name", "characters", "most_bytes"),
    [
        ("klee-one-first", FIRST, 8000),
        ("klee-one", {*filter(lambda kana: kana < "゠", CHARACTERS), *LETTERS, *"âîûêô"} - FIRST, 25_000),
        ("klee-one-katakana", {*filter(lambda kana: kana > "゠", CHARACTERS)}, 14_000),
        ("klee-one-macrons", {*"āīūēō"}, 3000),
        ("klee-one-origins", {*ORIGINS.values()}, 25_000),
    ],
)
def test_each_part_of_the_font_is_small_and_draws_its_characters(name, characters, most_bytes):
    content = (ASSETS / f"{name}.woff2").read_bytes()
    font = TTFont(BytesIO(content))
    glyphs = font.getBestCmap()
    for character in characters:
        assert font["glyf"][glyphs[ord(character)]].numberOfContours != 0, character
    assert len(content) < most_bytes


def test_every_kana_has_its_strokes():
    strokes = json.loads((ASSETS / "strokes.json").read_bytes())
    assert set(strokes) >= CHARACTERS
    assert all(paths for paths in strokes.values())
    assert all(re.fullmatch(r"[Mm][\d\s.,CcSsLl-]+", path) for paths in strokes.values() for path in paths)
    counts = {"あ": 3, "き": 4, "の": 1, "が": 5, "ぽ": 5, "ゃ": 3, "シ": 3, "ネ": 4, "ヲ": 3, "ン": 2}
    assert {character: len(strokes[character]) for character in counts} == counts


def test_the_credits_link_to_every_licence():
    linked = re.findall(r"\(licences/(.+?)\)", (ASSETS / "CREDITS.md").read_text(encoding="utf-8"))
    assert len(linked) == 4
    assert set(linked) == {licence.name for licence in (ASSETS / "licences").iterdir()}
