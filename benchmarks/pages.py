"""The game and the lab in Chromium, and the first run after installing."""

import shutil
import subprocess
import sysconfig
import venv
from functools import partial
from pathlib import Path
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import duration, median_seconds, percentile, row, seconds, table
from benchmarks.serving import Server, serving

# Taps a pair, and gives the milliseconds until the frame after its tiles have left play.
_TAP = """async (pair) => {
  const start = performance.now();
  const tile = (number) => document.querySelector(`.tile[data-tile="${number}"]`);
  pair.forEach((number) => tile(number).click());
  do await new Promise(requestAnimationFrame); while (tile(pair[0]));
  return performance.now() - start;
}"""


def run(folder: Path) -> None:
    table("Pages", "Step", "Time")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        installing, first_run = _install_seconds(folder), _start(browser, folder, cold=True)
        row("`pip install`, with every wheel at hand", duration(installing))
        row(
            "`gridlink play` to the first board, first run",
            f"{duration(first_run)}, {first_run / installing:.1f}× that (target 2 or less)",
        )
        _start(browser, folder, cold=False)
        row("`gridlink play` to the first board, later runs", duration(_start(browser, folder, cold=False)))
        with serving(folder / "pages") as server:
            page = browser.new_page(viewport={"width": 360, "height": 640})
            row("load the game", duration(median_seconds(partial(_open, page, server, "/", ".tile"))))
            row("two taps to the frame without the pair", duration(_tap_seconds(page, server)))
            row(
                "load the lab",
                duration(median_seconds(partial(_open, page, server, "/lab", "[role=gridcell]"))),
            )


def _install_seconds(folder: Path) -> float:
    environment, wheels = folder / "environment", folder / "wheels"
    venv.create(environment, with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": environment}))
    pip: list[str | Path] = [scripts / "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.check_call([*pip, "wheel", "--wheel-dir", wheels, Path(__file__).parents[1]])
    return seconds(lambda: subprocess.check_call([*pip, "install", "--no-index", "-f", wheels, "gridlink"]))


def _start(browser: Browser, folder: Path, *, cold: bool) -> float:
    page = browser.new_page()
    running = serving(folder / "start", **({"NUMBA_CACHE_DIR": str(folder / "empty-cache")} if cold else {}))
    start = perf_counter()
    with running as server:
        _open(page, server, "/", ".tile")
        return perf_counter() - start


def _open(page: Page, server: Server, path: str, sign_of_a_board: str) -> None:
    page.goto(f"http://127.0.0.1:{server.port}{path}")
    page.wait_for_selector(sign_of_a_board)


def _tap_seconds(page: Page, server: Server) -> float:
    times = []
    while moves := page.request.get(f"http://127.0.0.1:{server.port}/api/game/session").json()["game"][
        "moves"
    ]:
        times.append(page.evaluate(_TAP, moves[0]["pair"]) / 1000)
        page.wait_for_selector('#stage[aria-busy="false"]')
    return percentile(times, 50)
