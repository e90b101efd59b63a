"""The computer's levels, and bots loaded from files. All of them see only a `View`."""

from .levels import LEVELS
from .plugins.loading import make_bot

__all__ = ["LEVELS", "make_bot"]
