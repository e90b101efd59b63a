"""House rules, decks and cards as arrays, so that one compiled kernel serves any rules."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.arrays import Ints
from littlegames.mindreader import Rules

LIVES, HAND, MAX_TURNS = range(3)  # house rules


class RuleArrays(NamedTuple):
    """Each array has a row for each of several `Rules`."""

    house: Ints
    decks: Ints  # copies, by seat and kind
    blank_facts: Ints  # a row of `bots.facts` with the cards in it, but no position


def as_arrays(rules: Sequence[Rules]) -> RuleArrays:
    """Raises `BadInputError` if a card has code of its own."""
    tables = [f.card_table(each) for each in rules]
    house = np.array([[each.lives, each.hand, each.max_turns] for each in rules], np.int64)
    decks = np.zeros((len(rules), 2, f.SLOTS), np.int16)
    blank_facts = np.zeros((len(rules), f.CARD_TABLE + max(map(len, tables))), np.int32)
    for row, (each, table) in enumerate(zip(rules, tables, strict=True)):
        blank_facts[row, f.CARD_TABLE : f.CARD_TABLE + len(table)] = table
        blank_facts[row, f.TIE_EFFECTS] = each.tie_effects
        for seat, card_set in enumerate(each.sets):
            copies = card_set.copies
            decks[row, seat, : len(each.kinds)] = [copies[card] for card in each.kinds]
    return RuleArrays(house, decks, blank_facts)
