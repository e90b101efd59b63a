"""The search of `balance --against`: a short list of edits that evens one deck with another.

Each round measures the cards' values, plays the edits that they suggest, and makes the best.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice, permutations

import numpy as np

from littlegames.mindreader import Card, CardSet
from littlegames.mindreader.card_set import MOST_COPIES
from littlegames.support.progress import progress_bar
from littlegames.support.streams import warn

from .changes import are_alike, edits_between, resizings_of, rules_with, with_copies
from .measuring import Score
from .study import Study

# Distances from an even score of 50%, in percentage points.
EVEN = 2  # A score within this counts as even.
AIM = 1.4  # Once it edits, the search aims nearer than EVEN, to leave room for the interval.
CLOSE = 3  # A good edit gains at least this much, unless it gets within AIM.
FAR = 8  # Beyond this, ROUGH games are enough to compare edits.
# How many games each kind of measurement plays, as shares of --games.
ROUGH, TRYING, SCORING, CONFIRMING = 1 / 60, 1 / 30, 1 / 20, 1 / 4
BUDGET = 4  # No round begins after this many times --games have been played.
MOST_EDITS = 8
MOST_MOVED = 3  # copies at a time: values say little about a deck that is very different
MOVES_FIRST, FEWEST_TRIED, MOST_TRIED = 2, 7, 16  # in a round

Values = dict[Card, float]


def verdict_of(score: float) -> str:
    if abs(100 * score - 50) <= EVEN:
        return "even"
    return "too strong" if score > 0.5 else "too weak"


def _may_be_even(score: Score) -> bool:
    """Whether its interval reaches the even scores, so that only more games can tell."""
    low, high = score.interval or (0, 1)
    return verdict_of(low) != "too strong" and verdict_of(high) != "too weak"


class Evening:
    """The study's set is edited. `deck` and `after` are always the best so far, for Ctrl-C.

    No edit touches a card in `kept`. `spares` are the cards of the set's table that have no copies.
    """

    def __init__(
        self,
        study: Study,
        opponent: CardSet,
        kept: Collection[Card] = (),
        spares: Collection[Card] = (),
    ) -> None:
        self.study, self.opponent = study, opponent
        self.kept, self.spares = kept, spares
        self.deck = self.original = study.rules.sets[0]
        self.before: Score | None = None
        self.after: Score | None = None
        self.finished = False
        self._passed_over: dict[CardSet, float] = {}  # edited decks, with their rough leads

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
                del self._passed_over[deck]
                # The best of several rough scores is partly luck, so only new games count.
                score = self._score(deck, f"scoring {study.played}", SCORING, advance)
                if _may_be_even(score):
                    score = self._score(deck, f"confirming {study.played}", CONFIRMING, advance)
                if abs(score.lead) < abs(self.after.lead):
                    self.deck, self.after, near_enough = deck, score, AIM
        self.finished = True

    def _best_edit(self, lead: float, advance: Callable[[int], None]) -> CardSet | None:
        """The next deck to score, or None if nothing tried so far comes nearer to even."""
        # One purpose gives all of this round's edits the same luck.
        study, purpose = self.study, f"trying {self.study.played}"
        survey = study.survey(rules_with(study.rules, self.deck), purpose, SCORING, share_swapped=1)
        values = {card: value.points for card, value in study.values(survey, advance).items()}
        edited = self._suggestions(values, lead)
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
        self._passed_over |= leads
        if spreads:
            return min(spreads, key=spreads.__getitem__)
        # Edits from earlier rounds count too, so the search can back out of a deck that no edit
        # helps.
        gaps = {deck: abs(rough) for deck, rough in self._passed_over.items()}
        nearer = [deck for deck in gaps if gaps[deck] < abs(lead)]
        return min(nearer, key=gaps.__getitem__, default=None)

    def _suggestions(self, values: Values, lead: float) -> Iterator[CardSet]:
        """Edited decks, the likeliest to be even first."""
        deck = self.deck
        editable = [card for card in deck.copies if card not in self.kept]
        moved = _with_copies_moved(deck, editable, values, lead)
        yield from islice(moved, MOVES_FIRST)
        # A strong deck starts with its best card, and a weak deck with its worst.
        for card in sorted(editable, key=lambda card: -lead * values[card]):
            for change in resizings_of(card, stronger=lead < 0):
                others = (*deck.copies, *self.spares)
                if not any(are_alike(change.changed_card, other) for other in others):
                    yield change.made_in(deck)
        yield from moved

    def _score(
        self, deck: CardSet, purpose: str, games: float, advance: Callable[[int], None]
    ) -> Score:
        return self.study.score(deck, self.opponent, purpose, games, advance)


def _with_copies_moved(
    deck: CardSet, editable: Collection[Card], values: Values, lead: float
) -> Iterator[CardSet]:
    """The deck with copies moved from one card to another, nearest to even first by the values."""
    copies = deck.copies
    moves = []
    for fewer, more in permutations(editable, 2):
        most = min(MOST_MOVED, copies[fewer] - 1, MOST_COPIES - copies[more])
        for count in range(1, most + 1):
            expected_lead = lead + count * (values[more] - values[fewer])
            moves.append((abs(expected_lead), count, fewer, more))
    for _, count, fewer, more in sorted(moves):
        yield with_copies(
            deck, {**copies, fewer: copies[fewer] - count, more: copies[more] + count}
        )


def _spread(deck: CardSet, edited: CardSet, values: Values, gain: float) -> float:
    """How uneven the cards' values would be after an edit, as their variance.

    `gain` is what the edit added to the deck's score. The copies of the changed card share it
    equally.
    """
    changed = [card for card in deck.deck if card not in edited.deck]
    points = [values[card] + (gain / len(changed) if card in changed else 0) for card in deck.deck]
    return float(np.var(points))
