"""Japanese braille (点字), for learners whose screen reader says あ and ア alike.

All 104 kana agree with liblouis 3.24's ja-kantenji table, which writes the same cells one row lower.
"""

from gridlink.learn.course.kana import Kana

# A cell is the dots of its vowel and those of its consonant.
_VOWEL_DOTS = ("1", "12", "14", "124", "24")
_CONSONANT_DOTS = {"": "", "k": "6", "s": "56", "t": "35", "n": "3", "h": "36", "m": "356", "r": "5"}
_IRREGULAR_DOTS = {"ya": "34", "yu": "346", "yo": "345", "wa": "3", "wo": "35", "n": "356"}
# A cell in front turns the plain consonant into the voiced one.
_VOICED = {"g": ("k", "5"), "z": ("s", "5"), "d": ("t", "5"), "b": ("h", "5"), "p": ("h", "6")}
_COMBINATION = "4"


def braille(kana: Kana) -> str:
    """One or two Unicode braille cells."""
    if kana.id in _IRREGULAR_DOTS:
        return _cell(_IRREGULAR_DOTS[kana.id])
    consonant = kana.row.removesuffix("a").removesuffix("y")
    plain, prefix = _VOICED.get(consonant, (consonant, ""))
    if kana.group == "combination":
        prefix += _COMBINATION
    syllable = _cell(_CONSONANT_DOTS[plain] + _VOWEL_DOTS[kana.column])
    return _cell(prefix) + syllable if prefix else syllable


def _cell(dots: str) -> str:
    return chr(0x2800 + sum(1 << (int(dot) - 1) for dot in dots))
