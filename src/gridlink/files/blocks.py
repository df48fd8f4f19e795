"""From rows to blocks, the third stage of reading: bytes (reading), rows (table), blocks, board (board_text).

Tiles come in pairs, and the words of a title or a note do not. So a full rectangle, two or more cells wide,
is left as it is if it holds no label, if its tiles pair up, or if it is one row with no phrase in it.
A writer puts the size above any other.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, filterfalse, islice, pairwise
from string import ascii_uppercase

from gridlink.files.labels import glyphs, packed_rows
from gridlink.files.reading import naming
from gridlink.files.table import SPACES, Row, Table, is_comment
from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.limits import MAX_BOARD_SIDE, MAX_LINES
from gridlink.link.contents import MARKS
from gridlink.link.grids import check_size
from gridlink.link.text import number_of, odd_labels

_MOST_TITLES = 4
# One run of a sheet's rows may yet turn out to be several titled boards.
_MOST_CELLS = 4 * MAX_BOARD_SIDE**2
_HEADING = re.compile(r"// Board (\d{1,9})×(\d{1,9})(?P<settings>(?: \w+=\S+)*)")
_SIZE = re.compile(r"(\d{1,4})(?: ?[x×*,] ?| )(\d{1,4})", re.IGNORECASE)
_NUMBER = re.compile(r"[\d一二三四五六七八九十百]+")
_LEVEL_NAME = re.compile(
    r"(?:level|stage|board|puzzle|map|round|关卡|レベル|ステージ) #?\d++(?! [\d.#]++(?!\S))", re.IGNORECASE
)
_DOUBTS = {
    "heading_or_tiles": "a heading or tiles with no partners; start a heading with //",
    "note_or_tile": "a note or a tile with no partner; put a note on its own line after //",
    "tiles_or_numbering": "tiles or the columns' numbers; delete the numbering",
}


@dataclass
class Block:
    """The rows of one board, and what stood above them. Until it is squared, an empty row has no cells."""

    table: Table
    rows: list[Row] = field(default_factory=list)
    blank_lines: int = 0
    commented: bool = False
    titled: bool = False
    heading: re.Match[str] | None = None
    """The comment that gives the size. Under it, every cell is part of the board."""

    @property
    def spaced(self) -> bool:
        return self.table.separator == SPACES

    @property
    def width(self) -> int:
        return len(self.rows[-1][1])

    def doubt(self, code: str, line: int) -> GridlinkError:
        rows, cols, place = len(self.rows), self.width, self.table.place(line)
        message = f"{place} could be {_DOUBTS[code]}, or put // Board {rows}×{cols} above the tiles"
        return GridlinkError(message, code, rows=rows, cols=cols, **self.table.where(line))


def board_blocks(table: Table) -> Iterator[Block]:
    """One rectangle of words for each board."""
    blocks = chain.from_iterable(map(_cut_at_titles, _cut_at_gaps(table)))
    bare = _without_captions(map(_without_titles, map(_without_side_notes, blocks)))
    rectangles = _rejoined(map(_squared, map(_without_last_notes, bare)))
    return map(_without_margins, rectangles)


def _cut_at_gaps(table: Table) -> Iterator[Block]:
    """A blank line or a comment ends a block. A sheet's empty row does not."""
    most_rows = MAX_BOARD_SIDE + _MOST_TITLES if table.separator == SPACES else MAX_LINES
    block, count = Block(table), 0
    for line, cells in chain(table.rows, [(0, [])]):
        if cells and not is_comment(cells):
            if any(cells):
                block.rows.append((line, cells))
                count += len(cells)
            elif block.rows or not block.commented:
                block.rows.append((line, []))
            if count > _MOST_CELLS or len(block.rows) > most_rows:
                message = f"a board's limit is {MAX_BOARD_SIDE}×{MAX_BOARD_SIDE}"
                raise table.locate(LimitError(message, "block_too_large", limit=MAX_BOARD_SIDE), line)
            continue
        if count:
            yield block
            block, count = Block(table), 0
        block.rows.clear()
        block.blank_lines += not cells
        block.commented |= bool(cells)
        block.heading = _HEADING.fullmatch(_text(cells)) or block.heading


