"""Cards that win the game whatever the opponent does. Compiled like `facts`."""

from . import facts as f
from .facts import NO_CARD, Row


def wins_for_sure(facts: Row, card: int, hand_size: int) -> bool:
    """Whether a card wins the game in this exchange, against every reply that the view allows."""
    deadly = f.damage(facts, card, hand_size) >= facts[f.THEIR_LIFE]
    if not (deadly or facts[f.TURNS_LEFT] == 1 or facts[f.THEIR_DECK] == 0):
        return False
    hidden = facts[f.THEIR_HAND] - f.total(facts, f.THEIR_KNOWN)
    banned_unseen, may_have_none = 0, True
    for reply in range(facts[f.KINDS]):
        known, unseen = facts[f.THEIR_KNOWN + reply], facts[f.THEIR_UNSEEN + reply]
        if facts[f.TYPE + reply] == facts[f.THEIR_BAN]:
            banned_unseen += unseen
        elif known or (unseen and hidden):
            may_have_none = may_have_none and not known
            if not wins_against(facts, card, reply, hand_size):
                return False
    if may_have_none and banned_unseen >= hidden:
        return wins_against(facts, card, NO_CARD, hand_size)
    return True


def wins_against(facts: Row, card: int, reply: int, hand_size: int) -> bool:
    """Whether one exchange ends the game, with me ahead."""
    life, their_life = facts[f.MY_LIFE], facts[f.THEIR_LIFE]
    if acts(facts, card, reply):
        life += facts[f.HEALS + card]
        their_life -= f.damage(facts, card, hand_size)
    if acts(facts, reply, card):
        life -= f.damage(facts, reply, facts[f.THEIR_HAND])
        their_life += facts[f.HEALS + reply]
    won: bool = life > their_life and (
        their_life <= 0 or facts[f.TURNS_LEFT] == 1 or leaves_no_plays(facts, card, reply)
    )
    return won


def acts(facts: Row, card: int, other: int) -> bool:
    """Whether a card has its effects. A block needs an attack for that."""
    card_type = f.type_of(facts, card)
    idle = card_type == f.BLOCK and other == NO_CARD
    return f.lands(facts, card_type, f.type_of(facts, other)) and not idle


def leaves_no_plays(facts: Row, card: int, reply: int) -> bool:
    """Whether both decks are empty, and neither side can have a legal card after this exchange."""
    if facts[f.THEIR_DECK] or f.total(facts, f.DECK):
        return False
    my_ban = facts[f.BANS + reply] if acts(facts, reply, card) else f.NO_TYPE
    their_ban = facts[f.BANS + card] if acts(facts, card, reply) else f.NO_TYPE
    mine = theirs = 0  # the cards in hand that those bans leave free
    for kind in range(facts[f.KINDS]):
        their_copies = facts[f.THEIR_KNOWN + kind] + facts[f.THEIR_UNSEEN + kind]
        mine += facts[f.HAND + kind] * (facts[f.TYPE + kind] != my_ban)
        theirs += their_copies * (facts[f.TYPE + kind] != their_ban)
    if not is_stranded(facts, card, reply, f.total(facts, f.HAND), mine, my_ban):
        return False
    return is_stranded(facts, reply, card, facts[f.THEIR_HAND], theirs, their_ban)


def is_stranded(facts: Row, card: int, other: int, held: int, free: int, ban: int) -> bool:
    """Whether a hand of `held` cards, `free` of them not under the coming ban, is left no play."""
    if card != NO_CARD:
        held, free = held - 1, free - (facts[f.TYPE + card] != ban)
        if facts[f.ALL_IN + card]:
            held = free = 0
    if acts(facts, card, other):
        if facts[f.TYPE + card] == f.BLOCK:  # It returns.
            return False
        if facts[f.STEALS + card] and other != NO_CARD:
            held, free = held + 1, free + (facts[f.TYPE + other] != ban)
    return free == 0 or (held == 1 and acts(facts, other, card) and facts[f.DISARMS + other] > 0)
