"""Files as people save them give the same board, or a message that names the place."""

import json
import unicodedata

import pytest
from workbooks import workbook

import gridlink as gl
from gridlink.files.boards import parse_boards
from gridlink.files.shapes import parse_shapes

GRID = [[1, 2, 0], [0, 0, 0], [2, -1, 1]]
SPACED = "1 2 .\n. . .\n2 # 1\n"
CSV = "1,2,\n,,\n2,#,1\n"


def labels_of(board):
    rows, cols = board.shape
    return [[board.label((row, col)) for col in range(cols)] for row in range(rows)]


def grids(data, name=""):
    return [board.grid.tolist() for board in parse_boards(data, name=name)]


@pytest.mark.parametrize(
    "data",
    [
        SPACED,
        CSV,
        "12.\n...\n2#1",
        "120\n000\n2-11",
        "  1   2  0\n  0   0  0\n  2  -1  1  \n",
        "\t1 2 .\t\n\t. . .\n\t2 # 1\n",
        "1\u30002\u3000．\n．\u3000．\u3000．\n2\u3000＃\u30001",
        *(CSV.replace(",", mark) for mark in ("\t", ";", "|", "，", ", ", " , ")),
        "sep=;\n" + CSV.replace(",", ";"),
        '"1","2","0"\n"","",""\n"2" ,"-1","1"\n',
        *("\n".join(mark.join(f"{cell:.18e}" for cell in row) for row in GRID) for mark in " ,"),
        "1.0,2.0,0.0\n0.0,0.0,0.0\n2.0,-1.0,1.0",
        *(CSV.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n")),
        *(CSV.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32")),
        b"\xfe\xff" + CSV.encode("utf-16-be"),
        CSV + ",,\n,,\n\n\n",
        "\n\n" + SPACED + "\n  \n",
        "1,2,\n\n2,#,1\n",
        SPACED + "\nMade by Ann\n",
        "１,2,０\n,,\n２,#,1",
        workbook([["Read me"], ["Fill in the next sheet"]], GRID),
        "1 2 .\n// the gap\n. . .\n2 # 1\n",
        *(
            title + CSV
            for title in ("Level 1\n", "Level 1,,\n", "Level 1,,\n,,\n,,\n", "Level 1\n\n", "7,,\n")
        ),
        *(
            title + CSV
            for title in ('"Level 1, easy",,\n', "Level 1, easy\n", ",Garden,\n", "第一关,,\nby Ann,,\n,,\n")
        ),
        *(
            title + SPACED
            for title in ("Garden\n", "Level 1\n", "Level 1\n\n", "My first level\n", "# Level 2\n")
        ),
        *(
            title + SPACED
            for title in ("Level 1, easy\n", "Garden\nmade in 2024\n\n", "// 1 2 3\n", "[Level 1]\n")
        ),
        *(title + "12.\n...\n2#1" for title in ("Garden\n", "Level 1\n", "Map\n", "第一关\n\n", "Level12\n")),
        json.dumps(GRID),
        json.dumps(GRID, indent=2).encode("utf-16"),
        json.dumps({"Grid": GRID, "name": "Garden"}),
        json.dumps({"board": {"grid": GRID}}),
        '[[1.0, "2", null], [".", "", 0], [2, "#", 1]]',
        '["12.", "...", "2#1"]',
        workbook([[1, 2, ""], [], [2, "#", 1]]),
        workbook([["Level 1"], [], [1, "2", 0], [], [2, -1, 1]]),
        workbook(GRID, [], [[9, 9]], hidden=[2]),
    ],
    ids=lambda data: repr(data)[:40],
)
def test_forms_of_one_board(data):
    assert parse_boards(data) == [gl.Board(GRID)]


@pytest.mark.parametrize("separator", [" ", ",", "\t", ";"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "pair",
    [("あ", "ア"), ("👩‍🔬", "🇯🇵"), ("cat", "dog"), ("é", "è"), ("★", "♦"), ("007", "7"), ("[b]", "<i>")],
)
def test_any_labels(pair, encoding, separator):
    rows = [list(pair), list(pair[::-1])]
    [board] = parse_boards("\n".join(map(separator.join, rows)).encode(encoding))
    assert labels_of(board) == rows
    assert board.grid[0, 0] == board.grid[1, 1] != board.grid[0, 1]


@pytest.mark.parametrize("encoding", ["gbk", "cp932"])
def test_windows_code_pages(encoding):
    rows = [["ねこ", "いぬ", "さかな"], ["さかな", "いぬ", "ねこ"]]
    assert labels_of(parse_boards("\r\n".join(map(",".join, rows)).encode(encoding))[0]) == rows


def test_one_character_a_cell_keeps_emoji_and_accents_whole():
    text = "👩‍🔬🇯🇵❤️が\n" + unicodedata.normalize("NFD", "が") + "❤️🇯🇵👩‍🔬"
    assert grids(text) == [[[1, 2, 3, 4], [4, 3, 2, 1]]]


def test_a_tab_inside_a_label_is_not_the_separator():
    assert labels_of(parse_boards("a,b\nb,a\nc\td,e")[0])[2] == ["c\td", "e"]


def test_numerals_keep_their_kinds_among_labels():
    assert grids("a 1 3\n3 1 a") == [[[2, 1, 3], [3, 1, 2]]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,,\n,,a", [[1, 0, 0], [0, 0, 1]]),
        ("a\t\t\n\t\ta", [[1, 0, 0], [0, 0, 1]]),
        ("#,,\n1,1,", [[-1, 0], [1, 1]]),
        (",,\n,1,1", [[0, 0, 0], [0, 1, 1]]),
        (workbook({(1, 1): 1, (1, 2): 1}), [[0, 0, 0], [0, 1, 1]]),
        ("1 2\n3 3", [[1, 2], [3, 3]]),
        ("fox cat cat\ndog dog .", [[1, 2, 2], [3, 3, 0]]),
        ("aabb\nccdd", [[1, 1, 2, 2], [3, 3, 4, 4]]),
        ("abcd\ndcba", [[1, 2, 3, 4], [4, 3, 2, 1]]),
        ("abba", [[1, 2, 2, 1]]),
        ("1\n2\n2\n1", [[1], [2], [2], [1]]),
        ("5", [[5]]),
        ("..\n..", [[0, 0], [0, 0]]),
    ],
    ids=lambda data: repr(data)[:30],
)
def test_first_rows_that_are_not_titles(text, expected):
    assert grids(text) == [expected]


def test_a_csv_of_one_column_is_not_split_into_characters():
    assert grids("12\n12\n", "level.csv") == [[[12], [12]]]


@pytest.mark.parametrize(
    "data",
    [
        "// solvable\n1 1\n\n// unsolvable\n1 2\n2 1\n",
        "// one\n1 1\n// two\n1 2\n2 1\n",
        "1 1\n\n\n1 2\n2 1\n",
        "11\n\n12\n21\n",
        "Level one\n\n1 1\n\nLevel two\n1 2\n2 1\n",
        "1,1\n\n1,2\n2,1\n",
        "// one,\n1,1\n,\n// two,\n1,2\n2,1\n",
        "Level 1,\n1,1\n,\nLevel 2,\n,\n1,2\n2,1\n,\n",
        "[[[1, 1]], [[1, 2], [2, 1]]]",
        '[[1, 1]]\n\n{"grid": [[1, 2], [2, 1]]}\n',
        '{"levels": [{"grid": [[1, 1]]}, [[1, 2], [2, 1]]]}',
        workbook([[1, 1]], [[1, 2], [2, 1]]),
    ],
    ids=lambda data: repr(data)[:30],
)
def test_many_boards(data):
    assert grids(data) == [[[1, 1]], [[1, 2], [2, 1]]]


def test_boards_with_odd_kinds_stay_apart():
    assert grids("1 2\n\n3 4\n\n5 5") == [[[1, 2]], [[3, 4]], [[5, 5]]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no board"),
        ("// only a comment\n", "no board"),
        ("1 2 3\n1 2\n3 1 2", "line 2: .*ragged"),
        ("1 2 3\n1 2", "line 2: .*ragged"),
        ("a b c\nb c", "line 2: .*ragged"),
        ("cat dog\nfox", "line 2: .*ragged"),
        ("abc\nab\nba", "line 1: .*ragged"),
        ("1,2\n1,2\n1,2,3", "line 3: .*ragged"),
        ('1,1\n"2,2\n3,3', "line 2: a quoted cell"),
        ("1 2\n\n2 1", "line 2: this blank line"),
        ("A,B\n1,2\n2,1", "line 1 could be a heading"),
        ("// Board 3×2\n1 1\n2 2", "line 2: the board is 2×2"),
        ("[[1, 1],\n [2, 2]", "line 2, column 8: bad JSON"),
        ("[[1, 1], [2]]", "row 1 has 1 cells"),
        ("[[1, 1.5]]", r"cell \(0, 1\) holds 1.5"),
        ("[[1, true]]", r"cell \(0, 1\) holds True"),
        ("[[1, -3]]", r"-3 at \(0, 1\)"),
        ("1,1\n#REF!,#REF!", "#REF!"),
        ("[1, 1]", "array of rows"),
        ('{"grid": [[1, 1]], "grid": [[2, 2]]}', "given twice"),
        ('{"grid": [[1, 1]], "rules": {"gravty": "down"}}', "'gravty' is not a rule"),
        ('{"grid": [[1, 1]], "Rulse": {"gravity": "down"}}', "'rulse' holds rules"),
        ('{"ruleset": {"maxTurns": 1}, "levels": [[[1, 1]]]}', "'ruleset' holds rules"),
        ('{"grid": [[1, 1]], "sides": [[0]]}', "sides is 1×1"),
        ('{"format": "gridlink-board", "version": 3, "grid": [[1, 1]]}', "version is 3"),
        ('[{"grid": [[1, 1]]}, {"name": "x"}]', "board 2: "),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (workbook(GRID)[:-40], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(40), "old xls"),
    ],
    ids=lambda data: repr(data)[:30],
)
def test_damaged_or_ambiguous_files_name_the_place(data, message):
    with pytest.raises(gl.GridlinkError, match=f"^level: .*{message}"):
        parse_boards(data, name="level")


def test_load_takes_one_board_and_the_callers_rules(tmp_path):
    path = tmp_path / "level.json"
    path.write_text('{"grid": [[1, 1]], "rules": {"gravity": "down"}}', encoding="utf-8")
    assert gl.load(path).rules == gl.Rules(gravity="down")
    assert gl.load(str(path), gl.Rules(max_turns=1)).rules == gl.Rules(max_turns=1)
    path.write_text("[[1, 1]]\n[[2, 2]]", encoding="utf-8")
    with pytest.raises(gl.GridlinkError, match="holds 2 boards"):
        gl.load(path)
    assert len(gl.load_all(path)) == 2


def test_unreadable_paths(tmp_path):
    for path in (tmp_path / "missing.txt", tmp_path, None):
        with pytest.raises(gl.GridlinkError):
            gl.load(path)


@pytest.mark.parametrize("text", ["0110\n1#01", ".xx.\nx#.x", ",a,b,\nb,#,,a", '["0110", "1#01"]'])
def test_any_tile_marks_a_cell_of_a_shape(text):
    [shape] = parse_shapes(text)
    assert shape.mask.tolist() == [[0, 1, 1, 0], [1, -1, 0, 1]]


def test_json_shapes_bring_kinds_and_gravity():
    first, second = parse_shapes('{"kinds": 2, "gravity": "down", "shape": ["11", "11"]}\n{"shape": ["11"]}')
    assert (first.kinds, first.rules.gravity, second.kinds, second.rules) == (2, "down", None, gl.Rules())
