"""Turns how much a level likes each card (its logit) into how often it plays it (its mix)."""

from math import exp

from . import facts as f
from .arrays import FactRows, Floats, filled
from .facts import SLOTS, Facts, Numbers


def mix_of(facts: FactRows, logits: Floats) -> Floats:
    """Each card's chance of being played. All are zero if no card can be played."""
    return filled(facts, fill_mix, SLOTS, logits)


def fill_mix(facts: Facts, logits: Numbers, mix: Numbers) -> None:
    """Fill `mix` with a softmax over the sure wins, or if there are none, the playable cards."""
    has_sure_win = f.total(facts, f.SURE_WINS) > 0
    best, weight = -1e30, 0.0
    for card in range(facts[f.KINDS]):
        is_candidate = facts[f.SURE_WINS + card] if has_sure_win else f.playable(facts, card)
        if is_candidate:
            mix[card], best = 1.0, max(best, logits[card])
    for card in range(facts[f.KINDS]):
        if mix[card]:
            mix[card] = exp(logits[card] - best)
            weight += mix[card]
    if weight:
        for card in range(facts[f.KINDS]):
            mix[card] /= weight
