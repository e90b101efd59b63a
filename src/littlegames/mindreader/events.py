"""What happened in a turn, as both players saw it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from .cards import Card

Kind = Literal[
    "discarded-hand", "hurt", "healed", "drew", "banned",
    "returned", "spent", "disarmed", "stole", "probed",
]  # fmt: skip


class Event(NamedTuple):
    """One effect of a card."""

    kind: Kind
    seat: int  # whom it happened to
    amount: int = 0
    cards: tuple[Card, ...] = ()
    banned: str = ""  # a type


class Turn(NamedTuple):
    """A finished exchange. Pairs are in seat order."""

    played: tuple[Card | None, Card | None]
    winner: int | None
    events: tuple[Event, ...]
    life: tuple[int, int]


class Result(NamedTuple):
    """How a game ended."""

    winner: int | None
    reason: str  # "knockout", "no-plays", "turn-limit" or "resigned"
