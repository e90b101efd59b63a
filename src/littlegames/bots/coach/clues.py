"""The facts that bear on a card: a ban, a known card, a count, the race to run out.

Each gives a sentence where it holds, and otherwise None.
"""

from collections.abc import Sequence
from itertools import groupby

from littlegames.mindreader import Card, Side
from littlegames.mindreader.cards import BEATEN_BY, BEATS
from littlegames.mindreader.wording import count, list_cards

from ..outlook import Outlook
from .phrases import one

LOPSIDED = 1.2  # A type that outnumbers another by less is no guide.


def unbeatable(outlook: Outlook, card: Card) -> str | None:
    if outlook.of_type(threat := BEATEN_BY[card.type]):
        return None
    fact = f"They {lack(outlook.view.opponent, threat)}, so nothing beats {card.label}"
    tie_effects = outlook.view.rules.tie_effects
    landing = [reply for reply in outlook.of_type(card.type) if reply.lands(card, tie_effects)]
    if worst := max(map(outlook.their_damage, landing), default=0):
        return f"{fact}, but a tied {card.type} lands too, for up to {worst} damage."
    return f"{fact}."


def beats_nothing(outlook: Outlook, card: Card) -> str | None:
    if outlook.of_type(prey := BEATS[card.type]):
        return None
    return f"They {lack(outlook.view.opponent, prey)}, so {card.label} beats no card of theirs."


def held(outlook: Outlook, card_type: str) -> list[Card]:
    """The cards of a type that they surely hold, and may play."""
    possible = outlook.of_type(card_type)
    return [card for card in outlook.view.opponent.surely_held if card in possible]


def known(outlook: Outlook, card: Card) -> str | None:
    prey, threats = held(outlook, BEATS[card.type]), held(outlook, BEATEN_BY[card.type])
    parts = [f"{_named(prey)}, which {card.label} beats"] if prey else []
    if threats:
        verb = "beat" if threats[1:] else "beats"
        parts.append(f"{_named(threats)}, which {verb} {'it' if prey else card.label}")
    if not parts and (ties := held(outlook, card.type)):
        parts.append(f"{_named(ties)}, which cannot beat your {card.label}")
    return f"They hold {', and '.join(parts)}." if parts else None


def exposed(outlook: Outlook, card: Card) -> str | None:
    """For a card that beats their answer to one that they know of."""
    me, answer = outlook.view.me, BEATS[card.type]
    bait = [each for each in me.surely_held if each.type == BEATS[answer] != me.banned]
    if not (bait and outlook.of_type(answer)):
        return None
    return f"They know you hold {_named(bait)}, and {card.label} beats their answer, {one(answer)}."


def outnumbers(outlook: Outlook, card_type: str, other: str) -> str | None:
    """For two types that they might play, if the first is much the commoner."""
    them = outlook.view.opponent
    if them.hand_size == len(them.surely_held) or them.banned in (card_type, other):
        return None
    many, few = (sum(card.type == each for card in them.unseen) for each in (card_type, other))
    if not 0 < LOPSIDED * few <= many:
        return None
    return f"Their unseen cards include {count(many, card_type)} and only {count(few, other)}."


def race(outlook: Outlook) -> str | None:
    me, them = outlook.view.me, outlook.view.opponent
    if me.deck_size and them.deck_size:
        return None
    mine, theirs = (side.hand_size + side.deck_size for side in (me, them))
    return (
        f"You have {count(mine, 'card')} left to their {theirs}, "
        "and whoever runs out first loses every exchange after that."
    )


def lack(side: Side, card_type: str) -> str:
    """Why a side cannot play a type."""
    return f"may not {card_type}" if side.banned == card_type else f"hold no {card_type}"


def _named(cards: Sequence[Card]) -> str:
    """Cards of one type: one or two kinds by name, and more by their number."""
    names = [list_cards(copies) for _, copies in groupby(cards)]
    return count(len(cards), cards[0].type) if names[2:] else " and ".join(names)
