"""What a column's name says about it."""

import re
from collections.abc import Sequence
from functools import lru_cache

# By sense. Two names with one sense, such as 日本語 and Japanese, are a card and not a header.
# In a name of several words the earliest sense wins: "example meaning" is an example.
_NAMES = {
    "other": "id no number num index idx # guid uuid order rank frequency freq level jlpt grade tag pos type "
    "class partofspeech speech wordtype example sentence note comment remark memo audio sound image picture "
    "url link accent pitch mastered learned known done status date stroke radical mnemonic hint page extra "
    "序号 序號 编号 編號 番号 词性 詞性 词类 品詞 例句 例文 例 备注 備註 備考 メモ 声调 音调 重音 アクセント "
    "等级 级别 レベル 标签 タグ 音频 音声 图片 页码",
    "part": "lesson unit chapter part section week 课 課 课次 课号 课程 课文 课时 单元 單元 章 章节 レッスン",
    "topic": "category topic theme group deck 分类 类别 主题 カテゴリ カテゴリー",
    "romaji": "romaji rōmaji roumaji romanji romanization romanisation transliteration "
    "罗马字 罗马音 羅馬字 羅馬拼音 ローマ字",
    "pinyin": "pinyin 拼音",
    "reading": "reading pronunciation pron furigana yomi yomikata ruby phonetic 读音 讀音 发音 發音 読音 "
    "発音 读法 注音 読み 読み方 よみ よみかた 読み仮名 よみがな ふりがな フリガナ 振り仮名",
    "kana": "kana 假名 仮名 かな カナ",
    "hiragana": "hiragana 平假名 平仮名 ひらがな",
    "katakana": "katakana 片假名 片仮名 カタカナ",
    "meaning": "meaning mean definition def translation trans gloss glosse target nghĩa arti 뜻 "
    "意思 释义 釋義 词义 詞義 含义 翻译 翻譯 解释 解釋 定义 意味 訳 翻訳 定義",
    "kanji": "kanji 汉字 漢字 表記 写法 原文",
    "zh": "chinese zh cn 中文 汉语 漢語 中国語 中文意思 中文释义 中文翻译",
    "en": "english en eng 英语 英文 英語",
    "ja": "japanese ja jp nihongo 日语 日文 日語 日本語",
    "front": "front 正面 表 表面",
    "back": "back 背面 反面 裏 裏面",
    "question": "question q prompt 问 問 问题 題目 题目 問題 質問",
    "answer": "answer a 答 答案 答え 解答",
    "word": "word term vocab vocabulary expression phrase source headword original writing "
    "单词 單詞 單字 単語 词语 词汇 詞彙 生词 語彙 用語 术语 言葉",
}
HEADWORD = ("kanji", "word", "ja", "front", "question")
READING = ("reading", "kana", "hiragana", "katakana")
SPELLING = ("romaji", "pinyin")
MEANING = ("meaning", "back", "answer")
LANGUAGE = ("zh", "en")
NOT_FACES = {"other", "part", "topic"}

_SENSES = list(_NAMES)
_SENSE_OF_NAME = {name: sense for sense, names in _NAMES.items() for name in names.split()}
_LONG_HAN_NAMES = re.compile("|".join(name for name in _SENSE_OF_NAME if len(name) > 1 and name >= "㐀"))
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST = 60


@lru_cache(1024)
def _exact_sense(name: str) -> str | None:
    name = re.sub(r"[\s_*:：.-]|(?<=.)#|#(?=.)", "", re.split("[(（]", name.casefold())[0])
    return _SENSE_OF_NAME.get(name) or (_SENSE_OF_NAME.get(name.removesuffix("s")) if name[2:] else None)


def sense(name: str) -> str | None:
    """The sense of a column's name, or of the words in it, as in Vocabulary-Kana."""
    if len(name) > _LONGEST:
        return None
    if exact := _exact_sense(name):
        return exact
    words = [word for word in _WORDS.findall(name) + _LONG_HAN_NAMES.findall(name) if len(word) > 1]
    senses = set(filter(None, map(_exact_sense, words)))
    # "Lesson word" is a word, but "lesson number" is a lesson.
    if "part" in senses and senses <= NOT_FACES:
        return "part"
    return min(senses - {"part", "topic"} or senses, key=_SENSES.index, default=None)


def is_header(cells: Sequence[str]) -> bool:
    """Whether the row holds usual column names of different senses, one of them a face's."""
    senses = {_exact_sense(name) for name in cells if 0 < len(name) <= _LONGEST and name not in ("a", "q")}
    faces = senses - NOT_FACES - {None}
    return len(faces) > 1 or (bool(faces) and len(cells) > 2 and bool(senses & NOT_FACES))
