"""Cards from the lists that people have. test_reading_decks.py has the lists of two columns."""

import csv
import io
import json
import random
import sqlite3
import tracemalloc
import unicodedata
import zipfile
from contextlib import closing
from datetime import date, time
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from workbooks import with_member, workbook

import gridlink as gl
from benchmarks.word_lists import anki_package, zipped, zstd
from gridlink import limits
from gridlink.files.labels import sheet_cell
from gridlink.learn.deck_reader import Roles, read_deck

LISTS = Path(__file__).parent / "samples" / "lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text("utf-8"))
CARDS = [("窓", "まど", "window"), ("走る", "はしる", "to run"), ("ゆっくり", "", "slowly")]


def lines(pattern, top=""):
    """{0} is the word, {1} its kana, {2} the meaning, {3} a number and {4} the kanji, if there are any."""
    rows = (
        pattern.format(word, reading or word, meaning, number, word if reading else "")
        for number, (word, reading, meaning) in enumerate(CARDS, 1)
    )
    return top + "\n".join(rows)


def refusal(data, **settings):
    with pytest.raises(gl.GridlinkError) as caught:
        read_deck(data, **settings)
    return caught.value


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name, named):
    reading = read_deck((LISTS / name).read_bytes(), name=name if named else "")
    assert (list(map(list, reading.cards)), reading.left_out) == (EXPECTED[name]["cards"], [])


@pytest.mark.parametrize(
    "data",
    [
        lines("{2}\t{0}\t{1}"),
        lines("{1}\t{4}\t{2}"),
        unicodedata.normalize("NFD", lines("{0}\t{1}\t{2}")),
        lines("{3},noun,{1},{2},{0},N5,TRUE"),
        lines("{0}\tkore\t{1}\t{2}\t{0}です。"),
        lines("{0}です。,{2},{1},{0}", "Sentence-Kanji,Vocab-English,Vocab-Kana,Vocab-Kanji\n"),
        lines("{1},{2},{4}", "Front,Back,Kanji\n"),
        lines("{3}. {0} {1} {2}"),
        lines("{0} {1} 名 {2}"),
        lines("{0} | **{1}** | `{2}`", "Word | Reading | Meaning\n--|--|--\n"),
        lines("- word: {0}\n  reading: '{1}'\n  meaning: {2}"),
        lines('{{"id": {3}, "senses": [{{"gloss": ["{2}"]}}], "kanji": "{4}", "kana": "{1}"}}'),
        json.dumps({word: {"reading": reading, "meaning": meaning} for word, reading, meaning in CARDS}),
        json.dumps({"version": 2, "words": CARDS}),
        "窓,まど,window\n走る,はしる,to run\nゆっくり,slowly",
        "まど　窓　window\nはしる　走る　to run\nゆっくり　slowly",
        "窓 (まど) - window\nはしる【走る】 - to run\nゆっくり - slowly",
        "<ruby>窓<rt>まど</rt></ruby>\twindow\n<ruby>走<rt>はし</rt></ruby>る\tto run\nゆっくり\tslowly",
    ],
    ids=lambda data: data[:30],
)
def test_layouts_of_one_list(data):
    reading = read_deck(data)
    assert (reading.cards, reading.left_out) == (CARDS, [])
    assert read_deck(data, roles=reading.roles, header=reading.header).cards == CARDS


def test_chinese_is_not_taken_for_the_kanji():
    assert read_deck("大学\t大学\tだいがく\n老师\t先生\tせんせい").cards[1] == ("先生", "せんせい", "老师")
    assert read_deck("窗户\t窓[まど]\n跑\t走[はし]る").cards[0] == ("窓", "まど", "窗户")
    assert read_deck("いぬ\t狗\tdog\nさかな\t鱼\tfish").cards[1] == ("さかな", "", "鱼")


