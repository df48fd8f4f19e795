"""Which format a word list is in."""

from gridlink.files.reading import check_contents, decode, unfenced
from gridlink.files.workbook import is_workbook
from gridlink.learn.deck_reader.anki_package import anki_package_source, is_anki_package
from gridlink.learn.deck_reader.anki_text import anki_text_source
from gridlink.learn.deck_reader.exported import NAMES, exported_source, unguarded
from gridlink.learn.deck_reader.json_lists import is_json, json_source
from gridlink.learn.deck_reader.markdown import is_markdown, markdown_source
from gridlink.learn.deck_reader.sheets import sheet_source
from gridlink.learn.deck_reader.source import Source, check_characters, tidy
from gridlink.learn.deck_reader.typed_text import text_source
from gridlink.limits import MAX_DECK_FILE_BYTES


def source_of(
    data: bytes | str, name: str, encoding: str | None, separator: str | None, sheet: str | None
) -> Source:
    if isinstance(data, bytes) and is_anki_package(data, name):
        # Most of a package is media, which cost nothing here.
        check_contents(data)
        return anki_package_source(data)
    check_contents(data, MAX_DECK_FILE_BYTES)
    if is_workbook(data):
        return sheet_source(data, sheet)
    if separator in (None, ",") and (source := exported_source(data)):
        return source
    text, encoding = decode(data, encoding)
    check_characters(text)
    text = unfenced(text)
    if is_json(text, name):
        source = json_source(text)
    elif anki := anki_text_source(text, name, separator):
        source = anki
    elif is_markdown(text, name):
        source = markdown_source(text, separator)
    else:
        source = text_source(text, name, separator)
        if [cells for _, cells in source.blocks[0].rows[:1]] == [NAMES]:
            # The game's export, pasted or saved again by another program.
            source.plain = lambda cell: tidy(unguarded(cell))
    source.encoding = encoding
    return source
