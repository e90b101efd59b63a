"""Mind Reading Card Game: the house rules and their limits."""

from dataclasses import dataclass

from .cards import CARDS, Card

LIMITS = {
    "lives": (1, 100),
    "hand": (0, 20),
    "basics": (0, 12),
    "specials": (0, 12),
    "max_turns": (1, 1000),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The settings of a game. The defaults are the assignment's."""

    lives: int = 10
    hand: int = 3
    basics: int = 3
    specials: int = 3
    tie_effects: bool = False
    max_turns: int = 200

    def __post_init__(self) -> None:
        """Check the settings.

        Raises:
            ValueError: If one is out of range; the message names it.
        """
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if type(value) is not int or not least <= value <= most:
                raise ValueError(
                    f"{name} must be a whole number from {least} to {most}, not {value!r:.40}"
                )
        if type(self.tie_effects) is not bool:
            raise ValueError(f"tie_effects must be true or false, not {self.tie_effects!r:.40}")
        if len(self.deck()) <= self.hand:
            raise ValueError(
                f"the deck must be larger than the starting hand, but basics={self.basics} and "
                f"specials={self.specials} make {len(self.deck())} cards for hand={self.hand}"
            )

    def deck(self) -> list[Card]:
        """Build one player's deck.

        Returns:
            A new list of its cards, sorted.
        """
        return [card for card in CARDS for _ in range(self.basics if card.basic else self.specials)]
