"""The four blocks."""

from .card_types import Block
from .effects import ForceDiscard, Heal, Steal


class Guard(Block):
    """The plain block, which only does what all blocks do."""

    __slots__ = ()
    name = "Guard"
    basic = True


class SecondWind(Block):
    """A block that heals."""

    __slots__ = ()
    name = "Second Wind"
    effects = (Heal(2),)


class Disarm(Block):
    """A block that costs the attacker a card."""

    __slots__ = ()
    name = "Disarm"
    effects = (ForceDiscard(),)


class Pickpocket(Block):
    """A block that keeps what it stops."""

    __slots__ = ()
    name = "Pickpocket"
    effects = (Steal(),)
