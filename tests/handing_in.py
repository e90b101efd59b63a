"""The unzipped Mind Reading hand-in on a terminal, for its screenshot and the test of it."""

import re
import sys
import zipfile
from pathlib import Path

from helpers import Terminal

from littlegames.cli import main

BARE_PYTHON = [sys.executable, "-S", "-E", "-B", "-W", "error"]
# The answer takes no seed, so it is given one from outside.
SEEDED = """
import random, runpy, sys
random.seed(int(sys.argv.pop()))
runpy.run_module("jdoe_lab3", run_name="__main__", alter_sys=True)
"""


def unzip(game, folder):
    """Write jdoe's hand-in, unzip it, and return its package."""
    assert main(["handin", "jdoe", "--game", game, "--out", str(folder)]) == 0
    (zipped,) = Path(folder).glob("*.zip")
    with zipfile.ZipFile(zipped) as archive:
        archive.extractall(folder)
    return zipped.with_suffix("")


def play_the_computer(package, seed):
    """Choose the first legal card on every turn, and return the screen at the end of the game."""
    terminal = Terminal(seed, command=[*BARE_PYTHON, "-c", SEEDED], rows=50, cwd=package.parent)
    terminal.answer("q to quit): ", "1")
    while terminal.child.expect_exact(["help): ", "q to quit): "]) == 0:
        hand = terminal.logged.rpartition("Your hand:")[2]
        terminal.child.sendline(re.search(r"(\d+)\. .* (attack|block|throw)\r", hand)[1])
    terminal.child.close()
    return terminal.screen


def rows_from(heading, screen):
    """The numbers of the rows from the last one that starts with the heading."""
    top = max(y for y, line in enumerate(screen.display) if line.startswith(heading))
    return range(top, screen.cursor.y + 1)


def last_turn(screen):
    return "\n".join(screen.display[y].rstrip() for y in rows_from("--- Turn", screen))
