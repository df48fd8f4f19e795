"""Writes strokes.json: each kana's SVG paths in stroke order, from the `kanjivg` package."""

import json
from importlib.metadata import distribution
from xml.etree import ElementTree

from assets import KANA_CHARACTERS, write_asset

KANJIVG = distribution("kanjivg")


def strokes(character: str) -> list[str]:
    drawing = ElementTree.parse(str(KANJIVG.locate_file(f"kanji/{ord(character):05x}.svg")))
    return [path.attrib["d"] for path in drawing.iter("{http://www.w3.org/2000/svg}path")]


def main() -> None:
    table = {character: strokes(character) for character in KANA_CHARACTERS}
    write_asset("strokes.json", json.dumps(table, ensure_ascii=False, indent=0).encode() + b"\n")
    licence = KANJIVG.read_text("licenses/COPYING")
    assert licence is not None
    write_asset("licences/kanjivg.txt", licence.encode())


if __name__ == "__main__":
    main()
