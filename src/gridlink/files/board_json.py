"""A board as JSON: a bare array of rows, or an object that also keeps all else that it has."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from itertools import chain
from reprlib import repr as brief
from typing import Any, NamedTuple

import numpy as np

from gridlink.files.json_text import without_points
from gridlink.files.labels import Vocabulary, check_label, meaning, packed_rows, row_too_long
from gridlink.files.reading import naming
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.grid.printable import printable
from gridlink.limits import MAX_BOARD_SIDE, MAX_LAYERS, MAX_LINE_LENGTH
from gridlink.link.board import Board
from gridlink.link.codes import STONE
from gridlink.link.contents import JSON_FORMAT, LIKE_RULES, SPECIAL_VERSION
from gridlink.link.dealer import Deal
from gridlink.link.grids import check_size
from gridlink.link.rules import Rules
from gridlink.link.text import number_of

LEVEL_FORMAT = "gridlink-level"
PLAIN_VERSION = 1
# What a saved deal has beside its board and its solution.
DEAL_FACTS = ("seed", "win_rate", "choices")

_RULE_NAMES = [rule.name for rule in fields(Rules)]
_is_like_rules = re.compile(LIKE_RULES).match
_GRID_KEYS = ("grid", "board", "shape")
_LIST_KEYS = ("boards", "levels", "shapes")
_STAMP_KEYS = ("format", "version")
_OTHER_KEYS = {*_STAMP_KEYS, "labels", "sides", "ice", "under", "under_sides", "heights", "rules"}
_OTHER_KEYS.update(_RULE_NAMES)
# No label is spelled like this, since labels are stripped. The text "-2" is a label, as it is in CSV.
_STONE_WORD = " -2"


class Container(NamedTuple):
    """The array that lists a file's boards. If an object holds it, `key` is its name among `fields`."""

    fields: Mapping[str, Any] = {}
    key: str | None = None


class Entry(NamedTuple):
    board: Board
    fields: dict[str, Any]
    """The whole object with its keys in lower case, if the board came from JSON."""
    own: Mapping[str, Any] = {}
    """The keys that are no part of the board, such as a level's name, as the file spells them."""
    container: Container | None = None


def board_under(head: Mapping[str, Any], board: Board) -> dict[str, Any]:
    """The board's keys in an object of another format or version, such as a level.

    A board with special tiles gives its own as "board", where every release looks for them.
    """
    stored = board.to_json()
    stamp = {key: stored.pop(key) for key in _STAMP_KEYS if key in stored}
    if stamp and "board" in head:
        raise GridlinkError(
            'a board with special tiles needs the field "board" for its version; rename yours',
            "field_taken",
            field="board",
        )
    return {**head, **({"board": stamp} if stamp else {}), **stored}


def board_object(board: Board | Deal) -> dict[str, Any]:
    """The object form. That of a deal also has its solution, seed and win rate."""
    if isinstance(board, Deal):
        facts = board.to_json()
        del facts["board"]
        return board.board.to_json() | facts
    return board.to_json()


def boards_as_json(boards: Sequence[Board | Deal], *, as_array: bool) -> str:
    """A stored object on each line. `as_array` puts brackets round them, if there are several."""
    # A board with special tiles brings a higher version of its own.
    stored = ({"format": JSON_FORMAT, "version": PLAIN_VERSION, **board_object(board)} for board in boards)
    # `printable` spells characters as JSON does, and leaves none that UTF-8 cannot hold.
    lines = [printable(json.dumps(value, ensure_ascii=False)) for value in stored]
    return "[\n" + ",\n".join(lines) + "\n]\n" if as_array and lines[1:] else "\n".join(lines) + "\n"


def board_from_json(value: Any, rules: Rules | None = None) -> Board:
    """Reads either form. `rules`, if given, take the place of the object's own."""
    return entry_from_json(value, rules).board