def _cut_at_titles(block: Block) -> Iterator[Block]:
    """Cuts where words name a level, carry on the first row's numbering, or follow an empty row."""
    rows, spaced = block.rows, block.spaced
    names = {
        index: _text(cells)
        for index, (_, cells) in enumerate([] if block.heading else rows)
        if cells and any(islice(cells, 1, None)) == spaced and _is_word(cells[0])
    }
    first = names.pop(0, "")
    is_numbered = len(rows[0][1]) == 2 and rows[0][1][1].isdigit() if spaced else block.width != 1
    starts = [
        index
        for index, name in names.items()
        if not rows[index - 1][1]
        or _LEVEL_NAME.match(name)
        or (is_numbered and name != first and _NUMBER.sub("0", name) == _NUMBER.sub("0", first))
    ]
    if starts:
        counts, leads = _counts(rows), {index: rows[index][1][0] for index in starts}
        # The word of Level 1 and Level 2 recurs, but on no other line, and not so that all tiles pair up.
        copies = Counter([*leads.values(), *rows[0][1][:1]] if spaced and odd_labels(counts) else [])
        starts = [index for index, word in leads.items() if counts[word] == (copies[word] if spaced else 1)]
    for start, end in pairwise([0, *starts, len(rows)]):
        block.rows = _to_last_filled(rows[start:end])
        if block.rows:
            yield block
        block = Block(block.table)


def _without_side_notes(block: Block) -> Block:
    """Cuts a sheet's rows after the last column of tiles, if words that never recur lie beyond it."""
    rows = block.rows
    ends = (next(filter(None, reversed(cells)), "") for _, cells in rows)
    if block.heading or block.spaced or not any(map(_is_prose, ends)):
        return block
    tiles = {word: n for word, n in _counts(rows).items() if word and (n > 1 or not _is_prose(word))}
    if max(tiles.values(), default=0) > 1:
        tiled = [index for index, (_, cells) in enumerate(rows) if not tiles.keys().isdisjoint(cells)]
        span = slice(tiled[0], tiled[-1] + 1)
        width = 1 + max(col for _, cells in rows for col, word in enumerate(cells) if word in tiles)
        board = [(line, cells[:width]) for line, cells in rows[span]]
        notes = [(line, cells[width:]) for line, cells in rows[span] if any(cells[width:])]
        touching = any(0 < len(cells[0].split()) <= 2 for _, cells in notes)
        alike = touching and (len(tiled) == 1 or any(map(_is_word, tiles)))
        # A full column stays, since gridlink has saved boards whose last tiles have no partners.
        if alike and len(notes) < len(tiled) and not odd_labels(_counts(board)):
            raise block.doubt("note_or_tile", notes[0][0])
        if notes and not alike and _are_notes(notes, board, block):
            rows[span] = board
    return block


def _without_titles(block: Block) -> Block:
    for _ in range(0 if block.heading else _MOST_TITLES):
        first, *below = _from_first_filled(block.rows)
        # Only the very first cell may be a title without being a word or a size.
        may_be_title = not block.titled or any(map(_is_word, first[1])) or _SIZE.fullmatch(_text(first[1]))
        if not (below and may_be_title and _is_title(first, below, block, apart=False)):
            break
        block.rows, block.titled = _from_first_filled(below), True
    return block


def _without_captions(blocks: Iterable[Block]) -> Iterator[Block]:
    """Drops the blocks that only title the next one, and one of words that closes the file."""
    board = held = None
    for block in blocks:
        if held and _is_caption(held, block):
            block.titled = True
        elif held:
            yield (board := held)
        held = block
    if held:
        is_words = all(any(map(_is_word, cells)) for _, cells in held.rows if cells)
        if held.commented or held.titled or not (board and is_words and _is_caption(held, board)):
            yield held


def _is_caption(block: Block, board: Block) -> bool:
    if block.heading or len(block.rows) > _MOST_TITLES:
        return False
    rows = [row for row in block.rows if row[1]]
    upper = rows[: len(rows) - len(_last_words(rows, block))]
    if block.spaced and all(len(cells) == 1 for _, cells in upper):
        # Single words are a board of characters if they make a rectangle or pair up.
        tiles = packed_rows([word for _, [word] in upper])
        counts = Counter(chain(*tiles))
        is_paired = len(counts) > 1 and not odd_labels(counts)
        if is_paired or (tiles[1:] and len(set(map(len, tiles))) == 1):
            return False
    others = ([*rows[:index], *rows[index + 1 :], *board.rows] for index in range(len(rows)))
    return all(_is_title(row, below, board, apart=True) for row, below in zip(rows, others, strict=True))


