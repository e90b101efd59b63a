"""`easy`, also called `random`: any legal card, copies counted."""

from littlegames.mindreader import Card, View

from ..facts import KINDS, Row, playable
from .computer import Computer


class Easy(Computer):
    def choose(self, view: View) -> Card:
        return self._rng.choice(view.legal)


def easy_mix(facts: Row, mix: Row) -> None:
    """The same for the simulator. `Easy` needs no facts, so it can play cards with own code."""
    for card in range(facts[KINDS]):
        mix[card] = playable(facts, card)
