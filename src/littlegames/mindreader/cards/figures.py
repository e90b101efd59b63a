"""A card's effects as plain numbers."""

from typing import NamedTuple

TYPES = ("attack", "block", "throw")
MOST = {"damage": 20, "heal": 20, "draw": 5, "all_in": 9}  # in a card table


class Figures(NamedTuple):
    """What a card does when it lands, as the computer, the simulator and a card table see it."""

    damage: int = 0
    heal: int = 0
    draw: int = 0
    ban: str | None = None
    disarm: bool = False
    steal: bool = False
    probe: bool = False
    all_in: int = 0  # above 0, the card costs the whole hand


def all_in_bonus(discarded: int, all_in: int) -> int:
    """The damage that a discarded hand adds. The card played is not among `discarded`."""
    return discarded // all_in if all_in else 0
