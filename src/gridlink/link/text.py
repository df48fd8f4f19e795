"""The text form of a board: what `str` and `repr` show, and what its words mean when read back."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from itertools import chain

from gridlink.grid.printable import printable, text_width
from gridlink.limits import MAX_KIND
from gridlink.link.codes import EMPTY, WALL
from gridlink.link.contents import MARKS, Contents
from gridlink.link.rules import DEFAULT_RULES

NUMBER_OF_MARK = {"": EMPTY, ".": EMPTY, "．": EMPTY, "#": WALL, "＃": WALL}
_COMMON_WORDS = NUMBER_OF_MARK | {str(kind): kind for kind in range(100)}
EMPTY_IN_PACKED_ROWS = "-_"
# Other programs mark empty cells with these, which here are tiles.
FILLERS = "*-_~?+=:·・＊－＿—□"
# Programs that hold a table as floats write 3 as 3.0.
_NUMERAL = re.compile(r"(0+|-1|[1-9][0-9]{0,9})(?:\.0+)?")
# NumPy's savetxt, and a spreadsheet's scientific format, write 3 as 3.00E+00.
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]+)?[eE]\+0[0-9]")
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_WIDEST_COLUMN = 24
# What a reader could take for a separator, a comment, JSON or XML.
_SYNTAX = re.compile(r"""[\s",;|，；、]|^(?://|[\[{<]|sep=)""", re.IGNORECASE)


def number_of(word: str) -> int | None:
    """The value in the grid that a mark or a numeral stands for; None for any other label."""
    if word in _COMMON_WORDS:
        return _COMMON_WORDS[word]
    if numeral := _NUMERAL.fullmatch(word.translate(_FULL_WIDTH_DIGITS)):
        number = int(numeral[1][-10:])
        return number if number <= MAX_KIND else None
    return number_of(str(float(word))) if _SCIENTIFIC.fullmatch(word) else None


def is_literal(label: str) -> bool:
    """Whether a cell that holds just `label` reads back as a tile with that label."""
    number = number_of(label)
    if number is not None:
        return number > 0 and label == str(number)
    return label == label.strip() and unicodedata.is_normalized("NFC", label)


def spaced_word(label: str) -> str:
    """A label as one word of a spaced row: as it is, or else as a JSON string."""
    if is_literal(label) and not _SYNTAX.search(label) and label == printable(label):
        return label
    return printable(json.dumps(label, ensure_ascii=False))


def spelled_rows(board: Contents, spell: Callable[[str], str]) -> list[list[str]]:
    """Each cell as text: a mark, or its label as `spell` writes it."""
    rows, labels = board.grid.tolist(), board.labels
    words = {kind: spell(labels[kind]) if kind in labels else str(kind) for kind in set(chain(*rows))} | MARKS
    return [list(map(words.__getitem__, row)) for row in rows]


def size_heading(board: Contents) -> str:
    return "// Board {}×{}".format(*board.shape)


def needs_heading(rows: list[list[str]]) -> bool:
    """Rows speak for themselves if they are numbers, tiles that pair up, or one line of single words."""
    labels = [
        word for word in set(chain(*rows)) if number_of(word) is None and (rows[1:] or word.split()[1:])
    ]
    return len(rows[0]) == 1 or bool(labels and odd_labels(Counter(chain(*rows))))


def odd_labels(counts: Counter[str]) -> set[str]:
    """The tiles that cannot all be paired."""
    return {word for word, copies in counts.items() if copies % 2 and number_of(word) not in MARKS}


def board_text(board: Contents, heading: str = "") -> str:
    """Rows of spaced labels, in columns."""
    rows = spelled_rows(board, spaced_word)
    if special := board.special:
        # This is only for show: the comment makes a reader refuse it.
        rows, heading = (
            _with_ice_and_heights(board, rows),
            f"{size_heading(board)} special={','.join(special)}",
        )
    heading = heading or (size_heading(board) if needs_heading(rows) else "")
    widths = {word: text_width(word) for word in set(chain(*rows))}
    column = min(max(widths.values()), _WIDEST_COLUMN)
    padded = {word: " " * (column - width) + word for word, width in widths.items()}
    lines = [" ".join(map(padded.__getitem__, row)) for row in rows]
    return "\n".join([heading, *lines] if heading else lines)


def _with_ice_and_heights(board: Contents, rows: list[list[str]]) -> list[list[str]]:
    """A frozen 7 is (7), and one on top of a stack of three is 7^3."""
    ice, heights = board.ice, board.heights
    for row, col in zip(*ice.nonzero(), strict=True) if ice is not None else ():
        rows[row][col] = f"({rows[row][col]})"
    for row, col in zip(*(heights > 1).nonzero(), strict=True):
        rows[row][col] += f"^{heights[row, col]}"
    return rows


def board_repr(board: Contents) -> str:
    """The rows, under a comment with all else that it takes to read back an equal board; or else JSON."""
    if board.special:
        return printable(json.dumps(board.to_json(), ensure_ascii=False))
    defaults = asdict(DEFAULT_RULES)
    notes = {name: value for name, value in asdict(board.rules).items() if value != defaults[name]}
    if board.sides is not None:
        notes["sides"] = "/".join("".join(map(str, row)) for row in board.sides.tolist())
    if board.labels and not _reader_numbers_alike(board, kinds := kinds_met(board.grid.tolist())):
        notes["kinds"] = "/".join(map(str, kinds))
    return board_text(board, size_heading(board) + "".join(f" {name}={notes[name]}" for name in notes))


def kinds_met(rows: list[list[int]]) -> list[int]:
    """The kinds in reading order, once each."""
    return [kind for kind in dict.fromkeys(chain(*rows)) if kind > 0]


def _reader_numbers_alike(board: Contents, kinds: list[int]) -> bool:
    labels = board.labels
    return all(
        kind == place and kind in labels and number_of(labels[kind]) is None
        for place, kind in enumerate(kinds, 1)
    )
