"""The effects that cards are made of: each one's column in a card table, its words and its deed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from littlegames.support.numbers import switch, whole_number

if TYPE_CHECKING:
    from ..play import Play

TYPES = ("attack", "block", "throw")
SWITCH = (False, True)


def card_type_of(what: str, value: object) -> str:
    if value not in TYPES:
        raise ValueError(f'{what} must be "attack", "block" or "throw", not {value!r:.40}')
    return str(value)


class Figures(NamedTuple):
    """What a card does when it lands, as its row of a card table says it."""

    damage: int = 0
    heal: int = 0
    draw: int = 0
    ban: str | None = None
    disarm: bool = False
    steal: bool = False
    probe: bool = False
    all_in: int = 0  # above 0, the card costs the whole hand


class Column(NamedTuple):
    """How files and the workshop offer one of the `Figures`."""

    name: str
    label: str
    meaning: str
    values: Sequence[Any]  # a range, `SWITCH` or a choice of words; the first does nothing


@dataclass(frozen=True)
class Effect(ABC):
    """One thing that a card does when it lands. Its fields are the figures that it sets."""

    column: ClassVar[Column]
    cost_text: ClassVar[str] = ""  # the words for what `pay` does

    def __post_init__(self) -> None:
        """Refuse a figure that would make the card's text untrue, and keep it as a plain value."""
        for name in vars(self).keys() & FIGURE_COLUMNS:
            object.__setattr__(self, name, self._checked(name, getattr(self, name)))

    def _checked(self, name: str, value: object) -> object:
        values, what = FIGURE_COLUMNS[name].values, f"{type(self).__name__}'s {name}"
        if isinstance(values, range):
            may_be_zero = isinstance(self, StakeHand) and name == "damage"
            return whole_number(what, value, 0 if may_be_zero else 1)
        if values is not SWITCH:
            return card_type_of(what, value)
        if not switch(what, value):
            raise ValueError(f"{what} must be true; for no effect, leave it out")
        return True

    @abstractmethod
    def text(self, foe: str) -> str:
        """One clause of the card's text, which calls the opposing card `foe`."""

    @abstractmethod
    def apply(self, play: Play) -> None: ...

    def pay(self, play: Play) -> None:  # noqa: B027 (most effects are free)
        """Pay what the effect costs, win, lose or tie."""


@dataclass(frozen=True)
class Damage(Effect):
    damage: int
    column = Column(
        "damage", "Damage", "Lives that the opponent loses when the card wins", range(21)
    )

    def text(self, foe: str) -> str:
        return f"{self.damage} damage"

    def apply(self, play: Play) -> None:
        play.hurt(self.damage)


@dataclass(frozen=True)
class StakeHand(Effect):
    damage: int
    all_in: int
    column = Column(
        "all_in",
        "All-in",
        "1 more damage for each so many cards in your hand, which is discarded win, lose or tie",
        range(10),
    )
    cost_text = "win, lose or tie, discard your hand"

    def text(self, foe: str) -> str:
        cards = "card" if self.all_in == 1 else f"{self.all_in} cards"
        start = f"{self.damage} damage, +1" if self.damage else "1 damage"
        return f"{start} per {cards} discarded"

    def apply(self, play: Play) -> None:
        play.hurt(self.damage + all_in_bonus(play.discarded, self.all_in))

    def pay(self, play: Play) -> None:
        play.discard_hand()


def all_in_bonus(discarded: int, all_in: int) -> int:
    """The damage that a discarded hand adds. The card played is not among `discarded`."""
    return discarded // all_in if all_in else 0


@dataclass(frozen=True)
class Heal(Effect):
    heal: int
    column = Column("heal", "Heal", "Lives that you gain", range(21))

    def text(self, foe: str) -> str:
        return "gain 1 life" if self.heal == 1 else f"gain {self.heal} lives"

    def apply(self, play: Play) -> None:
        play.heal(self.heal)


@dataclass(frozen=True)
class Draw(Effect):
    draw: int
    column = Column("draw", "Draw", "Cards that you draw", range(6))

    def text(self, foe: str) -> str:
        return "draw a card" if self.draw == 1 else f"draw {self.draw} cards"

    def apply(self, play: Play) -> None:
        play.draw(self.draw)


@dataclass(frozen=True)
class Steal(Effect):
    steal: bool = True
    column = Column("steal", "Steal", "The opposing card joins your hand", SWITCH)

    def text(self, foe: str) -> str:
        return f"the {foe} joins your hand"

    def apply(self, play: Play) -> None:
        play.steal()


@dataclass(frozen=True)
class ForceDiscard(Effect):
    disarm: bool = True
    column = Column("disarm", "Disarm", "The opponent discards a random card", SWITCH)

    def text(self, foe: str) -> str:
        return "opponent discards a random card"

    def apply(self, play: Play) -> None:
        play.disarm()


@dataclass(frozen=True)
class Probe(Effect):
    probe: bool = True
    column = Column("probe", "Probe", "You see the opponent's hand", SWITCH)

    def text(self, foe: str) -> str:
        return "see opponent's hand"

    def apply(self, play: Play) -> None:
        play.probe()


@dataclass(frozen=True)
class Ban(Effect):
    ban: str
    column = Column(
        "ban", "Bans", "A type that the opponent may not play next turn", (None, *TYPES)
    )

    def text(self, foe: str) -> str:
        return f"opponent may not {self.ban} next turn"

    def apply(self, play: Play) -> None:
        play.ban(self.ban)


# In the order in which a table's card says and does them.
EFFECTS = (Damage, StakeHand, Heal, Draw, Steal, ForceDiscard, Probe, Ban)
_BY_NAME = {kind.column.name: kind.column for kind in EFFECTS}
FIGURE_COLUMNS = {name: _BY_NAME[name] for name in Figures._fields}


def check_effects(effects: object) -> None:
    """Raise `ValueError` unless a card can do all of these."""
    if not isinstance(effects, tuple | list) or not all(isinstance(e, Effect) for e in effects):
        raise ValueError("effects must be a tuple of effects, such as (Steal(),) with its comma")
    for kind in (StakeHand, Steal, Probe, Ban):
        if sum(isinstance(effect, kind) for effect in effects) > 1:
            raise ValueError(f"a card can have only one {kind.__name__}")


def figures_of(effects: tuple[Effect, ...]) -> Figures:
    """Repeated damage, healing and draws add up."""
    figures: dict[str, Any] = {}
    for effect in effects:
        for name, value in asdict(effect).items():
            figures[name] = figures.get(name, 0) + value if type(value) is int else value
    return Figures(**figures)


def effects_of(figures: Figures) -> tuple[Effect, ...]:
    kinds: list[type[Effect]] = [kind for kind in EFFECTS if getattr(figures, kind.column.name)]
    if StakeHand in kinds and Damage in kinds:
        kinds.remove(Damage)  # The stake deals it, in one blow with the bonus.
    return tuple(kind(*(getattr(figures, field.name) for field in fields(kind))) for kind in kinds)


def fit_a_table(effects: tuple[Effect, ...]) -> bool:
    """Whether a row of a card table could say just what these effects do.

    It could not if one is of a new kind, is repeated, or has a figure out of range.
    """
    figures = figures_of(effects)
    rebuilt = effects_of(figures)
    return (
        len(effects) == len(rebuilt)
        and all(effect in effects for effect in rebuilt)
        and all(getattr(figures, name) in each.values for name, each in FIGURE_COLUMNS.items())
    )
