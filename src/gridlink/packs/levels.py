"""One line of a pack, as level.schema.json describes it."""

from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from itertools import chain, count, repeat
from statistics import fmean
from typing import Any, BinaryIO

import numpy as np
import orjson

from gridlink.files.board_json import LEVEL_FORMAT, PLAIN_VERSION, board_under
from gridlink.grid.errors import GridlinkError
from gridlink.link.board import Board
from gridlink.link.codes import EMPTY, STONE, WALL
from gridlink.link.contents import SPECIAL_VERSION
from gridlink.link.rating import rate

PLAYOUTS = 1000

Level = dict[str, Any]

# For each band that a level can be dealt for, the key of its measure in a rating, and the words for that.
MEASURES = {"difficulty": ("win_rate", "win rate"), "choices": ("choices", "mean number of choices")}


def schema_text() -> str:
    return (files(__package__) / "level.schema.json").read_text(encoding="utf-8")


def derived_seed(*parts: int | str) -> int:
    """A seed that depends on `parts` alone, not on the work done before. It fits a JavaScript number."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest())


def layout_id(board: Board) -> str:
    """Equal for boards that have their pairs and ice in the same places, whatever the kinds are called."""
    first_places = {EMPTY: -1, WALL: -2, STONE: -3}
    cells = board.grid if board.under is None else np.append(board.grid, board.under)
    layout = np.fromiter(map(first_places.setdefault, cells.ravel().tolist(), count()), "<i4").tobytes()
    layout += b"%d" % board.shape[1]
    if board.under is not None:
        layout += b" %d layers" % len(board.under)
    if board.ice is not None:
        layout += b" ice " + board.ice.astype(bool).tobytes()
    return blake2b(layout, digest_size=8).hexdigest()


def puzzle_id(board: Board) -> str:
    """Covers all that a rating depends on: the layout, the sides and the rules."""
    rules, sides = board.rules, (board.sides, board.under_sides)
    facts = repr((layout_id(board), rules.max_turns, rules.outside, rules.gravity)).encode()
    marks = b"".join(side.astype(bool).tobytes() for side in sides if side is not None)
    return blake2b(facts + marks, digest_size=8).hexdigest()


def is_rating_stale(level: Level, board: Board) -> bool:
    """Whether the level was edited after it was dealt. Without a `puzzle_id`, only a new layout shows."""
    match level.get("rating"):
        case {"puzzle_id": rated}:
            return bool(rated != puzzle_id(board))
    return level.get("id") != layout_id(board)


def level_from(number: int, board: Board, solution: Any) -> Level:
    """A level that has no rating yet. `solution` is moves, as lists or as an array."""
    version = SPECIAL_VERSION if board.special else PLAIN_VERSION
    head = {"format": LEVEL_FORMAT, "version": version, "number": number, "id": layout_id(board)}
    return board_under(head, board) | {"solution": solution, "rating": None}


def with_own_fields(level: Level, own: Mapping[str, Any]) -> Level:
    """The level with a maker's fields. Those that mean something else in a level go under `meta`."""
    if not own:
        return level
    meta = level.get("meta", {}) | {key: value for key, value in own.items() if key.lower() in level_keys()}
    if isinstance(meta.get("meta"), dict):
        meta |= meta.pop("meta")
    free = {key: value for key, value in own.items() if key.lower() not in level_keys()}
    return level | free | ({"meta": meta} if meta else {})


@cache
def level_keys() -> frozenset[str]:
    return frozenset(orjson.loads(schema_text())["properties"])


def asked_bands(level: Level) -> dict[str, Any]:
    """The bands that a pack's level was dealt for, as arguments of `deal`."""
    bands = {}
    for key in MEASURES if level.get("format") == LEVEL_FORMAT else ():
        match level.get(key):
            case [int() | float() as low, int() | float() as high]:
                bands[key] = low, high
    return bands


def band_misses(level: Level) -> str:
    """How the level's rating falls outside the bands that it was dealt for; "" if it does not."""
    rating, misses = level.get("rating"), []
    for key, (low, high) in asked_bands(level).items():
        measure, words = MEASURES[key]
        value = rating.get(measure) if isinstance(rating, dict) else None
        if isinstance(value, int | float) and not low <= value <= high:
            misses.append(f"its {words} is {value}, outside {[low, high]}")
    return " and ".join(misses)


def rating_of(board: Board, seed: int) -> dict[str, Any]:
    rating = rate(board, playouts=PLAYOUTS, openings=False, seed=seed)
    return {
        "win_rate": rating.win_rate,
        "interval": [round(bound, 4) for bound in rating.interval],
        "playouts": rating.playouts,
        "choices": round(fmean(rating.choices or [0]), 2),
        "opening_moves": rating.opening_moves,
        "puzzle_id": puzzle_id(board),
    }


def level_line(level: Level) -> bytes:
    try:
        return orjson.dumps(level, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError as error:
        raise GridlinkError(
            f"the level cannot be written as JSON: {error}", "level_not_json", cause=str(error)
        ) from None


def write_levels(file: BinaryIO, runs: Iterable[bytes], *, as_array: bool) -> None:
    """Takes one or more runs of whole lines. An array also has a level on each line."""
    if not as_array:
        file.writelines(runs)
        return
    for before, run in zip(chain([b"[\n"], repeat(b",\n")), runs, strict=False):
        file.write(before + run.rstrip().replace(b"\n", b",\n"))
    file.write(b"\n]\n")
