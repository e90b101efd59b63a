"""Retakes the browser pictures in docs/images/ from a real game against psychic."""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from serving import Server  # noqa: E402

ANIMATION_TIME = 900


def play(page):
    """Play a game out, and return a picture of a lively turn if it had one."""
    picture = None
    while True:
        page.wait_for_timeout(ANIMATION_TIME)
        if page.locator(".ending").count():
            return picture
        lively = page.locator(".in-hand").count() in (4, 5) and page.locator(".plate .chip").count()
        if (
            lively
            and page.locator(".winner").count()
            and page.locator(".side .chip:visible").count() > 6
        ):
            page.mouse.move(0, 0)
            picture = picture or page.screenshot()
        page.locator('.hand [aria-disabled="false"]').last.click()


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(folder)
    try:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 690})
        page.goto(server.url)
        page.click("text=Take a seat")
        while not (picture := play(page)):
            page.click("text=Play again")
        (ROOT / "docs/images/table.png").write_bytes(picture)
        page.click("text=Review and replay")
        page.locator(".plot").click()
        page.locator(".study").screenshot(path=ROOT / "docs/images/review.png")
    finally:
        server.kill()
