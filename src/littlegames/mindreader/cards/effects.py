"""The effects that cards are made of.

Each one knows what it does, how to say so, and which figures it comes to.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from .figures import MOST, TYPES, Figures, all_in_bonus

if TYPE_CHECKING:
    from ..play import Play


class Effect(ABC):
    """One thing that a card does when it lands."""

    __slots__ = ()
    cost_text: ClassVar[str] = ""  # the words for what `pay` does

    @abstractmethod
    def figures(self) -> dict[str, Any]:
        """The fields of `Figures` that this effect sets."""

    @abstractmethod
    def text(self, foe: str) -> str:
        """One clause of the card's text, which calls the opposing card `foe`."""

    @abstractmethod
    def apply(self, play: Play) -> None: ...

    def pay(self, play: Play) -> None:  # noqa: B027 (most effects are free)
        """Pay what the effect costs, win, lose or tie."""


@dataclass(frozen=True, slots=True)
class Damage(Effect):
    """The opponent loses lives."""

    lives: int

    def figures(self) -> dict[str, Any]:
        return {"damage": self.lives}

    def text(self, foe: str) -> str:
        return f"{self.lives} damage"

    def apply(self, play: Play) -> None:
        play.hurt(self.lives)


@dataclass(frozen=True, slots=True)
class StakeHand(Effect):
    """Damage that grows with the rest of the hand, which is lost whoever wins."""

    damage: int
    all_in: int
    cost_text = "win, lose or tie, discard your hand"

    def figures(self) -> dict[str, Any]:
        return {"damage": self.damage, "all_in": self.all_in}

    def text(self, foe: str) -> str:
        cards = "card" if self.all_in == 1 else f"{self.all_in} cards"
        start = f"{self.damage} damage, +1" if self.damage else "1 damage"
        return f"{start} per {cards} discarded"

    def apply(self, play: Play) -> None:
        play.hurt(self.damage + all_in_bonus(play.discarded, self.all_in))

    def pay(self, play: Play) -> None:
        play.discard_hand()


@dataclass(frozen=True, slots=True)
class Heal(Effect):
    """The player gains lives."""

    lives: int

    def figures(self) -> dict[str, Any]:
        return {"heal": self.lives}

    def text(self, foe: str) -> str:
        return "gain 1 life" if self.lives == 1 else f"gain {self.lives} lives"

    def apply(self, play: Play) -> None:
        play.heal(self.lives)


@dataclass(frozen=True, slots=True)
class Draw(Effect):
    """The player draws."""

    cards: int

    def figures(self) -> dict[str, Any]:
        return {"draw": self.cards}

    def text(self, foe: str) -> str:
        return "draw a card" if self.cards == 1 else f"draw {self.cards} cards"

    def apply(self, play: Play) -> None:
        play.draw(self.cards)


@dataclass(frozen=True, slots=True)
class Steal(Effect):
    """The player takes the opposing card."""

    def figures(self) -> dict[str, Any]:
        return {"steal": True}

    def text(self, foe: str) -> str:
        return f"the {foe} joins your hand"

    def apply(self, play: Play) -> None:
        play.steal()


@dataclass(frozen=True, slots=True)
class ForceDiscard(Effect):
    """The opponent loses a random card from their hand."""

    def figures(self) -> dict[str, Any]:
        return {"disarm": True}

    def text(self, foe: str) -> str:
        return "opponent discards a random card"

    def apply(self, play: Play) -> None:
        play.disarm()


@dataclass(frozen=True, slots=True)
class Probe(Effect):
    """The player sees the opponent's hand."""

    def figures(self) -> dict[str, Any]:
        return {"probe": True}

    def text(self, foe: str) -> str:
        return "see opponent's hand"

    def apply(self, play: Play) -> None:
        play.probe()


@dataclass(frozen=True, slots=True)
class Ban(Effect):
    """The opponent may not play one type next turn."""

    card_type: str  # "attack", "block" or "throw"

    def figures(self) -> dict[str, Any]:
        return {"ban": self.card_type}

    def text(self, foe: str) -> str:
        return f"opponent may not {self.card_type} next turn"

    def apply(self, play: Play) -> None:
        play.ban(self.card_type)


def figures_of(effects: tuple[Effect, ...]) -> Figures:
    return Figures(**{name: value for each in effects for name, value in each.figures().items()})


def effects_of(figures: Figures) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    if figures.all_in:
        effects.append(StakeHand(figures.damage, figures.all_in))
    elif figures.damage:
        effects.append(Damage(figures.damage))
    if figures.heal:
        effects.append(Heal(figures.heal))
    if figures.draw:
        effects.append(Draw(figures.draw))
    if figures.steal:
        effects.append(Steal())
    if figures.disarm:
        effects.append(ForceDiscard())
    if figures.probe:
        effects.append(Probe())
    if figures.ban:
        effects.append(Ban(figures.ban))
    return tuple(effects)


def fit_a_table(effects: tuple[Effect, ...]) -> bool:
    """Whether a row of a card table could say just what these effects do.

    It could not if one is of a new kind, is repeated, or has a figure out of range.
    """
    figures = figures_of(effects)
    rebuilt = effects_of(figures)
    return (
        len(effects) == len(rebuilt)
        and all(effect in effects for effect in rebuilt)
        and all(getattr(figures, name) in range(most + 1) for name, most in MOST.items())
        and figures.ban in (None, *TYPES)
    )
