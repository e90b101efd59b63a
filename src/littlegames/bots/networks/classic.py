"""The form of the networks that know only the classic twelve, and so go by a card's number."""

from .. import facts as f
from ..facts import Facts, Numbers
from . import standing

# The inputs for each card. Those of `standing` come after all twelve cards'.
HELD, IN_MY_DECK, SHOWN, KNOWN, THEY_MAY_HOLD, UNSEEN, BY_CARD = range(7)
OUTPUTS = 12  # one for each card
STANDING = BY_CARD * OUTPUTS
INPUTS = STANDING + standing.INPUTS


def encode(facts: Facts, out: Numbers) -> None:
    """Fill the first INPUTS places of `out`."""
    standing.encode(facts, out, STANDING)
    share = f.hidden_share(facts)
    per_deck = 5 / max(f.total(facts, f.DECK), 4)
    per_unseen = 5 / max(f.total(facts, f.THEIR_UNSEEN), 4)
    for card in range(OUTPUTS):
        at, copies = BY_CARD * card, facts[f.HAND + card]
        known, unseen = facts[f.THEIR_KNOWN + card], facts[f.THEIR_UNSEEN + card]
        # The first copy in hand counts 1, and up to three more count a half each.
        out[at + HELD] = (copies > 0) + 0.5 * min(max(copies - 1, 0), 3)
        out[at + IN_MY_DECK] = facts[f.DECK + card] * per_deck
        out[at + SHOWN] = min(facts[f.MY_KNOWN + card], 2)
        out[at + KNOWN] = min(known, 2)
        out[at + THEY_MAY_HOLD] = min(known + share * unseen, 1.0)
        out[at + UNSEEN] = unseen * per_unseen


def copy(facts: Facts, numbers: Numbers, out: Numbers) -> None:
    """Copy between a network's outputs and the cards' slots, which are numbered alike."""
    for card in range(OUTPUTS):
        out[card] = numbers[card]
