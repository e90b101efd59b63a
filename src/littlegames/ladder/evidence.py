"""What a finished game shows of a tell, and the guesses that it is fair to offer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from littlegames.bots.rivals.tells import TELLS
from littlegames.mindreader import View

GUESSES = 4
FEWEST_SHOWINGS = 2  # Once is no pattern.


class Call(TypedDict):
    """A turn on which a tell called for a type."""

    turn: int
    type: str
    followed: bool  # The rival played that type.
    could: bool  # It had a legal card of that type.


class Fit(NamedTuple):
    """On how many turns the rival played as a tell says, and on how many it did not."""

    kept: int
    broken: int

    def is_better_than(self, other: "Fit") -> bool:
        """Whether this tell was kept on a larger share of its turns, and by a larger margin."""
        has_larger_share = self.kept * other.broken > other.kept * self.broken
        return has_larger_share and self.kept - self.broken > other.kept - other.broken


def calls_of(tell: str, views: Sequence[View]) -> list[Call]:
    """Each turn on which a tell applied. `views` are the rival's, from the deal on."""
    return [
        Call(
            turn=len(view.history) + 1,
            type=wanted,
            followed=exchange.mine is not None and exchange.mine.type == wanted,
            could=any(card.type == wanted for card in view.legal),
        )
        for view, exchange in zip(views, views[-1].history, strict=False)
        if (wanted := TELLS[tell].calls_for(view.history))
    ]


def wrong_guesses(tell: str, candidates: Iterable[str], views: Sequence[View]) -> list[str]:
    """The first three candidates that fit the game worse than `tell`; none if it shows too little.

    They must fit worse as the player saw the game, and also if a turn is excused when the rival
    had no card of the type, since a review shows its hands.
    """
    seen, excused = _fits(tell, views)
    if seen.kept < FEWEST_SHOWINGS:
        return []
    worse = []
    for other in candidates:
        other_seen, other_excused = _fits(other, views)
        if seen.is_better_than(other_seen) and excused.is_better_than(other_excused):
            worse.append(other)
        if len(worse) == GUESSES - 1:
            return worse
    return []


def _fits(tell: str, views: Sequence[View]) -> tuple[Fit, Fit]:
    """The fit over every turn on which a tell applied, and over those when it could be followed."""
    calls = calls_of(tell, views)
    kept = sum(call["followed"] for call in calls)
    possible = sum(call["could"] for call in calls)
    return Fit(kept, len(calls) - kept), Fit(kept, possible - kept)
