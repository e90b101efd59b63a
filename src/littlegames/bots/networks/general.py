"""The form of the networks that play any cards, by what each card does.

A card is its traits. The inputs are each pile's sums of traits by type, the outputs are a price
for each trait by type, and a card's score is its traits at those prices.
"""

from math import log
from typing import NamedTuple

from .. import facts as f
from ..facts import Row
from . import standing, threats


class Traits(NamedTuple):
    """What a card would do if it landed now."""

    card: float
    damage: float
    share_of_lives: float
    lethal: float
    heals: float
    draws: float
    bans_attack: float
    bans_block: float
    bans_throw: float
    disarms: float
    steals: float
    probes: float
    cards_staked: float
    shown: float  # The opponent knows that it is in the hand.


TRAITS = len(Traits._fields)
OUTPUTS = PILE = 3 * TRAITS
# My hand as it is and as it seems to them, my deck, their likely hand, and all that they hide.
MY_HAND, MY_SEEMING_HAND, MY_DECK, THEIR_HAND, THEIR_UNSEEN, HARDEST = range(0, 6 * PILE, PILE)
STANDING = HARDEST + 3  # after the most damage that I hold of each type
THREATS = STANDING + standing.INPUTS  # `psychic` has inputs of its own in their place.
INPUTS = THREATS + threats.INPUTS


def traits_of(facts: Row, card: int, hand: int, deck: int, victim_life: int, shown: int) -> Traits:
    """`hand` and `deck` are the sizes of its holder's."""
    victim_life = max(victim_life, 1)
    damage, bans = min(f.damage(facts, card, hand), victim_life), facts[f.COLUMN.ban + card]
    return Traits(
        card=1.0,
        damage=min(damage, 12) / 2.5,
        share_of_lives=1.5 * damage / victim_life,
        lethal=1.0 * (damage == victim_life),
        heals=min(facts[f.COLUMN.heal + card], 12) / 2.5,
        draws=min(facts[f.COLUMN.draw + card], deck) / 1.5,
        bans_attack=1.0 * (bans == f.ATTACK),
        bans_block=1.0 * (bans == f.BLOCK),
        bans_throw=1.0 * (bans == f.THROW),
        disarms=1.0 * facts[f.COLUMN.disarm + card],
        steals=1.0 * facts[f.COLUMN.steal + card],
        probes=1.0 * facts[f.COLUMN.probe + card],
        cards_staked=(facts[f.COLUMN.all_in + card] > 0) * min(max(hand - 1, 0), 9) / 3,
        shown=1.0 * (shown > 0),
    )


def my_traits(facts: Row, card: int, hand: int, deck: int) -> Traits:
    return traits_of(facts, card, hand, deck, facts[f.THEIR_LIFE], facts[f.MY_KNOWN + card])


def their_traits(facts: Row, card: int) -> Traits:
    hand, deck = facts[f.THEIR_HAND], facts[f.THEIR_DECK]
    return traits_of(facts, card, hand, deck, facts[f.MY_LIFE], facts[f.THEIR_KNOWN + card])


def encode(facts: Row, out: Row) -> None:
    """Fill the first INPUTS places of `out`, which must be zero."""
    encode_up_to_threats(facts, out)
    threats.encode(facts, out, THREATS)


def encode_up_to_threats(facts: Row, out: Row) -> None:
    encode_mine(facts, out)
    encode_theirs(facts, out)
    standing.encode(facts, out, STANDING)


def encode_mine(facts: Row, out: Row) -> None:
    hand, deck = f.total(facts, f.HAND), f.total(facts, f.DECK)
    share, per_hand, per_deck = f.my_hidden_share(facts), weight_in(hand), weight_in(deck)
    for card in range(facts[f.KINDS]):
        held, undrawn, shown = facts[f.HAND + card], facts[f.DECK + card], facts[f.MY_KNOWN + card]
        if not (held or undrawn):
            continue
        seeming = shown + share * (held - shown + undrawn)
        traits, card_type = my_traits(facts, card, hand, deck), facts[f.TYPE + card]
        for at, trait in enumerate(traits, TRAITS * card_type):
            if trait:
                out[MY_HAND + at] += trait * held * per_hand
                out[MY_SEEMING_HAND + at] += trait * seeming * per_hand
                out[MY_DECK + at] += trait * undrawn * per_deck
        if held:
            out[HARDEST + card_type] = max(out[HARDEST + card_type], traits.damage)


def encode_theirs(facts: Row, out: Row) -> None:
    share = f.hidden_share(facts)
    per_hand, per_unseen = weight_in(facts[f.THEIR_HAND]), weight_in(f.total(facts, f.THEIR_UNSEEN))
    for card in range(facts[f.KINDS]):
        known, unseen = facts[f.THEIR_KNOWN + card], facts[f.THEIR_UNSEEN + card]
        if not (known or unseen):
            continue
        for at, trait in enumerate(their_traits(facts, card), TRAITS * facts[f.TYPE + card]):
            if trait:
                out[THEIR_HAND + at] += trait * (known + share * unseen) * per_hand
                out[THEIR_UNSEEN + at] += trait * unseen * per_unseen


def weight_in(pile_size: int) -> float:
    """A large pile counts as a sample of itself, which keeps its sums near 1."""
    return 3 / max(pile_size, 4)


def score_cards(facts: Row, prices: Row, scores: Row) -> None:
    """Fill `scores` with each playable card's traits at these prices."""
    hand, deck = f.total(facts, f.HAND), f.total(facts, f.DECK)
    for card in range(facts[f.KINDS]):
        score = 0.0
        if f.playable(facts, card):
            traits = my_traits(facts, card, hand, deck)
            for at, trait in enumerate(traits, TRAITS * facts[f.TYPE + card]):
                score += trait * prices[at]
        scores[card] = score


def pool(facts: Row, weights: Row, sums: Row) -> None:
    """Add up the traits of my cards by type, each card counting for its weight."""
    hand, deck = f.total(facts, f.HAND), f.total(facts, f.DECK)
    for card in range(facts[f.KINDS]):
        if weights[card]:
            traits = my_traits(facts, card, hand, deck)
            for at, trait in enumerate(traits, TRAITS * facts[f.TYPE + card]):
                sums[at] += weights[card] * trait


def score_choices(facts: Row, prices: Row, logits: Row) -> None:
    """Each copy counts, so that two cards which do the same are played like copies of one."""
    score_cards(facts, prices, logits)
    for card in range(facts[f.KINDS]):
        if facts[f.HAND + card] > 1:
            logits[card] += log(facts[f.HAND + card])
