"""The computer players that have a name and need no file: the levels and the ladder's rivals."""

from collections.abc import Callable
from functools import partial
from random import Random

from .levels import BUILT_IN, HUMAN, PLUG_IN
from .levels.computer import Computer
from .rivals.roster import RIVALS


def _rival(name: str, rng: Random) -> Computer:
    from .rivals.rival import Rival  # NumPy is slow to load.

    return Rival(RIVALS[name], rng)


NAMED_PLAYERS: dict[str, Callable[[Random], Computer]] = {
    **{name: level.make for name, level in BUILT_IN.items()},
    **{name: partial(_rival, name) for name in RIVALS},
}


def seat_kind(player: str) -> str:
    """What a record's `seats` says. It names no file, so opening one never runs somebody's code."""
    return player if player in (HUMAN, *NAMED_PLAYERS) else PLUG_IN
