"""From how much a level likes each card to how often it plays it. Compiled like `facts`."""

from math import exp

from . import facts as f
from .facts import NO_CARD, SLOTS, Row


def fill_mix(facts: Row, logits: Row, mix: Row) -> None:
    """Give each slot its chance of being played: only sure wins, if there are any."""
    hand_size, sure = f.total(facts, f.HAND), False
    for card in range(SLOTS):
        mix[card] = 0.0
        if f.playable(facts, card) and wins_for_sure(facts, card, hand_size):
            mix[card], sure = 1.0, True
    best, weight = -1e30, 0.0
    for card in range(facts[f.KINDS]):
        if not sure and f.playable(facts, card):
            mix[card] = 1.0
        if mix[card]:
            best = max(best, logits[card])
    for card in range(facts[f.KINDS]):
        if mix[card]:
            mix[card] = exp(logits[card] - best)
            weight += mix[card]
    for card in range(facts[f.KINDS] if weight else 0):
        mix[card] /= weight


def wins_for_sure(facts: Row, card: int, hand_size: int) -> bool:
    """Whether a card wins the game in this exchange, against every reply that the view allows."""
    if facts[f.TURNS_LEFT] > 1 and f.damage(facts, card, hand_size) < facts[f.THEIR_LIFE]:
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
    """Whether one exchange ends the game, by knockout or at the turn limit, with me ahead."""
    mine, theirs = f.type_of(facts, card), f.type_of(facts, reply)
    life, their_life = facts[f.MY_LIFE], facts[f.THEIR_LIFE]
    if f.lands(facts, mine, theirs) and not (mine == f.BLOCK and reply == NO_CARD):
        life += facts[f.HEALS + card]
        their_life -= f.damage(facts, card, hand_size)
    if f.lands(facts, theirs, mine):
        life -= f.damage(facts, reply, facts[f.THEIR_HAND])
        their_life += facts[f.HEALS + reply]
    won: bool = life > their_life and (their_life <= 0 or facts[f.TURNS_LEFT] == 1)
    return won
