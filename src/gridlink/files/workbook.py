"""The sheets of an xlsx workbook as tables."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from io import BytesIO
from itertools import islice
from operator import itemgetter
from typing import Any, TypeGuard

from gridlink.files.table import Row, Table
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_SHEET_CELLS, MAX_SHEETS, MAX_UNPACKED_BYTES

Place = tuple[int, int]

_BOOK, _STYLES = "xl/workbook.xml", "xl/styles.xml"
_DIGITS, _LETTERS = b"0123456789", b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ZIP = b"PK\x03\x04"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
# Cells with nothing in them, such as those that are only coloured, close at once and take no room.
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>(?:[^<>]*?\s)?r\s*=\s*["']([A-Za-z]+\d+)["'])[^<>]*+(?<!/)>""")
_UNNAMED_CELL = re.compile(rb"<(?:\w+:)?c(?:>|\s(?!r\s*=|[^<>]*\sr\s*=))")
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\sr\s*=\s*["'](\d+))?""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s>]")
_SHARED_CELL = re.compile(rb"""=\s*["'](s)["']""")
# Excel stores each formula's result, even an empty text. A script that writes a workbook does not.
_UNCALCULATED = re.compile(
    rb"""<c r="(\w+)"(?![^<>]*\st="str")[^<>]*+><f\b[^<>]*+>(?:[^<>]*+</f>)?(?:<v ?/>|<v></v>)?</c>"""
)
# Or it stores 0, and asks the spreadsheet to calculate on opening.
_ZERO_RESULT = re.compile(rb"""<c r="(\w+)"[^<>]*+><f\b[^<>]*+>(?:[^<>]*+</f>)?<v>0</v>""")
_ASKS_FOR_CALCULATION = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_STYLED_NUMBER = re.compile(
    rb"""<(?:\w+:)?c(?![^<>]*\st="s")(?=[^<>]*?\sr="(\w+)")(?=[^<>]*?\ss="(\d+)")\s[^<>]*+(?<!/)>"""
)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(["'])(.*?)\2""")
_BUILT_IN_FORMATS = {"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%"}
_BUILT_IN_FORMATS |= {"10": "0.00%", "20": "h:mm", "21": "h:mm:ss", "45": "mm:ss", "49": "@"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, KeyError)


def is_workbook(data: bytes | str) -> TypeGuard[bytes]:
    if isinstance(data, bytes) and data.startswith(_OLD_WORKBOOK):
        raise GridlinkError(
            "the workbook is in the old xls format or has a password; save it as plain xlsx", "old_workbook"
        )
    return isinstance(data, bytes) and data.startswith(_ZIP)


@dataclass
class Sheet:
    """A sheet from its cell A1. Rows and columns count from 0, and nothing is read until it is asked for."""

    name: str
    _book: Any
    _archive: zipfile.ZipFile

    @cached_property
    def _cells(self) -> Any:
        return self._book.get_sheet_by_name(self.name, load_merged_cells=True)

    @cached_property
    def values(self) -> list[list[Any]]:
        with _refusing_damage():
            return list(self._cells.to_python(skip_empty_area=False, preserve_errors=True))

    def merged(self) -> list[tuple[int, str]]:
        """The row number, from 1, and the text of each merged cell."""
        values = self.values
        return [
            (row + 1, cell_text(values[row][col]))
            for (row, col), _ in self._cells.merged_cell_ranges
            if row < len(values) and col < len(values[row])
        ]

    def uncalculated(self) -> set[Place]:
        """The formulas that have no result of their own."""
        with _refusing_damage():
            if b"<f" not in self._xml:
                return set()
            found = _UNCALCULATED.findall(self._xml)
            if _ASKS_FOR_CALCULATION.search(self._archive.read(_BOOK)):
                found += _ZERO_RESULT.findall(self._xml)
            return set(map(_place, found))

    def number_formats(self) -> dict[Place, str]:
        """The format of each number that has one; "" for those that depend on the computer's language."""
        with _refusing_damage():
            if _STYLES not in self._archive.namelist():
                return {}
            styles = self._archive.read(_STYLES)
            codes = _BUILT_IN_FORMATS | {
                tag.get("numFmtId", ""): tag.get("formatCode", "") for tag in _tags(styles, b"numFmt")
            }
            cell_styles = _tags(styles.partition(b"cellXfs")[2].partition(b"cellXfs")[0], b"xf")
            formats = {
                b"%d" % index: code
                for index, tag in enumerate(cell_styles)
                if (code := codes.get(tag.get("numFmtId", "0"), "")).lower() not in ("general", "@")
            }
            cells = (cell.groups() for cell in _STYLED_NUMBER.finditer(self._xml)) if formats else ()
            return {_place(place): formats[style] for place, style in cells if style in formats}

    @cached_property
    def _xml(self) -> bytes:
        sheets = _tags(self._archive.read(_BOOK), b"sheet")
        link = next((tag.get("id") for tag in sheets if tag.get("name") == self.name), None)
        for tag in _tags(self._archive.read("xl/_rels/workbook.xml.rels"), b"Relationship"):
            if tag.get("Id") == link:
                path = posixpath.join("/xl", tag["Target"]).replace("/xl/xl/", "/xl/")[1:].lower()
                return self._archive.read({name.lower(): name for name in self._archive.namelist()}[path])
        raise KeyError(self.name)


def visible_sheets(data: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine  # Reading text loads no spreadsheet library.

    shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    with _refusing_damage():
        _check_unpacking(data)
        book, archive = calamine.CalamineWorkbook.from_filelike(BytesIO(data)), zipfile.ZipFile(BytesIO(data))
    if len(book.sheet_names) > MAX_SHEETS:
        raise LimitError(
            f"the workbook has more than the limit of {MAX_SHEETS} sheets",
            "too_many_sheets",
            limit=MAX_SHEETS,
        )
    return (
        Sheet(sheet.name, book, archive)
        for sheet in book.sheets_metadata
        if (sheet.typ, sheet.visible) == shown
    )


def sheet_tables(data: bytes) -> Iterator[Table]:
    """Each visible sheet, for a reader that uses every cell."""
    for sheet in visible_sheets(data):
        if formulas := sheet.uncalculated():
            raise uncalculated(*min(formulas))
        yield Table(_rows(sheet), None, sheet.name, sheet.merged())


def _rows(sheet: Sheet) -> Iterator[Row]:
    from python_calamine import CellError

    for number, row in enumerate(sheet.values, 1):
        if CellError in map(type, row):
            raise GridlinkError("a formula gives an error", "formula_error").within(
                f"sheet {sheet.name!r}, row {number}", sheet=sheet.name, line=number
            )
        yield number, list(map(cell_text, row))


def uncalculated(row: int, col: int) -> GridlinkError:
    return GridlinkError(
        f"the formula in cell {address(row, col)} has no stored result; "
        "open the workbook in a spreadsheet and save it",
        "uncalculated_formula",
        address=address(row, col),
    )


def address(row: int, col: int) -> str:
    letters = ""
    while col >= 0:
        letters, col = chr(ord("A") + col % 26) + letters, col // 26 - 1
    return f"{letters}{row + 1}"


def _place(name: bytes) -> Place:
    letters = name.rstrip(_DIGITS)
    return int(name[len(letters) :]) - 1, _column_number(letters) - 1


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))


