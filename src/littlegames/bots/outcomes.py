"""What each card would do if it were played now, worked out from a row of facts.

Like `facts`, this is compiled unchanged by the simulator.
"""

from littlegames.mindreader.cards.resolve import (
    NOTHING,
    PLAIN,
    SPEED,
    Outcome,
    Stats,
    life_after,
    meeting_of,
    resolve,
)

from . import facts as f
from .facts import NO_CARD, Facts


def my_stats(facts: Facts) -> Stats:
    return Stats(
        facts[f.MY_LIFE],
        max(f.total(facts, f.HAND) - 1, 0),
        facts[f.MY_COUNTERS],
        facts[f.MY_COUNTERS + 1],
        facts[f.MY_COUNTERS + 2],
        facts[f.MY_LAST_RESULT],
        facts[f.MY_LAST_TYPE],
    )


def their_stats(facts: Facts) -> Stats:
    return Stats(
        facts[f.THEIR_LIFE],
        max(facts[f.THEIR_HAND] - 1, 0),
        facts[f.THEIR_COUNTERS],
        facts[f.THEIR_COUNTERS + 1],
        facts[f.THEIR_COUNTERS + 2],
        facts[f.THEIR_LAST_RESULT],
        facts[f.THEIR_LAST_TYPE],
    )


def speed_of(facts: Facts, card: int) -> int:
    speed: int = PLAIN if card == NO_CARD else facts[facts[f.SCRIPT + card] + SPEED]
    return speed


def meeting(facts: Facts, card: int, other: int) -> int:
    """How `card` meets `other`, such as WINS or TIES. Either may be NO_CARD."""
    card_type, other_type = f.type_of(facts, card), f.type_of(facts, other)
    speed, other_speed = speed_of(facts, card), speed_of(facts, other)
    return meeting_of(card_type, speed, other_type, other_speed, facts[f.TIE_EFFECTS] > 0)


def outcome_of(facts: Facts, card: int, met: int, player: Stats, victim: Stats) -> Outcome:
    """What a card does in the hands of `player`, who may be either side."""
    if card == NO_CARD:
        return NOTHING
    return resolve(facts, facts[f.SCRIPT + card], met, player, victim)


def may_win_now(facts: Facts, card: int, me: Stats, them: Stats) -> bool:
    """Whether every reply leaves me with more lives, and might end the game.

    A knockout or the turn limit surely ends it. With both decks empty it may end for lack of plays,
    which the caller must check by playing the exchange out.
    """
    for place in range(facts[f.KINDS] + 1):
        reply = place if place < facts[f.KINDS] else NO_CARD
        if f.may_reply(facts, reply):
            mine = outcome_of(facts, card, meeting(facts, card, reply), me, them)
            theirs = outcome_of(facts, reply, meeting(facts, reply, card), them, me)
            life, their_life = life_after(me, mine, theirs), life_after(them, theirs, mine)
            if life <= their_life:
                return False
            if their_life > 0 and facts[f.TURNS_LEFT] > 1 and not f.decks_are_empty(facts):
                return False
    return True
