"""Mind Reading Card Game: the twelve cards, in three levels of class."""

from .attacks import AllIn, Flurry, Haymaker, Jab
from .blocks import Disarm, Guard, Pickpocket, SecondWind
from .card import Attack, Block, Card, Throw
from .playable import Playable
from .throws import Armlock, MindProbe, Suplex, Trip

__all__ = ["CARDS", "Attack", "Block", "Card", "Playable", "Throw"]

TYPES = ("attack", "block", "throw")
CARDS: tuple[Card, ...] = (
    *(Jab(), Flurry(), Haymaker(), AllIn()),
    *(Guard(), SecondWind(), Disarm(), Pickpocket()),
    *(Trip(), Suplex(), Armlock(), MindProbe()),
)
BY_ID = {card.id: card for card in CARDS}


def find_card(words: str) -> Card | None:
    """Look a card up as a person would type it.

    Args:
        words: Its id or name, in any case, with any spaces or hyphens.

    Returns:
        The card, or None if there is no such card.
    """
    letters = "".join(filter(str.isalnum, words.casefold()))
    return next((card for card in CARDS if card.id.replace("-", "") == letters), None)
