"""The game as a project for WeChat DevTools."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from gridlink.export.folders import CLIENT, write_files
from gridlink.export.site import licences
from gridlink.export.wechat_scripts import data_script, decompositions, script
from gridlink.export.wxss import as_wxss, icon_styles, theme_colours
from gridlink.grid.errors import GridlinkError
from gridlink.learn.course import content, library
from gridlink.learn.decks import Deck

PAGE, PROJECT, LISTING = "pages/game/game", "project.config.json", "gridlink-files.json"
TITLE = "五十音连连看"

# WeChat allows 2 MiB a package and 20 MiB in all. DevTools' compiler makes the main one grow.
_MAIN_BYTES, _SUBPACKAGE_BYTES, _PROJECT_BYTES = 1_650_000, 1_950_000, 20_000_000
_CLIPS_A_PART = 40
_SOURCE, _ASSETS = CLIENT / "wechat", CLIENT / "assets"
_STYLES = "../../common/theme frame controls lessons play tiles teaching result pages words course trail"


def wechat_files(decks: Sequence[Deck] = (), server: str | None = None) -> dict[str, bytes]:
    server = None if server is None else _checked(server)
    clips = sorted(_ASSETS.glob("words/*.mp3"))
    clip_parts = {f"words-{at}": clips[at : at + _CLIPS_A_PART] for at in range(0, len(clips), _CLIPS_A_PART)}
    shelf = {f"deck-{deck.id}": deck for deck in decks}
    settings = {
        "server": server,
        "content": content(),
        "colours": theme_colours(),
        "decompositions": decompositions(),
        "decks": [{"id": deck.id, "name": deck.name, "pairs": deck.card_count} for deck in shelf.values()],
        "clips": {part: [clip.stem for clip in held] for part, held in clip_parts.items()},
    }
    files = _code_and_sounds() | {"lib/settings.js": data_script(settings).encode()}
    near = {
        "library": library(),
        "strokes": json.loads((_ASSETS / "strokes.json").read_bytes()),
        "licences": licences().lstrip("\ufeff"),
        **{name: deck.model_dump(mode="json") for name, deck in shelf.items()},
    }
    # A page cannot play a file of another package, but it can require a script there.
    far = {
        part: {clip.stem: b64encode(clip.read_bytes()).decode() for clip in held}
        for part, held in clip_parts.items()
    }
    parts, subpackages = _packed(near, far, _MAIN_BYTES - sum(map(len, files.values())))
    files |= parts | _configuration(subpackages, server)
    if (size := sum(map(len, files.values()))) > _PROJECT_BYTES:
        raise GridlinkError(
            f"with these decks the project has {size} bytes, and WeChat takes {_PROJECT_BYTES}",
            "project_too_large",
            limit=_PROJECT_BYTES,
        )
    return files


def export_wechat(folder: Path, decks: Sequence[Deck] = (), server: str | None = None) -> None:
    """An earlier export is replaced, but for its project.config.json, which has the owner's AppID."""
    earlier = _listed(folder)
    if not earlier and any((folder / name).exists() for name in ("app.json", "app.js", PROJECT)):
        raise GridlinkError(
            f"{folder} holds another project; export into a folder of its own",
            "foreign_project",
            file=str(folder),
        )
    files = wechat_files(decks, server)
    names = sorted(files)
    if (folder / PROJECT).is_file():
        del files[PROJECT]
    # The listing comes first, so that an export that was cut short is still known as ours.
    write_files(folder, {LISTING: _json(sorted(earlier.union(names)))} | files)
    for path in list(folder.glob("*/**/*")):
        if path.relative_to(folder).as_posix() in earlier.difference(names):
            path.unlink()
    write_files(folder, {LISTING: _json(names)})


def _listed(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError):
        return set(map(str, json.loads((folder / LISTING).read_bytes())))
    return set()


def _checked(server: str) -> str:
    with suppress(ValueError):
        url = urlsplit(server.strip())
        is_plain = not (url.query or url.fragment or "@" in url.netloc or " " in url.netloc)
        # A published program reaches only HTTPS. Plain HTTP, with no domain, is for a trial in DevTools.
        is_trial = url.scheme == "http" and re.fullmatch(r"localhost|[\d.]+|.*:.*", url.hostname or "")
        if (url.scheme == "https" or is_trial) and url.hostname and url.port != 0 and is_plain:
            # WeChat tells a domain from the same one with its usual port.
            host = url.netloc if is_trial else url.netloc.removesuffix(":443")
            return url._replace(netloc=host).geturl().rstrip("/")
    raise GridlinkError(
        f"the server must be an address such as https://kana.example.org, not {server!r}",
        "bad_server",
        got=server,
    )


