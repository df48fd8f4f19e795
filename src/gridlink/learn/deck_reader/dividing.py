"""Typed lines, in which the separator may also be punctuation: where each one really divides."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from gridlink.files.table import SPACES, Row
from gridlink.grid.errors import GridlinkError
from gridlink.learn.deck_reader.furigana import is_reading_of
from gridlink.learn.deck_reader.marks import ACCENT, SPEECH_IN_BRACKETS, is_label, is_number, is_speech
from gridlink.learn.deck_reader.results import Roles
from gridlink.learn.deck_reader.roles import guess_roles
from gridlink.learn.deck_reader.scripts import HAN, KANA, could_be_japanese, has_east_asian, has_kana, share
from gridlink.learn.deck_reader.source import Block, Source, cell, could_pair
from gridlink.limits import MAX_DECK_COLUMNS

TWINS = {",": "，", ";": "；", ":": "：", "=": "＝"}
TWINS |= {wide: narrow for narrow, wide in TWINS.items()}
GAP = "  "

_JAPANESE = f"[{KANA}{HAN}ー]"
_SPACE = (
    # Parts of speech and accent numbers stand between a word and its meaning.
    rf"(?:\s*+(?:{SPEECH_IN_BRACKETS}|{ACCENT})){{1,3}}\s*+(?=\S)"
    # A bracket with Japanese in it belongs to the word before it, and the meaning may follow at once.
    rf"|\s++(?![(（\[【](?:[{HAN}ー]*+[{KANA}]{_JAPANESE}*+[)）\]】]|[{HAN}]+[)）\]】]\s))(?:[/…] )?"
    rf"|(?<={_JAPANESE}[)）】])(?=[{HAN}A-Za-z][^{KANA}]*+$)"
)
_BEFORE_SPACE = r"(?:(?=[\s\[(（［【〔<〈⓪①-⑩◎])|(?<=[)）】]))"
_SPELLING = f"(?<=[{KANA}ー])[(（【][{HAN}]{_JAPANESE}*+[)）】]"
_AT_SPACE = re.compile(f"{_BEFORE_SPACE}({_SPACE})")
_AT_SPACE_PAST_SPELLING = re.compile(f"{_BEFORE_SPACE}(?!{_SPELLING})({_SPACE})")
_has_bracket = re.compile(r"[\[(（［【〔<〈⓪①-⑩◎/…]").search
_AT_PLAIN_SPACE = re.compile(r"(\s+)")
AT_GAP = re.compile(r"(\s{2,}|[　\t])")
_MOST_SPLITS = MAX_DECK_COLUMNS - 1
_SAMPLE_ROWS = 500
# A particle, or katakana as in 東京 タワー, goes on with the word before it.
_continues_word = re.compile("[はがをにへでとものや]|[ァ-ー]+").fullmatch

Pieces = list[str]
"""A line's cells, with what stood between them at the odd places."""


def spells_in_brackets(sample: list[str]) -> bool:
    """Whether 形 in かたち（形） is the word's kanji, as in a list that seldom gives parts of speech."""
    speech, spelling = (share(re.compile(mark).search, sample) for mark in (SPEECH_IN_BRACKETS, _SPELLING))
    return spelling > speech <= 0.5


def at_spaces(line: str, separator: str = SPACES, *, spelled: bool = False) -> Pieces:
    """With GAP, single spaces divide only a line that has no wider one."""
    line = line.strip()
    if separator == GAP and AT_GAP.search(line):
        return AT_GAP.split(line, _MOST_SPLITS)
    at_space = _AT_SPACE_PAST_SPELLING if spelled else _AT_SPACE
    pieces = at_space.split(line, _MOST_SPLITS) if _has_bracket(line) else []
    # With nothing after it, a bracket is the meaning.
    return pieces if len(pieces) > 1 else _AT_PLAIN_SPACE.split(line, _MOST_SPLITS)


def divided(block: Block, source: Source) -> Block:
    """The block with as many cells in each row as the list has columns."""
    rows = [row for row in block.body if could_pair(row[1])]
    if block.separator is None or not rows:
        return block
    widths = Counter(len(cells) for _, cells in rows)
    # Punctuation only ever adds cells, so the true width is the least that is not a rarity.
    width = min((width for width in widths if 10 * widths[width] >= len(rows)), default=min(widths))
    if block.separator == SPACES:
        width = width if _has_columns(rows, block.names, width) else 2
    elif len(block.names) <= 2 and _only_first_is_tight(rows, block.separator, source):
        width = 2
    else:
        # A header may leave columns unnamed that every row has.
        width = max(len(block.names), width)
    if max(widths) <= width:
        return block
    return _as_cards(block, source) if width == 2 else _as_table(block, source, width)


def _has_columns(rows: list[Row], names: list[str], width: int) -> bool:
    """Single spaces make a table only under a header, or around a column of parts of speech."""
    return len(names) == width or any(
        share(is_speech, [cell(cells, column) for _, cells in rows[:_SAMPLE_ROWS]]) >= 0.7
        for column in range(1, width - 1)
    )


