"""A card as the general networks see it: its outcomes if it wins, ties and loses right now.

Nothing here reads a clause, so a new trigger or condition needs no new input. Each trait is scaled
to be near 1. The shipped weights depend on this layout, so changing it means training again.
"""

from typing import NamedTuple

from littlegames.mindreader.cards.resolve import (
    LOSES,
    MOST_OF_A_COUNTER,
    WINS,
    Outcome,
    Stats,
    poison_cost,
)

from .. import facts as f
from ..facts import Facts, Numbers
from ..outcomes import meeting, my_stats, outcome_of, speed_of, their_stats


class Holder(NamedTuple):
    """The side whose cards are described, and the side that they would be played against."""

    stats: Stats
    victim: Stats
    deck: int
    discards: int
    victim_deck: int
    shown: int  # where the facts count the cards that the victim knows to be in this hand


class CommonTraits(NamedTuple):
    """If the card wins: the things that most sets' cards do."""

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
    discards: float
    shown: float  # The opponent knows that it is in the hand.


class RareTraits(NamedTuple):
    """If the card wins: everything else."""

    lives_lost: float
    fatal_to_me: float
    shield: float
    power: float
    poison: float
    recovers: float
    burns: float
    robs: float
    unusual_return: float  # 1 for an attack or a throw that returns, -1 for a block that does not
    absorbed: float
    power_spent: float
    speed: float
    speed_by_damage: float
    dormant: float  # It has a clause that may act on another turn, but not on this one.


class Summary(NamedTuple):
    """If the card ties, or if it loses. Few cards do much then, so this is briefer."""

    damage: float
    lethal: float
    lives_gained: float
    counters: float
    cards_gained: float
    discards: float
    cards_they_lose: float
    bans: float


# Where each group begins among a card's traits.
COMMON, RARE = 0, len(CommonTraits._fields)
IF_TIED = RARE + len(RareTraits._fields)
IF_LOST = IF_TIED + len(Summary._fields)
TRAITS = IF_LOST + len(Summary._fields)


def flag(is_true: bool) -> float:
    return 1.0 if is_true else 0.0


def me_as_holder(facts: Facts) -> Holder:
    deck, discards = f.total(facts, f.DECK), facts[f.MY_DISCARDS]
    me, them = my_stats(facts), their_stats(facts)
    return Holder(me, them, deck, discards, facts[f.THEIR_DECK], f.MY_KNOWN)


def them_as_holder(facts: Facts) -> Holder:
    deck, discards = facts[f.THEIR_DECK], facts[f.THEIR_DISCARDS]
    me, them = my_stats(facts), their_stats(facts)
    return Holder(them, me, deck, discards, f.total(facts, f.DECK), f.THEIR_KNOWN)


def if_it_wins(facts: Facts, card: int, holder: Holder) -> Outcome:
    return outcome_of(facts, card, WINS, holder.stats, holder.victim)


def lives_to_take(holder: Holder) -> int:
    """The damage that would be a knockout."""
    return max(holder.victim.life - poison_cost(holder.victim), 1)


def common_traits(facts: Facts, card: int, holder: Holder, won: Outcome) -> CommonTraits:
    lives = lives_to_take(holder)
    damage = min(won.damage, lives)
    return CommonTraits(
        card=1.0,
        damage=min(damage, 12) / 2.5,
        share_of_lives=1.5 * damage / lives,
        lethal=flag(damage == lives),
        heals=min(won.heal, 12) / 2.5,
        draws=min(won.draws, holder.deck, 6) / 1.5,
        bans_attack=flag(won.ban == f.ATTACK),
        bans_block=flag(won.ban == f.BLOCK),
        bans_throw=flag(won.ban == f.THROW),
        disarms=float(cards_from_victim(won.disarms, holder)),
        steals=float(won.steals),
        probes=float(won.probes),
        discards=min(won.discards, 9) / 3,
        shown=flag(facts[holder.shown + card] > 0),
    )


