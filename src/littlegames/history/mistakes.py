"""What kind of mistake a choice was. Each is of one kind, the first that fits, so costs add up."""

from littlegames.bots.outlook import Outlook
from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import BEATS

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
    if played.figures.all_in:
        return "all in"
    if outlook.of_type(BEATS[best.type]) and not outlook.of_type(BEATS[played.type]):
        return "beats nothing"
    if sum(mix[card] for card in mix if card.type == played.type) >= SELDOM:
        return "wrong card"
    return played.type
