"""Classes with which a Python card can state its `effects`. Each stands for 1 to 3 clauses."""

from dataclasses import dataclass

from littlegames.support.numbers import switch, whole_number

from .clauses import TYPES, Clause
from .figures import STAKES_HAND, Figures, clauses_of


def card_type_of(what: str, value: object) -> str:
    if value not in TYPES:
        raise ValueError(f'{what} must be "attack", "block" or "throw", not {value!r:.40}')
    return str(value)


@dataclass(frozen=True)
class Effect:
    """Something that a card does when it lands. Its fields are named as the `Figures` are."""

    def __post_init__(self) -> None:
        """Refuse a figure that would make the card's text untrue, and keep it as a plain value."""
        for name, value in vars(self).items():
            object.__setattr__(self, name, self._checked(name, value))

    def _checked(self, name: str, value: object) -> object:
        what = f"{type(self).__name__}'s {name}"
        if name == "ban":
            return card_type_of(what, value)
        if name in ("disarm", "steal", "probe"):
            if not switch(what, value):
                raise ValueError(f"{what} must be true; for no effect, leave it out")
            return True
        may_be_zero = isinstance(self, StakeHand) and name == "damage"
        return whole_number(what, value, 0 if may_be_zero else 1)


@dataclass(frozen=True)
class Damage(Effect):
    """`Damage(2)` is "2 damage"."""

    damage: int


@dataclass(frozen=True)
class StakeHand(Effect):
    """`StakeHand(1, 2)` is All-In: 1 damage, +1 per 2 cards of the hand, which is discarded."""

    damage: int
    all_in: int


@dataclass(frozen=True)
class Heal(Effect):
    """`Heal(2)` is "gain 2 lives"."""

    heal: int


@dataclass(frozen=True)
class Draw(Effect):
    """`Draw(1)` is "draw a card"."""

    draw: int


@dataclass(frozen=True)
class Steal(Effect):
    """`Steal()` is "the opposing card joins your hand"."""

    steal: bool = True


@dataclass(frozen=True)
class ForceDiscard(Effect):
    """`ForceDiscard()` is "opponent discards a random card"."""

    disarm: bool = True


@dataclass(frozen=True)
class Probe(Effect):
    """`Probe()` is "see opponent's hand"."""

    probe: bool = True


@dataclass(frozen=True)
class Ban(Effect):
    """`Ban("attack")` is "opponent may not attack next turn"."""

    ban: str


def clauses_in(effects: object) -> list[Clause]:
    """The clauses that a card's `effects` stand for. Raises `ValueError` for anything else."""
    if not isinstance(effects, tuple | list) or not all(
        isinstance(each, Effect | Clause) for each in effects
    ):
        raise ValueError("effects must be a tuple of effects, such as (Steal(),) with its comma")
    for kind in (StakeHand, Steal, Probe, Ban):
        if sum(isinstance(effect, kind) for effect in effects) > 1:
            raise ValueError(f"a card can have only one {kind.__name__}")
    clauses: list[Clause] = []
    for effect in effects:
        if isinstance(effect, Clause):
            clauses.append(effect)
        else:
            clauses += [each for each in clauses_of(Figures(**vars(effect))) if each != STAKES_HAND]
    if any(isinstance(effect, StakeHand) for effect in effects):  # A cost is printed last.
        clauses.append(STAKES_HAND)
    return clauses