def _tags(xml: bytes, name: bytes) -> Iterator[dict[str, str]]:
    """The attributes of each such tag, without their namespaces."""
    for tag in re.finditer(rb"""<(?:\w+:)?%s(?=[\s/>])((?:"[^"<]*+"|[^<>])*+)>""" % name, xml):
        yield {key: unescape(text) for key, _, text in _ATTRIBUTE.findall(tag[1].decode())}


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except GridlinkError:
        raise
    except (CalamineError, *_DAMAGE) as error:
        cause = f"{error!s:.200}"  # It may quote a whole file of the workbook.
        raise GridlinkError(f"the workbook is damaged: {cause}", "damaged_workbook", cause=cause) from None


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).strip()


def _check_unpacking(data: bytes) -> None:
    """Calamine allocates a sheet's whole rectangle, and copies shared text into each cell that uses it."""
    cells = longest_text = shared_cells = 0
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if _BOOK not in archive.namelist() or "content.xml" in archive.namelist():
            raise GridlinkError("the file is not an xlsx workbook; save it as xlsx or CSV", "not_a_workbook")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"the workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB",
                "workbook_too_large",
                limit=MAX_UNPACKED_BYTES,
            )
        for member in archive.infolist():
            with archive.open(member) as file:
                xml = file.read(member.file_size)
            if b"sheetData" in xml:
                cells += _extent(xml)
                shared_cells += len(_SHARED_CELL.findall(xml))
            elif len(texts := _SHARED_TEXT.split(xml)) > 1:
                longest_text = max(longest_text, *map(len, texts[1:]))
    if cells > MAX_SHEET_CELLS:
        raise LimitError(
            f"the workbook spans more than the limit of {MAX_SHEET_CELLS:,} cells; "
            "is there a stray cell far away?",
            "too_many_sheet_cells",
            limit=MAX_SHEET_CELLS,
        )
    if longest_text * shared_cells > 8 * MAX_UNPACKED_BYTES:
        raise LimitError("the workbook repeats too much long text", "too_much_repeated_text")


def _extent(sheet: bytes) -> int:
    """At least the number of cells from A1 to the last filled row and column."""
    rows, cols, cells = 0, 0, _CELL.finditer(sheet)
    while names := b" ".join(map(itemgetter(1), islice(cells, 10_000))).upper():
        letters, digits = (set(names.translate(None, others).split()) for others in (_DIGITS, _LETTERS))
        rows, cols = max(rows, *map(int, digits)), max(cols, *map(_column_number, letters))
    if _UNNAMED_CELL.search(sheet):
        # A cell or row without an address comes straight after the one before it.
        parts = _ROW.split(sheet)
        numbers, contents = parts[1::2], parts[::2]
        rows = max([rows, *map(int, filter(None, numbers))]) + numbers.count(None)
        cols += max(len(_UNNAMED_CELL.findall(row)) for row in contents)
    return rows * cols
