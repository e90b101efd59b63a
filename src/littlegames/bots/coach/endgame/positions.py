"""An endgame's positions as small tuples, and the positions that one exchange leads to.

The engine is too slow to search with, since it copies players and reports events. This applies the
same `resolve`, in the order of `exchange.STEPS`, and the tests hold it to the engine.
"""

from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import Action, Condition
from littlegames.mindreader.cards import resolve as r
from littlegames.mindreader.view import Exchange, Side, stats_of

Pile = tuple[int, ...]  # sorted; a card is its place in `rules.kinds`
Play = int | None  # None for a player who has no legal card

ABOUT_LAST_TURN = {
    *(Condition.WON_LAST, Condition.LOST_LAST, Condition.TIED_LAST),
    *(Condition.ATTACKED_LAST, Condition.BLOCKED_LAST, Condition.THREW_LAST),
}
NO_LAST_TURN = (r.NO_EXCHANGE, r.NO_TYPE)


class Seat(NamedTuple):
    """All about one player that can still matter."""

    life: int
    hand: Pile
    discards: Pile
    banned: int
    counters: tuple[int, int, int]
    last_turn: tuple[int, int]  # how it went for them, and the type that they played


Position = tuple[Seat, Seat]


class Piles(NamedTuple):
    """One way in which an exchange can leave one player's cards."""

    probability: float
    hand: Pile
    discards: Pile
    robbed: Pile  # cards that go to the other's hand


class Endgame(NamedTuple):
    """The rules of one endgame.

    Positions leave out what no card in play looks at, so that more of them are the same.
    """

    kinds: tuple[Card, ...]
    tie_effects: bool
    keeps_discards: bool
    keeps_last_turn: bool

    @classmethod
    def of(cls, view: View) -> "Endgame":
        """The rules that bear on a view in which both decks are empty."""
        cards = {*view.hand, *view.opponent.surely_held}
        recovers = any(each.action == Action.RECOVER for card in cards for each in card.clauses)
        if recovers:
            cards.update(view.me.discards, view.opponent.discards)
        recalls = any(each.condition in ABOUT_LAST_TURN for card in cards for each in card.clauses)
        return cls(view.rules.kinds, view.rules.tie_effects, recovers, recalls)

    def position(self, view: View) -> Position:
        """That view's position, with the viewer first."""
        last = view.history[-1] if view.history else None
        them = view.opponent
        return (
            self._seat(view.me, view.hand, last),
            self._seat(them, them.surely_held, last.from_other_seat() if last else None),
        )

    def legal(self, seat: Seat) -> list[int]:
        """Each kind of card that a player may play."""
        kinds = self.kinds
        held = dict.fromkeys(seat.hand)
        return [card for card in held if kinds[card].script[r.CARD_TYPE] != seat.banned]

    def following(
        self, position: Position, first: Play, second: Play
    ) -> Iterator[tuple[float, Position]]:
        """Each position that can follow an exchange, with its probability."""
        seats = _Playing(self, position[0], first), _Playing(self, position[1], second)
        one, other = seats
        one.settle(other)
        other.settle(one)
        for mine in one.piles_after(other):
            for theirs in other.piles_after(one):
                after = one.seat_after(other, mine, theirs), other.seat_after(one, theirs, mine)
                yield mine.probability * theirs.probability, after

    def _seat(self, side: Side, hand: Sequence[Card], last: Exchange | None) -> Seat:
        stats = stats_of(side.life, len(hand), side.counters, last)
        return Seat(
            side.life,
            self._pile(hand),
            self._pile(side.discards) if self.keeps_discards else (),
            r.type_number(side.banned),
            side.counters,
            (stats.last_result, stats.last_type) if self.keeps_last_turn else NO_LAST_TURN,
        )

    def _pile(self, cards: Sequence[Card]) -> Pile:
        return tuple(sorted(self.kinds.index(card) for card in cards))


class _Playing:
    """One player's side of an exchange."""

    def __init__(self, endgame: Endgame, seat: Seat, card: Play) -> None:
        self.endgame, self.seat, self.card = endgame, seat, card
        self.hand, self.type, self.speed = seat.hand, r.NO_TYPE, r.PLAIN
        if card is not None:
            self.script = endgame.kinds[card].script
            self.type, self.speed = self.script[r.CARD_TYPE], self.script[r.SPEED]
            self.hand = _without(seat.hand, card)
        self.stats = r.Stats(seat.life, len(self.hand), *seat.counters, *seat.last_turn)
        self.meeting, self.outcome = r.LOSES, r.NOTHING

    def settle(self, opponent: "_Playing") -> None:
        """Work out what the card comes to."""
        if self.card is not None:
            ties_land = self.endgame.tie_effects
            meeting = r.meeting_of(self.type, self.speed, opponent.type, opponent.speed, ties_land)
            self.meeting = meeting
            self.outcome = r.resolve(self.script, 0, meeting, self.stats, opponent.stats)

    def piles_after(self, opponent: "_Playing") -> Iterator[Piles]:
        """Every way in which chance can move this player's cards."""
        mine, theirs = self.outcome, opponent.outcome
        gained: Pile = ()
        spent: Pile = ()
        if mine.steals and opponent.card is not None:
            gained += (opponent.card,)
        if self.card is not None and not theirs.steals:
            if mine.returns and opponent.seat.hand:
                gained += (self.card,)
            else:
                spent = (self.card,)
        if not (mine.discards or mine.recovers or theirs.disarms or theirs.robs):
            yield Piles(1.0, self.hand + gained, self.seat.discards + spent, ())
            return
        for paying, paid, hand in _picks(self.hand, mine.discards):
            for recovering, recovered, discards in _picks(self.seat.discards + paid, mine.recovers):
                for disarming, lost, left in _picks(hand + gained + recovered, theirs.disarms):
                    for robbing, robbed, kept in _picks(left, theirs.robs):
                        probability = paying * recovering * disarming * robbing
                        yield Piles(probability, kept, discards + lost + spent, robbed)

    def seat_after(self, opponent: "_Playing", piles: Piles, their_piles: Piles) -> Seat:
        """This player once the exchange is over."""
        mine, theirs, endgame = self.outcome, opponent.outcome, self.endgame
        return Seat(
            r.life_after(self.stats, mine, theirs),
            tuple(sorted(piles.hand + their_piles.robbed)),
            tuple(sorted(piles.discards)) if endgame.keeps_discards else (),
            theirs.ban,
            r.counters_after(self.stats, mine, theirs),
            (r.result_of(self.meeting), self.type) if endgame.keeps_last_turn else NO_LAST_TURN,
        )


def _picks(pile: Pile, count: int) -> Iterator[tuple[float, Pile, Pile]]:
    """Each way to pick `count` random cards from a pile: its probability, those, and the rest."""
    if count == 0:
        yield 1.0, (), pile
    elif count >= len(pile):
        yield 1.0, pile, ()
    else:
        # A lot holds some number of copies of the first card, and the remainder from the others.
        first, copies = pile[0], pile.count(pile[0])
        others = tuple(card for card in pile if card != first)
        for taken in range(max(0, count - len(others)), min(count, copies) + 1):
            ways = comb(copies, taken) * comb(len(others), count - taken)
            share = ways / comb(len(pile), count)
            for probability, lot, rest in _picks(others, count - taken):
                yield (
                    share * probability,
                    (first,) * taken + lot,
                    (first,) * (copies - taken) + rest,
                )


def _without(pile: Pile, card: int) -> Pile:
    place = pile.index(card)
    return pile[:place] + pile[place + 1 :]
