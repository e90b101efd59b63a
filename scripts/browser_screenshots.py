"""Retakes the browser pictures in docs/images/ from real games."""

import sys
import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browsing import FREE_GAME, PLAYABLE, at, at_turn, launch_chromium, press  # noqa: E402
from serving import Server  # noqa: E402


def is_lively(page):
    return (
        page.locator(".in-hand").count() in (3, 4, 5)
        and page.locator(".winner").count()
        and page.locator(".side .chip:visible").count() > 6
    )


def play(page):
    """Play a game out, and return a picture of a lively turn if it had one."""
    picture = None
    for turn in count(1):
        if not at_turn(page, turn):
            break
        if not picture and is_lively(page):
            page.mouse.move(0, 0)
            picture = page.screenshot()
        page.locator(PLAYABLE).last.click()
    return picture


def climb(page):
    """Play blindly until the third rung is reached, and open the ladder's screen."""
    press(page, "Play")
    while True:
        play(page)
        if page.locator(".guesses").count():
            page.locator(".guesses button").first.click()
        if "Crab" in (onward := page.locator(".onward .primary")).inner_text():
            break
        onward.click()
        expect(page.locator(".ending")).to_have_count(0)
    at(page, "#/ladder")
    expect(page.locator(".rungs")).to_be_visible()


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(folder)
    try:
        browser = launch_chromium(playwright)
        page = browser.new_page(viewport={"width": 1200, "height": 690}, reduced_motion="reduce")
        page.goto(f"{server.url}/{FREE_GAME}")
        press(page, "Take a seat")
        while not (picture := play(page)):
            press(page, "Play again")
            expect(page.locator(".ending")).to_have_count(0)
        (ROOT / "docs/images/table.png").write_bytes(picture)
        page.set_viewport_size({"width": 1200, "height": 1800})
        press(page, "Review and replay")
        page.locator(".mistakes li").first.click()
        page.mouse.move(0, 0)
        page.locator(".study").screenshot(path=ROOT / "docs/images/review.png")
        page.set_viewport_size({"width": 1200, "height": 770})
        at(page, "#/")
        climb(page)
        page.screenshot(path=ROOT / "docs/images/ladder.png")
    finally:
        server.kill()
