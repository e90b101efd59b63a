"""Inputs for the chance that a hand can play each kind of threat, by type.

A side plays only one card a turn, so its best card of each type matters more than its hand's sum.
"""

from typing import NamedTuple

from littlegames.mindreader.cards.resolve import Outcome

from .. import facts as f
from ..facts import Facts, Numbers
from .traits import Holder, lives_to_take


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


def threats_of(won: Outcome, holder: Holder) -> Threats:
    victim_life = lives_to_take(holder)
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


def add_mine(
    facts: Facts, card: int, threats: Threats, share: float, out: Numbers, at: int
) -> None:
    """Add one of my cards' threats to MY_HAND and MY_SEEMING_HAND, counted from `at`."""
    if facts[f.TYPE + card] != facts[f.MY_BAN]:
        held, undrawn, shown = facts[f.HAND + card], facts[f.DECK + card], facts[f.MY_KNOWN + card]
        start = at + THREATS * facts[f.TYPE + card]
        add(out, start + MY_HAND, threats, 1.0 if held else 0.0)
        add(out, start + MY_SEEMING_HAND, threats, in_hand(shown, held + undrawn, share))


def add_theirs(
    facts: Facts, card: int, threats: Threats, share: float, out: Numbers, at: int
) -> None:
    if facts[f.TYPE + card] != facts[f.THEIR_BAN]:
        chance = in_hand(facts[f.THEIR_KNOWN + card], facts[f.THEIR_UNSEEN + card], share)
        add(out, at + THEIR_HAND + THREATS * facts[f.TYPE + card], threats, chance)


def encode_lives(facts: Facts, out: Numbers, at: int) -> None:
    life, their_life = max(facts[f.MY_LIFE], 1), max(facts[f.THEIR_LIFE], 1)
    out[at + MY_FRAILTY], out[at + THEIR_FRAILTY] = 2 / life, 2 / their_life
    out[at + SHARE_OF_LIVES] = 2 * (life - their_life) / (life + their_life)


def in_hand(known: int, unseen: int, share: float) -> float:
    """Roughly the chance that a hand holds a copy, treating the unseen copies as independent."""
    return 1.0 if known else 1 - (1 - share) ** unseen


def add(out: Numbers, start: int, threats: Threats, chance: float) -> None:
    """Raise the chance of each threat that a card poses. `chance` is that of its being in hand."""
    if chance:
        for at, posed in enumerate(threats, start):
            if posed:
                out[at] += chance * (1 - out[at])
