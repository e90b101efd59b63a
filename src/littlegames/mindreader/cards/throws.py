"""The four throws."""

from .card_types import Throw
from .effects import Ban, Damage, Draw, Heal, Probe


class Trip(Throw):
    """The plain throw."""

    __slots__ = ()
    name = "Trip"
    effects = (Damage(1),)
    basic = True


class Suplex(Throw):
    """A throw that leaves the opponent unable to block."""

    __slots__ = ()
    name = "Suplex"
    effects = (Damage(2), Draw(1), Ban("block"))


class Armlock(Throw):
    """A throw that leaves the opponent unable to attack."""

    __slots__ = ()
    name = "Armlock"
    effects = (Damage(1), Heal(2), Ban("attack"))


class MindProbe(Throw):
    """A throw that lays the opponent's hand open."""

    __slots__ = ()
    name = "Mind Probe"
    effects = (Damage(1), Probe(), Ban("throw"))
