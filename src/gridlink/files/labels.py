"""From the words in a file's cells to a grid of kinds with labels, and labels as a spreadsheet's cells."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, count
from reprlib import repr as brief

import numpy as np

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_BOARD_SIDE, MAX_LABEL_LENGTH
from gridlink.link.codes import STONE
from gridlink.link.grids import Grid
from gridlink.link.text import EMPTY_IN_PACKED_ROWS, is_literal, number_of

_LONGEST_GLYPH = 10
_FORMULA_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}
_are_plain = re.compile(r"(?:(?:[1-9][0-9]{0,8}+|[0.#]|-1),)++").fullmatch
_WHOLE_WITH_COMMA = re.compile(r"(-1|[0-9]+),00?")
# What a spreadsheet would run as a formula or turn into a number or date, and what we read as a comment.
_ACTIVE = re.compile(r"[=+\-@＝＋－＠]|//|sep=|(?:true|false|[.$(]?\d[\d\s.,:/%)e+-]*)\Z", re.IGNORECASE)


def meaning(word: str) -> int | str:
    """A cell's value in the grid, or its label. が is one label however its accent is stored."""
    number = number_of(word)
    return unicodedata.normalize("NFC", word) if number is None else number


def meaning_in_text(word: str) -> int | str:
    if word.startswith('"'):
        with suppress(ValueError):
            return _literal(json.loads(word))
    return meaning(word)


def meaning_in_sheet(cell: str) -> int | str:
    if cell in _FORMULA_ERRORS:
        raise GridlinkError(f"the board holds {cell}, a spreadsheet's error", "formula_error", got=cell)
    if whole := _WHOLE_WITH_COMMA.fullmatch(cell):
        return meaning(whole[1])
    return _literal(cell[1:]) if cell.startswith("'") and _needs_apostrophe(cell[1:]) else meaning(cell)


def sheet_cell(label: str) -> str:
    """A label as a cell that a spreadsheet keeps as text, behind an apostrophe if need be."""
    return "'" + label if _needs_apostrophe(label) else label


def _needs_apostrophe(label: str) -> bool:
    bare = label.lstrip("'")
    if bare and not is_literal(bare):
        return True
    return bare in _FORMULA_ERRORS or (number_of(bare) is None and bool(_ACTIVE.match(bare)))


def _literal(label: str) -> int | str:
    return (is_literal(label) and number_of(label)) or label


def glyphs(row: str) -> list[str]:
    """A row written one character a cell. An emoji or an accented letter may be several code points."""
    if len(row) > _LONGEST_GLYPH * MAX_BOARD_SIDE:
        raise row_too_long(row)
    if row.isascii():
        return list(row)
    import regex

    return regex.findall(r"\X", row)


def packed_rows(rows: Sequence[str]) -> list[list[str]]:
    """The cells of rows without separators. A dash is empty, unless the rows show that -1 is one cell."""
    text = "\n".join(rows)
    if "-1" in text and not re.search("-(?!1)", text) and ("0" in text or len(set(map(len, rows))) > 1):
        text = text.replace("-1", "#")
    for mark in EMPTY_IN_PACKED_ROWS:
        text = text.replace(mark, ".")
    return list(map(glyphs, text.split("\n"))) if rows else []


def row_too_long(row: str) -> LimitError:
    message = f"a row of {len(row):,} characters is past the limit of {MAX_BOARD_SIDE} cells"
    return LimitError(message, "row_too_long", characters=len(row), limit=MAX_BOARD_SIDE)


def check_label(label: object) -> None:
    if isinstance(label, str) and len(label) > MAX_LABEL_LENGTH:
        raise LimitError(
            f"the label {brief(label)} is past the limit of {MAX_LABEL_LENGTH} characters",
            "label_too_long",
            got=brief(label),
            limit=MAX_LABEL_LENGTH,
        )


def _plain_numbers(rows: Sequence[Sequence[str]]) -> Grid | None:
    """Numerals and marks mean the same in every format, and a large board has 250,000 different ones."""
    text = ",".join(map(",".join, rows))
    if not _are_plain(text + ",") or text.count(",") + 1 != sum(map(len, rows)):
        return None
    return np.fromstring(text.replace(".", "0").replace("#", "-1"), np.int64, sep=",").reshape(len(rows), -1)


class Vocabulary(dict[str, int]):
    """The words of one file, each worked out once. A label is coded below STONE until a board numbers it."""

    def __init__(self, meaning_of: Callable[[str], int | str]) -> None:
        self._meaning_of = meaning_of
        self._codes: dict[str, int] = {}
        self._labels: dict[int, str] = {}

    def __missing__(self, word: str) -> int:
        value = self._meaning_of(word)
        if isinstance(value, str):
            check_label(value)
            label, value = value, self._codes.setdefault(value, STONE - 1 - len(self._codes))
            self._labels[value] = label
        self[word] = value
        return value

    def grid(self, rows: Sequence[Sequence[str]]) -> tuple[Grid, dict[int, str]]:
        """Numerals keep their numbers; other labels get the smallest free ones, in the order met."""
        if (numbers := _plain_numbers(rows)) is not None:
            return numbers, {}
        codes = list(map(self.__getitem__, chain.from_iterable(rows)))
        labels = {}
        if self._labels:
            kinds = {code: code for code in codes}
            free = (kind for kind in count(1) if kind not in kinds)
            for code in kinds:
                if code < STONE:
                    kinds[code] = next(free)
                    labels[kinds[code]] = self._labels[code]
            codes = list(map(kinds.__getitem__, codes))
        return np.fromiter(codes, np.int64, len(codes)).reshape(len(rows), -1), labels
