"""What the scripts that make the game's assets share. See scripts/README.md."""

from pathlib import Path

from gridlink.learn.course.kana import BY_TEXT

ASSETS = Path(__file__).parent.parent / "src" / "gridlink" / "client" / "assets"

# Small kana and the long-vowel mark, which words use though the chart lacks them.
_OFF_CHART = "ぁぃぅぇぉっゎゐゑゔァィゥェォッヮヰヱヴー"
KANA_CHARACTERS = sorted({*"".join(BY_TEXT), *_OFF_CHART})


def write_asset(name: str, content: bytes) -> None:
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
