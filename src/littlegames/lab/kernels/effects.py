"""What each card does against each other, tabulated from the card classes."""

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.facts import NO_CARD, NO_TYPE, type_number
from littlegames.mindreader import CARDS, Block, Card

DAMAGE, HEALS, BANS, RETURNS, STEALS, KEEPS_HAND, RARE = range(7)
DRAWS, DISARMS, PROBES, DISCARDS_PER_DAMAGE, UNOPPOSED = range(RARE + 1, RARE + 6)
COLUMNS = 16


def _effects(card: Card | None, other: Card | None, ties_land: bool) -> NDArray[np.int16]:
    row = np.zeros(COLUMNS, np.int16)
    row[[BANS, RETURNS, STEALS]] = NO_TYPE, NO_CARD, NO_CARD
    row[KEEPS_HAND] = 0 if card and card.discards_per_damage else -1
    if card is None:
        return row
    block = isinstance(card, Block)
    tie = other is not None and other.type == card.type
    if not (card.beats(other) or (tie and ties_land and not block)):
        return row
    if block:
        row[RETURNS], row[UNOPPOSED] = card.order, other is None
    if other or not block:
        row[[DAMAGE, HEALS, BANS]] = card.damage, card.heals, type_number(card.bans)
        row[[DRAWS, DISARMS, PROBES]] = card.draws, card.disarms, card.probes
        row[DISCARDS_PER_DAMAGE] = card.discards_per_damage
        row[STEALS] = other.order if other and card.steals else NO_CARD
    row[RARE] = row[RARE + 1 :].any()
    return row


CHOICES = (*CARDS, None)
# Indexed by tie_effects, the card, the opposing card and a column.
EFFECTS = np.array(
    [[[_effects(a, b, ties) for b in CHOICES] for a in CHOICES] for ties in (False, True)]
)
BASIC = np.array([card.basic for card in CARDS])
