"""Real files, damaged at random, and lists of real words in many layouts."""

import csv
import io
import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from workbooks import with_member, workbook

import gridlink as gl
from benchmarks.word_lists import anki_package, zipped
from gridlink.files.boards import format_boards
from gridlink.files.shapes import parse_shapes
from gridlink.files.trail_words import parse_words
from gridlink.learn.deck_reader import read_deck
from gridlink.learn.decks import Deck

SAMPLES = sorted(Path(__file__).parent.glob("samples/*/*"))
WORDS = Path(gl.__file__).parent / "learn" / "course" / "words" / "words.tsv"
PIECES = [
    *'\n\t,;|"\\.#:-=[]{}<>*（）1 猫ね\u2028\x1f²',
    "//",
    "-2",
    "9" * 30,
    "{{c1::",
    "&#xD800;",
    "第1课",
    "",
]


def mutated(data, random):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        end = start + random.choice([0, 1, 3, 3, len(data)])
        data = data[:start] + random.choice(PIECES).encode() + data[end:]
    return data


def assert_saves_whole(board):
    for format in ("json", "text", "csv"):
        try:
            saved = format_boards([board], format)
        except gl.GridlinkError:
            continue
        assert list(map(str, gl.parse_boards(saved, name=f"a.{format}"))) == [str(board)]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_damaged_sample_is_read_or_refused(sample):
    random, whole = Random(sample.name), sample.read_bytes()
    readers = [
        lambda data: list(map(assert_saves_whole, gl.parse_boards(data, name=sample.name))),
        lambda data: Deck.from_reading(read_deck(data, name=sample.name)),
        parse_shapes,
        parse_words,
    ]
    for data in (mutated(whole, random) for _ in range(25)):
        for read in readers:
            with suppress(gl.GridlinkError):
                read(data)


def _separated(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "written",
    [
        lambda rows: _separated(rows, ","),
        lambda rows: _separated([["Word", "Reading", "Meaning"], *rows], ";"),
        lambda rows: _separated(
            [[kana or word, kana and word, meaning] for word, kana, meaning in rows], "\t"
        ),
        lambda rows: "\n".join(
            f"{word}（{kana}） - {meaning}".replace("（）", "") for word, kana, meaning in rows
        ),
        lambda rows: json.dumps(rows),
        lambda rows: anki_package(rows, ["Expression", "Reading", "Meaning"], new=True),
    ],
    ids=["csv", "header", "kana first", "typed", "json", "apkg"],
)
@pytest.mark.parametrize("language", ["english", "chinese"])
def test_every_word_of_the_course_reads_back(written, language):
    words = csv.DictReader(WORDS.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    cards = [
        (word["kanji"] or word["kana"], word["kanji"] and word["kana"], word[language]) for word in words
    ]
    cards = list(dict.fromkeys(cards))
    Random(language).shuffle(cards)
    for start in range(0, len(cards) - 12, 12):
        assert read_deck(written(cards[start : start + 12])).cards == cards[start : start + 12]


def test_a_meaning_that_starts_like_romaji():
    assert read_deck("子猫,こねこ,kitten\n本,ほん,book").pairs == [("子猫", "kitten"), ("本", "book")]


def test_a_sheet_of_notes_may_start_with_an_empty_row():
    assert gl.parse_boards(workbook([[1, 1]], {(1, 0): "drawn by Li"})) == [gl.Board([[1, 1]])]


@pytest.mark.parametrize("space", "\u2028\u3000\xa0")
def test_a_label_with_any_space_survives_csv(space):
    assert_saves_whole(gl.Board([[1]], labels={1: f"a{space}b"}))


@pytest.mark.parametrize("text", ["hard one,1,2\n,2,1", "top,あ,い\nbottom,い,あ"])
def test_notes_to_the_left_of_a_board_are_not_taken_for_tiles(text):
    with pytest.raises(gl.GridlinkError, match="line 1 could be a note or a tile"):
        gl.parse_boards(text)
    assert gl.parse_boards(f"// Board 2×3\n{text}")[0].shape == (2, 3)


def test_an_anki_field_whose_name_is_not_text():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            "CREATE TABLE notes AS SELECT 1 id, 1 mid, 'a' || char(31) || 'b' flds;"
            "CREATE TABLE fields AS SELECT 1 ntid, 0 ord, x'61' name;"
            "CREATE TABLE decks (id, name); CREATE TABLE cards (id, nid, did, odid)"
        )
        package = zipped({"collection.anki2": database.serialize()})
    with pytest.raises(gl.GridlinkError, match="damaged: a note or a name is not text"):
        read_deck(package)


