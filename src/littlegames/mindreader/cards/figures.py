"""The columns of a card table that say what a card does, as a short way to write common clauses."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .clauses import (
    BANS,
    MOST_CARDS_MOVED,
    MOST_LIVES,
    MOST_PER,
    TYPES,
    Action,
    Clause,
    Condition,
    Trigger,
)

SWITCH = (False, True)
STAKES_HAND = Clause(Action.DISCARD_HAND, trigger=Trigger.ALWAYS)


class Figures(NamedTuple):
    """What a card does when it lands, with no condition, as the columns of a card table say it.

    Attributes:
        damage: The lives that the opponent loses.
        heal: The lives that you gain.
        draw: The cards that you draw.
        ban: The type that the opponent may not play next turn, or None.
        disarm: Whether the opponent discards a random card.
        steal: Whether the opposing card joins your hand.
        probe: Whether you see the opponent's hand.
        all_in: With 2, the card costs your whole hand, and every two cards add 1 damage.
    """

    damage: int = 0
    heal: int = 0
    draw: int = 0
    ban: str | None = None
    disarm: bool = False
    steal: bool = False
    probe: bool = False
    all_in: int = 0


class Column(NamedTuple):
    """How files and the workshop offer one of the `Figures`."""

    name: str
    label: str
    meaning: str
    values: Sequence[int | str | None]  # a range, `SWITCH` or some words; the first does nothing


_COLUMNS = (
    Column(
        "damage",
        "Damage",
        "Lives that the opponent loses when the card wins",
        range(MOST_LIVES + 1),
    ),
    Column("heal", "Heal", "Lives that you gain", range(MOST_LIVES + 1)),
    Column("draw", "Draw", "Cards that you draw", range(MOST_CARDS_MOVED + 1)),
    Column("ban", "Bans", "A type that the opponent may not play next turn", (None, *TYPES)),
    Column("disarm", "Disarm", "The opponent discards a random card", SWITCH),
    Column("steal", "Steal", "The opposing card joins your hand", SWITCH),
    Column("probe", "Probe", "You see the opponent's hand", SWITCH),
    Column(
        "all_in",
        "All-in",
        "Win, lose or tie, you discard your hand. With 2, every two cards discarded add 1 damage",
        range(MOST_PER + 1),
    ),
)
FIGURE_COLUMNS = {column.name: column for column in _COLUMNS}


def clauses_of(figures: Figures) -> tuple[Clause, ...]:
    """The clauses that the columns stand for, in the order in which they are printed."""
    if_given = (
        (figures.damage, Clause(Action.DAMAGE, figures.damage)),
        (figures.all_in, Clause(Action.DAMAGE_PER_DISCARD, figures.all_in)),
        (figures.heal, Clause(Action.HEAL, figures.heal)),
        (figures.draw, Clause(Action.DRAW, figures.draw)),
        (figures.steal, Clause(Action.STEAL)),
        (figures.disarm, Clause(Action.DISARM, 1)),
        (figures.probe, Clause(Action.PROBE)),
        *((figures.ban == card_type, Clause(ban)) for card_type, ban in BANS.items()),
        (figures.all_in, STAKES_HAND),
    )
    return tuple(clause for given, clause in if_given if given)


def figures_of(clauses: Sequence[Clause]) -> Figures:
    """The columns for these clauses. Whatever the columns cannot express is left out."""
    on_landing = [
        clause
        for clause in clauses
        if clause.trigger in (Trigger.LANDS, Trigger.ALWAYS) and clause.condition == Condition.NONE
    ]
    totals: Counter[Action] = Counter()
    for clause in on_landing:
        totals[clause.action] += clause.amount
    bonuses = [each.amount for each in on_landing if each.action == Action.DAMAGE_PER_DISCARD]
    return Figures(
        damage=totals[Action.DAMAGE],
        heal=totals[Action.HEAL],
        draw=totals[Action.DRAW],
        ban=next((card_type for card_type, ban in BANS.items() if ban in totals), None),
        disarm=Action.DISARM in totals,
        steal=Action.STEAL in totals,
        probe=Action.PROBE in totals,
        all_in=min(bonuses) if bonuses and Action.DISCARD_HAND in totals else 0,
    )


def are_in_range(figures: Figures) -> bool:
    return all(getattr(figures, name) in each.values for name, each in FIGURE_COLUMNS.items())
