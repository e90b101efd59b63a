"""What kind of mistake a choice was. Each is of one kind, the first that fits, so costs add up."""

from littlegames.bots.coach.verdict import Verdict
from littlegames.bots.outlook import Outlook
from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import Action, Trigger

KINDS = {
    "sound": "You played a good card, though small differences add up",
    "missed win": "You passed up a sure win",
    "fatal risk": "You risked losing on that very turn, when you did not have to",
    "all in": "You went all in, which discards the rest of your hand",
    "beats nothing": "You played a card that could not beat any of theirs",
    "wrong card": "You had a stronger card of the same type",
    "attack": "You attacked when a block or a throw was stronger",
    "block": "You blocked when an attack or a throw was stronger",
    "throw": "You threw when an attack or a block was stronger",
}


def kind_of(view: View, played: Card, verdict: Verdict) -> str:
    """One of `KINDS`, for a card that was played in the position that `verdict` judges."""
    if played in verdict.right:
        return "sound"
    if verdict.forced_wins and played not in verdict.forced_wins:
        return "missed win"
    outlook, best = Outlook(view), verdict.best
    if outlook.replies_ending(played, "lost") and not outlook.replies_ending(best, "lost"):
        return "fatal risk"
    if _costs_the_hand(view, played):
        return "all in"
    if _can_beat_a_card(outlook, best) and not _can_beat_a_card(outlook, played):
        return "beats nothing"
    if any(card.type == played.type for card in verdict.better_than(played)):
        return "wrong card"
    return played.type


def _costs_the_hand(view: View, card: Card) -> bool:
    """Whether playing it now discards the rest of the hand, however the exchange goes."""
    return any(
        (clause.action, clause.trigger) == (Action.DISCARD_HAND, Trigger.ALWAYS)
        and view.holds(clause)
        for clause in card.clauses
    )


def _can_beat_a_card(outlook: Outlook, card: Card) -> bool:
    return any(card.beats(reply) for reply in outlook.replies if reply)
