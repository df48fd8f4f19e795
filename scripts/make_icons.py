"""Draws the home screen's icons from the page's own, with Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

PACKAGE = Path(__file__).parent.parent / "src" / "gridlink"
# A phone cuts its own outline, so these fill the square and keep the drawing within the middle four fifths.
PAGE = '<body style="margin: 0; background: #bf3a22"><div style="padding: 12vw; height: 76vw">{}</div>'

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.set_content(PAGE.format((PACKAGE / "client/common/icon.svg").read_text("utf-8")))
    for size in (180, 192, 512):
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=PACKAGE / f"client/page/icons/icon-{size}.png")
