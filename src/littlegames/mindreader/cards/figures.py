"""A card's effects as plain numbers."""

from typing import NamedTuple

TYPES = ("attack", "block", "throw")
MOST = {"damage": 20, "heals": 20, "draws": 5, "discards_per_damage": 9}  # in a card table


class Figures(NamedTuple):
    """What a card does when it lands, as the computer, the simulator and a card table see it."""

    damage: int = 0
    heals: int = 0
    draws: int = 0
    bans: str | None = None
    disarms: bool = False
    steals: bool = False
    probes: bool = False
    discards_per_damage: int = 0  # above 0, the card costs the whole hand


def all_in_bonus(discarded: int, discards_per_damage: int) -> int:
    """The damage that a discarded hand adds. The card played is not among `discarded`."""
    return discarded // discards_per_damage if discards_per_damage else 0
