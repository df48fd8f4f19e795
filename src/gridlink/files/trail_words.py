"""Words for a trail, as people type or save them."""

import re
from typing import Any

from gridlink.files.json_text import json_values
from gridlink.files.reading import check_contents, decode, naming, unfenced
from gridlink.files.table import Table, is_comment, text_table
from gridlink.files.workbook import is_workbook, sheet_tables
from gridlink.grid.errors import GridlinkError

_WORD = re.compile(r"[^\s,，、;；\u200b]+")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def parse_words(data: bytes, *, name: str = "", encoding: str | None = None) -> list[Any]:
    """One word a line, or all on one line, as text or a sheet; or a JSON list, whose words may be lists."""
    with naming(name, file=name):
        check_contents(data)
        if is_workbook(data):
            return _words_of(next(sheet_tables(data), Table([], None)))
        text = unfenced(decode(data, encoding).text)
        if not (name.lower().endswith(".json") or text.lstrip().startswith(("[", "{"))):
            return _words_of(text_table(text, name=name))
        values = [value for _, value in json_values(text)]
        if len(values) != 1 or not isinstance(values[0], list):
            raise GridlinkError("the JSON must be one list of words", "bad_word_file")
        return values[0]


def _words_of(table: Table) -> list[str]:
    rows = (row for row in table.rows if not is_comment(row[1]))
    lines = {number: split_words(" ".join(cell.strip('"') for cell in cells)) for number, cells in rows}
    lines = {number: words for number, words in lines.items() if words}
    for number, words in lines.items():
        if len(words) > 1 and len(lines) > 1:
            # A second column is more likely to hold meanings than further words.
            message = "there are several words; write one a line, or give a list with meanings as --deck"
            raise table.locate(GridlinkError(message, "several_words_in_line"), number)
    return [word for words in lines.values() for word in words]
