"""Mind Reading Card Game: the four attacks."""

from ..play import Play
from .card import Attack


class Jab(Attack):
    """The plain attack."""

    __slots__ = ()
    id, name, order = "jab", "Jab", 0
    text = "1 damage"
    basic = True
    damage = 1

    def play_card(self, play: Play) -> None:
        """Deal damage.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)


class Flurry(Attack):
    """An attack that replaces itself."""

    __slots__ = ()
    id, name, order = "flurry", "Flurry", 1
    text = "2 damage; draw a card"
    damage = 2
    draws = 1

    def play_card(self, play: Play) -> None:
        """Deal damage and draw.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)
        play.draw(self.draws)


class Haymaker(Attack):
    """The hardest single blow."""

    __slots__ = ()
    id, name, order = "haymaker", "Haymaker", 2
    text = "3 damage"
    damage = 3

    def play_card(self, play: Play) -> None:
        """Deal damage.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)


class AllIn(Attack):
    """An attack that stakes the whole hand."""

    __slots__ = ()
    id, name, order = "all-in", "All-In", 3
    text = "1 damage, +1 per 2 cards discarded; win, lose or tie, discard your hand"
    damage = 1
    discards_per_damage = 2

    def show_card(self, play: Play) -> None:
        """Discard the rest of the hand, before anyone knows who wins.

        Args:
            play: This card's side of the exchange.
        """
        play.discard_hand()

    def play_card(self, play: Play) -> None:
        """Deal damage, and more for the cards that it cost.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage + play.discarded // self.discards_per_damage)
