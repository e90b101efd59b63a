"""Mind Reading Card Game: the four blocks."""

from ..play import Play
from .card import Block


class Guard(Block):
    """The plain block."""

    __slots__ = ()
    id, name, order = "guard", "Guard", 4
    text = "returns to your hand"
    basic = True

    def play_card(self, play: Play) -> None:
        """Return.

        Args:
            play: This card's side of the exchange.
        """
        play.return_to_hand()


class SecondWind(Block):
    """A block that heals."""

    __slots__ = ()
    id, name, order = "second-wind", "Second Wind", 5
    text = "returns; gain 2 lives"
    heals = 2

    def play_card(self, play: Play) -> None:
        """Return, and heal if an attack was blocked.

        Args:
            play: This card's side of the exchange.
        """
        play.return_to_hand()
        if play.opposed:
            play.heal(self.heals)


class Disarm(Block):
    """A block that costs the attacker a card."""

    __slots__ = ()
    id, name, order = "disarm", "Disarm", 6
    text = "returns; opponent discards a random card"
    disarms = True

    def play_card(self, play: Play) -> None:
        """Return, and disarm if an attack was blocked.

        Args:
            play: This card's side of the exchange.
        """
        play.return_to_hand()
        if play.opposed:
            play.disarm()


class Pickpocket(Block):
    """A block that keeps what it stops."""

    __slots__ = ()
    id, name, order = "pickpocket", "Pickpocket", 7
    text = "returns; the blocked attack joins your hand"
    steals = True

    def play_card(self, play: Play) -> None:
        """Return, and take the attack if one was blocked.

        Args:
            play: This card's side of the exchange.
        """
        play.return_to_hand()
        if play.opposed:
            play.steal()
