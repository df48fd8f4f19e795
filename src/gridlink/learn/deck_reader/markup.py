"""The text that Anki shows for a field."""

import re
from html import unescape

from gridlink.learn.deck_reader.source import tidy

_SOUND = re.compile(r"\[sound:[^\[\]]*\]|\[/?anki:[^\[\]]*\]")
_CLOZE_MARK = re.compile(r"(\{\{c\d[\d,]*+::|::|\}\})")
# Patterns, as in Anki itself: html.parser takes quadratic time on tags that never close.
_UNSEEN = re.compile(r"<(?:script|style|rp)\b[^<>]*+>[^<]*|<!--[^<>]*+>", re.IGNORECASE)
_RUBY_TEXT = re.compile(r"<rt\b[^<>]*+>([^<]++)", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"""<[a-zA-Z/!](?:"[^<"]*+"|[^<>])*+>""")
# Whole and short ones only: unescape also takes the &copy of "cut&copy", and fails on a huge number.
_ENTITY = re.compile(r"&#?\w{1,32};")

# A list about HTML may have <br> or &nbsp; as a word, so those count only beside other text.
# Each form starts with a fixed character, which lets the search skip all others.
has_markup = re.compile(
    r"\[sound:|\{\{c\d[\d,]*::|<(?<=[^\s<>]<)/(?:div|span|font|rt)>|<(?<=\w<)br ?/?>\w|&(?<=[\w>]&)nbsp;"
    r'|<img src="+[^"<>]+\.\w{3,4}"+ ?/?>'
).search


def without_html(field: str) -> str:
    if "<" in field:
        field = _TAG.sub("", _BREAK.sub(" ", _RUBY_TEXT.sub(_as_furigana, _UNSEEN.sub("", field))))
    return _ENTITY.sub(lambda entity: unescape(entity[0]), field) if "&" in field else field


def _as_furigana(ruby: re.Match[str]) -> str:
    return f"[{ruby[1]}]"


def plain_field(field: str) -> str:
    """For an export that says that it is not HTML."""
    if "[" in field:
        field = _SOUND.sub("", field)
    return tidy(_without_clozes(field) if "{{c" in field else field)


def html_field(field: str) -> str:
    return plain_field(without_html(field))


def _without_clozes(field: str) -> str:
    """Clozes nest, and each may end in a hint."""
    shown: list[str] = []
    hints: list[int | None] = []  # For each open cloze, where in `shown` its hint begins.
    for piece in _CLOZE_MARK.split(field):
        if piece.startswith("{{c") and piece.endswith("::"):
            hints.append(None)
        elif hints and piece == "}}":
            if (hint := hints.pop()) is not None:
                del shown[hint:]
        elif hints and piece == "::" and hints[-1] is None:
            hints[-1] = len(shown)
        else:
            shown.append(piece)
    return field if hints else "".join(shown)