def rare_traits(facts: Facts, card: int, holder: Holder, won: Outcome) -> RareTraits:
    me, speed = holder.stats, speed_of(facts, card)
    is_fatal = won.lives_lost > 0 and won.lives_lost + poison_cost(me) >= me.life + won.heal
    return RareTraits(
        lives_lost=min(won.lives_lost, 12) / 2.5,
        fatal_to_me=flag(is_fatal),
        shield=min(won.shield, MOST_OF_A_COUNTER - me.shield, 12) / 2.5,
        power=min(won.power, 12) / 2.5,
        poison=min(won.poison, lives_to_take(holder), 12) / 2.5,
        recovers=min(won.recovers, holder.discards + won.discards, 6) / 1.5,
        burns=min(won.burns, holder.victim_deck, 6) / 2,
        robs=float(cards_from_victim(won.robs, holder)),
        unusual_return=float(won.returns - (facts[f.TYPE + card] == f.BLOCK)),
        absorbed=min(won.absorbed, 12) / 2.5,
        power_spent=min(won.power_spent, 12) / 2.5,
        speed=float(speed),
        speed_by_damage=speed * min(won.damage, lives_to_take(holder), 12) / 2.5,
        dormant=flag(won.dormant > 0),
    )


def summary_of(outcome: Outcome, holder: Holder) -> Summary:
    lives = lives_to_take(holder)
    gained = min(outcome.draws, holder.deck) + min(outcome.recovers, holder.discards)
    gained += outcome.returns + outcome.steals + cards_from_victim(outcome.robs, holder)
    they_lose = cards_from_victim(outcome.disarms + outcome.robs, holder)
    return Summary(
        damage=min(outcome.damage, lives, 12) / 2.5,
        lethal=flag(outcome.damage >= lives),
        lives_gained=max(-12, min(outcome.heal - outcome.lives_lost, 12)) / 2.5,
        counters=min(outcome.shield + outcome.power + outcome.poison, 12) / 2.5,
        cards_gained=min(gained, 6) / 1.5,
        discards=min(outcome.discards, 9) / 3,
        cards_they_lose=they_lose + min(outcome.burns, holder.victim_deck, 6) / 2,
        bans=flag(outcome.ban != f.NO_TYPE),
    )


def cards_from_victim(wanted: int, holder: Holder) -> int:
    """How many of the `wanted` cards the victim's hand would lose, up to 4.

    An empty hand counts as one card, so that a card's traits do not jump whenever that hand
    empties.
    """
    return min(wanted, max(holder.victim.hand, 1), 4)


def add_traits(
    facts: Facts, card: int, holder: Holder, won: Outcome, weight: float, sums: Numbers, start: int
) -> None:
    """Add all of a card's traits, times `weight`, to the TRAITS places of `sums` from `start`."""
    add(sums, start + COMMON, common_traits(facts, card, holder, won), weight)
    add(sums, start + RARE, rare_traits(facts, card, holder, won), weight)
    for met, group in ((meeting(facts, card, card), IF_TIED), (LOSES, IF_LOST)):
        outcome = outcome_of(facts, card, met, holder.stats, holder.victim)
        if outcome.acted:
            add(sums, start + group, summary_of(outcome, holder), weight)


def price_of(facts: Facts, card: int, holder: Holder, prices: Numbers, start: int) -> float:
    """A card's score: each of its traits times that trait's price in `prices`, from `start` on."""
    won = if_it_wins(facts, card, holder)
    price = priced(prices, start + COMMON, common_traits(facts, card, holder, won))
    price += priced(prices, start + RARE, rare_traits(facts, card, holder, won))
    for met, group in ((meeting(facts, card, card), IF_TIED), (LOSES, IF_LOST)):
        outcome = outcome_of(facts, card, met, holder.stats, holder.victim)
        if outcome.acted:
            price += priced(prices, start + group, summary_of(outcome, holder))
    return price


def add(sums: Numbers, start: int, traits: tuple[float, ...], weight: float) -> None:
    for place, trait in enumerate(traits):
        if trait:
            sums[start + place] += trait * weight


def priced(prices: Numbers, start: int, traits: tuple[float, ...]) -> float:
    price = 0.0
    for place, trait in enumerate(traits):
        if trait:
            price += trait * prices[start + place]
    return price
