"""JSON and JSON Lines, with errors that name the place."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_JSON_CONTAINERS

_SPACE = re.compile(r"\s*")
_HABITS = {
    ("//", "/*", "#"): "JSON has no comments",
    ("```",): "delete the lines that start with ```",
    ("'", "“", "”"): 'text goes in straight double quotes (")',
}


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value, after the number of the line that it starts on."""
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise LimitError(
            f"the JSON has more than the limit of {MAX_JSON_CONTAINERS:,} arrays and objects",
            "json_too_large",
            limit=MAX_JSON_CONTAINERS,
        )
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    line, start, end = 1, 0, 0
    while (position := _after_spaces(text, end)) < len(text):
        line, start = line + text.count("\n", start, position), position
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = _cause(error)
            raise GridlinkError(f"bad JSON: {cause}", "bad_json", cause=cause).within(
                f"line {error.lineno}, column {error.colno}", line=error.lineno, column=error.colno
            ) from None
        except RecursionError:
            raise LimitError("the JSON is nested too deeply", "nested_too_deeply").within(
                f"line {line}", line=line
            ) from None
        except ValueError as error:
            cause = str(error).partition(";")[0]
            raise GridlinkError(f"bad JSON: {cause}", "bad_json", cause=cause).within(
                f"line {line}", line=line
            ) from None
        yield line, value


def without_points(value: Any) -> Any:
    """Languages with one type of number, such as Lua and GDScript, write 2 as 2.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _cause(error: json.JSONDecodeError) -> str:
    """The parser says only what it expected, and not which habit of other formats it met."""
    before, rest = error.doc[max(error.pos - 200, 0) : error.pos], error.doc[error.pos : error.pos + 3]
    if rest.startswith(("]", "}")) and before.rstrip().endswith(","):
        return "a comma before the closing bracket"
    return next((cause for start, cause in _HABITS.items() if rest.startswith(start)), error.msg)


def _after_spaces(text: str, position: int) -> int:
    spaces = _SPACE.match(text, position)
    return spaces.end() if spaces else position


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r:.40} is given twice")
    return found
