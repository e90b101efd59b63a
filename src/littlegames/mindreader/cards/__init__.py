"""Cards: what they say, what that comes to, and the classic twelve."""

from collections.abc import Iterable

from .card import LONGEST_CARD_NAME, Attack, Block, Card, Playable, Throw, make_card, spelling_of
from .classic import CLASSIC_FIGURES
from .clauses import TYPES, Action, Clause, Condition, Trigger
from .effects import Ban, Damage, Draw, ForceDiscard, Heal, Probe, StakeHand, Steal
from .figures import FIGURE_COLUMNS, Figures
from .resolve import COUNTERS
from .text import read_text

__all__ = ["CARDS", "TYPES", "Attack", "Block", "Card", "Figures", "Playable", "Throw", "make_card"]
__all__ += ["COUNTERS", "Action", "Clause", "Condition", "Trigger", "read_text"]
__all__ += ["Ban", "Damage", "Draw", "ForceDiscard", "Heal", "Probe", "StakeHand", "Steal"]
__all__ += ["FIGURE_COLUMNS", "LONGEST_CARD_NAME", "spelling_of"]

CARDS = tuple(
    make_card(name, card_type, figures)
    for card_type, of_type in CLASSIC_FIGURES.items()
    for name, figures in of_type.items()
)
"""The twelve classic cards, one of each: the attacks, then the blocks, then the throws."""

BY_ID = {card.id: card for card in CARDS}
BEATS = {card.type: other.type for card in CARDS for other in CARDS if card.beats(other)}
BEATEN_BY = {loser: winner for winner, loser in BEATS.items()}


def find_card(words: str, cards: Iterable[Card] = CARDS) -> Card | None:
    """Look a card up by its id or name, in any case, with any spaces or hyphens."""
    # No id is this long, and normalising a long text is slow.
    if len(words) > 20 * LONGEST_CARD_NAME:
        return None
    typed = spelling_of(words)
    found = (card for card in cards if typed in (spelling_of(card.id), spelling_of(card.name)))
    return next(found, None)
