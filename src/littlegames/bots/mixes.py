"""From how much a level likes each card to how often it plays it. Compiled like `facts`."""

from math import exp

from . import facts as f
from .facts import SLOTS, Row
from .sure_wins import wins_for_sure


def fill_mix(facts: Row, logits: Row, mix: Row) -> None:
    """Give each slot its chance of being played: only sure wins, if there are any."""
    hand_size, sure = f.total(facts, f.HAND), False
    for card in range(SLOTS):
        mix[card] = 0.0
        if f.playable(facts, card) and wins_for_sure(facts, card, hand_size):
            mix[card], sure = 1.0, True
    best, weight = -1e30, 0.0
    for card in range(facts[f.KINDS]):
        if not sure and f.playable(facts, card):
            mix[card] = 1.0
        if mix[card]:
            best = max(best, logits[card])
    for card in range(facts[f.KINDS]):
        if mix[card]:
            mix[card] = exp(logits[card] - best)
            weight += mix[card]
    for card in range(facts[f.KINDS] if weight else 0):
        mix[card] /= weight
