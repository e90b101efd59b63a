"""`easy`, also called `random`: any legal card, copies counted."""

from littlegames.mindreader import Card, View

from ..facts import KINDS, Facts, Numbers, playable
from .computer import Computer


class Easy(Computer):
    def choose(self, view: View) -> Card:
        return self._rng.choice(view.legal)


def easy_mix(facts: Facts, mix: Numbers) -> None:
    """`easy` for the simulator. The class above reads no facts, so it can play any card's code."""
    for card in range(facts[KINDS]):
        mix[card] = playable(facts, card)
