"""Mind Reading Card Game: the four throws."""

from ..play import Play
from .card import Throw


class Trip(Throw):
    """The plain throw."""

    __slots__ = ()
    id, name, order = "trip", "Trip", 8
    text = "1 damage"
    basic = True
    damage = 1

    def play_card(self, play: Play) -> None:
        """Deal damage.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)


class Suplex(Throw):
    """A throw that leaves the opponent unable to block."""

    __slots__ = ()
    id, name, order = "suplex", "Suplex", 9
    text = "2 damage; draw a card; opponent may not block next turn"
    damage = 2
    draws = 1
    bans = "block"

    def play_card(self, play: Play) -> None:
        """Deal damage, draw and ban blocks.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)
        play.draw(self.draws)
        play.ban(self.bans)


class Armlock(Throw):
    """A throw that leaves the opponent unable to attack."""

    __slots__ = ()
    id, name, order = "armlock", "Armlock", 10
    text = "1 damage; gain 2 lives; opponent may not attack next turn"
    damage = 1
    heals = 2
    bans = "attack"

    def play_card(self, play: Play) -> None:
        """Deal damage, heal and ban attacks.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)
        play.heal(self.heals)
        play.ban(self.bans)


class MindProbe(Throw):
    """A throw that lays the opponent's hand open."""

    __slots__ = ()
    id, name, order = "mind-probe", "Mind Probe", 11
    text = "1 damage; see opponent's hand; opponent may not throw next turn"
    damage = 1
    probes = True
    bans = "throw"

    def play_card(self, play: Play) -> None:
        """Deal damage, look at the hand and ban throws.

        Args:
            play: This card's side of the exchange.
        """
        play.hurt(self.damage)
        play.probe()
        play.ban(self.bans)
