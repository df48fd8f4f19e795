"""Files that could pass for another board or deck: each reads rightly or is refused."""

import pytest
from workbooks import with_member, workbook

import gridlink as gl
from gridlink.learn.deck_reader import read_deck

PAIRS = [("ねこ", "cat"), ("いぬ", "dog"), ("とり", "bird")]


def grids(data, name=""):
    return [board.grid.tolist() for board in gl.parse_boards(data, name=name)]


@pytest.mark.parametrize(("first", "second"), [("Level 1", "Level 2"), ("第一关", "第二关")])
def test_numbered_titles_divide_a_sheet_without_empty_rows(first, second):
    assert grids(f"{first},\n1,2\n2,1\n{second},\n3,3\n") == [[[1, 2], [2, 1]], [[3, 3]]]


@pytest.mark.parametrize(
    "text",
    [
        "Level 1\n1 2\n2 1\nLevel 2\n3 4\n",
        "Level 1\n\n1 2\n2 1\nLevel 2\n\n3 4\n",
        "1 2\n2 1\nStage 2: the pond\n3 4\n",
        "Level 1\n12\n21\nLevel 2\n34\n",
        "1,2\n2,1\nLevel 2,\n3,4\n",
    ],
)
def test_a_numbered_title_needs_no_blank_line_before_it(text):
    assert grids(text) == [[[1, 2], [2, 1]], [[3, 4]]]


def test_any_word_may_number_the_titles_unless_it_pairs_up_as_a_tile():
    assert grids("Pond 1\n1 2\n2 1\nPond 2\n3 3\n") == [[[1, 2], [2, 1]], [[3, 3]]]
    assert grids("cat 1\n4 4\ncat 2\n1 2\n") == [[[3, 1], [4, 4], [3, 2], [1, 2]]]
    assert grids("map 1 map\n1 2 2\n") == [[[3, 1, 3], [1, 2, 2]]]
    assert grids("1 map\nmap 1\n") == [[[1, 2], [2, 1]]]


@pytest.mark.parametrize(
    ("board", "note"),
    [
        ("1,2\n2,1\n", "draft,\n"),
        ("1,2\n2,3\n", ",made by Ann\n"),
        ("Garden,\nあ,い\nい,あ\n", "メモ,\n2024-05-01,\n"),
        ("cat;dog\ndog;cat\n", "made by Ann\n"),
    ],
)
def test_a_note_straight_under_a_board_is_not_tiles(board, note):
    assert gl.parse_boards(board + note) == gl.parse_boards(board)


def test_a_last_word_under_words_could_be_a_tile():
    with pytest.raises(gl.GridlinkError, match="line 2 could be a note"):
        grids("cat,cat\ndraft,\n")
    for text in "cat,cat\nfox,.\n", "// Board 2×2\ncat,cat\nfox,\n", "a,a\nb,\n", "🍎,🍎\n❤️,\n":
        assert grids(text) == [[[1, 1], [2, 0]]]
    assert grids("dog,cat\ncat,\n") == [[[1, 2], [2, 0]]]


@pytest.mark.parametrize(("cells", "value"), [("A2:B2", 1), ("B2:B3", "#"), ("A3:B3", "cat")])
def test_merged_cells_in_a_board_are_refused(cells, value):
    with pytest.raises(gl.GridlinkError, match=f"row {cells[1]}: .* merged"):
        grids(workbook([[1, 2, 2], [1, "", 3], ["", "", 3]], merged={cells: value}))


def test_titles_notes_and_empty_cells_may_be_merged():
    board = {(2, 0): 1, (2, 1): 1, (4, 0): 2, (4, 1): 2}
    notes = {(2, 0): "Read me", (2, 1): "first", (4, 0): "Then", (4, 1): "draw"}
    merged = {"A1:F2": "Garden", "A4:B4": "", "A6:D6": "made by Ann"}
    assert grids(workbook(board, notes, merged=merged)) == [[[1, 1], [0, 0], [2, 2]]]


@pytest.mark.parametrize("text", ["1,0;2,0;0,0\n2,0;1,0;-1,0\n", "1,00; 2,00;\n2,00; 1,00; #\n"])
@pytest.mark.parametrize("name", ["", "level.csv"])
def test_decimal_commas_do_not_separate(text, name):
    assert grids(text, name) == grids(text.replace(";", "\t"), name) == [[[1, 2, 0], [2, 1, -1]]]


@pytest.mark.parametrize("text", [",0,1\n0,5,6\n1,6,5\n", ",0,1\n0,5,5\n", ",0\n0,5\n1,5\n"])
def test_the_smallest_boards_that_pandas_numbers_are_refused(text):
    with pytest.raises(gl.GridlinkError, match=r"line 1 .* the columns' numbers"):
        grids(text)


