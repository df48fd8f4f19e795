"""JSON as rows: arrays of arrays or of objects, objects keyed by word, and lessons that hold those."""

import re
from collections.abc import Iterator
from typing import Any

from gridlink.files.json_text import json_values
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.learn.deck_reader.markup import has_markup, html_field
from gridlink.learn.deck_reader.names import NOT_FACES, sense
from gridlink.learn.deck_reader.scripts import has_east_asian, share
from gridlink.learn.deck_reader.source import (
    MOST_ROWS,
    Block,
    Source,
    check_characters,
    could_pair,
    too_many_cards,
    too_many_columns,
)
from gridlink.limits import MAX_DECK_COLUMNS, MAX_DECK_JSON_VALUES

_START = re.compile(r'\s*+(?:(?:\[\s*+)*+\{\s*+"|(?:\[\s*+)++"[^"\n]*"\s*[,\]]|\[\s*+\[\s*+["\d])')
_DEEPEST = 8
_TITLES = ("title", "name")
_NOT_FACES = {None, *NOT_FACES}

_Entry = tuple[tuple[str, ...], Any]
"""The names of the lessons that an entry is in, and the entry."""


def is_json(text: str, name: str) -> bool:
    return name.lower().endswith((".json", ".jsonl")) or bool(_START.match(text))


def bounded_json(text: str) -> list[Any]:
    if sum(map(text.count, ",[{")) > MAX_DECK_JSON_VALUES:
        raise LimitError(
            f"the JSON has more than the limit of {MAX_DECK_JSON_VALUES:,} values",
            "deck_json_too_large",
            limit=MAX_DECK_JSON_VALUES,
        )
    values = []
    for _, value in json_values(text):
        values.append(value)
        if len(values) > MOST_ROWS:
            raise too_many_cards()
    return values


def json_source(text: str) -> Source:
    values = bounded_json(text)
    top = values[0] if len(values) == 1 and not _is_row(values[0]) else values
    source = Source(unit="entry")
    if has_markup(text):
        source.plain = html_field
    if isinstance(top, dict) and not _is_card(top):
        source.title = _title(top)
    columns: dict[str, int] = {}
    arrays, objects = Block([]), Block([], header=1, ordered=False)
    for number, (path, entry) in enumerate(_entries(top, ()), 1):
        if number > MOST_ROWS:
            raise too_many_cards()
        source.parts[number] = " / ".join(filter(None, path))
        if isinstance(entry, dict):
            fields = _fields(entry)
            for key in fields:
                columns.setdefault(key, len(columns))
            if len(columns) > MAX_DECK_COLUMNS:
                raise source.locate(too_many_columns(), number)
            objects.rows.append((number, [fields.get(key, "") for key in columns]))
        else:
            arrays.rows.append((number, list(map(_text, entry if isinstance(entry, list) else [entry]))))
    objects.rows.insert(0, (0, list(columns)))
    arrays.rows = source.collected(arrays.rows)
    source.blocks = [block for block in (arrays, objects) if block.body]
    if not any(could_pair(cells) for block in source.blocks for _, cells in block.body):
        raise GridlinkError(
            'the JSON has no cards; write [{"word": …, "meaning": …}, …] or [[word, meaning], …]',
            "bad_deck_json",
        )
    if "\\ud" in text or "\\uD" in text:
        cells = (text for block in source.blocks for _, cells in block.rows for text in cells)
        check_characters("".join([source.title, *source.parts.values(), *cells]))
    return source


def _entries(value: Any, path: tuple[str, ...]) -> Iterator[_Entry]:
    if len(path) > _DEEPEST:
        raise _too_deep()
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict) and not _is_card(item) and any(map(_holds_entries, item.values())):
                yield from _entries(item, (*path, _title(item)))
            elif isinstance(item, list) and item and all(isinstance(inner, list | dict) for inner in item):
                yield from _entries(item, (*path, ""))
            else:
                yield path, item
    elif not isinstance(value, dict) or _is_card(value):
        yield path, value
    elif share(has_east_asian, list(value)) > 0.5 and not any(map(_holds_entries, value.values())):
        yield from _keyed_by_word(value, path)
    elif groups := {key: inner for key, inner in value.items() if _holds_entries(inner)}:
        for key, inner in groups.items():
            yield from _entries(inner, (*path, key if len(groups) > 1 else ""))
    else:
        yield from _keyed_by_word(value, path)


def _keyed_by_word(value: dict[str, Any], path: tuple[str, ...]) -> Iterator[_Entry]:
    for key, inner in value.items():
        if isinstance(inner, dict):
            yield path, {"key": key} | inner
        else:
            yield (
                path,
                [key, *inner]
                if isinstance(inner, list) and has_east_asian(_text(inner[:1]))
                else [key, inner],
            )


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and len(value) in (2, 3) and all(isinstance(item, str) for item in value)


def _is_card(value: dict[str, Any]) -> bool:
    """Whether two keys name faces. A lesson with a title in two languages has a list of words as well."""
    if len(value) > MAX_DECK_COLUMNS:
        return False
    for inner in value.values():
        if isinstance(inner, list | dict):
            break
    else:
        return len(set(map(sense, value)) - _NOT_FACES) > 1
    lists = {sense(key) for key, inner in value.items() if isinstance(inner, list) and _holds_entries(inner)}
    faces = {sense(key) for key, inner in value.items() if isinstance(inner, str)} - _NOT_FACES
    return "word" not in lists and bool(faces) and len(faces | set(map(sense, value)) - _NOT_FACES) > 1


def _holds_entries(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], list | dict)
    return (
        isinstance(value, dict)
        and not _is_card(value)
        and (
            any(
                isinstance(inner, dict) or (isinstance(inner, list) and _holds_entries(inner))
                for inner in value.values()
            )
            or share(has_east_asian, list(value)) > 0.5
        )
    )


def _title(group: dict[str, Any]) -> str:
    keys = [key for key in group if key.lower() in _TITLES] + [
        key for key in group if sense(key) in ("part", "topic")
    ]
    return next((_text(group[key]) for key in keys if isinstance(group[key], str | int)), "")


def _fields(entry: dict[str, Any], depth: int = 0) -> dict[str, str]:
    """An inner object's keys become columns of their own: meaning.en, meaning.zh."""
    if depth > _DEEPEST:
        raise _too_deep()
    fields = {}
    for key, value in entry.items():
        if isinstance(value, str):
            fields[key] = value.strip()
        elif isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], dict)):
            joined: dict[str, list[str]] = {}
            for item in value if isinstance(value, list) else [value]:
                for name, text in _fields(item if isinstance(item, dict) else {"": item}, depth + 1).items():
                    joined.setdefault(f"{key}.{name}", []).append(text)
            fields |= {name: "; ".join(filter(None, texts)) for name, texts in joined.items()}
        else:
            fields[key] = _text(value)
    return fields


def _text(value: Any, depth: int = 0) -> str:
    if isinstance(value, list | dict):
        if depth > _DEEPEST:
            raise _too_deep()
        items = value.values() if isinstance(value, dict) else value
        return "; ".join(filter(None, (_text(item, depth + 1) for item in items)))
    return "" if value is None else str(value).strip()


def _too_deep() -> GridlinkError:
    return LimitError("the JSON is nested too deeply", "nested_too_deeply")
