"""The interface that every card implements."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..play import Play


class Playable(ABC):
    """Something that has an effect when it wins an exchange."""

    __slots__ = ()

    @abstractmethod
    def play_card(self, play: Play) -> None:
        """Take effect, through the actions of `play`."""
