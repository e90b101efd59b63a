"""The door from the engine to the console, which `Game.run` opens only when it is called."""

from littlegames.console.sitting import Console

__all__ = ["Console"]
