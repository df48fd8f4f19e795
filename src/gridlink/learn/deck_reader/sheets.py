"""A workbook's sheet as rows. A cell that cannot be read matters only if a card uses it."""

from datetime import date, time, timedelta
from functools import partial

from gridlink.files.workbook import Sheet, address, cell_text, uncalculated, visible_sheets
from gridlink.grid.errors import GridlinkError
from gridlink.learn.deck_reader.number_formats import as_shown
from gridlink.learn.deck_reader.source import Block, Source, could_pair

_NUMBER = (int, float)


def sheet_source(data: bytes, wanted: str | None) -> Source:
    found, names = None, []
    for sheet in visible_sheets(data):
        names.append(sheet.name)
        if found is None and wanted in (None, sheet.name):
            source = _source(sheet)
            if wanted is not None or any(could_pair(cells) for _, cells in source.blocks[0].rows):
                found = source
    if found is None:
        which = "with two columns" if wanted is None else f"named {wanted!r}"
        raise GridlinkError(
            f"the workbook has no sheet {which}; it has {', '.join(names)}",
            "no_such_sheet",
            wanted=wanted,
            sheets=names,
        )
    found.sheets = names
    return found


def _source(sheet: Sheet) -> Source:
    source = Source(unit="row", sheet=sheet.name)
    formats, formulas = sheet.number_formats(), sheet.uncalculated()
    # A formula without a result may lie beyond the last value.
    height = max([len(sheet.values), *(row + 1 for row, _ in formulas)])
    width = max((column + 1 for _, column in formulas), default=0)

    def text(value: object, row: int, column: int) -> str:
        if formulas and (row, column) in formulas:
            source.faults[row + 1, column] = partial(uncalculated, row, column)
            return "="
        if isinstance(value, str):
            return value.strip()
        if isinstance(value, bool) or (isinstance(value, _NUMBER) and (row, column) not in formats):
            return cell_text(value)
        if not isinstance(value, (*_NUMBER, date, time, timedelta)):
            return "#N/A"  # Its row is left out, as in a CSV that was saved from the sheet.
        if (shown := as_shown(value, formats.get((row, column), ""))) is not None:
            return shown
        source.faults[row + 1, column] = partial(_not_as_shown, row, column)
        return cell_text(value)

    def cells(row: int, values: list[object]) -> list[str]:
        return [
            value.strip() if isinstance(value, str) and not formulas else text(value, row, column)
            for column, value in enumerate(values + [""] * (width - len(values)))
        ]

    rows = enumerate(sheet.values + [[]] * (height - len(sheet.values)))
    source.blocks = [Block(source.collected((row + 1, cells(row, values)) for row, values in rows))]
    return source


def _not_as_shown(row: int, column: int) -> GridlinkError:
    return GridlinkError(
        f"cell {address(row, column)} is a date or number in a format that cannot be read as it is shown; "
        "save the sheet as CSV, or type the cell as text",
        "formatted_cell",
        address=address(row, column),
    )