def test_a_small_board_may_count_up_from_an_empty_corner():
    assert grids(",1,2\n1,3,3\n2,4,4\n") == [[[0, 1, 2], [1, 3, 3], [2, 4, 4]]]


def test_a_markdown_table_loses_its_frame():
    assert grids("| 1 | 2 |\n|---|:---:|\n| 2 | 1 |\n") == [[[1, 2], [2, 1]]]


@pytest.mark.parametrize(
    "text", [",0,1,2\n0,5,5,6\n1,6,7,7\n", ",A,B,C\n1,5,5,6\n2,6,7,7\n", "0,1,2,3\n5,6,6,5\n7,7,8,8\n"]
)
def test_numbered_columns_are_tiles_only_under_a_heading(text):
    with pytest.raises(gl.GridlinkError, match=r"line 1 .* put // Board 3×4"):
        grids(text)
    assert len(grids("// Board 3×4\n" + text)[0]) == 3


@pytest.mark.parametrize("text", ["[1,2],\n[2,1]", "[1, 2]\n[2, 1]", "{{1,2},\n{2,1}}"])
def test_brackets_from_source_code_are_not_labels(text):
    with pytest.raises(gl.GridlinkError, match="line 1"):
        grids(text)


def test_a_board_keeps_the_shared_rules_that_it_does_not_state():
    own_turns, own_gravity = gl.parse_boards(
        """{"rules": {"gravity": "down"}, "levels": [
        {"grid": [[1, 1]], "rules": {"max_turns": 1}}, {"grid": [[1, 1]], "gravity": "up"}]}"""
    )
    assert (own_turns.rules, own_gravity.rules) == (gl.Rules(1, gravity="down"), gl.Rules(gravity="up"))


def with_formula(cell):
    return with_member(
        workbook([[1, 9], [1, 2]]),
        "xl/worksheets/sheet1.xml",
        lambda xml: xml.replace(b'<c r="B1"><v>9</v></c>', cell),
    )


@pytest.mark.parametrize("result", [b"", b"<v/>", b"<v />", b"<v></v>"])
def test_a_formula_that_was_never_calculated_is_not_an_empty_cell(result):
    with pytest.raises(gl.GridlinkError, match="cell B1 has no stored result"):
        grids(with_formula(b'<c r="B1"><f>B2</f>%s</c>' % result))


def test_a_calculated_formula_is_its_result():
    assert grids(with_formula(b'<c r="B1"><f>B2</f><v>2</v></c>')) == [[[1, 2], [1, 2]]]
    assert grids(with_formula(b'<c r="B1" t="str"><f>""</f><v></v></c>')) == [[[1, 0], [1, 2]]]


@pytest.mark.parametrize(
    ("top", "line"),
    [
        *(("", "{0}" + mark + "{1}") for mark in (" => ", " -> ", " / ", " … ", "＝", "－")),
        ("", "{2} {0} {1}"),
        ("", "{3}{0} {1}"),
        ("", "L1,{0},{1}"),
        ("Lesson 3: Animals\n", "{0}: {1}"),
        ("Unit 3,Animals\nFront,Back\n", "{0},{1}"),
        ("第一课 动物\n\n", "{0} {1}"),
        ("| Japanese | English |\n|---|---|\n", "| {0} | {1} |"),
    ],
)
def test_typed_lists(top, line):
    lines = [line.format(*pair, number, "①②③"[number - 1]) for number, pair in enumerate(PAIRS, 1)]
    assert read_deck(top + "\n".join(lines)).pairs == PAIRS


@pytest.mark.parametrize(
    "pairs",
    [
        [("たべる", "to eat, to dine"), ("のむ", "to drink, to sip"), ("みる", "to see")],
        [("Tシャツ", "T-shirt"), ("メール", "e-mail"), ("ねこ", "cat")],
    ],
)
def test_punctuation_in_a_meaning_is_not_the_separator(pairs):
    assert read_deck("\n".join(map(" ".join, pairs))).pairs == pairs


@pytest.mark.parametrize(
    "pairs",
    [
        [("第一課", "Lesson 1"), *PAIRS],
        [("Week 1", "いっしゅうめ"), ("Week 2", "にしゅうめ"), ("Week 3", "さんしゅうめ")],
        [("1 月", "January"), ("2 月", "February"), ("3 月", "March")],
    ],
)
def test_words_that_look_like_titles_or_numbering_are_kept(pairs):
    assert read_deck("\n".join(map("\t".join, pairs))).pairs == pairs


