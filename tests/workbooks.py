"""Workbooks for the tests of the board and deck readers."""

import io
import zipfile

import xlsxwriter


def workbook(*sheets, hidden=(), merged=None):
    """Each sheet is a list of rows, or a dict from (row, col) to a value. `merged` maps ranges to values."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "strings_to_formulas": False}) as book:
        for index, cells in enumerate(sheets):
            sheet = book.add_worksheet()
            if not isinstance(cells, dict):
                cells = {
                    (row, col): value for row, line in enumerate(cells) for col, value in enumerate(line)
                }
            for (row, col), value in cells.items():
                sheet.write(row, col, value)
            for span, value in (merged or {}).items():
                sheet.merge_range(span, value)
            if index in hidden:
                sheet.hide()
    return data.getvalue()


def with_member(data, name, change):
    """The workbook with one of its files passed through `change`."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return result.getvalue()
