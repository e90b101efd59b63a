"""The computer's levels. The console, the server and the simulator all go by this one table."""

from importlib import import_module
from random import Random
from typing import NamedTuple

from .computer import Computer


class Level(NamedTuple):
    title: str  # also the name of its class
    summary: str
    learns: bool = False  # A level that learns must be shown its games, in order.

    def make(self, rng: Random) -> Computer:
        """Make a player of this level. Its module is imported only now, as NumPy is
        slow to load.
        """
        module = import_module(f".{self.title.lower()}", __package__)
        computer: Computer = getattr(module, self.title)(rng)
        return computer


LEVELS = {
    "easy": Level("Easy", "Plays at random"),
    "normal": Level("Normal", "Counts the cards"),
    "hard": Level("Hard", "Taught by self-play"),
    "psychic": Level("Psychic", "Learns your habits", learns=True),
}
"""The computer's levels, by the names that `make_bot` takes, from the weakest to the strongest."""

DEFAULT_LEVEL = "psychic"
BUILT_IN = {"random": LEVELS["easy"], **LEVELS}
HUMAN, PLUG_IN = "human", "bot"
