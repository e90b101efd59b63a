"""What kind of mistake a choice was. Each is of one kind, the first that fits, so costs add up."""

from littlegames.bots.outlook import Outlook
from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import Action, Trigger

SELDOM = 0.05  # A card with less of `hard`'s mix than this is taken for a mistake.
KINDS = {
    "sound": "Played a card that hard plays too",
    "missed win": "Passed up a sure win",
    "fatal risk": "Risked losing at once, needlessly",
    "all in": "Threw other cards away, all in",
    "beats nothing": "Could beat no card of theirs",
    "wrong card": "Wrong card of a type that hard plays",
    "attack": "Attacked where hard seldom does",
    "block": "Blocked where hard seldom does",
    "throw": "Threw where hard seldom does",
}


def kind_of(view: View, played: Card, mix: dict[Card, float]) -> str:
    if mix[played] >= SELDOM:
        return "sound"
    outlook, best = Outlook(view), max(mix, key=lambda card: mix[card])
    if outlook.wins_for_sure(best) and not outlook.wins_for_sure(played):
        return "missed win"
    if outlook.replies_ending(played, "lost") and not outlook.replies_ending(best, "lost"):
        return "fatal risk"
    if _costs_the_hand(view, played):
        return "all in"
    if _can_beat_a_card(outlook, best) and not _can_beat_a_card(outlook, played):
        return "beats nothing"
    if sum(mix[card] for card in mix if card.type == played.type) >= SELDOM:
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
