"""Guesses at a word list's header row, columns and languages. An import lets the teacher change them."""

import re
from collections.abc import Collection, Sequence

Rows = Sequence[Sequence[str]]

# Column names by meaning. Two with one meaning, such as 日本語 and Japanese, are a pair and not a header.
_NAMES = {
    "front": "front 正面 表 表面",
    "back": "back 背面 反面 裏 裏面",
    "word": "word term vocab vocabulary expression phrase source "
    "单词 單詞 単語 词语 词汇 生词 語彙 用語 术语 言葉",
    "meaning": "meaning definition translation gloss target "
    "意思 释义 词义 含义 翻译 解释 定义 意味 訳 翻訳 定義",
    "question": "question prompt 问题 題目 题目 問題 質問",
    "answer": "answer 答案 答え 解答",
    "reading": "reading pronunciation furigana 读音 发音 读法 読み 読み方 よみ ふりがな",
    "kana": "kana 假名 仮名 かな",
    "hiragana": "hiragana 平假名 平仮名 ひらがな",
    "katakana": "katakana 片假名 片仮名 カタカナ",
    "kanji": "kanji 汉字 漢字",
    "romaji": "romaji rōmaji 罗马字 罗马音 ローマ字",
    "pinyin": "pinyin 拼音",
    "ja": "japanese ja jp 日语 日文 日語 日本語",
    "zh": "chinese zh cn 中文 汉语 中国語 中文意思 中文释义 中文翻译",
    "en": "english en 英语 英文 英語",
}
_MEANING_OF_NAME = {name: meaning for meaning, names in _NAMES.items() for name in names.split()}
_LANGUAGES = ("ja", "zh", "en")
_HEADER_DEPTH = 10

_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HAN = re.compile("[々㐀-鿿]")
_HANGUL = re.compile("[가-힣]")
_LESSON = re.compile(r"(?:lesson|unit|chapter|week) ?\d|第.{1,4}(?:[课課章]|单元)", re.IGNORECASE)
_SERIAL = re.compile(r"\d+\.?")


def is_east_asian(text: str) -> bool:
    return bool(_KANA.search(text) or _HAN.search(text) or _HANGUL.search(text))


def cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def could_pair(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) > 1


def guess_header(rows: Rows) -> int:
    """The header's row, from 1, or 0 if there is none."""
    full = [index for index, row in enumerate(rows) if could_pair(row)]
    # "Lesson 3: Animals" splits like a pair. It heads the list unless the list is about lessons.
    lessons = [index for index in full[:_HEADER_DEPTH] for word in rows[index] if _LESSON.match(word)]
    if len(full) > 1 and lessons == full[:1] and _LESSON.match(rows[full[0]][0]):
        return full[len(_meanings(rows[full[1]])) > 1] + 1
    for index in full[:_HEADER_DEPTH]:
        # Lower down, a header has to stand apart from the notes above it.
        if (index == full[0] or index - 1 not in full) and len(_meanings(rows[index])) > 1:
            return index + 1
    below = [rows[index] for index in full[1:]]
    if len(below) < 2:
        return 0
    first = rows[full[0]]
    columns = [[cell(row, column) for row in below] for column in range(len(first))]
    unlike = sum(_stands_out(name, words) for name, words in zip(first, columns, strict=True))
    set_apart = full[1] - full[0] > 1 and full[2] - full[1] == 1
    # One sign alone is weak: a list of Japanese words may well start with OK or 意味.
    return full[0] + 1 if unlike and unlike + bool(_meanings(first)) + set_apart > 1 else 0


def _meanings(row: Sequence[str]) -> set[str]:
    return {meaning for name in row if (meaning := _meaning(name))}


def _meaning(name: str) -> str | None:
    name = re.split("[(（]", name.casefold())[0].strip(" #*:：")
    return _MEANING_OF_NAME.get(name) or _MEANING_OF_NAME.get(name.removesuffix("s"))


def _stands_out(name: str, words: Sequence[str]) -> bool:
    def script(text: str) -> tuple[bool, bool]:
        return is_east_asian(text), bool(_SERIAL.fullmatch(text))

    return bool(name) and any(words) and script(name) not in map(script, filter(None, words))


def guess_columns(rows: Rows, names: Sequence[str], ignored: Collection[int]) -> tuple[int, int] | None:
    """The two columns of words: not empty ones, row numbers or one tag, and by name where they have names."""
    full = list(filter(could_pair, rows))
    words = {
        column: list(filter(None, (cell(row, column) for row in full)))
        for column in range(max(map(len, full), default=0))
        if column not in ignored
    }
    used = [column for column in words if words[column]]
    if len(used) < 2:
        return None
    meanings = {column: _meaning(cell(names, column)) for column in used}

    def rank(column: int) -> tuple[bool, ...]:
        sparse, serial = 2 * len(words[column]) < len(full), all(map(_SERIAL.fullmatch, words[column]))
        constant = len(words[column]) > 2 and len(set(words[column])) == 1
        return meanings[column] not in ("front", "back"), sparse, serial or constant, meanings[column] is None

    front, back = sorted(sorted(used, key=rank)[:2])
    return (back, front) if (meanings[front], meanings[back]) == ("back", "front") else (front, back)


def guess_languages(pairs: Sequence[tuple[str, str]], names: tuple[str, str]) -> tuple[str, str]:
    """Language tags for the fronts and the backs. They choose the shapes in which kanji are drawn."""
    fronts, backs = ([pair[side] for pair in pairs] for side in (0, 1))
    front, back = _language(fronts, names[0]), _language(backs, names[1])
    # Characters that both languages write: Chinese if the other side is Japanese, and not their reading.
    front = front or ("zh" if back == "ja" and _meaning(names[1]) != "reading" else "ja")
    return front, back or ("zh" if front == "ja" else "ja")


def _language(words: Sequence[str], name: str) -> str | None:
    if (meaning := _meaning(name)) in _LANGUAGES:
        return meaning
    text = "".join(words)
    if _HANGUL.search(text):
        return "ko"
    if 5 * sum(bool(_KANA.search(word)) for word in words) >= max(len(words), 1):
        return "ja"
    if not (han := "".join(set(_HAN.findall(text)))):
        return "en"
    if not _can_write(han, "cp932"):
        return "zh"
    return None if _can_write(han, "gb2312") and not _KANA.search(text) else "ja"


def _can_write(text: str, encoding: str) -> bool:
    return b"?" not in text.encode(encoding, "replace")
