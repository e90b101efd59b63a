"""A finished game as choices: what the player could have done on each turn, and what they did.

A way of playing, such as repeating, picks some cards out of the legal hand. It is a real choice
only when it leaves others out.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import BEATEN_BY, BEATS, TYPES, Action, Trigger

LOW_LIFE = 4
ONE_CARD = "card "  # A way that is one particular card is this, and then the card's name.
Share = Annotated[float, Field(gt=0, lt=1.1)]  # Rounding can take it just past 1.


class Choice(TypedDict):
    """One turn's choice. Each way has the chance that someone without the habit would take it."""

    when: list[str]  # the situations that held
    taken: dict[str, Share]
    passed: dict[str, Share]


def choice_at(view: View, played: Card, sound: dict[Card, float]) -> Choice:
    """The choice of `played` in this view. `sound` is how often `hard` plays each legal card."""
    choice = Choice(when=list(_situations(view)), taken={}, passed={})
    for way, cards in _ways(view):
        if 0 < len(cards) < len(view.legal):
            # The larger of the two, so that neither luck nor good play passes for a habit.
            by_luck, by_skill = len(cards) / len(view.legal), sum(sound[c] for c in set(cards))
            ways = choice["taken"] if played in cards else choice["passed"]
            ways[way] = round(max(by_luck, by_skill), 3)
    return choice


def _situations(view: View) -> Iterator[str]:
    if view.history:
        last = view.history[-1]
        yield last.outcome
        if last.mine:
            yield f"own {last.mine.type}"
        if last.theirs:
            yield f"their {last.theirs.type}"
    life, their_life = view.me.life, view.opponent.life
    if life == their_life:
        yield "level"
    else:
        yield "ahead" if life > their_life else "behind"
    if life <= LOW_LIFE:
        yield "low"
    if their_life <= LOW_LIFE:
        yield "they low"
    yield f"{view.turn % 2} of 2"
    yield f"{view.turn % 3} of 3"


def _ways(view: View) -> Iterator[tuple[str, list[Card]]]:
    """Each way, with the legal cards that follow it."""
    legal = view.legal
    for way, card_type in _types_wanted(view):
        yield way, [card for card in legal if card.type == card_type]
        if way in (*TYPES, "repeat"):
            yield f"no {way}", [card for card in legal if card.type != card_type]
    damage = {card: _printed_damage(view, card) for card in legal}
    yield "hardest", [card for card in legal if damage[card] == max(damage.values())]
    yield "first", [card for card in legal if card == legal[0]]
    yield "last", [card for card in legal if card == legal[-1]]
    held = Counter(card.type for card in legal)
    yield "most held", [card for card in legal if held[card.type] == max(held.values())]
    for kind in dict.fromkeys(legal):
        yield ONE_CARD + kind.name, [kind] * legal.count(kind)


def _printed_damage(view: View, card: Card) -> int:
    """What its text says that it deals if it wins now, before any bonus, power or shield."""
    return sum(
        clause.amount
        for clause in card.clauses
        if clause.action == Action.DAMAGE
        and clause.trigger in (Trigger.LANDS, Trigger.ALWAYS)
        and view.holds(clause)
    )


def _types_wanted(view: View) -> Iterator[tuple[str, str]]:
    for card_type in TYPES:
        yield card_type, card_type
    latest = view.history[::-1]
    if latest and (mine := latest[0].mine):
        yield "repeat", mine.type
        yield "step up", BEATEN_BY[mine.type]
        yield "step down", BEATS[mine.type]
    if latest and (theirs := latest[0].theirs):
        yield "beat", BEATEN_BY[theirs.type]
        yield "yield", BEATS[theirs.type]
    for way, exchange in zip(("copy", "copy 2", "copy 3"), latest, strict=False):
        if exchange.theirs:
            yield way, exchange.theirs.type
    if len(latest) > 1 and (mine := latest[1].mine):
        yield "repeat 2", mine.type