@pytest.mark.parametrize(
    ("field", "word", "reading"),
    [
        ("お&nbsp;茶[ちゃ]", "お茶", "おちゃ"),
        ("食[た]べ物[もの]", "食べ物", "たべもの"),
        ("何[なに/なん]", "何", "なに/なん"),
        ("お金（おかね）", "お金", "おかね"),
        ("アメリカじん(～人)", "アメリカ人", "アメリカじん"),
        ("cut&copy &amp; paste", "cut&copy & paste", ""),
        ("{{c1::10:30}}", "10:30", ""),
        ("{{c1,2::猫}}", "猫", ""),
        ("{{c1::黒い{{c2::猫::animal}}だ::hint}}", "黒い猫だ", ""),
        *(
            (text, text, "")
            for text in ("勉強（する）", "静か[な]", "（お）金", "会う（ともだちに）", "ひく（歌を）")
        ),
    ],
)
def test_a_word_with_markup(field, word, reading):
    assert read_deck(f"#html:true\n{field}\tx").cards == [(word, reading, "x")]


def test_a_loanwords_origin_is_not_its_spelling():
    assert read_deck(lines("{1},{4},{2}") + "\nパン,pão,bread").cards[-1] == ("パン", "", "bread")


@pytest.mark.parametrize(
    ("data", "title", "parts"),
    [
        (
            "Lesson 1\nねこ,cat\nいぬ,dog\nLesson 2: Birds\nとり,bird",
            "",
            ["Lesson 1"] * 2 + ["Lesson 2: Birds"],
        ),
        ("课,单词,中文\n1,ねこ,猫\n,いぬ,狗\n2,とり,鸟", "", ["1", "1", "2"]),
        ("# T\n## A\n### x\n- **ねこ**: cat\n## B\n- **とり**: bird", "T", ["A / x", "B"]),
        ("Pets\n\nねこ,cat\nいぬ,dog", "Pets", ["", ""]),
        ('{"title": "T", "A": [["ねこ", "cat"]], "B": [["とり", "bird"]]}', "T", ["A", "B"]),
        ("#deck column:1\nT::A\tねこ\tcat\nT::B\tとり\tbird", "T", ["A", "B"]),
        *(
            (
                anki_package([["a", "b"], ["c", "d"]], ["Front", "Back"], new=new, decks=["T::A", "T::B"]),
                "T",
                ["A", "B"],
            )
            for new in (False, True)
        ),
    ],
    ids=range(8),
)
def test_parts(data, title, parts):
    reading = read_deck(data)
    assert (reading.title, reading.parts, reading.left_out) == (title, parts, [])


@pytest.mark.parametrize(
    ("first", "cause"),
    [("ねこcat", "not_split"), (",cat", "not_split"), ("ねこ,#N/A", "formula_error"), ("// a,b", "note")],
)
def test_a_first_line_that_is_no_card_is_listed(first, cause):
    reading = read_deck(f"{first}\nいぬ,dog\nとり,bird")
    assert (reading.title, [(line, why) for line, _, why in reading.left_out]) == ("", [(1, cause)])


def test_a_card_that_is_commented_out_is_no_heading():
    reading = read_deck("いぬ,dog\n# ねこ,cat\nとり,bird")
    assert (reading.parts, reading.left_out) == (["", ""], [(2, "# ねこ cat", "note")])


def test_a_word_with_a_space_is_not_a_word_and_its_reading():
    assert read_deck("東京 タワー Tokyo Tower\nねこ cat").cards[0] == ("東京 タワー", "", "Tokyo Tower")


def test_a_card_counts_once():
    reading = read_deck("ねこ,cat\nいぬ,dog\nねこ,cat\nねこ,kitty")
    assert (len(reading.cards), reading.left_out) == (3, [(3, "ねこ cat", "duplicate")])


def test_a_comma_in_a_meaning_cuts_nothing():
    assert read_deck(lines("{0},{1},{2}") + "\n千,せん,1,000").cards[-1] == ("千", "せん", "1,000")
    assert read_deck("まど,window, pane\nくも,cloud, haze").pairs[0] == ("まど", "window, pane")
    reading = read_deck(lines("{0},{2},x", "Word,Meaning,Note\n") + "\nくも,cloud, haze,x")
    assert (reading.unused_columns, reading.left_out) == ([2], [(5, "くも cloud haze x", "extra_cells")])


