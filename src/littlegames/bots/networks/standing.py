"""The inputs that every network gets: how the game stands, whatever the cards are.

Inputs are near 1 in size, and alike in meaning under any house rules. The shipped weights depend
on these layouts, so changing one means training again.
"""

from math import log, sqrt

from littlegames.mindreader.cards.resolve import WINS, Stats

from .. import facts as f
from ..facts import Facts, Numbers
from ..outcomes import my_stats, outcome_of, their_stats

# Inputs for each type. A share is that type's part of the cards which a side can play, as far as
# the other side can tell.
THEIR_SHARE, MY_SHARE, THEY_MAY_PLAY, I_SEEM_ABLE = range(4)
HELD, I_CAN_PLAY, I_AM_BANNED, THEY_ARE_BANNED, BY_TYPE = range(4, 9)
# Inputs for each side, mine first.
LOG_LIFE, LIFE, ON_1_LIFE, ON_2_LIVES, ON_3_LIVES, ON_5_LIVES = range(6)
LOG_HAND, ROOT_OF_DECK, DECK_IS_EMPTY, ALL_IN_IS_LETHAL, BY_SIDE = range(6, 11)
# Inputs for the game as a whole.
SAFETY_OF_LEAD, LEAD, LEAD_IN_CARDS, END_IS_NEAR, LIMIT_IS_NEAR = range(5)
THEIR_HIDDEN, MY_HIDDEN, TIES_LAND, FOR_GAME = range(5, 9)

TYPES, MY_SIDE = 0, 3 * BY_TYPE
THEIR_SIDE, GAME = MY_SIDE + BY_SIDE, MY_SIDE + 2 * BY_SIDE
INPUTS = GAME + FOR_GAME


def encode(facts: Facts, out: Numbers, at: int) -> None:
    """Fill INPUTS places of `out`, from `at` on."""
    hand, deck = f.total(facts, f.HAND), f.total(facts, f.DECK)
    their_hand, their_deck = facts[f.THEIR_HAND], facts[f.THEIR_DECK]
    life, their_life = facts[f.MY_LIFE], facts[f.THEIR_LIFE]
    my_hidden = hand - f.total(facts, f.MY_KNOWN)
    their_hidden = their_hand - f.total(facts, f.THEIR_KNOWN)
    encode_types(facts, out, at + TYPES, my_hidden, deck, their_hidden)
    me, them = my_stats(facts), their_stats(facts)
    encode_side(facts, out, at + MY_SIDE, hand, deck, me, them)
    encode_side(facts, out, at + THEIR_SIDE, their_hand, their_deck, them, me)

    at += GAME
    lead, turns_left = life - their_life, facts[f.TURNS_LEFT]
    horizon = max(1, min(turns_left, max(hand + deck, their_hand + their_deck)))
    out[at + SAFETY_OF_LEAD] = within(lead / sqrt(horizon), 6) / 2
    out[at + LEAD] = within(lead, 2) / 2
    out[at + LEAD_IN_CARDS] = within(hand + deck - their_hand - their_deck, 10) / 4
    out[at + END_IS_NEAR] = 2 / horizon
    out[at + LIMIT_IS_NEAR] = max(0, 30 - turns_left) / 15
    out[at + THEIR_HIDDEN] = min(their_hidden, 8) / 3
    out[at + MY_HIDDEN] = min(my_hidden, 8) / 3
    out[at + TIES_LAND] = facts[f.TIE_EFFECTS]


def encode_types(
    facts: Facts, out: Numbers, start: int, my_hidden: int, deck: int, their_hidden: int
) -> None:
    """Write the inputs for each type: what each side can expect of the other's hand."""
    my_pool, their_pool = my_hidden + deck, their_hidden + facts[f.THEIR_DECK]
    mine = theirs = 1e-6  # how many cards each side seems able to play
    for card_type in range(3):
        at = start + BY_TYPE * card_type
        # 1 if the side may play this type, and 0 if it is banned, which zeroes its inputs below.
        free, they_are_free = facts[f.MY_BAN] != card_type, facts[f.THEIR_BAN] != card_type
        held, shown = f.of_type(facts, f.HAND, card_type), f.of_type(facts, f.MY_KNOWN, card_type)
        my_unseen = held - shown + f.of_type(facts, f.DECK, card_type)
        known = f.of_type(facts, f.THEIR_KNOWN, card_type)
        unseen = f.of_type(facts, f.THEIR_UNSEEN, card_type)
        out[at + THEIR_SHARE] = they_are_free * (known + unseen * their_hidden / max(their_pool, 1))
        out[at + MY_SHARE] = free * (shown + my_unseen * my_hidden / max(my_pool, 1))
        theirs += out[at + THEIR_SHARE]
        mine += out[at + MY_SHARE]
        they_hold = f.chance_of_any(known, unseen, their_pool, their_hidden)
        i_hold = f.chance_of_any(shown, my_unseen, my_pool, my_hidden)
        out[at + THEY_MAY_PLAY] = 2 * they_are_free * they_hold - 1
        out[at + I_SEEM_ABLE] = 2 * free * i_hold - 1
        out[at + HELD] = min(held, 6) / 2
        out[at + I_CAN_PLAY] = free and held > 0
        out[at + I_AM_BANNED] = not free
        out[at + THEY_ARE_BANNED] = not they_are_free
    for card_type in range(3):
        at = start + BY_TYPE * card_type
        out[at + THEIR_SHARE] = 3 * out[at + THEIR_SHARE] / theirs - 1
        out[at + MY_SHARE] = 3 * out[at + MY_SHARE] / mine - 1


def encode_side(
    facts: Facts, out: Numbers, at: int, hand: int, deck: int, side: Stats, victim: Stats
) -> None:
    life = side.life
    out[at + LOG_LIFE] = log(max(life, 1)) / 2 - 0.5
    out[at + LIFE] = min(life, 40) / 15
    out[at + ON_1_LIFE] = life <= 1
    out[at + ON_2_LIVES] = life <= 2
    out[at + ON_3_LIVES] = life <= 3
    out[at + ON_5_LIVES] = life <= 5
    out[at + LOG_HAND] = 1.5 * log(max(hand, 0.5)) - 1.5
    out[at + ROOT_OF_DECK] = sqrt(deck) / 4
    out[at + DECK_IS_EMPTY] = deck == 0
    lethal = False
    for card in range(facts[f.KINDS]):
        if hand and facts[f.ALL_IN + card]:
            lethal |= outcome_of(facts, card, WINS, side, victim).damage >= victim.life
    out[at + ALL_IN_IS_LETHAL] = lethal


def within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
