"""Ways to play the Mind Reading answer, for its tests and its screenshot."""

import re
import sys
import zipfile
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import Mock, patch

from helpers import Terminal

from littlegames.answers.mindreader import game as answer_game
from littlegames.answers.mindreader import player, prompt
from littlegames.answers.mindreader.deck import new_deck
from littlegames.answers.mindreader.screen import QuitError
from littlegames.cli import main

BARE_PYTHON = [sys.executable, "-S", "-E", "-B", "-W", "error"]
# A line of the hand whose text does not begin with "(banned)". It gives the card's number.
LEGAL_CARD = r"(\d+)\. .{12} (attack|block|throw) +[^ (]"
# The answer takes no seed, so it is given one from outside.
SEEDED = """
import random, runpy, sys
random.seed(int(sys.argv.pop()))
runpy.run_module("jdoe_lab3", run_name="__main__", alter_sys=True)
"""


def holding(name, hand, deck=None, is_computer=False):
    """A player who was dealt `hand`, and has `deck` left: a whole one, unless it is given."""
    cards = [*hand, *(new_deck() if deck is None else deck)]
    with (
        patch.multiple(player, new_deck=lambda: cards, STARTING_HAND=len(hand)),
        patch("random.randrange", return_value=0),
    ):
        return player.Player(name, is_computer)


def play_one_game(mode, ask_card, make_player=player.Player):
    """Run the answer, choose `mode` from its menu, and quit after one game.

    `ask_card(player, opponent)` chooses for each person, and `make_player` makes both players.
    """
    with (
        patch.multiple(prompt, ask_mode=Mock(side_effect=[mode, QuitError]), ask_card=ask_card),
        patch.multiple(answer_game, Player=make_player, private_screen=nullcontext),
    ):
        answer_game.Game().run()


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
        terminal.child.sendline(re.search(LEGAL_CARD, hand)[1])
    terminal.child.close()
    return terminal.screen


def rows_from(heading, screen):
    """The numbers of the rows from the last one that starts with the heading."""
    top = max(y for y, line in enumerate(screen.display) if line.startswith(heading))
    return range(top, screen.cursor.y + 1)


def last_turn(screen):
    return "\n".join(screen.display[y].rstrip() for y in rows_from("--- Turn", screen))
