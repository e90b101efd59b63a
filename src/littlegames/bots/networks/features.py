"""Facts as a network's inputs: near 1 in size, and alike in meaning under any house rules.

The shipped weights depend on this layout. Changing it means training again.
"""

from math import log, sqrt

from littlegames.bots import facts as f
from littlegames.bots.facts import KINDS, PER_TYPE, Row

BY_CARD, BY_TYPE, BY_SIDE, OTHERS = 6, 8, 10, 8
TYPES_AT = BY_CARD * KINDS
SIDES_AT = TYPES_AT + BY_TYPE * 3
OTHERS_AT = SIDES_AT + BY_SIDE * 2
FEATURES = OTHERS_AT + OTHERS


def of_type(facts: Row, pile: int, kind: int) -> int:
    """How many cards of a type a pile holds."""
    cards = 0
    for card in range(kind * PER_TYPE, (kind + 1) * PER_TYPE):
        cards += facts[pile + card]
    return cards


def chance_of_any(known: int, wanted: int, unseen: int, hidden: int) -> float:
    """The chance of a wanted card in a hand with `hidden` cards from among the `unseen`."""
    none = 0.0 if known else 1.0
    for taken in range(hidden):
        none *= max(0, unseen - wanted - taken) / (unseen - taken)
    return 1 - none


def encode_side(out: Row, at: int, life: int, hand: int, deck: int, their_life: int) -> None:
    out[at], out[at + 1] = log(max(life, 1)) / 2 - 0.5, min(life, 40) / 15
    out[at + 2], out[at + 3], out[at + 4], out[at + 5] = life <= 1, life <= 2, life <= 3, life <= 5
    out[at + 6], out[at + 7], out[at + 8] = (
        1.5 * log(max(hand, 0.5)) - 1.5,
        sqrt(deck) / 4,
        deck == 0,
    )
    out[at + 9] = 1 + (hand - 1) // 2 >= their_life  # All-In would end the game.


def encode(facts: Row, out: Row) -> None:
    """Fill the first FEATURES places of `out`."""
    hand, deck, unseen = (
        f.total(facts, f.HAND),
        f.total(facts, f.DECK),
        f.total(facts, f.THEIR_UNSEEN),
    )
    my_hidden, hidden = hand - f.total(facts, f.MY_KNOWN), unseen - facts[f.THEIR_DECK]
    share, my_share = hidden / max(unseen, 1), my_hidden / max(my_hidden + deck, 1)
    per_deck, per_unseen = 5 / max(deck, 4), 5 / max(unseen, 4)
    for card in range(KINDS):
        at, copies = BY_CARD * card, facts[f.HAND + card]
        out[at], out[at + 1] = (
            (copies > 0) + 0.5 * min(max(copies - 1, 0), 3),
            facts[f.DECK + card] * per_deck,
        )
        out[at + 2], out[at + 3] = (
            min(facts[f.MY_KNOWN + card], 2),
            min(facts[f.THEIR_KNOWN + card], 2),
        )
        out[at + 4] = min(facts[f.THEIR_KNOWN + card] + share * facts[f.THEIR_UNSEEN + card], 1.0)
        out[at + 5] = facts[f.THEIR_UNSEEN + card] * per_unseen

    theirs = mine = 1e-6  # how many cards each side seems able to play
    for card in range(KINDS):
        theirs += f.likely_playable(facts, card, share)
        if card // PER_TYPE != facts[f.MY_BAN]:
            shown = facts[f.MY_KNOWN + card]
            mine += shown + my_share * (facts[f.HAND + card] - shown + facts[f.DECK + card])
    for kind in range(3):
        at, free, their_free = (
            TYPES_AT + BY_TYPE * kind,
            facts[f.MY_BAN] != kind,
            facts[f.THEIR_BAN] != kind,
        )
        held, my_known = of_type(facts, f.HAND, kind), of_type(facts, f.MY_KNOWN, kind)
        known, wanted = of_type(facts, f.THEIR_KNOWN, kind), of_type(facts, f.THEIR_UNSEEN, kind)
        my_unseen = held - my_known + of_type(facts, f.DECK, kind)
        # What each side can expect of the other's hand.
        out[at] = 3 * their_free * (known + share * wanted) / theirs - 1
        out[at + 1] = 3 * free * (my_known + my_share * my_unseen) / mine - 1
        out[at + 2] = 2 * their_free * chance_of_any(known, wanted, unseen, hidden) - 1
        out[at + 3] = 2 * free * chance_of_any(my_known, my_unseen, my_hidden + deck, my_hidden) - 1
        out[at + 4], out[at + 5] = min(held, 6) / 2, free and held > 0
        out[at + 6], out[at + 7] = not free, not their_free

    life, their_life, left = facts[f.MY_LIFE], facts[f.THEIR_LIFE], facts[f.TURNS_LEFT]
    their_hand, their_deck = facts[f.THEIR_HAND], facts[f.THEIR_DECK]
    encode_side(out, SIDES_AT, life, hand, deck, their_life)
    encode_side(out, SIDES_AT + BY_SIDE, their_life, their_hand, their_deck, life)
    at, lead = OTHERS_AT, life - their_life
    horizon = max(1, min(left, max(hand + deck, their_hand + their_deck)))
    out[at], out[at + 1] = min(max(lead / sqrt(horizon), -6), 6) / 2, min(max(lead, -2), 2) / 2
    out[at + 2] = min(max(hand + deck - their_hand - their_deck, -10), 10) / 4
    out[at + 3], out[at + 4] = 2 / horizon, max(0, 30 - left) / 15
    out[at + 5], out[at + 6], out[at + 7] = (
        min(hidden, 8) / 3,
        min(my_hidden, 8) / 3,
        facts[f.TIE_EFFECTS],
    )
