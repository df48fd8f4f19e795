from xml.etree import ElementTree

import pytest

import gridlink as gl
from gridlink.files.svg import picks_to_svg, to_svg


def elements(svg, tag):
    return ElementTree.fromstring(svg.encode()).findall(f"{{*}}{tag}")


def texts(svg):
    return [text.text for text in elements(svg, "text")]


def test_labels_stay_text():
    labels = ["<script>alert(1)</script>", 'a & "b"', "あ", "\x1b"]
    svg = to_svg(gl.Board([[1, 2, 3, 4, 0, -1]], labels=dict(enumerate(labels, 1))))
    assert texts(svg) == [*labels[:3], "\\u001b"]
    assert not elements(svg, "script")


def test_a_line_outside_the_board_is_inside_the_picture():
    board = gl.Board([[1, 2, 1]])
    svg = to_svg(board, link=board.link((0, 0), (0, 2)))
    assert elements(svg, "polyline")[0].get("points") == "60,60 60,100 140,100 140,60"
    assert 'viewBox="0 0 200 120"' in svg


def test_a_solution_numbers_each_tile_where_it_starts():
    board = gl.Board([[1, 1], [2, 2]], gl.Rules(gravity="down"), labels={1: "a", 2: "b"})
    svg = to_svg(board, moves=[((1, 0), (1, 1))] * 2)
    heights = {text.text: float(text.get("y")) for text in elements(svg, "text")}
    assert texts(svg)[4:] == ["1", "1", "2", "2"]
    assert heights["2"] < heights["a"] < heights["1"] < heights["b"]


def test_an_illegal_solution_is_not_drawn():
    with pytest.raises(gl.IllegalMoveError):
        to_svg(gl.Board([[1, 2]]), moves=[((0, 0), (0, 1))])


def test_picks_have_their_own_colours_and_their_order():
    svg = picks_to_svg((2, 2), [[(0, 1), (0, 0)], [(1, 0)]], blocked=[[0, 0], [0, 1]], paths=True)
    fills = [square.get("fill") for square in elements(svg, "rect")[1:]]
    assert fills[0] == fills[1]
    assert len(set(fills)) == 3
    assert texts(svg) == ["2", "1", "1"]
    assert len(elements(svg, "polyline")) == 2
