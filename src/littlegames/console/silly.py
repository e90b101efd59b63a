"""The Silly console now lives in `littlegames.silly`."""

from littlegames.silly import SillyCardGame

__all__ = ["SillyCardGame"]
