"""What Anki's text export adds to a table: settings at the top, and HTML in the fields."""

import re
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from gridlink.grid.errors import GridlinkError

_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|match scope|"
    r"(?:guid|notetype|deck|tags) column):(.*)\n?",
    re.IGNORECASE,
)
_SEPARATOR_OF_NAME = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}:]*)(?:::[^{}]*)?\}\}")
# Anki puts a space before the word that a reading belongs to.
_FURIGANA = re.compile(r" ?(?<![^ \]])([^ \[\]]++)\[[ぁ-ヿ]+\]")
_UNSEEN = {"script", "style", "rt", "rp"}
_BREAKS = {"br", "div", "p", "li", "tr", "td", "hr"}


class AnkiExport(NamedTuple):
    lines: int
    """How many lines the settings take."""
    separator: str | None
    html: bool
    own_columns: frozenset[int]
    """The columns, from 0, that hold Anki's IDs, tags and deck names."""

    def plain(self, field: str) -> str:
        if self.html:
            field = _without_html(field)
        return _FURIGANA.sub(r"\1", _CLOZE.sub(r"\1", _SOUND.sub("", field)))


def anki_export(text: str) -> AnkiExport | None:
    """The settings of an Anki export; None for any other text."""
    settings, lines, position = {}, 0, 0
    while setting := _SETTING.match(text, position):
        # An export that went through a spreadsheet has empty cells after each setting.
        settings[setting[1].lower()] = setting[2].rstrip("\t,; ") or setting[2][:1]
        lines, position = lines + 1, setting.end()
    if not settings:
        return None
    separator = settings.get("separator", "")
    separator = _SEPARATOR_OF_NAME.get(separator.strip().lower(), separator)
    numbers = [value.strip() for name, value in settings.items() if name.endswith(" column")]
    if len(separator) > 1 or not all(re.fullmatch("[0-9]{1,4}", number) for number in numbers):
        raise GridlinkError(f"the Anki settings in lines 1 to {lines} name an unknown separator or column")
    if separator not in text[position:]:
        separator = ""
    html = settings.get("html", "true").strip().lower() == "true"
    return AnkiExport(lines, separator or None, html, frozenset(int(number) - 1 for number in numbers))


def _without_html(field: str) -> str:
    if "<" not in field:
        return unescape(field)
    parser = _VisibleText()
    try:
        parser.feed(field)
        parser.close()
    except AssertionError:  # How html.parser reports a broken declaration.
        return unescape(field)
    return "".join(parser.pieces)


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = self._hidden or tag in _UNSEEN
        self.pieces.append(" " * (tag in _BREAKS))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = self._hidden and tag not in {*_UNSEEN, "ruby"}
        self.pieces.append(" " * (tag in _BREAKS))

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.pieces.append(data)
