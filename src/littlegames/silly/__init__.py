"""What the product adds to the Silly answer: house rules, checked decks and very long games."""

from littlegames.answers.silly.queue import Queue
from littlegames.answers.silly.stack import Stack

from .console import SillyCardGame
from .game_model import GameModel

__all__ = ["GameModel", "Queue", "SillyCardGame", "Stack"]