def test_the_damage_in_a_workbook_is_named_briefly():
    book = with_member(
        workbook([[1, 1]]),
        "xl/worksheets/sheet1.xml",
        lambda xml: xml.replace(b"</v>", b"</v%s>" % (b"9" * 5000)),
    )
    with pytest.raises(gl.GridlinkError, match="the workbook is damaged") as caught:
        gl.parse_boards(book)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    "text",
    [
        '[{"word": "猫", "meaning": "cat"},\n{"word": "犬", "meaning": "dog"}]',
        "word,meaning\n猫,cat\n犬,dog",
        "猫 cat\n犬 dog",
        "| a | b |\n|--|--|\n| 猫 | cat |\n| 犬 | dog |",
    ],
)
def test_a_list_in_a_code_fence(text):
    reading = read_deck(f"```text\n{text}\n```\n")
    assert (reading.pairs, reading.left_out, reading.title) == ([("猫", "cat"), ("犬", "dog")], [], "")


@pytest.mark.parametrize("text", ["1 2\n2 1", "1,2\n2,1", "[[1, 2], [2, 1]]", "grid = [[1, 2], [2, 1]]"])
def test_a_board_in_a_code_fence(text):
    assert gl.parse_boards(f"```text\n{text}\n```\n") == [gl.Board([[1, 2], [2, 1]])]


@pytest.mark.parametrize(
    "text",
    [
        "Level 1\n```\nAB\nBA\n```",
        "Here is your board:\n\n````text\nA B\nB A\n````\n\nHave fun with it!",
        "// easy\n```\nA,B\nB,A```",
    ],
)
def test_a_fenced_board_with_words_round_it(text):
    assert gl.parse_boards(text) == gl.parse_boards("A B\nB A")


def test_each_fence_holds_a_board():
    assert gl.parse_boards("```\n1 1\n```\n```\n2 2\n```") == [gl.Board([[1, 1]]), gl.Board([[2, 2]])]


def test_backticks_that_close_no_fence_are_tiles():
    [board] = gl.parse_boards("a a\n``` ```\n")
    assert board.labels == {1: "a", 2: "```"}


def test_trail_words_in_a_code_fence():
    assert parse_words(b"```\ncat\nowl\n```") == ["cat", "owl"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1, 1],\n]", "comma before"),
        ("// easy\n[[1, 1]]", "no comments"),
        ("```json\n[[1, 1]]", "delete the lines"),
        ("[[1, 1]]\n```", "delete the lines"),
        ("{“grid”: [[1, 1]]}", "straight double quotes"),
    ],
)
def test_bad_json_is_refused_with_the_habit_that_caused_it(text, cause):
    with pytest.raises(gl.GridlinkError, match=cause):
        gl.parse_boards(text, name="a.json")


def test_whole_numbers_may_have_a_point():
    [shape] = parse_shapes('{"shape": [[1.0, 1.0]], "kinds": 1.0, "max_turns": 3.0}')
    assert (shape.kinds, shape.rules) == (1, gl.Rules(3))


@pytest.mark.parametrize(
    "text",
    [
        "return {{1, 2}, {2, 1}}",
        "export const level = [[1, 2], [2, 1]] as const;",
        'Object[][] level = new Object[][]{{1, "2"}, {"2", 1}};',
    ],
)
def test_more_ways_to_declare_an_array(text):
    assert gl.parse_boards(text) == [gl.Board([[1, 2], [2, 1]])]


@pytest.mark.parametrize(
    "text",
    [
        "level = np.array([[1, 2], [2, 1]])",
        "LEVEL = ((1, 2), (2, 1))",
        "const LEVEL: [[i32; 2]; 2] = [[1, 2], [2, 1]];",
        "load({{'a', 'a'}})",
        '[0, "a", "a"],\n[0, "b", "b"],',
    ],
)
def test_other_code_is_not_taken_for_labels(text):
    with pytest.raises(gl.GridlinkError, match="line 1: this is code round an array"):
        gl.parse_boards(text)
    board = gl.Board([[1, 1]], labels={1: text.splitlines()[0]})
    assert gl.parse_boards(f"// {text.splitlines()[0]}\n{board}") == [board]


def test_a_huge_quoted_cell_in_an_unused_column():
    text = f'word,meaning,notes\n猫,cat,"{"x," * 100_000}"\n犬,dog,'
    assert read_deck(text, name="a.csv").pairs == [("猫", "cat"), ("犬", "dog")]


def test_cells_that_only_look_like_plain_numbers():
    [board] = gl.parse_boards('// Board 1×4\n"1,2",007,2147483647,-1', name="a.csv")
    assert (board.grid.tolist(), board.labels) == ([[1, 2, 2**31 - 1, -1]], {1: "1,2", 2: "007"})
    [board] = gl.parse_boards('// Board 1×2\n"1,2",1', name="a.csv")
    assert board.labels == {2: "1,2"}
