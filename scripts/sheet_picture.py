"""Retakes the picture of printed cards in the designer's quick start, from that page's own deck.

Run it with the environment that ./check makes: .venv/bin/python scripts/sheet_picture.py
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from littlegames.cli import main as littlegames

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browsing import launch_chromium  # noqa: E402
from helpers import doc_example  # noqa: E402

PICTURE = ROOT / "docs/images/sheet.png"


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        table, sheet = Path(folder, "mine.csv"), Path(folder, "sheet.html")
        table.write_text(doc_example("docs/start/designer.md", "csv"), "utf-8")
        littlegames(["cards", str(table), "--out", str(sheet)])
        page = launch_chromium(playwright).new_page(device_scale_factor=0.6)
        page.goto(sheet.as_uri())
        page.locator(".page").nth(1).screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
