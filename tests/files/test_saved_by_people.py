"""Random boards, written as people write them, read back as they were."""

from random import Random

import pytest

from gridlink.files.boards import parse_boards

ALPHABETS = [
    [str(kind) for kind in range(1, 13)],
    list("123456"),
    list("ABCDEFGHIJKL"),
    list("abcdefghijklmnop"),
    list("あいうえおかきく"),
    list("🍎🍌🍇🍉🍒"),
    ["cat", "dog", "fish", "bird", "ねこ"],
]
TITLES = [
    "",
    "Garden",
    "Level 1",
    "Level 2 - the garden",
    "第一关",
    "My board (easy)",
    "Stage 3: hard, with walls",
]


def random_rows(random):
    alphabet, rows, cols = random.choice(ALPHABETS), random.randint(2, 6), random.randint(2, 8)
    cells = 2 * random.choices(alphabet, k=random.randint(rows * cols // 3, rows * cols // 2))
    cells += random.choices(".#", k=rows * cols - len(cells))
    random.shuffle(cells)
    return [cells[start : start + cols] for start in range(0, len(cells), cols)]


def written(rows, separator, title, random):
    lines = [separator.join(row) for row in rows]
    if title:
        padding = (
            separator * (len(rows[0]) - 1) if separator not in ("", " ") and random.random() < 0.5 else ""
        )
        title = f'"{title}"' if separator == "," and "," in title else title
        lines = [title + padding, *[padding] * random.randint(0, 2), *lines]
    return random.choice(["\n", "\r\n"]).join(lines + [""] * random.randint(0, 3))


@pytest.mark.parametrize("separator", ["", " ", ",", ";", "\t"])
def test_titles_line_ends_and_encodings_change_nothing(separator):
    random = Random(separator)
    for _ in range(400):
        rows = random_rows(random)
        if separator or all(len(cell) == 1 for row in rows for cell in row):
            text = written(rows, separator, random.choice(TITLES), random)
            [board] = parse_boards(text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"])))
            assert [line.split() for line in str(board).splitlines()] == rows, text
