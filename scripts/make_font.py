"""Writes klee-one*.woff2: parts of Klee One SemiBold, so that a page loads only what it shows.

Takes the folder of the unpacked npm package `@fontsource/klee-one`. The parts' `unicode-range` is in
client/common/theme.css.
"""

import string
import sys
from io import BytesIO
from pathlib import Path

from assets import KANA_CHARACTERS, write_asset
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from gridlink.learn.course.kana_facts import ORIGINS

ASCII = "".join(map(chr, range(ord(" "), ord("~") + 1)))
HIRAGANA = "".join(kana for kana in KANA_CHARACTERS if kana < "゠")
KATAKANA = "".join(kana for kana in KANA_CHARACTERS if kana > "゠")
# Romaji, and the first lesson's kana with their look-alikes.
FIRST = f" {string.ascii_lowercase}あいうえおかこつぬめらり"
# Each part's name, the package's subset that it is cut from, and its characters.
PARTS = (
    ("klee-one-first", "japanese", FIRST),
    ("klee-one", "japanese", "".join(set(HIRAGANA + ASCII + "âîûêô、。「」") - set(FIRST))),
    ("klee-one-katakana", "japanese", KATAKANA + "・"),
    ("klee-one-macrons", "latin-ext", "āīūēō"),
    ("klee-one-origins", "japanese", "".join(ORIGINS.values())),
)


def cut(source: Path, characters: str) -> bytes:
    font = TTFont(source, recalcTimestamp=False)
    # Every name record stays, because the copyright and licence notices are among them.
    subsetter = Subsetter(Options(hinting=False, layout_features=["kern"], name_IDs=["*"]))
    subsetter.populate(text=characters)
    subsetter.subset(font)
    output = BytesIO()
    font.save(output)
    return output.getvalue()


def main(package: Path) -> None:
    for name, subset, characters in PARTS:
        source = package / "files" / f"klee-one-{subset}-600-normal.woff2"
        write_asset(f"{name}.woff2", cut(source, characters))
    write_asset("licences/klee-one.txt", (package / "LICENSE").read_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
