"""Tells: habits that call for a type of card.

A tell reads only the finished exchanges, which both players saw, so anybody who knows it can tell
what is coming. They are seen from the rival's seat: `mine` is the rival's card.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from littlegames.mindreader import Card, Exchange
from littlegames.mindreader.cards import BEATEN_BY, BEATS

Past = Sequence[Exchange]
Habit = Callable[[Past], str | None]  # the type that it calls for next, if any
PUNISHMENTS = 2  # A tell that changes does so once it has lost this many exchanges.


class Tell(NamedTuple):
    text: str  # said to the player, with "it" for the rival
    calls_for: Habit


def its_type(turns_ago: int = 1) -> Habit:
    return lambda past: _type_of(past[-turns_ago].mine) if len(past) >= turns_ago else None


def your_type(turns_ago: int = 1) -> Habit:
    return lambda past: _type_of(past[-turns_ago].theirs) if len(past) >= turns_ago else None


def what_beats(habit: Habit) -> Habit:
    return lambda past: BEATEN_BY.get(habit(past) or "")


def what_loses_to(habit: Habit) -> Habit:
    return lambda past: BEATS.get(habit(past) or "")


def after(**by_outcome: Habit) -> Habit:
    """A habit for each way that its last exchange may have gone: `won`, `lost` or `tied`."""

    def habit(past: Past) -> str | None:
        chosen = by_outcome.get(past[-1].outcome) if past else None
        return chosen(past) if chosen else None

    return habit


def by_lives(*, behind: str, otherwise: str) -> Habit:
    return lambda past: behind if past and past[-1].life[0] < past[-1].life[1] else otherwise


def in_turn(*types: str) -> Habit:
    return lambda past: types[len(past) % len(types)]


def until_punished(first: Habit, then: Habit) -> Habit:
    def habit(past: Past) -> str | None:
        punished = sum(
            exchange.outcome == "lost"
            and exchange.mine is not None
            and exchange.mine.type == first(past[:turn])
            for turn, exchange in enumerate(past)
        )
        return (then if punished >= PUNISHMENTS else first)(past)

    return habit


def _type_of(card: Card | None) -> str | None:
    return card.type if card else None


# A climb stores these ids, so one that has been released must keep its meaning.
TELLS = {
    "copies": Tell("It plays the type that you just played.", your_type()),
    "beats-yours": Tell("It plays what would beat your last type.", what_beats(your_type())),
    "cycles-up": Tell(
        "It follows its attack with a block, its block with a throw, and its throw with an attack.",
        what_beats(its_type()),
    ),
    "cycles-down": Tell(
        "It follows its attack with a throw, its throw with a block, and its block with an attack.",
        what_loses_to(its_type()),
    ),
    "attack-throw": Tell(
        "It attacks on odd turns, and throws on even ones.", in_turn("attack", "throw")
    ),
    "throw-block": Tell(
        "It throws on odd turns, and blocks on even ones.", in_turn("throw", "block")
    ),
    "block-throw": Tell(
        "It blocks on odd turns, and throws on even ones.", in_turn("block", "throw")
    ),
    "throw-throw-attack": Tell(
        "It throws twice and attacks once, over and over.", in_turn("throw", "throw", "attack")
    ),
    "block-block-attack": Tell(
        "It blocks twice and attacks once, over and over.", in_turn("block", "block", "attack")
    ),
    "block-attack": Tell(
        "It blocks on odd turns, and attacks on even ones.", in_turn("block", "attack")
    ),
    "copies-winner": Tell(
        "It plays the type that just won, whoever played it.",
        after(won=its_type(), lost=your_type()),
    ),
    "copies-loser": Tell(
        "It plays the type that just lost, whoever played it.",
        after(won=your_type(), lost=its_type()),
    ),
    "beats-winner": Tell(
        "It plays what would beat the type that just won.",
        what_beats(after(won=its_type(), lost=your_type())),
    ),
    "repeats-wins": Tell(
        "After it wins or ties an exchange, it plays the same type again.",
        after(won=its_type(), tied=its_type()),
    ),
    "avenges-losses": Tell(
        "After it loses an exchange, it plays what would beat your last type.",
        after(lost=what_beats(your_type())),
    ),
    "copies-losses": Tell(
        "After it loses an exchange, it plays the type that beat it.", after(lost=your_type())
    ),
    "blocks-behind": Tell(
        "It blocks when it has fewer lives than you, and otherwise throws.",
        by_lives(behind="block", otherwise="throw"),
    ),
    "throws-behind": Tell(
        "It throws when it has fewer lives than you, and otherwise blocks.",
        by_lives(behind="throw", otherwise="block"),
    ),
    "echoes": Tell("It plays the type that you played two turns ago.", your_type(2)),
    "beats-echo": Tell(
        "It plays what would beat your type of two turns ago.", what_beats(your_type(2))
    ),
    "echoes-itself": Tell("It plays the type that it played two turns ago.", its_type(2)),
    "copies-then-beats": Tell(
        "It copies your last type. Once that has lost twice, it plays what would beat your last "
        "type.",
        until_punished(your_type(), what_beats(your_type())),
    ),
    "beats-then-copies": Tell(
        "It plays what would beat your last type. Once that has lost twice, it copies your last "
        "type.",
        until_punished(what_beats(your_type()), your_type()),
    ),
    "cycles-then-reverses": Tell(
        "It plays what would beat its own last type. Once that has lost twice, it plays what "
        "would lose to its own last type.",
        until_punished(what_beats(its_type()), what_loses_to(its_type())),
    ),
}
