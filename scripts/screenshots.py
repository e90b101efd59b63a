"""Retakes the console pictures from real games on a pseudo-terminal.

Run it with the environment that ./check makes: .venv/bin/python scripts/screenshots.py
"""

import html
import io
import itertools
import re
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, PngImagePlugin
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from handing_in import last_turn, play_the_computer, rows_from, unzip  # noqa: E402
from helpers import Terminal  # noqa: E402

from littlegames.bots import make_bot  # noqa: E402
from littlegames.records import read_record, replay  # noqa: E402

CONSOLE = ROOT / "docs/images/console.png"
WIN = ROOT / "src/littlegames/answers/mindreader/win.png"
COLOURS = {"red": "#ff7b72", "green": "#7ee787", "blue": "#79c0ff", "brown": "#e3b341"}
COLOURS |= {"cyan": "#76e3ea", "default": "#e6edf3"}
FRAME = "margin:0;padding:16px;width:80ch;background:#161b22;font:14px/1.3 'DejaVu Sans Mono'"


def as_html(screen, heading):
    """The screen from the last line that starts with the heading."""

    def cell(char):
        style = f"color:{COLOURS[char.fg]};font-weight:{700 if char.bold else 400}"
        return f'<span style="{style}">{html.escape(char.data)}</span>'

    lines = rows_from(heading, screen)
    rows = ("".join(cell(screen.buffer[y][x]) for x in range(80)) for y in lines)
    return f'<pre style="{FRAME}">' + "\n".join(rows) + "</pre>"


def turn_with_a_ban(seed, record):
    """Type `normal`'s choices into the command; return the first such turn, if there is one."""
    terminal = Terminal("mindreader", "--seed", seed, "--record", record, "--unrecorded", rows=50)
    typist = make_bot("normal", Random(seed))
    with terminal.child:
        while terminal.child.expect_exact(["help): ", "(y/n): "]) == 0:
            view = replay(read_record(record)).view(0)
            if set(view.hand) > set(view.legal) and len(view.legal) > 2:
                return as_html(terminal.screen, "You play")
            terminal.child.sendline(typist.choose(view).name)
    return None


def first_win(package):
    """The seed and last screen of the first knockout of the hand-in, against a played card."""
    games = ((seed, play_the_computer(package, seed)) for seed in itertools.count(1))
    won = re.compile("Computer plays .*Knockout!.*Player 1 wins", re.S)
    return next((seed, screen) for seed, screen in games if won.search(last_turn(screen)))


def photograph(page, content, path, **notes):
    page.set_content(content)
    text = PngImagePlugin.PngInfo()
    for name, note in notes.items():
        text.add_text(name, str(note))
    picture = Image.open(io.BytesIO(page.locator("pre").screenshot()))
    picture.save(path, pnginfo=text, optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        turns = (turn_with_a_ban(seed, Path(folder, f"{seed}.json")) for seed in itertools.count(1))
        turn = next(filter(None, turns))
        seed, win = first_win(unzip("mindreader", folder))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=1.5)
        photograph(page, turn, CONSOLE)
        # With these notes, a test can play the game again and see whether the picture is stale.
        photograph(page, as_html(win, "--- Turn"), WIN, seed=seed, screen=last_turn(win))


if __name__ == "__main__":
    main()
