"""The twelve classic cards, in three levels of class."""

from collections.abc import Iterable

from .attacks import AllIn, Flurry, Haymaker, Jab
from .blocks import Disarm, Guard, Pickpocket, SecondWind
from .card import NO_EFFECT, ORDERED, Card
from .card_types import Attack, Block, Throw
from .effects import Ban, Damage, Draw, ForceDiscard, Heal, Probe, StakeHand, Steal
from .figures import MOST, TYPES, Figures, all_in_bonus
from .making import make_card, renamed
from .naming import LONGEST_CARD_NAME, spelling_of
from .playable import Playable
from .throws import Armlock, MindProbe, Suplex, Trip

__all__ = ["CARDS", "Attack", "Block", "Card", "Playable", "Throw"]
__all__ += ["Ban", "Damage", "Draw", "ForceDiscard", "Heal", "Probe", "StakeHand", "Steal"]
__all__ += ["LONGEST_CARD_NAME", "MOST", "NO_EFFECT", "TYPES", "Figures", "all_in_bonus"]
__all__ += ["make_card", "renamed", "spelling_of"]

ORDERED.extend([Jab(), Flurry(), Haymaker(), AllIn()])
ORDERED.extend([Guard(), SecondWind(), Disarm(), Pickpocket()])
ORDERED.extend([Trip(), Suplex(), Armlock(), MindProbe()])
for _card in ORDERED:
    _card.take_place()

CARDS = tuple(ORDERED)
BY_ID = {card.id: card for card in CARDS}
BEATS = {card.type: other.type for card in CARDS for other in CARDS if card.beats(other)}
BEATEN_BY = {loser: winner for winner, loser in BEATS.items()}


def find_card(words: str, cards: Iterable[Card] = CARDS) -> Card | None:
    """Look a card up by its id or name, in any case, with any spaces or hyphens."""
    if len(words) > 20 * LONGEST_CARD_NAME:  # No id is as long, and folding long text is slow.
        return None
    typed = spelling_of(words)
    found = (card for card in cards if typed in (spelling_of(card.id), spelling_of(card.name)))
    return next(found, None)
