"""Lines that begin with a label, as in "Q: まど" and "A: window". They divide like cards, but are none."""

import re
from collections import Counter

from gridlink.files.table import Row
from gridlink.learn.deck_reader.layout import marked_heading
from gridlink.learn.deck_reader.names import HEADWORD, sense
from gridlink.learn.deck_reader.scripts import has_kana
from gridlink.learn.deck_reader.source import Block, Source
from gridlink.limits import MAX_DECK_COLUMNS

_LABELLED = re.compile(r"\s*+(?:- )?([^\W\d][^\d\t,:：]{0,30}?)\d* ?[:：]\s*(.*)")
_QUOTED = re.compile(r"""^(["'])(.*)\1$""")
# No word has this many lines to itself.
_SURELY_A_LABEL = 10


def labelled_block(lines: list[str], source: Source) -> Block | None:
    """Cards of several lines each. If the labels name no card, their lines are left out and blanked."""
    matches = [_LABELLED.match(line) if ":" in line or "：" in line else None for line in lines]
    counts = Counter(found[1] for found in matches if found)
    names = [label for label, count in counts.items() if count > 1]
    senses = set(map(sense, names[:MAX_DECK_COLUMNS])) - {None}
    covered = 2 * sum(counts[name] for name in names) > sum(map(bool, lines))
    if covered and len(senses) > 1 and not senses.isdisjoint(HEADWORD) and len(names) <= MAX_DECK_COLUMNS:
        return _records(lines, matches, names, source)
    labels = {
        name
        for name in names
        if not has_kana(name) and (counts[name] >= _SURELY_A_LABEL or (counts[name] > 2 and sense(name)))
    }
    for index, found in enumerate(matches):
        if found and found[1] in labels:
            source.leave_out((index + 1, [lines[index]]), "note")
            lines[index] = ""
    return None


def _records(
    lines: list[str], matches: list[re.Match[str] | None], names: list[str], source: Source
) -> Block:
    rows: list[Row] = []
    for number, (line, found) in enumerate(zip(lines, matches, strict=True), 1):
        if found and found[1] in names:
            column = names.index(found[1])
            if not rows or column == 0 or rows[-1][1][column]:
                rows.append((number, [""] * len(names)))
            rows[-1][1][column] = _QUOTED.sub(r"\2", found[2].strip())
        elif heading := marked_heading(number, line.strip()):
            source.headings.append(heading)
        elif line.strip():
            source.leave_out((number, [line]), "not_split")
    return Block(source.collected([(0, names), *rows]), header=1)