def entry_from_json(value: Any, rules: Rules | None = None, *, as_shape: bool = False) -> Entry:
    spelled = _as_object(value)
    entry = _plain_keys(spelled)
    _check_version(entry)
    key = next((key for key in _GRID_KEYS if entry.get(key) is not None), None) or _key_of_only_rows(entry)
    if key == "heights" and not as_shape:
        raise GridlinkError.coded("shape_not_board")
    top = _rows(entry[key])
    (grid, *under), labels = _grids([top, *_layers(entry, "under", _rows)])
    if labels and entry.get("labels"):
        raise GridlinkError.coded("labels_with_words")
    board = Board(
        grid,
        rules or Rules(**_stated_rules(entry)),
        sides=_mask(entry, "sides"),
        labels=labels or _labels(entry.get("labels")),
        ice=_mask(entry, "ice"),
        under=under or None,
        under_sides=_layers(entry, "under_sides", _flags) or None,
    )
    taken = {key, *_OTHER_KEYS}
    return Entry(
        board, entry, {name: item for name, item in spelled.items() if _plain_key(name) not in taken}
    )


def _check_version(entry: dict[str, Any]) -> None:
    version = entry.get("version")
    if entry.get("format") in (JSON_FORMAT, LEVEL_FORMAT) and version not in (PLAIN_VERSION, SPECIAL_VERSION):
        raise GridlinkError.coded("unknown_version", got=brief(version), version=SPECIAL_VERSION)


def _key_of_only_rows(entry: dict[str, Any]) -> str:
    keys = [key for key, value in entry.items() if key not in _OTHER_KEYS and _is_rows(value)]
    # Beside other rows, strings that make no rectangle are tags or names.
    likely = [key for key in keys if isinstance(entry[key][0], list) or _is_rectangle(entry[key])]
    keys = likely or (["heights"] if _is_rows(entry.get("heights")) else keys)
    if len(keys) > 1:
        raise GridlinkError.coded("several_grids", first=brief(keys[0]), second=brief(keys[1]))
    if not keys:
        raise GridlinkError.coded("no_grid")
    return keys[0]


