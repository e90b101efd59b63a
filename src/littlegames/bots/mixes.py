"""From how much a level likes each card to how often it plays it."""

from math import exp

from . import facts as f
from .arrays import FactRows, Facts, Floats, Numbers
from .facts import SLOTS


def mix_of(facts: FactRows, logits: Floats) -> Floats:
    """Each slot's chance of being played: only sure wins, if there are any; zeros if no card."""
    return f.filled(facts, fill_mix, SLOTS, logits)


def fill_mix(facts: Facts, logits: Numbers, mix: Numbers) -> None:
    sure, best, weight = f.total(facts, f.SURE_WINS) > 0, -1e30, 0.0
    for card in range(facts[f.KINDS]):
        if facts[f.SURE_WINS + card] if sure else f.playable(facts, card):
            mix[card], best = 1.0, max(best, logits[card])
    for card in range(facts[f.KINDS]):
        if mix[card]:
            mix[card] = exp(logits[card] - best)
            weight += mix[card]
    for card in range(facts[f.KINDS] if weight else 0):
        mix[card] /= weight
