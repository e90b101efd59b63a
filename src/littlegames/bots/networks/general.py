"""The form of the networks that play any cards, by what each card does.

A card is its traits. The inputs are each pile's sums of traits by type, the outputs are a price
for each trait by type, and a card's score is its traits at those prices.
"""

from math import log

from littlegames.mindreader.cards.resolve import COUNTERS

from .. import facts as f
from ..facts import Facts, Numbers
from . import standing, threats
from .traits import (
    RARE,
    TRAITS,
    add,
    add_traits,
    common_traits,
    if_it_wins,
    me_as_holder,
    price_of,
    them_as_holder,
)

# The two hands are described by all their traits. The piles that matter less for this turn have
# only the common ones, which keeps the network small enough to be quick.
OUTPUTS = PILE = 3 * TRAITS
BRIEF_PILE = 3 * RARE
MY_HAND, THEIR_HAND = 0, PILE
# Where the brief piles begin: my hand as the opponent would guess it, my deck, and their unseen
# cards. HARDEST then holds the most damage that a card of each type in my hand deals.
MY_SEEMING_HAND, MY_DECK, THEIR_UNSEEN, HARDEST = (2 * PILE + n * BRIEF_PILE for n in range(4))
BOTH_COUNTERS = HARDEST + 3
COUNTER_INPUTS = 2 * len(COUNTERS)
STANDING = BOTH_COUNTERS + COUNTER_INPUTS
THREATS = STANDING + standing.INPUTS  # `psychic` has inputs of its own in their place.
INPUTS = THREATS + threats.INPUTS


def encode(facts: Facts, out: Numbers) -> None:
    """Fill the first INPUTS places of `out`, which must be zero."""
    encode_position(facts, out, True)
    threats.encode_lives(facts, out, THREATS + threats.LIVES)


def encode_position(facts: Facts, out: Numbers, with_threats: bool) -> None:
    """Fill the places before THREATS and, if asked, those for the threats of both hands."""
    encode_mine(facts, out, with_threats)
    encode_theirs(facts, out, with_threats)
    encode_counters(facts, out, BOTH_COUNTERS)
    standing.encode(facts, out, STANDING)


def encode_mine(facts: Facts, out: Numbers, with_threats: bool) -> None:
    me, share = me_as_holder(facts), f.my_hidden_share(facts)
    per_hand, per_deck = weight_in(f.total(facts, f.HAND)), weight_in(me.deck)
    for card in range(facts[f.KINDS]):
        held, undrawn, shown = facts[f.HAND + card], facts[f.DECK + card], facts[f.MY_KNOWN + card]
        if not (held or undrawn):
            continue
        won, card_type = if_it_wins(facts, card, me), facts[f.TYPE + card]
        common = common_traits(facts, card, me, won)
        seeming = shown + share * (held - shown + undrawn)
        add(out, MY_SEEMING_HAND + RARE * card_type, common, seeming * per_hand)
        add(out, MY_DECK + RARE * card_type, common, undrawn * per_deck)
        if held:
            add_traits(facts, card, me, won, held * per_hand, out, MY_HAND + TRAITS * card_type)
            out[HARDEST + card_type] = max(out[HARDEST + card_type], common.damage)
        if with_threats:
            threats.add_mine(facts, card, threats.threats_of(won, me), share, out, THREATS)


def encode_theirs(facts: Facts, out: Numbers, with_threats: bool) -> None:
    them, share = them_as_holder(facts), f.hidden_share(facts)
    per_hand, per_unseen = weight_in(facts[f.THEIR_HAND]), weight_in(f.total(facts, f.THEIR_UNSEEN))
    for card in range(facts[f.KINDS]):
        known, unseen = facts[f.THEIR_KNOWN + card], facts[f.THEIR_UNSEEN + card]
        if not (known or unseen):
            continue
        won, card_type = if_it_wins(facts, card, them), facts[f.TYPE + card]
        likely = (known + share * unseen) * per_hand
        add_traits(facts, card, them, won, likely, out, THEIR_HAND + TRAITS * card_type)
        common = common_traits(facts, card, them, won)
        add(out, THEIR_UNSEEN + RARE * card_type, common, unseen * per_unseen)
        if with_threats:
            threats.add_theirs(facts, card, threats.threats_of(won, them), share, out, THREATS)


def encode_counters(facts: Facts, out: Numbers, start: int) -> None:
    """Write my counters and then the opponent's, which the facts hold in the same order."""
    for place in range(COUNTER_INPUTS):
        out[start + place] = min(facts[f.MY_COUNTERS + place], 12) / 3


def weight_in(pile_size: int) -> float:
    """What one card of a pile counts for. It is less in a large pile, to keep the sums near 1."""
    return 3 / max(pile_size, 4)


def score_cards(facts: Facts, prices: Numbers, scores: Numbers) -> None:
    """Fill `scores`, which must be zero, with each playable card's traits at these prices."""
    me = me_as_holder(facts)
    for card in range(facts[f.KINDS]):
        if f.playable(facts, card):
            scores[card] = price_of(facts, card, me, prices, TRAITS * facts[f.TYPE + card])


def pool(facts: Facts, weights: Numbers, sums: Numbers) -> None:
    """Add up the traits of my cards by type, each card counting for its weight."""
    me = me_as_holder(facts)
    for card in range(facts[f.KINDS]):
        if weights[card]:
            won, start = if_it_wins(facts, card, me), TRAITS * facts[f.TYPE + card]
            add_traits(facts, card, me, won, weights[card], sums, start)


def score_choices(facts: Facts, prices: Numbers, logits: Numbers) -> None:
    """Score the cards for choosing among them, with each copy in hand adding to the chance.

    Two different cards that do the same are then played as often as two copies of one.
    """
    score_cards(facts, prices, logits)
    for card in range(facts[f.KINDS]):
        if facts[f.HAND + card] > 1:
            logits[card] += log(facts[f.HAND + card])
