"""`easy`, also called `random`: any legal card, copies counted."""

from random import Random

from littlegames.mindreader import Card, View

from .facts import KINDS, Row, playable


class Easy:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Card:
        return self._rng.choice(view.legal)


def easy_mix(facts: Row, mix: Row) -> None:
    """Fill `mix` with a weight for each card."""
    for card in range(KINDS):
        mix[card] = playable(facts, card)
