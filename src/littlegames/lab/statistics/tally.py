"""Running totals of a simulation. All are whole numbers, so any split of the work adds up alike."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.facts import SLOTS

Counts = NDArray[np.int64]

WINNER, ENDING, TURNS, SHORT_DRAW, OUTCOME = range(5)  # columns of a game's outcome
DRAWN = 2  # in place of a winner
RESIGNED = -1  # in place of an ending: a forfeit
PLAYS, SWING = range(2)  # figures for a pair of cards
ENDINGS = {
    "silly": ("out-of-cards", "endless"),
    "mindreader": ("knockout", "no-plays", "turn-limit"),
}


def new_pairs() -> Counts:
    """Zeroed figures, indexed by seat 0's card, seat 1's, then PLAYS or SWING (for seat 0)."""
    return np.zeros((SLOTS + 1, SLOTS + 1, 2), np.int64)


class Fault(NamedTuple):
    """How a bot forfeited a game, or stopped the run."""

    seat: int
    game: int  # from 1
    when: str
    kind: str
    text: str  # completes a sentence that begins with "it"

    @property
    def cause(self) -> tuple[str, str]:
        """A key that groups like faults: the kind and, for an error or illegal move, the line.

        A bot that is stuck in a loop can be stopped at any of its lines, so other kinds leave the
        line out.
        """
        line = re.search(r"line \d+\)$", self.text)
        return self.kind, line[0] if line and self.kind in ("raised", "illegal") else ""

    def told_of(self, player: str) -> str:
        return f"bot {player}, game {self.game}, {self.when}: it {self.text}"


@dataclass(frozen=True)
class Sums:
    """Totals of a per-game quantity, from which its mean and an interval can be worked out.

    Games in one match are not independent, so the squares and products are of each match's totals.
    """

    matches: int = 0
    games: int = 0
    total: int = 0
    games_squared: int = 0
    total_squared: int = 0
    games_by_total: int = 0

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            *(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    def taken_from(self, whole: int) -> Sums:
        """The sums of `whole` minus the quantity, such as the other player's points."""
        by_total = whole * self.games_squared - self.games_by_total
        squared = whole * (by_total - self.games_by_total) + self.total_squared
        total = whole * self.games - self.total
        return Sums(self.matches, self.games, total, self.games_squared, squared, by_total)


def _sums(values: NDArray[np.integer | np.bool_], starts: Counts) -> Sums:
    """Total a quantity over matches that begin at `starts`."""
    totals = np.add.reduceat(values, starts, dtype=np.int64)
    games = np.diff(starts, append=len(values))
    products = (games.sum(), totals.sum(), games @ games, totals @ totals, games @ totals)
    return Sums(len(starts), *map(int, products))


@dataclass
class Tally:
    sums: dict[str, Sums] = field(default_factory=dict)
    lengths: Counter[int] = field(default_factory=Counter)
    pairs: Counts = field(default_factory=new_pairs)
    longest_deck: list[int] | None = None
    seconds: float = 0.0
    # Games forfeited. The first fault of each cause stands for all that share the cause.
    faults: Counter[Fault] = field(default_factory=Counter)
    # For each seat, the number (from 1) of the first game that it lost other than by a forfeit.
    first_losses: dict[int, int] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        game: str,
        outcomes: Counts,
        match: int = 1,
        numbers: Counts | None = None,
        void: Sequence[bool] = (),
    ) -> Tally:
        """Total some games from the start of a match. If there are gaps, give their `numbers`.

        Where bots can fail, `void` tells for each game whether it is a draw that earns nothing.
        """
        winner, ending, turns, short_draw = outcomes.T
        numbers = np.arange(len(outcomes)) if numbers is None else numbers
        starts = np.flatnonzero(np.diff(numbers // match, prepend=-1))
        quantities = {
            # Seat 0 earns 2 for a win, 1 for a draw and 0 for a loss.
            "half-points": (winner != 1).astype(np.int64) + (winner == 0),
            "first": winner == 0,
            "second": winner == 1,
            "drawn": winner == DRAWN,
            "short-draw": short_draw > 0,
            **{name: ending == number for number, name in enumerate(ENDINGS[game])},
        }
        if void:
            is_void = np.array(void)
            quantities["void"] = is_void
            quantities["earned by 0"] = np.where(is_void, 0, quantities["half-points"])
            quantities["earned by 1"] = np.where(is_void, 0, 2 - quantities["half-points"])
        sums = {name: _sums(values, starts) for name, values in quantities.items()}
        if game == "silly":
            turns = turns[turns > 0]  # An endless deal has no length.
            starts = np.arange(len(turns))
        sums["turns"] = _sums(turns, starts)
        lengths, counts = np.unique(turns, return_counts=True)
        by_length = Counter(dict(zip(lengths.tolist(), counts.tolist(), strict=True)))
        lost = [(winner == 1 - seat) & (ending != RESIGNED) for seat in (0, 1)]
        losses = {seat: int(each.argmax()) + 1 for seat, each in enumerate(lost) if each.any()}
        return cls(sums, by_length, first_losses=losses)

    def __getitem__(self, quantity: str) -> Sums:
        return self.sums.get(quantity, Sums())

    @property
    def games(self) -> int:
        return self["first"].games

    def earned(self, seat: int) -> Sums:
        """A seat's half-points in a tournament, where a void game gives neither seat any."""
        if "void" in self.sums:
            return self[f"earned by {seat}"]
        return self["half-points"].taken_from(2) if seat else self["half-points"]

    def count_faults(self, faults: Iterable[Fault], games: int = 1) -> None:
        for fault in faults:
            alike = (f for f in self.faults if (f.seat, f.cause) == (fault.seat, fault.cause))
            self.faults[next(alike, fault)] += games

    def add(self, later: Tally) -> None:
        for fault, games in later.faults.items():
            self.count_faults([fault], games)
        for seat, number in later.first_losses.items():
            self.first_losses.setdefault(seat, self.games + number)
        if max(later.lengths, default=0) > max(self.lengths, default=0):
            self.longest_deck = later.longest_deck
        self.sums = {name: self[name] + later[name] for name in self.sums | later.sums}
        self.lengths.update(later.lengths)
        self.pairs += later.pairs
        self.seconds += later.seconds
