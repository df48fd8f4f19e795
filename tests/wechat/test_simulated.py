"""The exported project in WeChat's own compilers, typings and simulator, which come from npm."""

import json
import re
import shutil
import subprocess
from base64 import b64encode, urlsafe_b64encode
from pathlib import Path

import pytest
from command_line import gridlink
from javascript_hosts import NODE

from gridlink.export.folders import CLIENT
from gridlink.learn.course import content

pytestmark = pytest.mark.npm

HERE = Path(__file__).parent
TOOLS = (
    "jsdom@29.1.1",
    "miniprogram-api-typings@5.2.3",
    "miniprogram-compiler@0.2.3",
    "miniprogram-simulate@1.6.2",
    "typescript@7.1.2",
)
# A shared board, as client/core/play/links.js packs it, with ice, layers, stones and two gravities.
SPECIAL = [
    *(2, "hiragana-katakana", list("あいうえ"), [], [True, 2, True, ["down", "left"]]),
    *(["%&'(", ')"*+', ',%&"', "'($$"], None, [["$$$$", "+$$$", "$$,$", "$$$$"]], "'"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(HERE, tmp_path_factory.mktemp("wechat") / "tests")
    shutil.copytree(CLIENT, folder / "client")
    (folder / "package.json").write_text('{"type": "module"}')
    run(folder, "npm", "install", "--no-audit", "--no-fund", "--no-package-lock", "--prefer-offline", *TOOLS)
    return folder


@pytest.fixture(scope="module")
def exported(folder, server):
    small, large = folder / "animals.csv", folder / "large.csv"
    small.write_text("ねこ,<b>{{cat}}\nいぬ,dog\nとり,bird\nさかな,fish\n", "utf-8")
    large.write_text("".join(f"word {n},meaning {n} {'and so on ' * 7}\n" for n in range(5000)))
    decks = ("--deck", small, "--deck", large)
    assert gridlink("export", "wechat", folder / "project", *decks).status == 0
    assert list(folder.glob("project/extra-*/deck-*.js"))
    assert gridlink("export", "wechat", folder / "served", "--server", server.url).status == 0
    given = {
        "project": str(folder / "project"),
        "served": str(folder / "served"),
        "server": server.url,
        "content": content(),
        "special": urlsafe_b64encode(json.dumps(SPECIAL).encode()).decode().rstrip("="),
        "romaji": {k["hiragana"]: k["romaji"]["hepburn"] for row in content()["rows"] for k in row["kana"]},
        "clipOf": {
            path.name: b64encode(path.read_bytes()).decode() for path in CLIENT.glob("assets/words/*")
        },
    }
    (folder / "given.json").write_text(json.dumps(given))
    return folder


def run(folder, *command):
    done = subprocess.run(command, capture_output=True, cwd=folder, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_call_of_wx_fits_its_typings(folder):

    options = json.loads((HERE.parents[1] / "tsconfig.json").read_bytes())["compilerOptions"]
    options["types"] = ["miniprogram-api-typings"]
    options["skipLibCheck"] = True
    (folder / "tsconfig.json").write_text(
        json.dumps({"compilerOptions": options, "include": ["client/wechat"]})
    )
    run(folder, "npx", "tsc")


@pytest.mark.parametrize("name", ["playing", "keeping", "classes"])
def test_in_the_simulator(exported, name):
    run(exported, NODE, "--test-reporter=spec", "--test-force-exit", f"{name}.test.js")


def test_every_screen_compiles_and_fits_a_small_phone(exported, new_page):
    # The tests above have left the screens of a class there too.
    run(exported, NODE, "screens.js")
    page = new_page(viewport={"width": 320, "height": 504})
    screens = sorted(exported.glob("screens/*.html"))
    assert len(screens) >= 25
    for screen in screens:
        assert not re.search(r"undefined|NaN|\[object", screen.read_text("utf-8")), screen.name
        page.goto(screen.as_uri())
        assert page.evaluate(FAULTS) == [], screen.name


FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isOutside = (element, inHeight) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < 0 || right > innerWidth || (inHeight && (top < 0 || bottom > innerHeight));
  };
  return [
    ...all(".tile, .tool, .trail, .sheet, .onward, .icon-button").filter((one) => isOutside(one, true)),
    ...all(".button, .offer, .chart-cell").filter((one) => isOutside(one, false)),
    ...all(".room").filter((room) => room.firstElementChild.offsetHeight > room.offsetHeight + 2),
    ...all(".icon").filter((icon) => getComputedStyle(icon).maskImage === "none"),
  ].map((element) => element.outerHTML.slice(0, 200));
}"""
