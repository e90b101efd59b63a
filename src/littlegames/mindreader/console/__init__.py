"""Mind Reading Card Game: the console, which sees only views and events."""

from .table import Console

__all__ = ["Console"]
