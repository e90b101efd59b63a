"""The Mind Reading Card Game for research toolkits: `.gymnasium`, `.pettingzoo`, `.openspiel`."""

from .moves import observe

__all__ = ["observe"]