def test_kanji_beside_their_readings_are_japanese():
    assert read_deck("単語,読み\n猫,ねこ\n犬,いぬ\n").languages == ("ja", "ja")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("1,2,,check this later\n2,1,,\n", "1,2\n2,1\n"),
        ("1,1,,check this later\n2,2\n", "1,1\n2,2\n"),
        ("Garden,,,\n1,2,,\n,,,メモ\n2,3,draft,\n,,,made by Ann\n", "1,2\n,\n2,3\n"),
        ("cat,dog,,\ndog,cat,,check this later\n", "cat,dog\ndog,cat\n"),
    ],
)
def test_a_note_beside_a_board_is_not_tiles(text, clean):
    sheet = workbook([line.split(",") for line in text.splitlines()])
    assert gl.parse_boards(text) == gl.parse_boards(sheet) == gl.parse_boards(clean)


def test_a_word_beside_words_could_be_a_tile():
    for note in ",draft", "draft", "by Ann":
        with pytest.raises(gl.GridlinkError, match="line 2 could be a note"):
            grids(f"cat,dog,{',' * note.count(',')}\ndog,cat,{note}\n")
    for text in "cat,dog\ncat,\n", "cat,cat,ice cream\ncat,cat,\n":
        with pytest.raises(gl.GridlinkError, match="line 1 could be a note"):
            grids(text)
    assert grids("a,a,fox\n") == [[[1, 1, 2]]]
    assert grids("cat,cat,ice cream\ncat,cat,.\n") == [[[1, 1, 2], [1, 1, 0]]]
    assert grids("cat,dog,fox\ndog,cat,owl\n") == [[[1, 2, 3], [2, 1, 4]]]
    assert grids("1,1,,2\n") == grids("a,a,,b\n") == [[[1, 1, 0, 2]]]


def test_a_sheet_of_numbered_notes_is_not_a_board():
    assert grids(workbook([[1, 1]], [[1, "", "Draw it"], [2, "", "Save it"]])) == [[[1, 1]]]


@pytest.mark.parametrize("text", ["0,1,2\n5,6,7\n7,6,5\n", "0,1\n1,2\n2,1\n"])
def test_a_narrow_pandas_header_is_refused(text):
    with pytest.raises(gl.GridlinkError, match=r"line 1 .* the columns' numbers"):
        grids(text)


def test_a_first_row_that_counts_up_is_tiles_if_they_have_partners():
    assert grids("0,1,2\n2,1,0\n") == [[[0, 1, 2], [2, 1, 0]]]


def test_a_tiny_lost_board_is_not_taken_for_a_header():
    assert grids("0,1\n0,0\n") == [[[0, 1], [0, 0]]]
    assert grids("0,1\n2,2\n") == [[[0, 1], [2, 2]]]


def test_scientific_notation_is_numbers_and_a_label_that_looks_so_survives(tmp_path):
    assert grids("1E+00,0E+00,1.2E+01\n-1E+00,1.00E+00,12\n") == [[[1, 0, 12], [-1, 1, 12]]]
    board = gl.Board([[1, 1]], labels={1: "2.000000e+00"})
    for name in ("level.txt", "level.csv"):
        gl.save(board, tmp_path / name)
        assert gl.load(tmp_path / name) == board


@pytest.mark.parametrize("board", ["1 2\n2 1\n", "a b\nb c\n", "1 2 3\n3 2 1\n"])
def test_a_note_under_a_spaced_board_is_not_tiles(board):
    assert gl.parse_boards(board + "check later\n") == gl.parse_boards(board)


@pytest.mark.parametrize("text", ["cat dog\ndog cat\ncheck later\n", "1 2\n2 1\ndraft 2\n"])
def test_a_last_spaced_row_that_could_be_tiles_is_refused(text):
    with pytest.raises(gl.GridlinkError, match="line 3 could be a note"):
        grids(text)


@pytest.mark.parametrize("name", ["", "level.csv"])
def test_a_tab_inside_a_label_does_not_separate(name):
    [board] = gl.parse_boards("1,1\na\tb,a\tb\n", name=name)
    assert (board.grid.tolist(), board.labels) == ([[1, 1], [2, 2]], {2: "a\tb"})


@pytest.mark.parametrize("ending", ["/", "/."])
def test_a_folder_is_not_saved_as_a_file(tmp_path, ending):
    with pytest.raises(gl.GridlinkError, match="names a folder"):
        gl.save(gl.Board([[1, 1]]), f"{tmp_path / 'new'}{ending}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["level.txt", "level.csv"])
@pytest.mark.parametrize("grid", [[[3, 3], [1, 2]], [[4, 4, 0, 0], [3, 3, 0, 1], [5, 5, 0, 0]]])
def test_saved_tiles_are_never_taken_for_notes(tmp_path, name, grid):
    board = gl.Board(grid, labels={1: "fox", 2: "owl"})
    gl.save(board, tmp_path / name)
    assert str(gl.load(tmp_path / name)) == str(gl.parse_boards(str(board))[0]) == str(board)
