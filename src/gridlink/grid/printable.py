"""Users' text, made safe to show."""

import re
from unicodedata import combining, east_asian_width

_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with control characters spelled as in JSON, so that it cannot steer a terminal or break XML."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def text_width(text: str) -> int:
    """The width in narrow letters: kana, kanji and emoji count two, and accents nothing."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text if not combining(letter))
