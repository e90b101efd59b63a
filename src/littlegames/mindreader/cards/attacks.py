"""The four attacks."""

from .card_types import Attack
from .effects import Damage, Draw, StakeHand


class Jab(Attack):
    """The plain attack."""

    __slots__ = ()
    name = "Jab"
    effects = (Damage(1),)
    basic = True


class Flurry(Attack):
    """An attack that replaces itself."""

    __slots__ = ()
    name = "Flurry"
    effects = (Damage(2), Draw(1))


class Haymaker(Attack):
    """The hardest single blow."""

    __slots__ = ()
    name = "Haymaker"
    effects = (Damage(3),)


class AllIn(Attack):
    """An attack that stakes the whole hand."""

    __slots__ = ()
    name = "All-In"
    effects = (StakeHand(damage=1, all_in=2),)
