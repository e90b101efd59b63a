"""What happened in a turn, as both players saw it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from .cards import Card

Kind = Literal[
    "applied", "discarded-hand", "discarded",
    "returned", "spent", "spent-power", "shielded", "hurt", "healed", "paid", "gained",
    "drew", "stole", "recovered", "banned",
    "burned", "disarmed", "robbed", "poisoned", "probed",
]  # fmt: skip


class Telling(NamedTuple):
    """Where an event stands in a turn's story."""

    stage: int
    place: int


# A turn is easier to follow one card at a time than one step at a time. So in each of these stages,
# all that seat 0's card did is told before all that seat 1's did.
# stages, all that seat 0's card did is told before all that seat 1's did.
_STAGES: tuple[tuple[Kind, ...], ...] = (
    ("applied", "discarded-hand", "discarded"),
    (
        *("returned", "spent", "spent-power", "shielded", "hurt", "healed", "paid", "gained"),
        *("drew", "stole", "recovered", "banned"),
    ),
    ("burned", "disarmed", "robbed"),
    ("poisoned",),
    ("probed",),
)
TELLING_ORDER = {
    kind: Telling(stage, place)
    for stage, kinds in enumerate(_STAGES)
    for place, kind in enumerate(kinds)
}
# The events whose cards chance picked from the piles of the event's seat.
PICKED_BY_CHANCE = ("discarded", "recovered", "burned", "disarmed", "robbed")


class Event(NamedTuple):
    """One thing that happened in an exchange."""

    kind: Kind
    seat: int  # whom it happened to
    amount: int = 0
    cards: tuple[Card, ...] = ()
    banned: str = ""  # a type
    words: str = ""  # the counter that was "gained", or the clause that "applied"


class Turn(NamedTuple):
    """A finished turn, as both players saw it.

    Attributes:
        played: Each seat's card, or None for a seat that had no legal card.
        winner: The seat that won the exchange, or None if it was a tie.
        events: What the cards did, in the order in which it is told.
        life: Each seat's lives afterwards.
        tie_landed: Whether the cards tied and both landed, as they can with `tie_effects`.
    """

    played: tuple[Card | None, Card | None]
    winner: int | None
    events: tuple[Event, ...]
    life: tuple[int, int]
    tie_landed: bool = False


class Result(NamedTuple):
    """How a game ended.

    Attributes:
        winner: The seat that won, or None if the game was a draw.
        reason: One of "knockout", "no-plays", "turn-limit" and "resigned".
    """

    winner: int | None
    reason: str
