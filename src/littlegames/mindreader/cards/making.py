"""Cards that are made from figures, as a card table gives them."""

from functools import lru_cache
from typing import Any

from .card import Card
from .card_types import Attack, Block, Throw
from .effects import effects_of
from .figures import Figures
from .naming import id_of

TYPE_CLASSES = {"attack": Attack, "block": Block, "throw": Throw}


@lru_cache(maxsize=4096)  # A set that is read again gets the very cards, which compare at once.
def make_card(name: str, card_type: str, figures: Figures, card_id: str = "") -> Card:
    """Make a card just as a few-line subclass of its type would."""
    body: dict[str, Any] = {"__slots__": (), "name": name, "effects": effects_of(figures)}
    body["id"] = card_id or id_of(name)
    # The class is in no module, so a pickle says how to make it again.
    body["__reduce__"] = lambda card: (make_card, (name, card_type, figures, card_id))
    card: Card = type("TableCard", (TYPE_CLASSES[card_type],), body)()
    return card


def renamed(card: Card, name: str) -> Card:
    if not card.has_own_code:
        return make_card(name, card.type, card.figures)
    twin: Card = type(type(card).__name__, (type(card),), {"name": name, "text": card.text})()
    return twin
