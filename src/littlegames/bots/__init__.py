"""The computer's levels, and bots loaded from files. All of them see only a `View`."""

from . import levels
from .plugins.loading import make_bot

__all__ = ["LEVELS", "make_bot"]

LEVELS = tuple(levels.LEVELS)
