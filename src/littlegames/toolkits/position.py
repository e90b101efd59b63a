"""The engine, stopped before each card that chance picks, as a game tree needs it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from littlegames.bots.facts import places_in
from littlegames.mindreader import Card, Game, Player, Rules
from littlegames.mindreader.events import PICKED_BY_CHANCE

Cards = tuple[Card, ...]
# The events that show both seats cards which the two played cards alone would not tell them.
SHOWN = (*PICKED_BY_CHANCE, "discarded-hand", "probed")
# A hand has no order, so the order in which cards joined one makes no new information state.
JOIN_A_HAND = ("recovered", "robbed")


class _UnscriptedError(Exception):
    """Carries the cards that chance must now pick from."""


class _Script:
    """A source of chance that stops the engine at the first pick that it lacks."""

    def __init__(self, picks: Cards) -> None:
        self._picks = list(picks)
        self.drawn: list[Cards] = [(), ()]

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        card = self.pick(seat, deck)
        self.drawn[seat] += (card,)
        return card

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        return self.pick(seat, hand)

    def pick(self, seat: int, pile: Sequence[Card]) -> Card:
        if not self._picks:
            raise _UnscriptedError(*pile)
        return self._picks.pop(0)


@dataclass(frozen=True)
class Position:
    """A node of the tree. It never changes, so copies of a state can share it."""

    rules: Rules
    game: Game | None = None  # the last whole position; None during the deal
    memories: tuple[str, ...] = ("", "")  # everything each seat has seen up to it
    played: tuple[Card | None, ...] = ()  # the exchange under way
    picks: Cards = ()  # what chance has done in it so far
    pool: Cards = ()  # what chance picks from now; empty when it is not chance's move

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def odds(self) -> list[tuple[int, float]]:
        places, pool = places_in(self.rules), Counter(self.pool)
        return [(places[card.id], copies / len(self.pool)) for card, copies in pool.items()]

    def after_pick(self, card: Card | None) -> Position:
        if card is None or card not in self.pool:
            raise ValueError(f"chance cannot pick {card!r} here")
        return replace(self, picks=(*self.picks, card)).advanced()

    def after_exchange(self, cards: Sequence[Card | None]) -> Position:
        if self.pool:
            raise ValueError("it is chance's move")
        if len(cards) != 2:
            raise ValueError(f"an exchange takes an action for each seat, not {len(cards)}")
        return replace(self, played=tuple(cards)).advanced()

    def resampled(self, seat: int, rng: Random) -> Position:
        """A position that looks the same to `seat`, with the other's hidden cards dealt afresh.

        The other seat's memory is replaced by a list of its new hand.
        """
        if self.game is None or self.pool or seat not in (0, 1):
            raise ValueError("a state is resampled only at an exchange, and for seat 0 or 1")
        _, other = Game.from_view(self.game.view(seat), rng).players
        game = self.game.copy(_Script(()))
        game.players = (other, game.players[1]) if seat else (game.players[0], other)
        memories = list(self.memories)
        memories[1 - seat] = " ".join(["holds", *map(word_for, other.hand)]) + "\n"
        return Position(self.rules, game, tuple(memories))

    def advanced(self) -> Position:
        """Run the deal or the exchange on a copy, as far as the picks allow."""
        script = _Script(self.picks)
        try:
            if self.game is None:
                game = Game(self.rules, (Player("0"), Player("1")), script)
            else:
                game = self.game.copy(script)
                game.step(*self.played)
        except _UnscriptedError as stop:
            return replace(self, pool=stop.args)
        memories = (self.memories[seat] + _news(game, script.drawn[seat]) for seat in (0, 1))
        return Position(self.rules, game, tuple(memories))


def word_for(card: Card | None) -> str:
    """A card's id, in quotes if it is also a word that the text of a memory uses."""
    if card is None:
        return "nothing"
    return f'"{card.id}"' if card.id in ("nothing", "drew") else card.id


def _news(game: Game, drawn: Cards) -> str:
    """What a seat has just learned. Like a view, it does not tell the order of one step's draws."""
    words = []
    for turn in game.turns[-1:]:
        words += ["played", *map(word_for, turn.played)]
        for event in turn.events:
            if event.kind in SHOWN:
                cards = sorted(event.cards) if event.kind in JOIN_A_HAND else event.cards
                words += [f"{event.kind}:{event.seat}", *map(word_for, cards)]
    return " ".join([*words, "drew", *map(word_for, sorted(drawn))]) + "\n"
