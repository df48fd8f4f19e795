"""The one table reader: rows of text cells from spaced text, CSV, TSV or a workbook's sheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import Any, NamedTuple

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_LINE_LENGTH, MAX_LINES

SAMPLE_LINES = 200
COMMENT = "//"
SPACES = " "
SEPARATORS = ("\t", ",", ";", "|", "，", "；", "、")

_SEPARATOR_OF_SUFFIX = {".csv": ",", ".tsv": "\t"}
_SAMPLE_LINE_LENGTH = 20_000
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?$', re.MULTILINE | re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"\\]|\\[\s\S]|"")*+"')
_DECIMAL_COMMA = re.compile(r"^ *+-?\d++,\d++ *+(?=;)|(?<=;) *+-?\d++,\d++ *+(?![^;\n])", re.MULTILINE)
_RULE = re.compile(r"\s*+\|?(?: *+:?-{3,}+:? *+(?:\||$)){2,}+\s*+|\s*+\+(?:[-=]++\+)++\s*+")
_WORD = re.compile(r'"(?:[^"\\]|\\.)*+"(?!\S)|\S+')

Row = tuple[int, list[str]]
"""A line's number, from 1, and its cells without the spaces around them. A blank line has no cells."""


class Table(NamedTuple):
    rows: Iterable[Row]
    separator: str | None
    """None for a sheet. With SPACES, a quoted word keeps its quotes."""
    sheet: str = ""
    merged: Sequence[tuple[int, str]] = ()
    """The row number and the text of each of a sheet's merged cells."""
    framed: bool = False
    """Whether the lines had a bar at each end, as in Markdown."""

    def place(self, number: int) -> str:
        return f"sheet {self.sheet!r}, row {number}" if self.sheet else f"line {number}"

    def where(self, number: int) -> dict[str, Any]:
        """The same place, as an error's values."""
        return {"sheet": self.sheet, "line": number} if self.sheet else {"line": number}

    def locate(self, error: GridlinkError, number: int) -> GridlinkError:
        return error.within(self.place(number), **self.where(number))


def text_table(
    text: str,
    *,
    name: str = "",
    separator: str | None = None,
    candidates: Sequence[str] = SEPARATORS,
    quoting: bool = True,
    skip: int = 0,
) -> Table:
    """Splits text at `separator`, or else at the one that it uses. The first `skip` lines are left out."""
    if text.count("\n") > MAX_LINES:
        raise LimitError(
            f"the file has more than the limit of {MAX_LINES:,} lines", "too_many_lines", limit=MAX_LINES
        )
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, skip = separator or declared[1], 1
    lines = text.split("\n")[skip:]
    if max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        raise LimitError(
            f"the file has a line longer than the limit of {MAX_LINE_LENGTH:,} characters",
            "line_too_long",
            limit=MAX_LINE_LENGTH,
        )
    separator = separator or _separator_of(lines, candidates, name)
    if separator == SPACES:
        rows = enumerate(map(_words, lines), skip + 1)
    elif separator == "|" and _is_framed(lines[:SAMPLE_LINES]):
        return Table(_framed_rows(lines, skip), separator, framed=True)
    elif quoting and len(separator) == 1 and '"' in text:
        return Table(_quoted_rows(lines, separator, skip), separator)
    else:
        rows = enumerate((_trimmed(line.split(separator)) for line in lines), skip + 1)
    return Table(rows, separator)


def is_comment(cells: Sequence[str]) -> bool:
    return bool(cells) and cells[0].startswith(COMMENT)


def _words(line: str) -> list[str]:
    return _WORD.findall(line) if '"' in line else line.split()


def _trimmed(cells: list[str]) -> list[str]:
    cells = list(map(str.strip, cells))
    return [] if cells == [""] else cells


def _is_framed(lines: list[str]) -> bool:
    barred = [line.strip() for line in lines if "|" in line and not line.lstrip().startswith(COMMENT)]
    return any(map(_RULE.fullmatch, lines)) or {line[0] + line[-1] for line in barred} == {"||"}


def _framed_rows(lines: list[str], skip: int) -> Iterator[Row]:
    for number, line in enumerate(lines, skip + 1):
        if not _RULE.fullmatch(line):
            yield number, _trimmed(line.strip().removeprefix("|").removesuffix("|").split("|"))


def _quoted_rows(lines: list[str], separator: str, skip: int) -> Iterator[Row]:
    if separator == '"':
        raise GridlinkError("a quotation mark cannot be the separator", "bad_separator")
    # The strict reader reports a quote that never closes, but it also takes no space after one that does.
    mark = re.escape(separator)
    text = re.sub(f'(?<![^\n{mark}])( *+"(?:[^"]|"")*+") *', r"\1", "\n".join(lines))
    lines = [line + "\n" for line in text.split("\n")]
    # The module's own limit is 128 KiB, and a picture in an unused Anki field is larger. It is never lowered.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = skip + 1
    try:
        for cells in reader:
            yield number, _trimmed(cells)
            number = skip + reader.line_num + 1
    except csv.Error:
        raise QuotingError(
            "a quoted cell is not closed, or goes on after its quote", "unclosed_quote"
        ).within(f"line {number}", line=number) from None


class QuotingError(GridlinkError):
    """The text does not follow CSV's rules for quotation marks."""


def _separator_of(lines: list[str], candidates: Sequence[str], name: str) -> str:
    """The separator that splits the most lines evenly. `csv.Sniffer` is misled by titles and by labels."""
    filled = (line for line in lines if line and not line.isspace() and not line.lstrip().startswith(COMMENT))
    top = "\n".join(line[:_SAMPLE_LINE_LENGTH] for line in islice(filled, SAMPLE_LINES))
    sample = _DECIMAL_COMMA.sub("_", _QUOTED.sub("_", top)).split("\n")
    expected = _SEPARATOR_OF_SUFFIX.get(PurePath(name).suffix.lower())
    spaced = [line for line in sample[1:] or sample if len(line.split()) > 1]
    is_spaced = 2 * len(spaced) > len(sample[1:] or sample)
    if is_spaced and not any("\t" in line.strip() for line in spaced):
        # These tabs only indent or trail the lines.
        sample = [line.strip() for line in sample]
    # The first line may be a title, with punctuation of its own.
    body = sample[1:] or sample
    lines_with = {mark: sum(mark in line for line in body) for mark in candidates}
    found = [mark for mark in candidates if 2 * lines_with[mark] >= len(body)]
    # A tab is seldom punctuation, so it wins unless it is clearly the rarer or inside a CSV's label.
    is_csv = "\t" not in sample[0] and any(
        _evenness(sample, m) == (len(sample), True) for m in ",;" if m in found
    )
    if "\t" in found and not is_csv and 3 * lines_with["\t"] >= 2 * max(lines_with.values()):
        return "\t"
    if found:
        return max(found, key=lambda mark: (*_evenness(sample, mark), mark == expected))
    return expected if expected and not is_spaced else SPACES


def _evenness(sample: list[str], mark: str) -> tuple[int, bool]:
    """How many lines hold `mark` equally often, and whether it is used unlike punctuation."""
    counts = Counter(line.count(mark) for line in sample if mark in line)
    return max(counts.values()), any(mark in line.replace(mark + " ", "") for line in sample)
