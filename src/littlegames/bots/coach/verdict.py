"""Which cards are right in a position, and what each wrong one costs.

Hints, reviews, puzzles, practice and the history all ask `verdict_on`, so they cannot disagree.
"""

from typing import NamedTuple

from littlegames.mindreader import Card, View

from .judging import appraise

CLEARLY = 0.03  # A smaller lead in the chance of winning may be only the coach's own error.


class Verdict(NamedTuple):
    """The coach's judgement of one position. A chance counts a draw as half a win."""

    chance: float  # of winning from here
    chances: dict[Card, float]  # with each legal card, best first
    mix: dict[Card, float]  # how often to play each right card, likeliest first
    exact: bool = False  # whether the endgame was solved, so that no figure is an estimate
    forced_wins: tuple[Card, ...] = ()  # cards that win the game whatever the opponent does

    @property
    def best(self) -> Card:
        """The card with the highest chance. There must be a legal card."""
        return next(iter(self.chances))

    @property
    def right(self) -> list[Card]:
        """The best card, and each that is not clearly behind it."""
        return [card for card in self.chances if self.behind(card) < CLEARLY]

    @property
    def wrong(self) -> list[Card]:
        """The cards that are clearly behind the best."""
        return [card for card in self.chances if self.behind(card) >= CLEARLY]

    def behind(self, card: Card) -> float:
        """How far a card's chance is below the best card's."""
        return _lead(self.chances[self.best], self.chances[card])

    def cost(self, card: Card) -> float:
        """How far a wrong card is behind the best. A right card costs nothing."""
        return self.behind(card) if card in self.wrong else 0.0

    def better_than(self, card: Card) -> list[Card]:
        """The right cards that are clearly ahead of this one, best first."""
        its_chance = self.chances[card]
        return [each for each in self.right if _lead(self.chances[each], its_chance) >= CLEARLY]

    def gain(self, card: Card) -> float:
        """How a card moves the chance of winning, up or down.

        Unlike a cost it counts the smallest differences too, so it is the one to add up for a game.
        """
        return self.chances[card] - self.chance


def verdict_on(view: View) -> Verdict:
    """Judge a position from what one seat can see."""
    appraisal = appraise(view)
    # The sort is stable, so among equal cards the one that is played most often comes first.
    ranked = sorted(appraisal.mix, key=lambda card: -appraisal.after[card])
    chances = {card: appraisal.after[card] for card in ranked}
    verdict = Verdict(appraisal.chance, chances, {}, appraisal.exact, appraisal.forced_wins)
    right = verdict.right
    shares = {card: share for card, share in appraisal.mix.items() if card in right}
    total = sum(shares.values())
    if right and not total:
        return verdict._replace(mix={verdict.best: 1.0})
    return verdict._replace(mix={card: share / total for card, share in shares.items()})


def _lead(chance: float, other: float) -> float:
    """The difference, rounded so that floating-point error cannot tip a lead of exactly CLEARLY."""
    return round(chance - other, 6)
