"""Loading and saving boards, in every format of docs/formats.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import PurePath
from reprlib import repr as brief
from typing import Any

from gridlink.files.board_json import Entry, boards_as_json, entry_from_json, listed_boards
from gridlink.files.board_text import (
    board_of,
    boards_as_csv,
    boards_as_text,
    lost_in_table,
    table_boards,
    workbook_boards,
)
from gridlink.files.json_text import json_values
from gridlink.files.labels import check_label
from gridlink.files.reading import FilePath, check_contents, check_path, decode, naming, read_file, unfenced
from gridlink.files.source_code import is_source, refuse_other_source, source_as_json
from gridlink.files.table import text_table
from gridlink.files.workbook import is_workbook
from gridlink.files.writing import write_atomically
from gridlink.grid.errors import GridlinkError
from gridlink.link.board import Board
from gridlink.link.dealer import Deal
from gridlink.link.rules import Rules

FORMAT_OF_SUFFIX = {
    "": "text",
    ".txt": "text",
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".svg": "svg",
}

# Rows of numbers in brackets, as copied from source code, are bad JSON and not the labels "[1" and "2]".
_JSON = re.compile(r'\s*+(?:\[\s*[\[{"]|\{\s*["}]|\[[-\d,.\s]*+\]\s*\Z|[\[{][\[{\s]*+-?\d+,[-\d,.\s]*+[\]}])')
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|!--|map\s|svg\s)", re.IGNORECASE)


def load(path: FilePath, rules: Rules | None = None, *, encoding: str | None = None) -> Board:
    r"""The board in a file. `rules`, if given, take the place of any in the file.

    `encoding`, such as "big5", is that of a text file. By default it is worked out.

    >>> from pathlib import Path
    >>> _ = Path("level.csv").write_text("Level 1,,\ncat,#,cat\n", encoding="utf-8")
    >>> print(load("level.csv"))
    cat   # cat
    """
    boards = load_all(path, rules, encoding=encoding)
    if len(boards) > 1:
        raise GridlinkError(
            f"{path} holds {len(boards)} boards, not one; read them with load_all",
            "several_boards",
            file=str(path),
            count=len(boards),
        )
    return boards[0]


def load_all(path: FilePath, rules: Rules | None = None, *, encoding: str | None = None) -> list[Board]:
    r"""Every board in a file, in order.

    >>> from pathlib import Path
    >>> _ = Path("levels.txt").write_text("1 1\n\n1 2\n2 1\n", encoding="utf-8")
    >>> [board.shape for board in load_all("levels.txt")]
    [(1, 2), (2, 2)]
    """
    return parse_boards(read_file(path), name=str(path), rules=rules, encoding=encoding)


def parse_boards(
    data: bytes | str, *, name: str = "", rules: Rules | None = None, encoding: str | None = None
) -> list[Board]:
    """The boards in a file's contents; at least one. `name` starts each error message.

    >>> [board] = parse_boards('{"grid": [[1, 0, 1]], "gravity": "down"}')
    >>> board.tile_count, board.rules.gravity
    (2, 'down')
    """
    return [entry.board for entry in parse_entries(data, name=name, rules=rules, encoding=encoding)]


def parse_entries(
    data: bytes | str,
    *,
    name: str = "",
    rules: Rules | None = None,
    encoding: str | None = None,
    as_shape: bool = False,
) -> Iterator[Entry]:
    if not isinstance(name, str | PathLike):
        raise GridlinkError(
            f"name must be text, not {brief(name)}", "not_a_string", name="name", got=brief(name)
        )
    with naming(name, file=str(name)):
        check_contents(data)
        entries = _entries(data, name, rules, encoding, as_shape)
        if (first := next(entries, None)) is None:
            raise GridlinkError("there is no board in the file", "no_board")
        yield first
        yield from entries


def _entries(
    data: bytes | str, name: str, rules: Rules | None, encoding: str | None, as_shape: bool
) -> Iterator[Entry]:
    suffix = PurePath(name).suffix.lower()
    if is_workbook(data):
        return (Entry(board, {}) for board in workbook_boards(data, rules))
    text = unfenced(decode(data, encoding).text)
    if suffix not in (".csv", ".tsv"):
        if suffix == ".tmx" or _XML.match(text):
            from gridlink.files.tiled import tmx_board

            return iter([Entry(tmx_board(text, rules), {})])
        if is_source(text):
            return _json_entries(source_as_json(text), rules, as_shape)
        if suffix in (".json", ".jsonl", ".tmj") or _JSON.match(text):
            return _json_entries(text, rules, as_shape)
        refuse_other_source(text)
    return (Entry(board, {}) for board in table_boards(text_table(text, name=name), rules))


def _json_entries(text: str, rules: Rules | None, as_shape: bool) -> Iterator[Entry]:
    for line, value in json_values(text):
        if isinstance(value, dict) and isinstance(value.get("layers"), list) and "grid" not in value:
            from gridlink.files.tiled import tmj_board

            yield Entry(tmj_board(value, rules), {})
            continue
        boards, container = listed_boards(value)
        for number, board in enumerate(boards, 1):
            with naming(f"board {number}", board=number) if container else naming(f"line {line}", line=line):
                entry = entry_from_json(board, rules, as_shape=as_shape)
            yield entry._replace(container=container)


def with_rule_changes(board: Board, changes: dict[str, Any]) -> Board:
    """The board with some of its rules replaced."""
    if not changes:
        return board
    return Board(
        board.grid,
        replace(board.rules, **changes),
        sides=board.sides,
        labels=board.labels,
        ice=board.ice,
        under=board.under,
        under_sides=board.under_sides,
    )


def save(board: Board | Deal | Iterable[Board | Deal], path: FilePath, *, format: str | None = None) -> None:
    """Writes one board or several, in the format that the suffix names. A failure keeps the old file.

    A `Deal` is saved with its solution.

    >>> import gridlink as gl
    >>> dealt = gl.deal(6, 8, seed=1)
    >>> gl.save(dealt, "level.json")
    >>> gl.load("level.json") == dealt.board
    True
    """
    check_path(path)
    boards = list(board) if isinstance(board, Iterable) else [board]
    with naming(f"cannot write {path}", file=str(path)):
        format = format or format_of(path)
        text = format_boards(boards, format)
    # Without a byte-order mark, Excel takes UTF-8 for the local code page.
    write_atomically(path, "\ufeff" + text if format in ("csv", "tsv") and not text.isascii() else text)


def format_of(path: FilePath) -> str:
    suffix = PurePath(path).suffix.lower()
    if suffix not in FORMAT_OF_SUFFIX:
        raise GridlinkError(
            f"{suffix} is not a format that gridlink writes; use {' '.join(FORMAT_OF_SUFFIX).strip()}",
            "unknown_format",
            got=suffix,
        )
    return FORMAT_OF_SUFFIX[suffix]


def format_boards(saved: Sequence[Board | Deal], format: str) -> str:
    """The contents of a file in one of the formats of FORMAT_OF_SUFFIX."""
    boards = list(map(board_of, saved))
    if not boards or not all(isinstance(board, Board) for board in boards):
        raise GridlinkError("only a Board, a Deal or a list of them can be saved", "nothing_to_save")
    for label in {label for board in boards for label in board.labels.values()}:
        check_label(label)
    if format in ("json", "jsonl"):
        return boards_as_json(saved, as_array=format == "json")
    if format == "svg":
        from gridlink.files.svg import to_svg

        if len(boards) > 1:
            raise GridlinkError(
                f"an SVG shows one board, not {len(boards)}", "several_boards", count=len(boards)
            )
        return to_svg(boards[0], moves=saved[0].solution if isinstance(saved[0], Deal) else None)
    if format not in FORMAT_OF_SUFFIX.values():
        raise GridlinkError(
            f"the format must be one of {', '.join(sorted({*FORMAT_OF_SUFFIX.values()}))}, not {format!r}",
            "unknown_format",
            got=repr(format),
        )
    for board in boards:
        if lost := dict(lost_in_table(board, as_csv=format != "text")):
            raise GridlinkError(
                f"the {format} format would lose {' and '.join(lost.values())}; save as JSON instead",
                "format_would_lose",
                format=format,
                lost=list(lost),
            )
    return (
        boards_as_text(saved) if format == "text" else boards_as_csv(saved, "," if format == "csv" else "\t")
    )
