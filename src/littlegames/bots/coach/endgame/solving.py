"""Which endgames are solved, and what the solution says to one seat."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from statistics import fmean
from typing import NamedTuple

from littlegames.mindreader import Card, View

from .matrix_games import Matrix, from_other_side, punishing_mix
from .positions import Endgame, Position
from .search import LOST, WON, OutOfVisitsError, Search, uncertain, value_of

MOST_VISITS = 20_000  # The limit is on work and not on time, so that every machine says the same.
MOST_CARDS = 14  # in both hands. With more, searches are too slow for a bot that looks ahead.
PLACES = 9  # Figures are rounded to this many places, so that equal cards come out exactly equal.


class Solved(NamedTuple):
    """One seat's chances with best play on both sides, in which a draw counts half."""

    chance: float
    after: dict[Card, float]  # with each legal card
    mix: dict[Card, float]  # secures `chance` whatever they play; likeliest first
    forced_wins: tuple[Card, ...]


def is_endgame(view: View) -> bool:
    """Whether the game goes on with both decks empty, so that neither hand is a secret."""
    return not (view.result or view.deck or view.opponent.deck_size)


def solved(view: View) -> Solved | None:
    """The exact answer, or None if this is no endgame or is too large to solve."""
    if not is_endgame(view) or len(view.hand) + view.opponent.hand_size > MOST_CARDS:
        return None
    endgame = Endgame.of(view)
    me, them = endgame.position(view)
    turns_left = view.rules.max_turns - len(view.history)
    # Both seats ask for the same search, so they share its work and never disagree.
    matrix = _matrix(endgame, (min(me, them), max(me, them)), turns_left)
    if matrix is None:
        return None
    if them < me:
        matrix = from_other_side(matrix)
    chance = round(value_of(matrix), PLACES)
    cards = [endgame.kinds[card] for card in endgame.legal(me)]
    if not cards:
        return Solved(chance, {}, {}, ())
    rows = dict(zip(cards, matrix, strict=True))
    replies = punishing_mix(matrix)
    after = {}
    for card, row in rows.items():
        mean = sum(map(mul, row, replies))
        is_forced = set(row) in ({WON}, {LOST}) or chance == LOST
        after[card] = round(mean if is_forced else uncertain(mean), PLACES)
    mix = _mix(rows)
    return Solved(chance, after, mix, tuple(card for card in mix if min(rows[card]) == WON))


def _mix(rows: dict[Card, Sequence[float]]) -> dict[Card, float]:
    """A best mix, likeliest first. Cards that always come to the same are played equally often."""
    best = punishing_mix(from_other_side(list(rows.values())))
    shares = list(zip(rows.values(), best, strict=True))
    mix = {card: fmean(share for row, share in shares if row == rows[card]) for card in rows}
    return dict(sorted(mix.items(), key=lambda pair: -pair[1]))


@lru_cache(maxsize=256)
def _matrix(endgame: Endgame, position: Position, turns_left: int) -> Matrix | None:
    try:
        return Search(endgame, MOST_VISITS).matrix(position, turns_left)
    except OutOfVisitsError:
        return None
