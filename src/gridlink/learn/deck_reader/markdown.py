"""Markdown as rows: its tables, its bullets and its headings."""

import re

from gridlink.learn.deck_reader.layout import marked_heading
from gridlink.learn.deck_reader.markup import without_html
from gridlink.learn.deck_reader.names import sense
from gridlink.learn.deck_reader.scripts import has_east_asian, has_kana, share
from gridlink.learn.deck_reader.source import MOST_ROWS, Block, Source, tidy, too_many_cards
from gridlink.learn.deck_reader.typed_text import text_block, text_lines

_RULE = r" *+(?=[^\n|]*\|)\|?(?: *+:?-++:? *+(?:\||$))++ *+$"
_is_rule = re.compile(_RULE).match
_BULLET = r" *+(?:[-*+]|\d+[.)]) ++(?:\[[ xX]\] )?"
_ITEM = re.compile(rf"{_BULLET}|(?=\*\*)")
_SIGNS = re.compile(rf"^(?:{_RULE}|(?:{_BULLET})?\*\*[^*\n]++\*\*)", re.MULTILINE)
_DECORATION = re.compile(r"(?:[-*_=] *+){3,}+|```.*")
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)|\[([^\[\]]++)\]\((?=[!-~]*[./#])[!-'*-~]++\)")
_EMPHASIS = re.compile(r"(?<!\\)(\*\*|`|\*|(?<!\w)__?)(?=\S)([^*`_]++)(?<=\S)\1")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_has_inline = re.compile(r"[*`_\\<&\[]").search
# Unlike Anki's fields, Markdown written by people has <name> and <verb> as text.
_NOT_A_TAG = re.compile(
    r"<(?!/?(?:a|b|i|u|p|br|em|strong|span|div|font|ruby|r[tpb]|su[bp]|small|img|code)\b|!--)"
)


def is_markdown(text: str, name: str) -> bool:
    return name.lower().endswith((".md", ".markdown")) or bool(_SIGNS.search(text[:20_000]))


def markdown_source(text: str, separator: str | None) -> Source:
    source, lines = Source(), text_lines(text)
    tables: dict[tuple[str, ...], Block] = {}
    items: dict[int, str] = {}
    prose: dict[int, str] = {}
    table, rows = None, 0
    for number, (line, below) in enumerate(zip(map(str.strip, lines), [*lines[1:], ""], strict=True), 1):
        if "|" not in line:
            table = None
        elif _is_rule(below):
            names = _cells(line)
            # Markdown has no table without a header, so people put their first card there.
            is_card = any(map(has_kana, names)) and not any(map(sense, names))
            new = Block([], header=0) if is_card else Block([(number, names)], header=1)
            table = tables.setdefault(("",) * len(names) if is_card else tuple(names), new)
            if not is_card:
                continue
        if not line or _is_rule(line) or _DECORATION.fullmatch(line):
            continue
        if (rows := rows + 1) > MOST_ROWS:
            raise too_many_cards()
        if table:
            table.rows.append((number, _cells(line)))
        elif line.startswith("#") and (heading := marked_heading(number, _inline(line))):
            source.headings.append(heading)
        elif item := _ITEM.match(line):
            items[number] = _inline(line[item.end() :])
        elif line.startswith((">", "<")):
            source.leave_out((number, [line]), "note")
        else:
            prose[number] = _inline(line)
    for table in tables.values():
        table.rows = source.collected(table.rows)
    in_tables = sum(len(table.body) for table in tables.values())
    # The list is in the form that most lines have. The other lines are the text around it.
    listed = items | prose if not in_tables and len(prose) > len(items) else items
    if in_tables > len(listed):
        listed = {}
    elif share(has_east_asian, list(listed.values())) > 0.5:
        listed = {number: line for number, line in listed.items() if has_east_asian(line)}
    for number, line in (items | prose).items():
        if number not in listed:
            source.leave_out((number, [line]), "note")
    source.blocks = list(tables.values())
    if listed or not tables:
        kept = [listed.get(number, "") for number in range(1, len(lines) + 1)]
        source.blocks.append(text_block(kept, source, "", separator))
    return source


def _cells(line: str) -> list[str]:
    return [tidy(_inline(text)) for text in _BAR.split(line.removeprefix("|").removesuffix("|"))]


def _inline(text: str) -> str:
    if not _has_inline(text):
        return text
    text = _LINK.sub(lambda link: link[1] or "", text)
    for _ in range(2):  # Emphasis inside emphasis.
        text = _EMPHASIS.sub(lambda emphasis: emphasis[2], text)
    return without_html(_NOT_A_TAG.sub("&lt;", _ESCAPE.sub(lambda escape: escape[1], text)))
