"""The whole game as static files.

Three files have fixed names. The rest lie in one folder and are named by their content, so that no cache can
mix two versions, and so that an export can tell its own files from the user's.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path, PurePath
from string import Template

from gridlink.export.bundling import as_script, bundle, bundle_in_parts
from gridlink.export.engine import game_engine_files
from gridlink.export.folders import CLIENT, write_files
from gridlink.export.policy import META_POLICY, allowing_inline
from gridlink.export.squeezing import squeezed_script, squeezed_styles
from gridlink.grid.errors import GridlinkError
from gridlink.learn.course import content, library
from gridlink.learn.decks import Deck

PAGE, WORKER, MANIFEST, FOLDER = "index.html", "gridlink-worker.js", "gridlink.webmanifest", "gridlink"

# A file that is shipped as it is stays a path, so that a server can answer for a part of it.
Files = dict[str, bytes | Path]

_SOURCE, _ASSETS = CLIENT / "page", CLIENT / "assets"
_FIRST_STYLES = ("../../common/theme", "frame", "controls", "lessons", "play", "tiles", "teaching")
_OTHER_STYLES = ("result", "pages", "words", "course", "trail", "classes", "race", "paper")
_OUR_PAGE = b'<meta name="generator" content="gridlink"'


def site_files(decks: Sequence[Deck] = (), *, has_server: bool = False) -> Files:
    """By their paths in the site. Each comes after the files that it names."""
    shelf = {f"deck-{deck.id}.json": deck for deck in decks}
    # The page does not list these, nor the worker store them: they are fetched when they are wanted.
    clips = {path.name: path for path in _word_clips()}
    clip_paths = _paths(clips)
    files = _code_and_assets() | {name: deck.model_dump_json().encode() for name, deck in shelf.items()}
    files["word-clips.json"] = _json(clip_paths).encode()
    paths = _paths(files)
    settings = {
        "hasServer": has_server,
        "content": content(),
        "decks": [
            {"id": deck.id, "name": deck.name, "pairs": deck.card_count, "file": name}
            for name, deck in shelf.items()
        ],
        "files": paths,
        "wordClipBytes": sum(clip.stat().st_size for clip in clips.values()),
        "worker": WORKER,
    }
    keeper = _SOURCE / "service-worker.js"
    version = _digest(_page(paths, settings) + keeper.read_bytes())
    every_path = clip_paths | paths
    return {every_path[name]: file for name, file in (files | clips).items()} | {
        MANIFEST: _manifest(paths),
        PAGE: _page(paths, settings | {"version": version}),
        WORKER: as_script(keeper, {"version": version, "files": list(paths.values())}).encode(),
    }


def export_site(folder: Path, decks: Sequence[Deck] = ()) -> None:
    """An earlier export is replaced. Nothing else in the folder is changed."""
    page = folder / PAGE
    if page.is_file() and _OUR_PAGE not in page.read_bytes():
        raise GridlinkError(
            f"{page} is another site's page; export into a folder of its own", "foreign_page", file=str(page)
        )
    files = site_files(decks)
    write_files(folder, {name: bytes_of(file) for name, file in files.items()})
    for path in (folder / FOLDER).iterdir():
        if f"{FOLDER}/{path.name}" not in files and _is_ours(path):
            path.unlink()


@cache
def inline_script() -> str:
    return squeezed_script(bundle(_SOURCE / "first.js") + bundle(CLIENT / "common/theme.js"))


def bytes_of(file: bytes | Path) -> bytes:
    return file.read_bytes() if isinstance(file, Path) else file


def _code_and_assets() -> Files:
    fonts = sorted(_ASSETS.glob("*.woff2"))
    shipped = [*fonts, CLIENT / "common/icon.svg"]
    shipped += sorted([*_ASSETS.glob("clips/*.mp3"), *_SOURCE.glob("icons/*.png")])
    made = {
        **_scripts(),
        "game.css": _styles(_FIRST_STYLES, fonts),
        "screens.css": _styles(_OTHER_STYLES, fonts),
        **_strokes(),
        "library.json": _json(library()),
        **game_engine_files(),
        "licences.txt": licences(),
    }
    files: Files = {name: file.encode() if isinstance(file, str) else file for name, file in made.items()}
    return files | {path.name: path for path in shipped}


def _word_clips() -> list[Path]:
    return sorted(_ASSETS.glob("words/*.mp3"))


def _scripts() -> dict[str, str]:
    """The code of the first board, and the parts that it fetches: a language, and the other screens."""
    parts: dict[str, str] = {}

    def publish(module: Path, code: str) -> str:
        parts[module.name] = squeezed_script(code)
        return f"./{_by_content(module.name, parts[module.name].encode())}"

    return {"game.js": squeezed_script(bundle_in_parts(_SOURCE / "main.js", publish)), **parts}


def _styles(sheets: Sequence[str], fonts: Sequence[Path]) -> str:
    styles = "".join((_SOURCE / f"styles/{name}.css").read_text("utf-8") for name in sheets)
    for font in fonts:
        styles = styles.replace(f"/static/assets/{font.name}", _by_content(font.name, font))
    return squeezed_styles(styles)


def _strokes() -> dict[str, str]:
    """Sixteen characters to a file, so that a first lesson fetches little."""
    files: dict[str, dict[str, object]] = {}
    for character, strokes in json.loads((_ASSETS / "strokes.json").read_bytes()).items():
        files.setdefault(f"strokes-{ord(character) >> 4}.json", {})[character] = strokes
    return {name: _json(strokes) for name, strokes in files.items()}


def licences() -> str:
    texts = {"gridlink": distribution("gridlink").read_text("licenses/LICENSE")}
    for path in (_ASSETS / "CREDITS.md", *sorted(_ASSETS.glob("licences/*"))):
        texts[path.relative_to(_ASSETS).as_posix()] = path.read_text("utf-8")
    # The byte order mark names the encoding where a host does not.
    return "\ufeff" + "\n\n".join(f"==== {name} ====\n\n{text}" for name, text in texts.items())


def _page(paths: Mapping[str, str], settings: Mapping[str, object]) -> bytes:
    page = Template((_SOURCE / PAGE).read_text("utf-8")).substitute(
        policy=allowing_inline(META_POLICY, inline_script()),
        inline_script=inline_script(),
        icon=paths["icon.svg"],
        touch_icon=paths["icon-180.png"],
        manifest=MANIFEST,
        styles=paths["game.css"],
        engine=paths["gridlink.wasm"],
        engine_script=paths["gridlink.js"],
        script=paths["game.js"],
        # A deck's name could otherwise end the element.
        site=_json(settings).replace("<", r"\u003c"),
    )
    return page.encode()


def _manifest(paths: Mapping[str, str]) -> bytes:
    manifest = {
        "name": "五十音连连看",
        "lang": "zh-Hans",
        # Not every host answers for a folder.
        "start_url": PAGE,
        "scope": "./",
        "display": "standalone",
        "background_color": "#f5eddc",
        "theme_color": "#fffcf4",
        "icons": [
            {"src": paths[f"icon-{size}.png"], "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
            for size in (192, 512)
            for use in ("any", "maskable")
        ],
    }
    return json.dumps(manifest, ensure_ascii=False, indent=2).encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _paths(files: Mapping[str, bytes | Path]) -> dict[str, str]:
    return {name: f"{FOLDER}/{_by_content(name, file)}" for name, file in files.items()}


def _by_content(name: str, file: bytes | Path) -> str:
    return f"{PurePath(name).stem}.{_digest(bytes_of(file))}{PurePath(name).suffix}"


def _is_ours(path: Path) -> bool:
    named = re.fullmatch(r".+\.([0-9a-f]{10})\.\w+", path.name)
    return named is not None and path.is_file() and named[1] == _digest(path.read_bytes())


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]
