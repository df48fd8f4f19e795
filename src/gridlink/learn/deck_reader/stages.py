"""One pass over a word list: format, layout, dividing, roles, cards, lessons and languages."""

from collections.abc import Mapping, Sequence

from gridlink.files.reading import naming
from gridlink.files.table import SPACES
from gridlink.grid.cells import whole_number
from gridlink.grid.errors import GridlinkError
from gridlink.learn.deck_reader.cards import Found, cards_of
from gridlink.learn.deck_reader.dividing import divided
from gridlink.learn.deck_reader.formats import source_of
from gridlink.learn.deck_reader.languages import checked_languages, guess_languages
from gridlink.learn.deck_reader.layout import arranged, outline
from gridlink.learn.deck_reader.results import Card, DeckReading, Roles
from gridlink.learn.deck_reader.roles import guess_roles, unused_columns
from gridlink.learn.deck_reader.scripts import has_east_asian, has_kana, share
from gridlink.learn.deck_reader.source import Block, Source, cell, tidy, too_many_cards
from gridlink.limits import MAX_DECK_PAIRS

_PREVIEW_ROWS = 20


def read_deck(
    data: bytes | str,
    *,
    name: str = "",
    header: int | None = None,
    columns: Sequence[int] | None = None,
    roles: Roles | Mapping[str, int | None] | None = None,
    languages: Sequence[str] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
) -> DeckReading:
    r"""A setting left as None is guessed. There is at least one card, and the list's order is kept.

    Where a file has tables with different columns, the settings are those of the largest.

    >>> read_deck("窓（まど）, window\n雲（くも）, cloud").cards[0]
    Card(word='窓', reading='まど', meaning='window')
    """
    with naming(name, file=name):
        chosen = _chosen_roles(columns, roles)
        source = source_of(data, name, encoding, separator, sheet)
        main, *others = _tables(source, header, as_split=columns is not None)
        used = chosen or main.roles or guess_roles(main, source)
        if used is None:
            raise _no_pairs()
        found = cards_of(main, used, source)
        found += _other_cards(others, found, source)
        _check_outcome(found, main, source, guessed=chosen is None)
        found = _in_order_and_once(found, source)
        cards = [card for _, card, _ in found]
        title, part_at = outline(source.headings, found[0][0][0])
        left_out = sorted(source.left_out)
        return DeckReading(
            cards=cards,
            parts=[part or source.parts.get(line) or part_at(line) for (line, _), _, part in found],
            pairs=[
                (tidy(word), tidy(meaning)) if source.exact else (word, meaning) for word, _, meaning in cards
            ],
            rows=[list(map(source.shown, cells)) for _, cells in main.rows[:_PREVIEW_ROWS]],
            header=main.header or 0,
            roles=used,
            columns=(used.word, used.meaning),
            unused_columns=unused_columns(main, used),
            languages=guess_languages(cards, cell(main.names, used.word), cell(main.names, used.meaning))
            if languages is None
            else checked_languages(languages),
            encoding=source.encoding,
            title=source.title or title,
            left_out=left_out,
            skipped=[(line, text) for line, text, _ in left_out],
            unit=source.unit,
            sheet=source.sheet,
            sheets=source.sheets,
        )


def _chosen_roles(
    columns: Sequence[int] | None, roles: Roles | Mapping[str, int | None] | None
) -> Roles | None:
    if roles is None:
        if columns is None:
            return None
        chosen = [whole_number(column, "a column", least=0) for column in columns]
        if len(chosen) != 2 or chosen[0] == chosen[1]:
            raise GridlinkError("choose two different columns, for the front and the back", "bad_columns")
        return Roles(*chosen)
    named = roles._asdict() if isinstance(roles, Roles) else roles
    if isinstance(named, Mapping):
        given = {role: whole_number(at, "a column", least=0) for role, at in named.items() if at is not None}
        if {"word", "meaning"} <= set(given) <= set(Roles._fields) and len(set(given.values())) == len(given):
            return Roles(**given)
    raise GridlinkError(
        "choose a different column for the word, the meaning, and any reading and part", "bad_roles"
    )


def _tables(source: Source, header: int | None, as_split: bool) -> list[Block]:
    """The largest first."""
    blocks = sorted(source.blocks, key=lambda block: -sum(any(cells) for _, cells in block.rows))
    tables = [
        table for block in blocks for table in arranged(block, source, header if block is blocks[0] else None)
    ]
    if header is None:
        tables.sort(key=lambda table: -sum(any(cells) for _, cells in table.body))
    return [table if as_split and table.separator != SPACES else divided(table, source) for table in tables]


def _other_cards(tables: list[Block], main: list[Found], source: Source) -> list[Found]:
    """Notes on grammar have tables too. Theirs are not in the scripts of the list."""
    found, scripts = [], _scripts(main[:200])
    for table in tables:
        roles = table.roles or guess_roles(table, source)
        cards = cards_of(table, roles, source) if roles else []
        if roles and (source.from_anki or _scripts(cards) == scripts):
            found += cards
        else:
            for row in [row for row, _, _ in cards] if roles else table.body:
                if any(row[1]):
                    source.leave_out(row, "note")
    return found


def _scripts(found: list[Found]) -> tuple[bool, bool]:
    words, meanings = [card.word for _, card, _ in found], [card.meaning for _, card, _ in found]
    return share(has_east_asian, words) >= 0.5, share(has_kana, meanings) > 0.5


def _no_pairs() -> GridlinkError:
    return GridlinkError(
        "there are no pairs: put a word and its meaning on each line, with a tab or comma between", "no_pairs"
    )


def _check_outcome(found: list[Found], main: Block, source: Source, guessed: bool) -> None:
    if len(found) > MAX_DECK_PAIRS:
        raise too_many_cards()
    if not found:
        raise GridlinkError(
            "there are no pairs: no row has a word in both of the chosen columns", "no_pairs_in_columns"
        )
    # Any text has spaces, so lines that happen to divide at one do not make it a list.
    unread = [line for line, _, cause in source.left_out if cause in ("not_split", "unclear_split")]
    if guessed and main.separator == SPACES and len(unread) >= max(len(found), 2):
        raise source.locate(_no_pairs(), min(unread))


def _in_order_and_once(found: list[Found], source: Source) -> list[Found]:
    found.sort(key=lambda item: item[0][0])
    if source.exact:
        return found
    first: dict[Card, Found] = {}
    for item in found:
        if first.setdefault(item[1], item) is not item:
            source.leave_out(item[0], "duplicate")
    return list(first.values())
