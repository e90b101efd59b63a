"""A view as a row of whole numbers, the form in which the levels think.

The simulator's kernel fills the same row. Functions that take one are plain Python at the
console and are compiled unchanged by the simulator, so they keep to loops and numbers.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from littlegames.mindreader import CARDS, Card, View
from littlegames.mindreader.cards import TYPES

Row = Any  # a list at the console, a NumPy row in the simulator

KINDS = len(CARDS)
PER_TYPE = KINDS // len(TYPES)
ATTACK, BLOCK, THROW, NO_TYPE = range(4)
NO_CARD = KINDS

# Five piles, each a count of the twelve cards, then single numbers.
HAND, DECK, MY_KNOWN, THEIR_KNOWN, THEIR_UNSEEN = range(0, 5 * KINDS, KINDS)
MY_LIFE, THEIR_LIFE, MY_BAN, THEIR_BAN = range(5 * KINDS, 5 * KINDS + 4)
THEIR_HAND, THEIR_DECK, TURNS_LEFT, TIE_EFFECTS, FACTS = range(THEIR_BAN + 1, THEIR_BAN + 6)


def type_number(card_type: str | None) -> int:
    return TYPES.index(card_type) if card_type else NO_TYPE


def tally(cards: Sequence[Card]) -> list[int]:
    counts = [0] * KINDS
    for card in cards:
        counts[card.order] += 1
    return counts


def facts_of(view: View) -> list[int]:
    me, them = view.me, view.opponent
    piles = (view.hand, view.deck, me.known, them.known, them.unseen)
    return [
        *(count for pile in piles for count in tally(pile)),
        *(me.life, them.life, type_number(me.banned), type_number(them.banned)),
        *(them.hand_size, them.deck_size, view.rules.max_turns - len(view.history)),
        view.rules.tie_effects,
    ]


def total(facts: Row, pile: int) -> int:
    """How many cards a pile holds."""
    cards = 0
    for card in range(KINDS):
        cards += facts[pile + card]
    return cards


def playable(facts: Row, card: int) -> int:
    """How many copies of a card may be played."""
    copies: int = facts[HAND + card]
    return 0 if card // PER_TYPE == facts[MY_BAN] else copies


def hidden_share(facts: Row) -> float:
    """The chance that any one of the opponent's unseen cards is in their hand."""
    unseen = total(facts, THEIR_UNSEEN)
    share: float = (unseen - facts[THEIR_DECK]) / unseen if unseen else 0.0
    return share


def likely_playable(facts: Row, card: int, share: float) -> float:
    """How many copies of a card the opponent can be expected to have ready."""
    copies: float = facts[THEIR_KNOWN + card] + share * facts[THEIR_UNSEEN + card]
    return 0.0 if card // PER_TYPE == facts[THEIR_BAN] else copies


def pick(rng: Random, mix: Sequence[float]) -> Card:
    """Draw a card from a mix: a weight for each of the twelve."""
    return rng.choices(CARDS, mix)[0]
