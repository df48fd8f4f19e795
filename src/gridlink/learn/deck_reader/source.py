"""What each format's reader hands to the later stages: blocks of rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from gridlink.files.table import Row
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.learn.deck_reader.results import Cause, LeftOut, Roles, Unit
from gridlink.limits import MAX_DECK_COLUMNS, MAX_DECK_PAIRS, MAX_FACE_LENGTH

TOP_ROWS = 100
# Leaves room for a heading or a note beside every card.
MOST_ROWS = 2 * MAX_DECK_PAIRS + TOP_ROWS


class Heading(NamedTuple):
    line: int
    text: str
    level: int


@dataclass
class Block:
    """Rows with the same columns: a table, or the notes of one Anki note type."""

    rows: list[Row]
    header: int | None = None
    """Which row names the columns, from 1; 0 if none does, and None if the format does not say."""
    roles: Roles | None = None
    separator: str | None = None
    """What divides the cells, if it could also be punctuation inside one."""
    ignored: frozenset[int] = frozenset()
    ordered: bool = True
    """False if the order of the columns says nothing, as with the keys of JSON objects."""

    @property
    def names(self) -> list[str]:
        return self.rows[self.header - 1][1] if self.header else []

    @property
    def body(self) -> list[Row]:
        return self.rows[self.header or 0 :]


def tidy(text: str) -> str:
    if "\u3099" in text or "\u309a" in text:  # A Mac may store が as か and a mark.
        text = normalize("NFC", text)
    return " ".join(text.replace("\u200b", "").split())


@dataclass
class Source:
    blocks: list[Block] = field(default_factory=list)
    unit: Unit = "line"
    plain: Callable[[str], str] = tidy
    """Turns a cell into the text that it shows. It is called only for cells in use."""
    from_anki: bool = False
    """In Anki every row is a note, and square brackets are markup in a meaning too."""
    exact: bool = False
    """Whether the game wrote the list, so that nothing in it is to be interpreted."""
    lines: Sequence[str] = ()
    """A text's lines before they were divided."""
    pieces: dict[int, list[str]] = field(default_factory=dict)
    """For a line divided at spaces, its cells and what stood between them."""
    title: str = ""
    headings: list[Heading] = field(default_factory=list)
    parts: dict[int, str] = field(default_factory=dict)
    """Each row's lesson, where the format records it."""
    faults: dict[tuple[int, int], Callable[[], GridlinkError]] = field(default_factory=dict)
    """By row and column, the refusal for a cell that cannot be read."""
    left_out: list[LeftOut] = field(default_factory=list)
    encoding: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)

    def locate(self, error: GridlinkError, line: int) -> GridlinkError:
        if self.sheet:
            return error.within(f"sheet {self.sheet!r}, row {line}", sheet=self.sheet, line=line)
        return error.within(f"{self.unit} {line}", line=line)

    def shown(self, text: str) -> str:
        """A cell for a preview or a guess, where its beginning is enough."""
        return self.plain(text[: 2 * MAX_FACE_LENGTH])

    def leave_out(self, row: Row, cause: Cause) -> None:
        self.left_out.append(LeftOut(row[0], self.shown(" ".join(filter(None, row[1]))), cause))

    def collected(self, rows: Iterable[Row]) -> list[Row]:
        """The rows, up to the limits. Of the blank ones, only those that a preview may show are kept."""
        kept: list[Row] = []
        for line, cells in rows:
            if len(cells) > MAX_DECK_COLUMNS:
                if any(cells[MAX_DECK_COLUMNS:]):
                    raise self.locate(too_many_columns(), line)
                cells = cells[:MAX_DECK_COLUMNS]
            if any(cells) or len(kept) < TOP_ROWS:
                kept.append((line, cells))
                if len(kept) > MOST_ROWS:
                    raise too_many_cards()
        return kept


def cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def could_pair(cells: list[str]) -> bool:
    return len(cells) - cells.count("") > 1


def too_many_cards() -> LimitError:
    return LimitError(
        f"a deck's limit is {MAX_DECK_PAIRS:,} cards; split the list", "deck_too_long", limit=MAX_DECK_PAIRS
    )


def too_many_columns() -> LimitError:
    return LimitError(
        f"a deck's limit is {MAX_DECK_COLUMNS} columns", "too_many_columns", limit=MAX_DECK_COLUMNS
    )


def check_characters(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise GridlinkError(
            "the text holds half of a character; paste it again", "broken_character"
        ) from None
