"""Inputs for the chance that a hand can play each kind of threat, by type.

A side plays one card, not its hand's sum, so its best of each type sets the stakes of a turn.
"""

from typing import NamedTuple

from .. import facts as f
from ..facts import Row
from .traits import Holder, if_it_wins, lives_to_take, me_as_holder, them_as_holder


class Threats(NamedTuple):
    """What a card would do if it won now. Its swing adds up its damage, healing and counters."""

    lethal: bool
    halves_lives: bool
    swings_1: bool
    swings_2: bool
    swings_3: bool
    swings_4: bool
    heals: bool
    bans: bool


THREATS = len(Threats._fields)
HAND = 3 * THREATS
MY_HAND, MY_SEEMING_HAND, THEIR_HAND, LIVES = range(0, 4 * HAND, HAND)
MY_FRAILTY, THEIR_FRAILTY, SHARE_OF_LIVES, FOR_LIVES = range(4)
INPUTS = LIVES + FOR_LIVES


def threats_of(facts: Row, card: int, holder: Holder) -> Threats:
    won, victim_life = if_it_wins(facts, card, holder), lives_to_take(holder)
    damage = min(won.damage, victim_life)
    swing = damage + won.heal + won.absorbed + won.shield + won.power + won.poison
    return Threats(
        lethal=damage == victim_life,
        halves_lives=2 * damage >= victim_life,
        swings_1=swing >= 1,
        swings_2=swing >= 2,
        swings_3=swing >= 3,
        swings_4=swing >= 4,
        heals=won.heal + won.shield > 0,
        bans=won.ban != f.NO_TYPE,
    )


def encode(facts: Row, out: Row, at: int) -> None:
    """Fill INPUTS places of `out` from `at` on, which must be zero."""
    encode_mine(facts, out, at)
    encode_theirs(facts, out, at)
    encode_lives(facts, out, at + LIVES)


def encode_mine(facts: Row, out: Row, at: int) -> None:
    """Fill the places before THEIR_HAND."""
    me, share = me_as_holder(facts), f.my_hidden_share(facts)
    for card in range(facts[f.KINDS]):
        held, undrawn, shown = facts[f.HAND + card], facts[f.DECK + card], facts[f.MY_KNOWN + card]
        if (held or undrawn) and facts[f.TYPE + card] != facts[f.MY_BAN]:
            threats = threats_of(facts, card, me)
            start = at + THREATS * facts[f.TYPE + card]
            add(out, start + MY_HAND, threats, 1.0 * (held > 0))
            add(out, start + MY_SEEMING_HAND, threats, in_hand(shown, held + undrawn, share))


def encode_theirs(facts: Row, out: Row, at: int) -> None:
    them, share = them_as_holder(facts), f.hidden_share(facts)
    for card in range(facts[f.KINDS]):
        known, unseen = facts[f.THEIR_KNOWN + card], facts[f.THEIR_UNSEEN + card]
        if (known or unseen) and facts[f.TYPE + card] != facts[f.THEIR_BAN]:
            threats = threats_of(facts, card, them)
            start = at + THREATS * facts[f.TYPE + card]
            add(out, start + THEIR_HAND, threats, in_hand(known, unseen, share))


def encode_lives(facts: Row, out: Row, at: int) -> None:
    life, their_life = max(facts[f.MY_LIFE], 1), max(facts[f.THEIR_LIFE], 1)
    out[at + MY_FRAILTY], out[at + THEIR_FRAILTY] = 2 / life, 2 / their_life
    out[at + SHARE_OF_LIVES] = 2 * (life - their_life) / (life + their_life)


def in_hand(known: int, unseen: int, share: float) -> float:
    """Roughly the chance of a copy in hand, as if each unseen one were there by luck of its own."""
    return 1.0 if known else 1 - (1 - share) ** unseen


def add(out: Row, start: int, threats: Threats, chance: float) -> None:
    """Allow for one more card, which is in the hand with this chance."""
    if chance:
        for at, posed in enumerate(threats, start):
            if posed:
                out[at] += chance * (1 - out[at])
