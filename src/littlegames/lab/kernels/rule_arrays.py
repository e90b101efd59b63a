"""A game's house rules, decks and cards as arrays, so that kernels bake none of them in."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.facts import NO_CARD, NO_TYPE, SLOTS
from littlegames.mindreader import Rules
from littlegames.mindreader.cards import Figures

from .jit import Array
from .piles import WIDTH

LIVES, HAND, MAX_TURNS, TIE_EFFECTS = range(4)  # house rules
# What a card does against another: its figures if it lands, with `steal` as the card that it
# takes, and then the rest. A ban covers the kinds from BANS_FROM up to BANS_TO.
FIGURES = len(Figures._fields)
EFFECT: Any = Figures._make(range(FIGURES))
BANS_FROM, BANS_TO, RETURNS, KEEPS_HAND, UNOPPOSED, RARE = range(FIGURES, FIGURES + 6)
RARE_EFFECTS = [EFFECT.draw, EFFECT.disarm, EFFECT.all_in, UNOPPOSED]  # RARE tells of any
COLUMNS = 16


class RuleArrays(NamedTuple):
    house: Array
    decks: Array  # each seat's, as a pile
    effects: Array  # by card, opposing card and column
    card_table: Array  # as `bots.facts` has it


def as_arrays(rules: Rules) -> RuleArrays:
    """Raises `BadInputError` if a card has code of its own."""
    card_table, kinds = np.array(f.card_table(rules), np.int16), rules.kinds
    house = [rules.lives, rules.hand, rules.max_turns, rules.tie_effects]
    decks = [Counter(each.deck()) for each in (rules, rules.swapped())]
    copies = np.array([[deck[card] for card in kinds] for deck in decks])
    return RuleArrays(np.array(house, np.int64), as_piles(copies), _effects(rules), card_table)


def as_piles(copies: Array) -> Array:
    """From copies of each kind, on the last axis, to running totals."""
    margins = [(0, 0)] * (copies.ndim - 1) + [(1, WIDTH - 1 - copies.shape[-1])]
    return np.pad(copies, margins).cumsum(axis=-1).astype(np.uint8)


def pile_type(arrays: RuleArrays) -> type[np.unsignedinteger]:
    """Only stolen cards can take a hand past what a byte counts."""
    steals = (arrays.effects[..., EFFECT.steal] != NO_CARD).any()
    return np.uint16 if steals and int(arrays.decks[:, -1].sum()) > 255 else np.uint8


def _effects(rules: Rules) -> Array:
    types = [f.type_number(card.type) for card in rules.kinds]
    card_table = np.array(f.card_table(rules))
    by_type = np.zeros((SLOTS + 1, NO_TYPE + 1, COLUMNS), np.int8)
    by_type[..., [EFFECT.ban, RETURNS, KEEPS_HAND]] = NO_TYPE, NO_CARD, -1
    for place, card in enumerate(rules.kinds):
        by_type[place, :, KEEPS_HAND] = 0 if card.figures.all_in else -1
        figures = card_table[np.array(f.COLUMN) - f.CARD_TABLE + place]
        banned = np.searchsorted(types, [figures[EFFECT.ban], figures[EFFECT.ban] + 1])
        for opposing in np.flatnonzero(f.LANDS[rules.tie_effects][types[place]]):
            row, unopposed = by_type[place, opposing], opposing == NO_TYPE
            if types[place] == f.BLOCK:
                row[RETURNS], row[UNOPPOSED] = place, unopposed
            if not (types[place] == f.BLOCK and unopposed):
                row[:FIGURES], row[[BANS_FROM, BANS_TO]] = figures, banned
    by_type[..., RARE] = by_type[..., RARE_EFFECTS].any(axis=-1)
    effects = by_type[:, types + [NO_TYPE] * (SLOTS + 1 - len(types))].copy()
    steals = effects[..., EFFECT.steal]
    steals[:] = np.where(steals, np.arange(SLOTS + 1), NO_CARD)
    return effects
