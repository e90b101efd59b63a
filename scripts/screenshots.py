"""Retakes the console pictures in docs/images/ from real games on a pseudo-terminal.

Run it with the environment that ./check makes: .venv/bin/python scripts/screenshots.py
"""

import html
import itertools
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from helpers import Terminal  # noqa: E402

from littlegames.bots import make_bot  # noqa: E402
from littlegames.records import read_record, replay  # noqa: E402

COLOURS = {"red": "#ff7b72", "green": "#7ee787", "blue": "#79c0ff", "brown": "#e3b341"}
COLOURS |= {"cyan": "#76e3ea", "default": "#e6edf3"}
FRAME = "margin:0;padding:16px;width:80ch;background:#161b22;font:14px/1.3 'DejaVu Sans Mono'"


def as_html(screen, heading):
    """The screen from the last line that starts with the heading."""

    def cell(char):
        style = f"color:{COLOURS[char.fg]};font-weight:{700 if char.bold else 400}"
        return f'<span style="{style}">{html.escape(char.data)}</span>'

    top = max(y for y, line in enumerate(screen.display) if line.startswith(heading))
    lines = range(top, screen.cursor.y + 1)
    rows = ("".join(cell(screen.buffer[y][x]) for x in range(80)) for y in lines)
    return f'<pre style="{FRAME}">' + "\n".join(rows) + "</pre>"


def play(seed, record):
    """Type `normal`'s choices at the prompt; return the screens if they won, else None."""
    terminal = Terminal("mindreader", "--seed", seed, "--record", record, rows=50)
    typist, screens = make_bot("normal", Random(seed)), {}
    while terminal.child.expect_exact(["help): ", "(y/n): "]) == 0:
        view = replay(read_record(record)).view(0)
        if set(view.hand) > set(view.legal) and len(view.legal) > 2:
            screens.setdefault("console", as_html(terminal.screen, "You play"))
        terminal.child.sendline(typist.choose(view).name)
    screens["win"] = as_html(terminal.screen, "Turn")
    terminal.child.sendline("n")
    terminal.finish()
    won = read_record(record)["result"] == {"winner": 0, "reason": "knockout"}
    return screens if won and "console" in screens else None


def main():
    with tempfile.TemporaryDirectory() as folder:
        games = (play(seed, Path(folder, f"{seed}.json")) for seed in itertools.count(1))
        screens = next(filter(None, games))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=1.5)
        for name, content in screens.items():
            page.set_content(content)
            page.locator("pre").screenshot(path=ROOT / f"docs/images/{name}.png")


if __name__ == "__main__":
    main()