def _is_rows(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    types = set(map(type, value))
    return types == {str} or (
        types == {list} and any(value) and not {list, dict} & set(map(type, chain(*value)))
    )


def _is_rectangle(rows: list[str]) -> bool:
    return 1 < len(rows) <= MAX_BOARD_SIDE and len(set(map(len, _split(rows)))) == 1


def _as_object(value: Any) -> dict[str, Any]:
    """Either form as an object, with a nested "board" brought to the top, less its gridlink version."""
    if not isinstance(value, dict):
        return {"grid": value}
    nested = next((key for key in value if _plain_key(key) == "board" and isinstance(value[key], dict)), None)
    if nested is None:
        return value
    _check_version(plain := _plain_keys(value[nested]))
    stamp = _STAMP_KEYS if plain.get("format") == JSON_FORMAT else ()
    inner = {key: item for key, item in value[nested].items() if _plain_key(key) not in stamp}
    return {key: value[key] for key in value if key != nested} | inner


def listed_boards(value: Any) -> tuple[list[Any], Container | None]:
    """The boards in a JSON value, and what lists them, unless one stands alone."""
    if isinstance(value, dict):
        entry = _plain_keys(value)
        listed = next((key for key in _LIST_KEYS if isinstance(entry.get(key), list)), None)
        if listed and not any(key in entry for key in _GRID_KEYS):
            # As keys of their own, the shared rules give way one by one to those that a board states.
            shared = {key: entry[key] for key in ("labels", "kinds") if key in entry} | _stated_rules(entry)
            key = next(key for key in value if value[key] is entry[listed])
            return [shared | _as_object(board) for board in value[key]], Container(value | {key: None}, key)
    elif isinstance(value, list) and value and _is_board(value[0]):
        return value, Container()
    return [value], None


def _is_board(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and bool(value) and isinstance(value[0], list))


def _plain_keys(value: dict[str, Any]) -> dict[str, Any]:
    return {_plain_key(key): item for key, item in value.items()}


def _plain_key(key: str) -> str:
    key = str(key).strip().lower()
    return "max_turns" if key in ("maxturns", "max-turns", "max turns") else key


def _stated_rules(entry: dict[str, Any]) -> dict[str, Any]:
    given = {} if entry.get("rules") is None else entry["rules"]
    for key in () if "rules" in entry else filter(_is_like_rules, entry):
        if isinstance(entry[key], dict) and _plain_keys(entry[key]).keys() & _RULE_NAMES:
            raise GridlinkError.coded("misspelt_rules", got=brief(key))
    if not isinstance(given, dict):
        raise GridlinkError.coded("bad_rules", got=brief(given))
    given = {name: entry[name] for name in _RULE_NAMES if name in entry} | _plain_keys(given)
    if unknown := [name for name in given if name not in _RULE_NAMES]:
        raise GridlinkError.coded("unknown_rule", got=brief(unknown[0]), names=", ".join(_RULE_NAMES))
    if "max_turns" in given:
        given["max_turns"] = without_points(given["max_turns"])
    if "gravity" in given:
        gravity = given["gravity"]
        given["gravity"] = list(map(_name, gravity)) if isinstance(gravity, list) else _name(gravity)
    return given


def _name(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _labels(value: Any) -> dict[int, str] | None:
    if value is None:
        return None
    if isinstance(value, dict) and all(
        (number_of(str(kind)) or 0) > 0 and isinstance(label, str) for kind, label in value.items()
    ):
        for label in value.values():
            check_label(label)
        return {number_of(str(kind)) or 0: label for kind, label in value.items()}
    raise GridlinkError.coded("bad_labels", got=brief(value))


def _mask(entry: dict[str, Any], key: str) -> Any:
    with naming(key, field=key):
        return None if entry.get(key) is None else _flags(entry[key])


def _layers(entry: dict[str, Any], key: str, read: Callable[[Any], Any]) -> list[Any]:
    given, layers = [] if entry.get(key) is None else entry[key], []
    if not isinstance(given, list):
        raise GridlinkError.coded("not_layers", name=key, got=brief(given))
    if len(given) >= MAX_LAYERS:
        raise LimitError.coded("too_many_layers", layers=1 + len(given), limit=MAX_LAYERS)
    for number, layer in enumerate(given):
        with naming(f"{key}[{number}]", field=key):
            layers.append(read(layer))
    return layers


def _flags(value: Any) -> Any:
    rows = _rows(value)
    return np.array(rows) if set(map(type, chain(*rows))) <= {int, bool} else _grids([rows])[0][0]


def _grids(layers: list[list[list[Any]]]) -> tuple[list[Any], dict[int, str]]:
    """A label is the same kind in every layer."""
    if all(set(map(type, chain(*rows))) == {int} for rows in layers):
        return list(map(np.array, layers)), {}
    words = [
        _word(cell, (row, col))
        for rows in layers
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
    ]
    [kinds], labels = Vocabulary(lambda word: STONE if word == _STONE_WORD else meaning(word)).grid([words])
    parts = np.split(kinds, np.cumsum([len(rows) * len(rows[0]) for rows in layers[:-1]], dtype=int))
    return [part.reshape(len(rows), -1) for part, rows in zip(parts, layers, strict=True)], labels


def _rows(value: Any) -> list[list[Any]]:
    if not isinstance(value, list) or not value or not all(isinstance(row, list | str) for row in value):
        raise GridlinkError(
            f"a grid is an array of rows, as in [[1, 2], [2, 1]], not {brief(value)}",
            "bad_grid",
            got=brief(value),
        )
    if len(value) > MAX_BOARD_SIDE:
        check_size(len(value), len(_split(value[:1])[0]))
    rows = _split(value)
    check_size(len(rows), len(rows[0]))
    for index, cells in enumerate(rows):
        if len(cells) != len(rows[0]):
            raise GridlinkError(
                f"the grid is ragged: row {index} has {len(cells)} cells, but row 0 has {len(rows[0])}",
                "ragged_rows",
                name="the grid",
                row=index,
                cells=len(cells),
                expected=len(rows[0]),
            )
    return rows


def _split(rows: list[Any]) -> list[list[Any]]:
    """A row that is a string holds words with spaces or commas between them, or else one character a cell."""
    words = {index: _words(row) for index, row in enumerate(rows) if isinstance(row, str)}
    packed = {index: cells[0] for index, cells in words.items() if len(cells) == 1}
    words.update(zip(packed, packed_rows(list(packed.values())), strict=True))
    return [words.get(index, row) for index, row in enumerate(rows)]


def _words(row: str) -> list[str]:
    # Any other row is split whole, so that an error can name its true length.
    if len(row) > MAX_LINE_LENGTH:
        raise row_too_long(row)
    return row.replace(",", " ").split()


def _word(value: Any, cell: tuple[int, int]) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value.strip()
    if value == STONE:
        return _STONE_WORD
    if type(value) in (int, float) and abs(value) < 2**31 and number_of(str(value)) is not None:
        return str(value)
    raise GridlinkError(
        f"cell {cell} holds {brief(value)}; a cell is a label, or a whole number from -2 up",
        "bad_cell_value",
        cell=list(cell),
        got=brief(value),
    )
