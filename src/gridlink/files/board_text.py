"""From blocks to boards, the last stage of reading text, CSV and sheets; and boards as text and CSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import Any

from gridlink.files.blocks import Block, board_blocks
from gridlink.files.board_json import board_from_json
from gridlink.files.labels import Vocabulary, meaning_in_sheet, meaning_in_text, sheet_cell
from gridlink.files.reading import naming
from gridlink.files.table import SEPARATORS, SPACES, Table
from gridlink.files.workbook import sheet_tables
from gridlink.grid.errors import GridlinkError
from gridlink.link.board import Board
from gridlink.link.codes import EMPTY
from gridlink.link.dealer import Deal
from gridlink.link.grids import check_size
from gridlink.link.rules import Rules
from gridlink.link.text import (
    board_text,
    kinds_met,
    needs_heading,
    number_of,
    size_heading,
    spelled_rows,
)

_CONSTANTS = {"None": None, "True": True, "False": False}
_UNFIT_FOR_CSV = re.compile(r"^$|\s$|[\0\r\ufeff\ud800-\udfff]")


def table_boards(table: Table, rules: Rules | None) -> Iterator[Board]:
    return (board for _, board in _blocks_with_boards(table, rules))


def _blocks_with_boards(table: Table, rules: Rules | None) -> Iterator[tuple[Block, Board]]:
    vocabulary = Vocabulary(meaning_in_text if table.separator == SPACES else meaning_in_sheet)
    for block in board_blocks(table):
        top = block.rows[0][0]
        with naming(table.place(top), **table.where(top)):
            board = _board(block, vocabulary, rules)
        yield block, board


def workbook_boards(data: bytes, rules: Rules | None) -> list[Board]:
    """The boards of every sheet. Beside real boards, words that never recur are the author's notes."""
    found: list[tuple[Board, Table, int | None]] = []
    for table in sheet_tables(data):
        merged = {number for number, text in table.merged if number_of(text) != EMPTY}
        for block, board in _blocks_with_boards(table, rules):
            places = (number for number, _ in block.rows if number in merged)
            found.append((board, table, next(places, None)))
    found = [each for each in found if not _is_prose(each[0])] or found
    for _, table, merged_at in found:
        if merged_at:
            raise table.locate(
                GridlinkError(
                    "the board has merged cells; unmerge them and fill in each one", "merged_cells"
                ),
                merged_at,
            )
    return [board for board, _, _ in found]


def _is_prose(board: Board) -> bool:
    tiles = board.grid[board.grid > 0].tolist()
    return any(len(label) > 1 for label in board.labels.values()) and len(set(tiles)) == len(tiles)


def _board(block: Block, vocabulary: Vocabulary, rules: Rules | None) -> Board:
    check_size(len(block.rows), block.width)
    grid, labels = vocabulary.grid([cells for _, cells in block.rows])
    if block.heading and block.heading["settings"]:
        return board_from_json(_with_settings(grid.tolist(), labels, block.heading["settings"]), rules)
    return Board(grid, rules, labels=labels or None)


def _with_settings(rows: list[list[int]], labels: dict[int, str], text: str) -> dict[str, Any]:
    """The JSON form of a board that `repr` wrote."""
    notes = dict(note.split("=", 1) for note in text.split())
    if special := notes.get("special"):
        raise GridlinkError(
            f"this is only a drawing of a board with {special}; save such a board as JSON",
            "only_a_drawing",
            special=special.split(","),
        )
    sides = notes.pop("sides").split("/") if "sides" in notes else None
    if "kinds" in notes:
        met = kinds_met(rows)
        given = list(map(_constant, notes.pop("kinds").split("/")))
        if len(set(given)) != len(met) or len(given) != len(met):
            raise GridlinkError(
                f"the board has {len(met)} kinds, but the comment above it lists others",
                "wrong_kinds_comment",
                kinds=len(met),
            )
        kinds = dict(zip(met, given, strict=True))
        rows = [[kinds.get(kind, kind) for kind in row] for row in rows]
        labels = {
            kinds[kind]: labels.get(kind, str(kind)) for kind in met if kind in labels or kinds[kind] != kind
        }
    rules = {name: _constant(value) for name, value in notes.items()}
    return {"grid": rows, "labels": labels or None, "sides": sides, "rules": rules}


def _constant(text: str) -> Any:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 10 else _CONSTANTS.get(text, text)


def lost_in_table(board: Board, *, as_csv: bool) -> Iterator[tuple[str, str]]:
    """What the board has that spaced text, or CSV, cannot hold: a name for programs, and a phrase."""
    yield from ((name, f"the {name}") for name in board.special if name != "gravities")
    if board.sides is not None:
        yield "sides", "the sides"
    if board.rules != Rules():
        yield "rules", "the rules"
    kinds = set(board.grid[board.grid > 0].tolist()) if board.labels else ()
    labels = Counter(board.labels.get(kind, str(kind)) for kind in kinds)
    if shared := [label for label in labels if labels[label] > 1]:
        yield "kinds", f"the difference between the kinds labelled {shared[0]!r}"
    if as_csv and any(map(_UNFIT_FOR_CSV.search, labels)):
        yield "labels", "a label that is empty, ends in a space or holds a control character"


def board_of(saved: Board | Deal) -> Board:
    return saved.board if isinstance(saved, Deal) else saved


def _solution_comments(saved: Board | Deal) -> list[str]:
    moves = saved.solution if isinstance(saved, Deal) else []
    return ["// {}. {},{} to {},{}".format(count, *a, *b) for count, (a, b) in enumerate(moves, 1)]


def boards_as_text(boards: Sequence[Board | Deal]) -> str:
    blocks = []
    for saved, board in zip(boards, map(board_of, boards), strict=True):
        rows = board_text(board, size_heading(board) if len(boards) > 1 else "")
        blocks.append("\n".join([rows, *_solution_comments(saved), ""]))
    return "\n".join(blocks)


def boards_as_csv(boards: Sequence[Board | Deal], separator: str) -> str:
    text = StringIO()
    for index, board in enumerate(map(board_of, boards)):
        rows = spelled_rows(board, sheet_cell)
        if len(boards) > 1 or needs_heading(rows):
            text.write("\r\n" * bool(index) + size_heading(board) + "\r\n")
        # Excel splits at the separator of its locale, so a label with any of them is always quoted.
        risky = any(mark in SEPARATORS or mark.isspace() for mark in "".join(board.labels.values()))
        csv.writer(
            text, delimiter=separator, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        ).writerows(rows)
        text.writelines(f"{comment}\r\n" for comment in _solution_comments(boards[index]))
    return text.getvalue()
