"""Records the README's animation, and the player's quick start's pictures, from a real game.

It plays the ladder's first rival in Chromium, answering its tell, until it wins a short game.
Run it with the environment that ./check makes: .venv/bin/python scripts/animation.py
"""

import io
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from littlegames.mindreader.cards import find_card

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browsing import PLAYABLE, at_turn, launch_chromium, press  # noqa: E402
from serving import Server  # noqa: E402

IMAGES = ROOT / "docs/images"
WINDOW = {"width": 1240, "height": 1000}  # tall enough that the page never scrolls
HEIGHT = 730  # of the picture, which shows only the table
MOST_TURNS = 4  # The tutorial gives advice for this many.
# In milliseconds: a turn's movement, one frame of it, and the pauses to read.
BEAT, FRAME, READING, AT_THE_END = 960, 80, 1800, 3500

# The page's animations are stopped as they begin, and then stepped through. Filming them as they
# run would drop frames on a busy machine.
HOLD_ANIMATIONS = """
    const animate = Element.prototype.animate;
    window.held = [];
    Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        animation.pause();
        held.push(animation);
        return animation;
    };
"""
SHOW_MOMENT = "time => held.forEach((each) => { each.currentTime = time; })"
FINISH = "held.splice(0).forEach((each) => each.finish())"


class Frame(NamedTuple):
    picture: Image.Image
    milliseconds: int


def photograph(page, milliseconds):
    table = page.locator(".felt").bounding_box() | {"height": HEIGHT}
    return Frame(Image.open(io.BytesIO(page.screenshot(clip=table))).convert("RGB"), milliseconds)


def answer_to_the_tell(page):
    """The card that the tutorial advises, or None if no card in hand beats the tell."""
    advice = re.search(r"\. ([\w ]+) would beat that", page.locator(".prompt").inner_text())
    return advice and page.locator(f"{PLAYABLE}[data-card={find_card(advice[1]).id}]")


def film_a_game(page):
    """The frames of a game, or None if it was not won in a few turns by answering the tell."""
    press(page, "Play")
    at_turn(page, 1)
    page.mouse.move(0, 0)
    frames = [photograph(page, READING)]
    for turn in range(1, MOST_TURNS + 1):
        if not (card := answer_to_the_tell(page)):
            return None
        card.click()
        page.mouse.move(0, 0)
        goes_on = at_turn(page, turn + 1)
        for time in range(0, BEAT, FRAME):
            page.evaluate(SHOW_MOMENT, time)
            frames.append(photograph(page, FRAME))
        page.evaluate(FINISH)
        frames.append(photograph(page, READING if goes_on else AT_THE_END))
        if not goes_on:
            expect(page.locator(".ending")).to_be_visible()
            return frames if page.locator(".ending.won").count() else None
    return None


def save_animation(frames, path):
    """With one palette for all frames, each need hold only the pixels that changed."""
    width, height = frames[0].picture.size
    stills = [frame.picture for frame in frames if frame.milliseconds > FRAME]
    sample = Image.new("RGB", (width, height * len(stills)))
    for place, still in enumerate(stills):
        sample.paste(still, (0, height * place))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (f.picture.quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    durations = [frame.milliseconds for frame in frames]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, frames = Server(folder), None
        try:
            browser = launch_chromium(playwright)
            while not frames:
                with browser.new_context(viewport=WINDOW) as newcomer:
                    newcomer.add_init_script(HOLD_ANIMATIONS)
                    page = newcomer.new_page()
                    page.goto(server.url)
                    frames = film_a_game(page)
        finally:
            server.kill()
    save_animation(frames, IMAGES / "game.gif")
    frames[0].picture.save(IMAGES / "first-turn.png", optimize=True)
    frames[-1].picture.save(IMAGES / "first-win.png", optimize=True)


if __name__ == "__main__":
    main()
