"""Writes klee-one.woff2: the kana and ASCII of Klee One SemiBold.

Takes the folder of the unpacked npm package `@fontsource/klee-one`.
"""

import sys
from io import BytesIO
from pathlib import Path

from assets import KANA_CHARACTERS, write_asset
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

ASCII = "".join(map(chr, range(ord(" "), ord("~") + 1)))
PUNCTUATION = "、。・「」"


def main(package: Path) -> None:
    font = TTFont(package / "files" / "klee-one-japanese-600-normal.woff2", recalcTimestamp=False)
    # Every name record stays, because the copyright and licence notices are among them.
    subsetter = Subsetter(Options(hinting=False, layout_features=["kern"], name_IDs=["*"]))
    subsetter.populate(text="".join(KANA_CHARACTERS) + ASCII + PUNCTUATION)
    subsetter.subset(font)
    output = BytesIO()
    font.save(output)
    write_asset("klee-one.woff2", output.getvalue())
    write_asset("licences/klee-one.txt", (package / "LICENSE").read_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
