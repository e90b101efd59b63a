"""Silly Card Game: four classes that need only the standard library.

Imports are relative, so the package also runs under another name.
"""

from .game_model import GameModel
from .queue import Queue
from .silly_card_game import SillyCardGame
from .stack import Stack

__all__ = ["GameModel", "Queue", "SillyCardGame", "Stack"]