def _only_first_is_tight(rows: list[Row], separator: str, source: Source) -> bool:
    """In "まど,window, pane" the second comma is written as punctuation, and the first is not."""
    lines = (source.lines[line - 1] for line, _ in rows)
    return len(separator) == 1 and all(
        '"' not in line
        and line.count(separator) - line.count(separator + " ") == 1
        and not line.partition(separator)[2].startswith(" ")
        for line in lines
    )


def _pieces(row: Row, separator: str, source: Source) -> Pieces:
    line, cells = row
    if line in source.pieces:
        return source.pieces[line]
    text = source.lines[line - 1].strip()
    marks = "|".join(map(re.escape, filter(None, (separator, TWINS.get(separator)))))
    pieces = re.split(f"((?:{marks}) *)", text)
    if '"' in text and [piece.strip() for piece in pieces[::2]] != cells:
        pieces = [piece for text in cells for piece in (separator, text)][1:]
    while len(pieces) > 1 and not pieces[-1]:
        del pieces[-2:]
    return pieces


def _as_table(block: Block, source: Source, width: int) -> Block:
    """Extra cells continue a meaning in the last column, unless they are tags. Others are in doubt."""
    even = replace(block, rows=[(line, cells[:width]) for line, cells in block.rows])
    extra = [text for _, cells in block.body for text in cells[width:] if text]
    roles, rows = guess_roles(even, source), block.rows[: block.header]
    is_last = roles is not None and roles.meaning == width - 1
    if (
        is_last
        and share(lambda text: is_speech(text) or (is_label(text) and not is_number(text)), extra) >= 0.8
    ):
        return block
    for row in block.body:
        line, cells = row
        if not any(cells[width:]):
            rows.append(row)
        elif is_last:
            rest = "".join(_pieces(row, block.separator or "", source)[2 * (width - 1) :])
            rows.append((line, [*cells[: width - 1], rest]))
        else:
            source.leave_out(row, "extra_cells")
    return replace(block, rows=rows)


def _as_cards(block: Block, source: Source) -> Block:
    separator = block.separator or ""
    long = {row[0]: _pieces(row, separator, source) for row in block.body if any(row[1][2:])}
    full = [cells for _, cells in block.body if could_pair(cells)]
    step = len(full) // _SAMPLE_ROWS + 1
    east_asian = share(has_east_asian, [cells[0] + cells[-1] for cells in full[::step]]) >= 0.5
    latin_meanings = share(has_east_asian, [cells[-1] for cells in full[::step]]) < 0.5
    # Kanji after kana may be the spelling, or the first of two Chinese meanings. The list as a whole tells.
    sample = list(long.values())[::step]
    seconds = [pieces[2] for pieces in sample if len(pieces) > 4 and is_reading_of(pieces[2], pieces[0])]
    spelled = 3 * step * len(seconds) > len(full) and share(could_be_japanese, seconds) >= 0.9
    rows: list[Row] = []
    for row in block.body:
        line, cells = row
        if line not in long:
            rows.append((line, [cells[0], "", cells[1]] if len(cells) > 1 else cells))
        elif card := _card(long[line], latin_meanings, spelled):
            rows.append((line, card))
        elif east_asian:
            source.leave_out(row, "unclear_split")
        else:
            raise GridlinkError(
                f"line {line} has {len(cells)} parts where a word and its meaning are 2; "
                "put a tab between them, or choose the columns",
                "too_many_parts",
                parts=len(cells),
                line=line,
            )
    top = block.rows[: block.header]
    if not any(cells[1] for _, cells in rows if len(cells) > 2):
        return replace(block, rows=top + [(line, cells[::2]) for line, cells in rows])
    if len(block.names) == 2:
        top[-1] = (top[-1][0], [block.names[0], "", block.names[1]])
    return replace(block, rows=top + rows, roles=Roles(word=0, reading=1, meaning=2))


def _card(pieces: Pieces, latin_meanings: bool, spelled: bool) -> list[str] | None:
    """A line divides where its script changes."""
    cells = pieces[::2]
    if len(cells) < 3:
        return [cells[0], "", "".join(cells[1:])]
    first, second = cells[0].strip(), cells[1].strip()
    if not has_kana(cells[2]) or not latin_meanings:
        if not _continues_word(second) and is_reading_of(first, second):
            return [first, second, "".join(pieces[4:])]
        if spelled and is_reading_of(second, first):
            return [second, first, "".join(pieces[4:])]
        if first == second and has_kana(first):
            return [first, "", "".join(pieces[4:])]
    if has_east_asian(first) and not has_east_asian(second):
        return [first, "", "".join(pieces[2:])]
    lead = len(list(takewhile(lambda text: not has_east_asian(text), cells)))
    if lead == len(cells):
        return None
    if lead and not latin_meanings:
        end = lead
    else:
        goes_on = has_east_asian if latin_meanings else has_kana
        end = lead + 1 + len(list(takewhile(goes_on, cells[lead + 1 :])))
    if end == len(cells):
        return None
    return ["".join(pieces[: 2 * end - 1]), "", "".join(pieces[2 * end :])]