def _is_title(row: Row, below: list[Row], block: Block, *, apart: bool) -> bool:
    """Whether `row` is a title for the rows `below`. It is `apart` if a blank line lies between them."""
    line, cells = row
    words, size = list(filter(None, cells)), _SIZE.fullmatch(_text(cells))
    if words[1:] and not size and not "".join(words).strip("0123456789.#"):
        return False
    end = len(below) - len(_last_words([row, *below], block))
    below = _to_last_filled(_from_first_filled(below[:end])) or below
    tiles = [cells for _, cells in below if cells]
    if packed := block.spaced and len(tiles[-1]) == 1:
        tiles = packed_rows([cells[0] for cells in tiles if len(cells) == 1])
    counts, usual = Counter(chain(*tiles)), tiles[len(tiles) // 2]
    fits = len(usual) == len(cells) and not (apart or packed)
    sizes = [{len(below), len(usual)}, {len(below), len(usual) - (not usual[-1])}]
    # Two numbers over two columns are tiles, as gridlink has always saved them.
    is_size = size and set(map(int, size.groups())) in sizes and (packed or len(usual) > 2)
    if is_size and not fits and not (apart and block.commented):
        return True
    if block.spaced and _LEVEL_NAME.match(_text(cells)) and cells[0] not in chain(counts, cells[1:]):
        return True
    if packed and not words[1:]:
        return _is_word_among_characters(row, counts, None if apart else len(usual), block)
    if not words[1:]:
        is_first_cell = bool(cells[0]) and number_of(words[0]) not in MARKS
        return words[0] not in counts and (is_first_cell or _is_word(words[0]))
    # Single letters may head a sheet's columns.
    lettered = fits and not block.spaced and all(number_of(word) is None for word in words)
    telling, totals = words if lettered else list(filter(_is_word, words)), counts + Counter(words)
    unseen = telling and "." not in words and all(totals[word] == 1 for word in telling)
    if not (unseen or (is_size and not all(cells))) or (packed and counts.keys() >= set("".join(words))):
        return False
    if not fits:
        return max(counts.values()) > 1
    has_words = any(map(_is_word, counts))
    if odd_labels(counts) and (has_words or all(cells) or not any(map(_is_word, words))):
        return False
    if block.spaced and not (has_words and len(tiles) == 1):
        return True
    raise block.doubt("heading_or_tiles", line)


def _is_word_among_characters(row: Row, counts: Counter[str], width: int | None, block: Block) -> bool:
    """Above rows of one character a cell, a word shows by its letters, most of which have no partner."""
    line, [word] = row
    letters = Counter(glyphs(word))
    strangers = letters.keys() - counts.keys()
    is_row = re.search("[#.]|^[-_]|[-_]$", word) or not any(map(str.isalpha, word))
    if is_row or not any(letters[letter] % 2 for letter in strangers):
        return False
    capitalised = word.isascii() and word.istitle() and word[1:].islower()
    if letters.total() != width:
        return (capitalised and word[0] in strangers) or 2 * len(strangers) > len(letters)
    if width == 1 or odd_labels(counts):
        return False
    if capitalised or word.startswith("第") or (word.islower() and not any(map(str.islower, counts))):
        return True
    raise block.doubt("heading_or_tiles", line)


def _without_last_notes(block: Block) -> Block:
    notes = [] if block.heading else _last_words(_from_first_filled(block.rows), block)
    if notes and _are_notes(notes, board := block.rows[: -len(notes)], block):
        block.rows = _to_last_filled(board)
    return block


def _last_words(rows: list[Row], block: Block) -> list[Row]:
    """The last rows, if they are words that never recur: a line of them in spaced text, or a sheet's cell."""
    found: list[Row] = []
    for line, cells in rows[:0:-1][:_MOST_TITLES]:
        words = list(filter(None, cells))
        prose = (len(words) > 1) == block.spaced and list(filter(_is_prose, filterfalse(str.isdigit, words)))
        if (
            not prose
            or MARKS.keys() & map(number_of, words)
            or max(map(_counts(rows).__getitem__, prose)) > 1
        ):
            break
        found.insert(0, (line, cells))
    return found


def _are_notes(notes: list[Row], board: list[Row], block: Block) -> bool:
    """Notes look unlike the tiles. If they look alike, only tiles that lack partners make them tiles."""
    words, tiles = _counts(notes).keys() - {""}, _counts(board)
    phrases = all(" " in word for word in words) and not any(" " in tile for tile in tiles)
    if phrases or (all(map(_is_word, words)) and not any(map(_is_word, tiles))):
        return True
    if odd_labels(tiles):
        return False
    raise block.doubt("note_or_tile", notes[0][0])


def _squared(block: Block) -> Block:
    """Rows may differ only by separators at their ends."""
    table, stated = block.table, block.heading and [int(block.heading[1]), int(block.heading[2])]
    lines, rows = [line for line, _ in block.rows], [cells for _, cells in block.rows]
    if block.spaced and max(map(len, rows)) == 1 and not (stated and stated[1] == 1):
        rows = packed_rows([word for [word] in rows])
    widths = list(map(len, filter(None, rows)))
    width = min(widths)
    if stated and not any(any(cells[stated[1] :]) for cells in rows):
        width = min(width, stated[1])
    if widths != [width] * len(rows):
        if any(any(cells[width:]) for cells in rows):
            [(width, _)] = Counter(widths).most_common(1)
            at = next(index for index, cells in enumerate(rows) if len(cells) not in (0, width))
            message = f"the board is ragged: this row has {len(rows[at])} cells, but others have {width}"
            error = GridlinkError(message, "ragged_table", cells=len(rows[at]), expected=width)
            raise table.locate(error, lines[at])
        with naming(table.place(lines[0]), **table.where(lines[0])):
            check_size(len(rows), width)
        rows = [cells[:width] or [""] * width for cells in rows]
    if stated and stated != [len(rows), width]:
        message = f"the board is {len(rows)}×{width}, but the comment above it says {stated[0]}×{stated[1]}"
        error = GridlinkError(message, "wrong_size_comment", rows=len(rows), cols=width, stated=stated)
        raise table.locate(error, lines[0])
    block.rows = list(zip(lines, rows, strict=True))
    return block


def _rejoined(blocks: Iterable[Block]) -> Iterator[Block]:
    """Blocks whose tiles pair up only when taken together are one board with a gap in it."""
    run: list[Block] = []
    odd: set[str] = set()
    for block in blocks:
        announced = block.titled or block.heading or (block.commented and block.blank_lines)
        if 0 < len(run) < MAX_BOARD_SIDE and block.width == run[0].width and not announced:
            odd = odd if run[1:] or run[0].heading else odd_labels(_counts(run[0].rows))
            if odd:
                odd ^= odd_labels(_counts(block.rows))
                run = [*run, block] if odd else [_joined(*run, block)]
                continue
        yield from run
        run, odd = [block], set()
    yield from run


def _joined(whole: Block, *others: Block) -> Block:
    for block in others:
        gap = block.rows[0][0] - 1
        if block.blank_lines and block.spaced:
            message = "this blank line could be an empty row or the end of a board; "
            advice = "write an empty row as dots, or start each board with a // comment"
            raise block.table.locate(GridlinkError(message + advice, "unclear_blank_line"), gap)
        whole.rows += [(gap, [""] * whole.width)] * block.blank_lines + block.rows
    return whole


def _without_margins(block: Block) -> Block:
    """Drops the separator that ends every line, and refuses pandas' numbering and notes on the left."""
    if block.heading or block.spaced:
        return block
    if not (block.table.framed or block.table.sheet or any(cells[-1] for _, cells in block.rows)):
        block.rows = [(line, cells[:-1]) for line, cells in block.rows]
    top, *below = (cells for _, cells in block.rows)
    if top[1:] and below and _is_numbering(top, below):
        raise block.doubt("tiles_or_numbering", block.rows[0][0])
    if below and (line := _line_of_left_note(block.rows)):
        raise block.doubt("note_or_tile", line)
    return block


def _line_of_left_note(rows: list[Row]) -> int | None:
    """Words that never recur in the first column, beside tiles that are no words, may well be notes."""
    notes = [(line, cells[0]) for line, cells in rows if cells[0]]
    if not notes or not all(_is_prose(word) for _, word in notes):
        return None
    counts = _counts(rows)
    words = [word for word in counts if _is_word(word)]
    is_apart = len(words) == len(notes) == sum(map(counts.__getitem__, words))
    return notes[0][0] if is_apart and len(counts.keys() - {""}) > len(words) else None


def _is_numbering(top: list[str], below: list[list[str]]) -> bool:
    if top[0] == "":
        # A small board may count up by chance, but hardly with both "" and 0 for its empty cells.
        is_large = len(top) > 2 and len(below) > 1 and len(top) + len(below) > 5
        is_telling = is_large or top[1] == below[0][0] == "0"
        return is_telling and _counts_up(top[1:]) and _counts_up([cells[0] for cells in below])
    if top[0] != "0" or not _counts_up(top):
        return False
    # Over a tile or two, a short row that counts up is more likely the top of a tiny board.
    tiles = Counter(word for word in chain(*below) if number_of(word) not in MARKS)
    return (len(top) > 3 or tiles.total() > 2) and not odd_labels(tiles)


def _counts_up(words: list[str]) -> bool:
    numbers = list(map(str, range(len(words) + 1)))
    return words in (numbers[:-1], numbers[1:], list(ascii_uppercase[: len(words)]))


def _from_first_filled(rows: list[Row]) -> list[Row]:
    return list(dropwhile(lambda row: not row[1], rows))


def _to_last_filled(rows: list[Row]) -> list[Row]:
    return _from_first_filled(rows[::-1])[::-1]


def _counts(rows: list[Row]) -> Counter[str]:
    return Counter(chain.from_iterable(cells for _, cells in rows))


def _text(cells: list[str]) -> str:
    return " ".join(filter(None, cells))


def _is_word(cell: str) -> bool:
    return len(cell) > 1 and number_of(cell) is None


def _is_prose(cell: str) -> bool:
    return _is_word(cell) and any(map(str.isalnum, cell))