def _code_and_sounds() -> dict[str, bytes]:
    sheets = [*(CLIENT / f"page/styles/{name}.css" for name in _STYLES.split()), _SOURCE / "phone.css"]
    made = {
        "app.js": "App({});\n",
        "app.wxss": as_wxss("".join(sheet.read_text("utf-8") for sheet in sheets)) + icon_styles(),
        f"{PAGE}.js": script(_SOURCE / "page.js"),
        # DevTools does not compile a script of over 500 KB, so these stand apart.
        "lib/engine.js": script(_SOURCE / "device/engine.js"),
        "lib/wording.js": script(CLIENT / "common/wording.js"),
        "lib/refusals-zh.js": script(CLIENT / "common/refusals-zh.js"),
    }
    copied = {
        "lib/gridlink.wasm": CLIENT / "engine/game.wasm",
        **{f"pages/game/{path.name}": path for path in _SOURCE.glob("templates/*.wxml")},
        **{f"clips/{path.name}": path for path in _ASSETS.glob("clips/*.mp3")},
    }
    return {name: text.encode() for name, text in made.items()} | {
        name: path.read_bytes() for name, path in copied.items()
    }


def _packed(
    near: Mapping[str, object], far: Mapping[str, object], room: int
) -> tuple[dict[str, bytes], list[str]]:
    """Each part as a script in the first package with room, and lib/parts.js, which loads them by name."""
    files, loaders, rooms = {}, [], {"lib": room}
    for name, value in {**near, **far}.items():
        code = data_script(value).encode()
        fitting = (
            root for root, left in rooms.items() if left >= len(code) and (root != "lib" or name in near)
        )
        root = next(fitting, f"extra-{len(rooms)}")
        rooms[root] = rooms.get(root, _SUBPACKAGE_BYTES) - len(code)
        files[f"{root}/{name}.js"] = code
        load = f'require("./{name}.js")' if root == "lib" else f'require.async("../{root}/{name}.js")'
        loaders.append(f'  "{name}": () => {load},\n')
    subpackages = [*rooms][1:]
    for root in subpackages:
        files |= {
            f"{root}/blank.js": b"Page({});\n",
            f"{root}/blank.json": b"{}\n",
            f"{root}/blank.wxml": b"<view />\n",
            f"{root}/here.js": data_script(True).encode(),
        }
    fetches = ", ".join(f'require.async("../{root}/here.js")' for root in subpackages)
    index = f"exports.parts = {{\n{''.join(loaders)}}};\nexports.fetchAll = () => Promise.all([{fetches}]);\n"
    return files | {"lib/parts.js": index.encode()}, subpackages


def _configuration(subpackages: Sequence[str], server: str | None) -> dict[str, bytes]:
    colours = theme_colours()
    app = {
        "pages": [PAGE],
        "subpackages": [{"root": root, "pages": ["blank"]} for root in subpackages],
        "window": {
            "navigationBarTitleText": TITLE,
            "navigationBarBackgroundColor": "@bar",
            "navigationBarTextStyle": "@barText",
            "backgroundColor": "@paper",
        },
        "darkmode": True,
        "themeLocation": "theme.json",
        "lazyCodeLoading": "requiredComponents",
    }
    themes = {
        theme: {"bar": colours[theme]["card"], "barText": text, "paper": colours[theme]["paper"]}
        for theme, text in (("light", "black"), ("dark", "white"))
    }
    project = {
        "appid": "touristappid",
        "projectname": "gridlink",
        "compileType": "miniprogram",
        "setting": {
            "es6": True,
            "enhance": True,
            "postcss": True,
            "minified": True,
            "urlCheck": server is None,
            "ignoreDevUnusedFiles": False,
            "ignoreUploadUnusedFiles": False,
        },
        "packOptions": {"ignore": [{"type": "file", "value": LISTING}]},
    }
    page = {"usingComponents": {}, "disableScroll": True}
    named = {"app.json": app, "theme.json": themes, PROJECT: project, f"{PAGE}.json": page}
    return {name: _json(value) for name, value in named.items()}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=2).encode() + b"\n"
