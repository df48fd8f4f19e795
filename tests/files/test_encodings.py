"""Bytes become the text that was saved."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import gridlink as gl
from gridlink.files.reading import decode


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\x1a\ufeff")))
@example("ß é ß ü ç .\n")
@example(".,.\n♣,°\n")
@example("où\tgröße\toù\n")
def test_utf_8_always_reads_back(text):
    assert decode(text.encode()).text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("★ ○\n○ ★", "gbk"), ("東,南\n南,東", "cp932"), ("あい\nいあ", "gbk"), ("café,été", "cp1252")],
)
def test_short_files_in_windows_code_pages(text, encoding):
    assert decode(text.encode(encoding)).text == text


def test_boards_take_an_encoding(tmp_path):
    (path := tmp_path / "level.txt").write_bytes("貓 貓".encode("big5"))
    assert str(gl.load(path, encoding="big5")) == "貓 貓" != str(gl.load(path))
    for call in (gl.load, gl.load_all, gl.load_shapes):
        with pytest.raises(gl.GridlinkError, match="is not utf-8 text"):
            call(path, encoding="utf-8")
    with pytest.raises(gl.GridlinkError, match="5 is not an encoding"):
        gl.parse_boards(b"1 1", encoding=5)


def test_words_that_name_an_encoding_declare_nothing():
    text = "charset=cp1252,文字コード\ncafé,coffee"
    assert decode(text.encode()).text == text