def test_the_text_around_a_markdown_list_is_listed():
    grammar = "\n\n| Plain | Past |\n|--|--|\n| みる | みた |"
    reading = read_deck(
        lines("| {0} | {1} | {2} |", "Learn these.\n\n| Word | Kana | English |\n|-|-|-|\n") + grammar
    )
    assert (reading.cards, reading.skipped) == (CARDS, [(1, "Learn these."), (11, "みる みた")])


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("まど\nbig window\nはしる\nto run\nくも\ncloud", "no_pairs"),
        (lines('{{\n  word: "{0}",\n  meaning: "{2}"\n}},', "const words = [\n"), "not_a_word_list"),
        ('[{"word": "窓",\n"meaning": }]', "bad_json"),
    ],
)
def test_what_is_not_a_list_is_refused_by_line(data, code):
    error = refusal(data)
    assert (error.code, "line" in error.values) == (code, True)


def test_json_without_cards_is_refused():
    assert refusal('{"words": [{"word": "窓"}, {"word": "雲"}]}').code == "bad_deck_json"


def test_row_numbers_and_parts_of_speech_make_no_cards():
    assert refusal(lines("{3}\t[名]\t{2}")).code == "no_pairs"


def test_roles_can_be_overruled():
    reading = read_deck(lines("{0}\t{1}\t{2}\t{3}"), roles={"word": 1, "meaning": 0, "part": 3})
    assert (reading.cards[0], reading.parts[0], reading.roles) == (
        ("まど", "", "窓"),
        "1",
        Roles(1, 0, part=3),
    )
    for roles in {"word": 0}, {"word": 0, "meaning": 0}, {"word": 0, "meaning": 1, "tag": 2}, [0, 1]:
        assert refusal("a,b", roles=roles).code == "bad_roles"


def formatted(value, code, column=1):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Word", "Meaning", "Date"])
        sheet.write_row(1, 0, ["a", "b"])
        sheet.write(1, column, value, book.add_format({"num_format": code}))
        hidden = book.add_worksheet()
        hidden.write_formula(0, 0, "=1+1", value="")
        hidden.hide()
    return data.getvalue()


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.5, "0%", "50%"),
        (0.125, 9, "13%"),
        (1500, '#,##0"円"', "1,500円"),
        (7, "000", "007"),
        (date(2027, 5, 5), 'm"月"d"日"', "5月5日"),
        (time(9, 5), "hh:mm", "09:05"),
    ],
)
def test_cells_are_read_as_shown(value, code, shown):
    assert read_deck(formatted(value, code)).pairs == [("a", shown)]


@pytest.mark.parametrize(
    ("value", "format_code", "code"),
    [
        (date(2027, 5, 5), 14, "formatted_cell"),
        (0.5, "# ?/?", "formatted_cell"),
        ("=A2", 0, "uncalculated_formula"),
    ],
)
def test_a_cell_that_cannot_be_shown_matters_only_in_use(value, format_code, code):
    error = refusal(formatted(value, format_code))
    assert (error.code, error.values["address"]) == (code, "B2")
    assert read_deck(formatted(value, format_code, column=2)).pairs == [("a", "b")]


def test_a_long_cell_matters_only_in_use():
    data = lines("{0}\t{1}\t{2}\t" + "x" * 24_000, "Word\tKana\tMeaning\tNotes\n")
    assert read_deck(data).cards == CARDS
    assert refusal(data, columns=(0, 3)).code == "cell_too_long"


TEXT = st.lists(
    st.sampled_from(
        [*"'\"=+-@,;\t\r\n \0#\ufeff1a", "窓[まど]", "<div>x</div>", "1. ", "Lesson 1", "#N/A", "か\u3099"]
    )
    | st.text(max_size=2),
    max_size=4,
).map("".join)
FACE = TEXT.filter(str.strip)


@given(st.lists(st.tuples(FACE, TEXT, FACE, TEXT), min_size=1, max_size=5))
def test_the_games_export_reads_back_exactly(rows):
    text = io.StringIO()
    csv.writer(text).writerows(
        [["word", "reading", "meaning", "part"], *(map(sheet_cell, row) for row in rows)]
    )
    reading = read_deck(text.getvalue().encode("utf-8-sig"))
    assert [(*card, part) for card, part in zip(reading.cards, reading.parts, strict=True)] == rows


def test_media_are_not_unpacked():
    with zipfile.ZipFile(LISTS / "anki.apkg") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    data = bytearray(zipped({"0": b"sound" * 100} | files))
    data[32:36] = b"\xff" * 4
    assert zipfile.ZipFile(io.BytesIO(data)).namelist()[0] == "0"
    assert len(read_deck(bytes(data)).cards) == 6


