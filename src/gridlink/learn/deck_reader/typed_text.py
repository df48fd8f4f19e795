"""Text as rows: CSV, TSV, Quizlet's export and typed lines."""

import re
from collections.abc import Iterable
from itertools import islice

from gridlink.files.table import SAMPLE_LINES, SPACES, QuotingError, Row, text_table
from gridlink.grid.errors import GridlinkError
from gridlink.learn.deck_reader.dividing import AT_GAP, GAP, TWINS, at_spaces, spells_in_brackets
from gridlink.learn.deck_reader.labelled import labelled_block
from gridlink.learn.deck_reader.layout import marked_heading
from gridlink.learn.deck_reader.marks import LESSON, without_list_marks
from gridlink.learn.deck_reader.markup import has_markup, html_field
from gridlink.learn.deck_reader.scripts import has_east_asian, has_kana, share
from gridlink.learn.deck_reader.source import MOST_ROWS, Block, Source, too_many_cards
from gridlink.limits import MAX_DECK_CELL_LENGTH

# Where two are used alike, the first wins: the later ones are more often punctuation.
_SEPARATORS = ("\t", " - ", " – ", " — ", " => ", " -> ", *"→=＝|;：:,；，、—－-")
_can_divide = re.compile(rf"\s|[{re.escape(''.join(_SEPARATORS))})）】]").search
_CODE = re.compile(r"\s*+(?:.*(?:(?<!\})\}|\{|\]\s*;)[,;]?\s*|<[?!/]?\w+[^<>]*>\s*|%PDF.*|\{\\rtf.*)")
_MOST_LINES = 10 * MOST_ROWS


def text_lines(text: str) -> list[str]:
    lines = text.split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        raise too_many_cards()
    return lines


def text_source(text: str, name: str, separator: str | None) -> Source:
    lines = _one_card_a_line(text) or text_lines(text)
    _refuse_code(lines)
    source = Source()
    if has_markup(text):
        source.plain = html_field
    source.blocks = [text_block(lines, source, name, separator)]
    return source


def text_block(lines: list[str], source: Source, name: str, separator: str | None) -> Block:
    if separator is None and (block := labelled_block(lines, source)):
        return block
    for index, line in enumerate(lines):
        # "#\thash" is a card, and lower down "# ねこ,cat" is one that was commented out.
        if line.startswith("#") and not re.search("[\t,，]" if index else "\t", line.rstrip(",;\t ")):
            heading = marked_heading(index + 1, line.rstrip(",;\t "))
            if heading and line.split(maxsplit=2)[1] not in _SEPARATORS:
                source.headings.append(heading)
                lines[index] = ""
    unmarked = without_list_marks(lines)
    # In "1、いち" the number is the word.
    if unmarked is not lines and share(_can_divide, _sample(unmarked)) > 0.5:
        lines = list(unmarked)
    source.lines = lines
    text, given = "\n".join(lines), separator is not None
    separator = separator or _separator(lines, name)
    if separator in (SPACES, GAP):
        return Block(source.collected(_spaced_rows(source, separator)), separator=separator)
    try:
        rows = source.collected(text_table(text, name=name, separator=separator).rows)
    except QuotingError:
        if name.lower().endswith(".csv"):
            raise
        # Pasted text and Quizlet's export quote nothing, so a word there may start with a quotation mark.
        rows = source.collected(text_table(text, separator=separator, quoting=False).rows)
    twin = None if given else TWINS.get(separator)
    if twin and any(len(cells) == 1 and twin in cells[0] for _, cells in rows):
        # Someone typed with two keyboards, so both forms of the mark divide.
        rows = source.collected(
            (line, [piece.strip() for text in cells for piece in text.split(twin)])
            if cells and twin in cells[0] and '"' not in lines[line - 1]
            else (line, cells)
            for line, cells in rows
        )
    return Block(rows, separator=None if separator == "\t" else separator)


def _sample(lines: Iterable[str]) -> list[str]:
    filled = (line[:MAX_DECK_CELL_LENGTH] for line in lines if line.strip() and not LESSON.match(line))
    return list(islice(filled, SAMPLE_LINES))


def _separator(lines: list[str], name: str) -> str:
    sample = _sample(lines) or lines[:SAMPLE_LINES]
    mark = text_table("\n".join(sample), name=name, candidates=_SEPARATORS).separator or SPACES
    if mark != SPACES and not _is_punctuation(mark, sample, name):
        return mark
    return GAP if share(AT_GAP.search, [line.strip() for line in sample]) > 0.5 else SPACES


def _is_punctuation(mark: str, sample: list[str], name: str) -> bool:
    """Whether the lines have two sides even before `mark`: "たべる to eat, to dine"."""
    if mark not in ",;-，；、" or name.lower().endswith(".csv"):
        return False
    # The first line may be a title.
    lines = sample[1:] or sample

    def has_sides(line: str) -> bool:
        first, *rest = at_spaces(line.partition(mark)[0])[::2]
        script = has_east_asian if mark.isascii() else has_kana
        return any(bool(script(word)) != bool(script(first)) for word in rest) or (
            bool(rest) and not mark.isascii() and bool(has_east_asian(first))
        )

    return (not mark.isascii() or any(mark not in line for line in lines)) and share(has_sides, lines) >= 0.9


def _spaced_rows(source: Source, separator: str) -> Iterable[Row]:
    spelled = spells_in_brackets(_sample(source.lines))
    for number, line in enumerate(source.lines, 1):
        if len(line) > MAX_DECK_CELL_LENGTH or not line.strip():
            yield number, [line] if line.strip() else []
        else:
            source.pieces[number] = pieces = at_spaces(line, separator, spelled=spelled)
            yield number, pieces[::2]


def _one_card_a_line(text: str) -> list[str] | None:
    """Quizlet can export all its cards on one line, with semicolons between them and in their meanings."""
    text = text.strip()
    if "\n" in text or ";" not in text:
        return None
    first, *rest = text.removesuffix(";").split(";", MOST_ROWS)
    if (mark := next((mark for mark in ("\t", " - ", ",") if mark in first), None)) is None:
        return None
    cards = [[first]]
    for piece in rest:
        # Quizlet puts no space after its own semicolons.
        if mark in piece and (
            mark == "\t" or not piece.startswith(" ") or all(mark in other for other in rest[:9])
        ):
            cards.append([piece])
        else:
            cards[-1].append(piece)
    return list(map(";".join, cards))


def _refuse_code(lines: list[str]) -> None:
    top = {number: line[:1000] for number, line in enumerate(lines[:SAMPLE_LINES], 1) if line.strip()}
    code = [number for number, line in top.items() if "\t" not in line.strip() and _CODE.fullmatch(line)]
    if 6 * len(code) > len(top) > 5 or (code and top[code[0]].startswith(("%PDF", "{\\rtf", "<?xml"))):
        raise GridlinkError(
            "this is a program or a document, not a word list; save the words as CSV or JSON",
            "not_a_word_list",
        ).within(f"line {code[0]}", line=code[0])
