"""What the keywords on cards mean, so that every screen and the printed rules say the same."""

from collections.abc import Iterable, Iterator

from .cards import Action, Card, Clause, Trigger
from .cards.clauses import TRIGGERS
from .cards.resolve import MOST_OF_A_COUNTER

CONDITION = "condition"
_AS_A_COUNTER = f"It counts from the turn after it is gained, and stops at {MOST_OF_A_COUNTER}."
MEANINGS = {
    "shield": "Damage uses up a player's shield, point for point, before it takes any lives. "
    f"Shield does not stop poison, or lives that a card tells you to lose. {_AS_A_COUNTER}",
    "power": "Your power is added to the next damage that your card deals, and is then all spent. "
    f"{_AS_A_COUNTER}",
    "poison": "A player with poison loses 1 life in each exchange, and the poison then falls by 1. "
    f"{_AS_A_COUNTER}",
    "fast": "A fast card beats a card of its own type, unless that one is fast too.",
    "slow": "A slow card loses to a card of its own type, unless that one is slow too.",
    TRIGGERS[Trigger.LOSES].words: "This part of the card acts only when the card loses.",
    TRIGGERS[Trigger.TIES].words: "This part of the card acts only when the card ties.",
    TRIGGERS[Trigger.ALWAYS].words: "This part of the card acts however the exchange goes.",
    CONDITION: 'A part with "if you..." or "if opponent..." acts only if that is also true as '
    "the cards are shown, before either of them has acted.",
}
_ACTION_KEYWORDS = {
    Action.SHIELD: "shield",
    Action.POWER: "power",
    Action.POISON: "poison",
    Action.FAST: "fast",
    Action.SLOW: "slow",
}


def keywords_of(cards: Iterable[Card]) -> dict[str, str]:
    """Each keyword that these cards use, with its meaning.

    A card that fits the columns of a table, as the classic ones do, needs none explained.
    """
    clauses = [clause for card in cards if not card.fits_columns for clause in card.clauses]
    used = {word for clause in clauses for word in _keywords_in(clause)}
    return {word: meaning for word, meaning in MEANINGS.items() if word in used}


def _keywords_in(clause: Clause) -> Iterator[str]:
    if clause.trigger in TRIGGERS:
        yield TRIGGERS[clause.trigger].words
    if clause.condition_text:
        yield CONDITION
    if clause.action in _ACTION_KEYWORDS:
        yield _ACTION_KEYWORDS[clause.action]
