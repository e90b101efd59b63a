"""The search of `balance --against`: a short list of edits that evens one deck with another.

Each round measures the cards' values, plays the edits that they suggest, and makes the best.
"""

from collections.abc import Callable, Iterator
from itertools import islice, permutations

import numpy as np

from littlegames.mindreader import Card, CardSet
from littlegames.mindreader.card_set import MOST_COPIES
from littlegames.support.progress import progress_bar
from littlegames.support.streams import warn

from .changes import edits_between, resizings_of, rules_with
from .measuring import Score
from .study import Study

# In points from 50.
EVEN = 2
AIM = 1.4  # leaves room for the interval
CLOSE, FAR = 3, 8
# Games, as shares of --games.
ROUGH, TRYING, SCORING, CONFIRMING = 1 / 60, 1 / 30, 1 / 20, 1 / 4
BUDGET = 4  # No round begins after this.
MOST_EDITS = 8
MOST_MOVED = 3  # copies at a time: values say little about a deck that is very different
MOVES_FIRST, FEWEST_TRIED, MOST_TRIED = 2, 7, 16  # in a round

Values = dict[Card, float]


def verdict_of(score: float) -> str:
    if abs(100 * score - 50) <= EVEN:
        return "even"
    return "too strong" if score > 0.5 else "too weak"


class Evening:
    """The study's set is edited. `deck` and `after` are always the best so far, for Ctrl-C."""

    def __init__(self, study: Study, opponent: CardSet) -> None:
        self.study, self.opponent = study, opponent
        self.deck = self.original = study.rules.sets[0]
        self.before: Score | None = None
        self.after: Score | None = None
        self.finished = False

    def search(self) -> None:
        study = self.study
        with progress_bar(None) as advance:
            self.before = self.after = self._score(self.deck, "before", CONFIRMING, advance)
            near_enough: float = EVEN
            while abs(self.after.lead) > near_enough and study.played < BUDGET * study.games:
                warn(f"The score so far is {self.after.share:.1%}; looking for an edit.")
                deck = self._best_edit(self.after.lead, advance)
                if deck is None:
                    break
                # The best of several rough scores is partly luck, so only new games count.
                score = self._score(deck, f"scoring {study.played}", SCORING, advance)
                if abs(score.lead) <= CLOSE:
                    score = self._score(deck, f"confirming {study.played}", CONFIRMING, advance)
                if abs(score.lead) < abs(self.after.lead):
                    self.deck, self.after, near_enough = deck, score, AIM
        self.finished = True

    def _best_edit(self, lead: float, advance: Callable[[int], None]) -> CardSet | None:
        """The deck after one more edit, or None if none comes nearer to even."""
        study, purpose = self.study, f"trying {self.study.played}"  # Rivals get the same luck.
        survey = study.survey(rules_with(study.rules, self.deck), purpose, SCORING, share_swapped=1)
        values = {card: value.points for card, value in study.values(survey, advance).items()}
        edited = _suggestions(self.deck, values, lead)
        short = (each for each in edited if len(edits_between(self.original, each)) <= MOST_EDITS)
        # A good edit goes a third of the way at least, which keeps the list short.
        wanted = max(AIM, min(abs(lead) * 2 / 3, abs(lead) - CLOSE))
        leads: dict[CardSet, float] = {}
        spreads: dict[CardSet, float] = {}  # of the good edits
        for deck in islice(short, MOST_TRIED):
            games = ROUGH if abs(lead) > FAR else TRYING
            leads[deck] = self._score(deck, purpose, games, advance).lead
            if abs(leads[deck]) <= wanted:
                spreads[deck] = _spread(self.deck, deck, values, leads[deck] - lead)
            if spreads and len(leads) >= FEWEST_TRIED:
                break
        if spreads:
            return min(spreads, key=spreads.__getitem__)
        nearer = [deck for deck in leads if abs(leads[deck]) < abs(lead)]
        return min(nearer, key=lambda deck: abs(leads[deck]), default=None)

    def _score(
        self, deck: CardSet, purpose: str, games: float, advance: Callable[[int], None]
    ) -> Score:
        return self.study.score(deck, self.opponent, purpose, games, advance)


def _suggestions(deck: CardSet, values: Values, lead: float) -> Iterator[CardSet]:
    """Edited decks, likeliest first. A strong deck starts with its best card, a weak its worst."""
    copies = deck.copies
    moves = sorted(
        (abs(lead + count * (values[more] - values[fewer])), count, fewer, more)
        for fewer, more in permutations(copies, 2)
        for count in range(1, min(MOST_MOVED, copies[fewer] - 1, MOST_COPIES - copies[more]) + 1)
    )
    moved = (
        CardSet({**copies, fewer: copies[fewer] - count, more: copies[more] + count})
        for _, count, fewer, more in moves
    )
    yield from islice(moved, MOVES_FIRST)
    for card in sorted(copies, key=lambda card: -lead * values[card]):
        yield from (change.made_in(deck) for change in resizings_of(card, stronger=lead < 0))
    yield from moved


def _spread(deck: CardSet, edited: CardSet, values: Values, gain: float) -> float:
    """The variance of the values, once the copies of a changed card have shared what it gained."""
    changed = [card for card in deck.deck if card not in edited.deck]
    points = [values[card] + (gain / len(changed) if card in changed else 0) for card in deck.deck]
    return float(np.var(points))