def test_a_view_in_a_package_is_not_run():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(
            "CREATE VIEW notes AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) "
            "SELECT id, 1 AS mid, '' AS flds FROM n"
        )
        assert refusal(zipped({"collection.anki2": database.serialize()})).code == "anki_package"


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: zipped({"collection.anki21b": zstd.compress(bytes(2**24)) * 64}), "anki_database_too_large"),
        (
            lambda: zipped({"collection.anki2": bytes(limits.MAX_ANKI_DATABASE_BYTES + 1)}),
            "anki_database_too_large",
        ),
        (
            lambda: zipped(dict.fromkeys(["collection.anki2", *map(str, range(50_000))], b"")),
            "too_many_anki_files",
        ),
        (lambda: anki_package([["a", "b"]] * 50_000, ["Front", "Back"], new=True), "deck_too_long"),
        (lambda: '[{"a": 1}' + ",{}" * 2_000_000 + "]", "deck_json_too_large"),
        (lambda: json.dumps([["a", "b"]] * 50_000), "deck_too_long"),
    ],
)
def test_a_list_past_a_limit_is_refused_in_bounded_memory(make, code):
    data = make()
    tracemalloc.start()
    try:
        error, peak = refusal(data), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (type(error), error.code) == (gl.LimitError, code)
    assert peak < 1.5 * limits.MAX_ANKI_DATABASE_BYTES


PIECES = [
    *(mark.encode() for mark in '\n\n\t,，;:|#*-"[]{}()（）<> 　1窓ま～\0'),
    *(
        b"{{c1::",
        b"}}",
        b"\n|-|-|\n",
        b"\n# ",
        b"null",
        b"[[",
        b"Lesson 1",
        b"\\ud800",
        b"\xff",
        b"\nsep=;\n",
    ),
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(data) + 1)
        while at < len(data) and data[at] & 0xC0 == 0x80:
            at += 1
        piece = chance.choice(PIECES)
        data[at : at + chance.choice([0, 0, 3, len(piece), len(piece), 40])] = piece
    return bytes(data)


def fuzzed(name, chance):
    data = (LISTS / name).read_bytes()
    if not data.startswith(b"PK") or chance.random() < 0.2:
        return damaged(data, chance)
    member = chance.choice(zipfile.ZipFile(io.BytesIO(data)).namelist())
    return with_member(data, member, lambda contents: damaged(contents, chance))


@pytest.mark.parametrize("name", EXPECTED)
def test_any_bytes_give_cards_or_a_coded_error(name):
    chance = random.Random(name)
    for _ in range(60):
        try:
            reading = read_deck(fuzzed(name, chance), name=chance.choice([name, ""]))
        except gl.GridlinkError as error:
            assert error.code and json.dumps(error.to_json(), ensure_ascii=False).encode()
        else:
            assert reading.cards and all(card.word and card.meaning for card in reading.cards)
            assert len(reading.parts) == len(reading.cards)


def test_a_kanji_that_also_names_a_part_of_speech_is_read_as_the_rest_of_its_list_is():
    def cards(text):
        return [(card.word, card.reading, card.meaning) for card in read_deck(text.encode()).cards]

    assert cards("かたち（形） shape\nまど（窓） window\nかず（数） number\nいぬ（犬） dog\n")[::2] == [
        ("形", "かたち", "shape"),
        ("数", "かず", "number"),
    ]
    assert cards("かたち（形） shape\nまど（窓） window\nゆっくり slowly\n")[0] == ("形", "かたち", "shape")
    assert cards("たかい（形） high\nねこ（名） cat\n") == [("たかい", "", "high"), ("ねこ", "", "cat")]
    assert cards("まど（窓）（名） window\nここ（代） here\n") == [
        ("窓", "まど", "window"),
        ("ここ", "", "here"),
    ]


def test_a_board_on_a_sheet_is_not_spoilt_by_a_hidden_formula():
    data = with_member(
        workbook([[1, 1]], [[5]], hidden=[1]),
        "xl/worksheets/sheet2.xml",
        lambda xml: xml.replace(b"<v>5</v>", b"<f>B1</f>"),
    )
    assert gl.parse_boards(data)[0].grid.tolist() == [[1, 1]]
