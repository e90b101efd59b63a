"""A game's house rules, decks and cards as arrays, so that kernels bake none of them in."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.facts import NO_CARD, NO_TYPE, SLOTS
from littlegames.mindreader import Card, Rules

from .jit import Array
from .piles import WIDTH

LIVES, HAND, MAX_TURNS, TIE_EFFECTS = range(4)  # house rules
# What a card does against another. A ban covers the kinds from BANS_FROM up to BANS_TO.
DAMAGE, HEALS, BANS, BANS_FROM, BANS_TO, RETURNS, STEALS, KEEPS_HAND, PROBES, RARE = range(10)
DRAWS, DISARMS, DISCARDS_PER_DAMAGE, UNOPPOSED = range(RARE + 1, RARE + 5)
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
    steals = (arrays.effects[..., STEALS] != NO_CARD).any()
    return np.uint16 if steals and int(arrays.decks[:, -1].sum()) > 255 else np.uint8


def _effects(rules: Rules) -> Array:
    types = [f.type_number(card.type) for card in rules.kinds]
    nothing = [0] * COLUMNS
    nothing[BANS], nothing[RETURNS], nothing[STEALS] = NO_TYPE, NO_CARD, NO_CARD
    nothing[KEEPS_HAND] = -1
    by_type = np.tile(np.array(nothing, np.int8), (SLOTS + 1, NO_TYPE + 1, 1))
    for place, card in enumerate(rules.kinds):
        by_type[place, :, KEEPS_HAND] = 0 if card.figures.all_in else -1
        for opposing in np.flatnonzero(f.LANDS[rules.tie_effects][types[place]]):
            row, unopposed = by_type[place, opposing], opposing == NO_TYPE
            if types[place] == f.BLOCK:
                row[RETURNS], row[UNOPPOSED] = place, unopposed
            if not (types[place] == f.BLOCK and unopposed):
                _write_figures(row, card, types)
    by_type[..., RARE] = by_type[..., RARE + 1 :].any(axis=-1)
    effects = by_type[:, types + [NO_TYPE] * (SLOTS + 1 - len(types))].copy()
    effects[..., STEALS] = np.where(effects[..., STEALS] == 1, np.arange(SLOTS + 1), NO_CARD)
    return effects


def _write_figures(row: Array, card: Card, types: list[int]) -> None:
    row[DAMAGE], row[HEALS], row[DRAWS] = card.figures.damage, card.figures.heal, card.figures.draw
    row[DISARMS], row[STEALS], row[PROBES] = (
        card.figures.disarm,
        card.figures.steal,
        card.figures.probe,
    )
    row[DISCARDS_PER_DAMAGE] = card.figures.all_in
    if card.figures.ban:
        row[BANS] = banned = f.type_number(card.figures.ban)
        row[BANS_FROM], row[BANS_TO] = np.searchsorted(types, [banned, banned + 1])
