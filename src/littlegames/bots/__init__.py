"""The computer's levels, and bots loaded from files. All of them see only a `View`."""

from .loading import LEVELS, make_bot

__all__ = ["LEVELS", "make_bot"]
