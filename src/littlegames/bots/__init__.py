"""The computer's levels, the coach, and bots loaded from files. All see only a `View`."""

from typing import TYPE_CHECKING, Any

from .levels import LEVELS
from .plugins.loading import make_bot

if TYPE_CHECKING:
    from .coach.judging import appraise

__all__ = ["LEVELS", "appraise", "make_bot"]


def __getattr__(name: str) -> Any:
    """The coach is imported only when asked for, since NumPy is slow to load."""
    if name != "appraise":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .coach.judging import appraise

    return appraise
