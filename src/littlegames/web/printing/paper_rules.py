"""Rules that the program enforces, and that players on paper must be told.

A sheet has only those that its deck needs.
"""

from collections.abc import Collection

from littlegames.mindreader import Card
from littlegames.mindreader.cards import Action
from littlegames.mindreader.cards.clauses import BANS

OWN_DISCARDS = {Action.DISCARD, Action.DISCARD_HAND}
COUNTERS = {Action.SHIELD, Action.POWER, Action.POISON}
AT_RANDOM = {Action.DISCARD, Action.RECOVER, Action.DISARM, Action.BURN_DECK, Action.ROB}
# Each ruling, and the actions that call for it.
RULINGS = {
    "Lives may rise above the number that you began with.": {Action.HEAL},
    "A card that you may not play next turn is not legal, for that turn only.": set(BANS.values()),
    "A card that joins your hand counts as your own. Sort the decks out after the game.": {
        Action.STEAL,
        Action.ROB,
    },
    "A hand is shown after the card's other effects, and before the next turn's draw.": {
        Action.PROBE
    },
    "Damage per cards discarded counts the cards that you discard from your hand for this card. "
    "It does not count the card played, and it rounds down.": {Action.DAMAGE_PER_DISCARD},
    "Every card that moves is shown to both players, except one that is drawn. If there are too "
    "few cards, move as many as there are.": AT_RANDOM,
    "Keep count of your counters where both players can see them. They start at 0.": COUNTERS,
}
# What happens in an exchange, in order, and the actions that take part in each step.
STEPS = {
    "your own discards": OWN_DISCARDS,
    "damage": {Action.DAMAGE, Action.DAMAGE_PER_DISCARD},
    "other changes to lives": {Action.HEAL, Action.LOSE_LIVES, Action.POISON},
    "new counters": COUNTERS,
    "taking the opposing card": {Action.STEAL},
    "returning to the hand": {Action.RETURN},
    "draws": {Action.DRAW},
    "taking from your discards": {Action.RECOVER},
    "the opponent's discards from their deck": {Action.BURN_DECK},
    "the opponent's discards from their hand": {Action.DISARM},
    "taking from the opponent's hand": {Action.ROB},
    "seeing a hand": {Action.PROBE},
}


def rulings_for(cards: Collection[Card]) -> list[str]:
    actions = {clause.action for card in cards for clause in card.clauses}
    rulings = [ruling for ruling, about in RULINGS.items() if about & actions]
    steps = [step for step, about in STEPS.items() if about & actions]
    if len(steps) > 1:
        rulings.append(f"Both cards act together, in this order: {'; '.join(steps)}.")
    return rulings
