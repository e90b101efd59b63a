"""The chance of winning, in a position and with each card."""

from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from littlegames.mindreader import Card, Game, RandomChance, View

from .. import facts as f
from ..arrays import Floats
from ..levels.hard import hard_mix
from ..outlook import Outlook
from .endgame.solving import solved
from .values import values_of

POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
REPLIES = 3  # how many of `hard`'s likeliest replies are tried when a turn is played out
LONG_HAND = 16  # With more cards the end is far off, and trying each would take long.


class Appraisal(NamedTuple):
    """One player's chances of winning, from 0 to 1. A draw counts as half a win.

    They are estimates, which assume that both sides play like Hard, unless `exact` is true.

    Attributes:
        chance: Your chance before you choose a card.
        after: Your chance with each legal card.
        mix: How often to play each legal card, the most frequent first.
        exact: Whether the endgame was solved, so that the figures hold for best play on both sides.
            It is also true once the game is over.
        forced_wins: The cards that win the game whatever the opponent does.
    """

    chance: float
    after: dict[Card, float]
    mix: dict[Card, float]
    exact: bool = False
    forced_wins: tuple[Card, ...] = ()


def appraise(view: View) -> Appraisal:
    """Ask the coach for the chances of the player who has this view.

    A small endgame is solved exactly, which can take half a second. Any other position is
    estimated by a network. Raises `ValueError` if a card has code of its own.
    """
    estimate = _estimate(view)  # This also refuses cards that the coach cannot read.
    if exact := solved(view):
        # The solver sees no difference between winning now and later, but a player does.
        mix = estimate.mix if estimate.forced_wins else exact.mix
        forced_wins = tuple(card for card in mix if card in exact.forced_wins)
        return Appraisal(exact.chance, exact.after, mix, True, forced_wins)
    if view.opponent.deck_size or not estimate.after or len(view.hand) > LONG_HAND:
        return estimate
    return _looking_ahead(view, estimate)


def _looking_ahead(view: View, estimate: Appraisal) -> Appraisal:
    """Improve an estimate by playing one turn out.

    The network misjudges who will run out of cards first. Once the opponent's deck is empty their
    hand is known, so their likeliest replies can be tried.
    """
    game = Game.from_view(view, Random(0))
    likeliest = islice(mix_for(game.view(1)).items(), REPLIES)
    replies: list[tuple[Card | None, float]] = [*likeliest] or [(None, 1.0)]
    shares = [share for _, share in replies]
    after = {
        card: fmean([_chance_after(game, card, reply) for reply, _ in replies], shares)
        for card in estimate.after
    }
    chance = fmean(after.values(), list(estimate.mix.values()))
    return estimate._replace(chance=chance, after=after)


def mix_for(view: View) -> dict[Card, float]:
    """How often `hard` plays each legal card, likeliest first."""
    return _by_card(view, hard_mix(Outlook(view).facts))


def _by_card(view: View, mix: Floats) -> dict[Card, float]:
    places = f.places_in(view.rules)
    legal = sorted(dict.fromkeys(view.legal), key=lambda card: -mix[places[card.id]])
    return {card: float(mix[places[card.id]]) for card in legal}


def _chance_after(game: Game, card: Card, reply: Card | None) -> float:
    trial = game.copy(RandomChance(Random(0)))
    trial.step(card, reply)
    return _estimate(trial.view(0)).chance


def _estimate(view: View) -> Appraisal:
    if view.result:
        return Appraisal(POINTS[view.result], {}, {}, exact=True)
    facts = (outlook := Outlook(view)).facts
    mix, places = hard_mix(facts), f.places_in(view.rules)
    position, after = (values.tolist() for values in values_of(facts, mix))
    shares = _by_card(view, mix)
    if not shares:
        return Appraisal(_chance(position, *_bounds(outlook, None)), {}, {})
    chances = {card: _chance(after[places[card.id]], *_bounds(outlook, card)) for card in shares}
    if outlook.last_turn:  # A card that never ends worse than another is worth at least as much.
        chances = {
            card: max(chances[other] for other in shares if _no_worse(outlook, card, other))
            for card in shares
        }
    chance = fmean(chances.values(), list(shares.values()))
    forced_wins = tuple(card for card in shares if outlook.wins_for_sure(card))
    return Appraisal(chance, chances, shares, forced_wins=forced_wins)


def _no_worse(outlook: Outlook, card: Card, other: Card) -> bool:
    endings = ((outlook.ending(card, r), outlook.ending(other, r)) for r in outlook.replies)
    return all(mine and its and POINTS[mine] >= POINTS[its] for mine, its in endings)


def _bounds(outlook: Outlook, card: Card | None) -> tuple[float, float]:
    """The least and the most that a card can be worth, given the replies that end the game."""
    endings = {outlook.ending(card, reply) for reply in outlook.replies}
    points = [POINTS[ending] for ending in endings if ending]
    return (0.0, 1.0) if None in endings else (min(points), max(points))


def _chance(value: float, least: float, most: float) -> float:
    """The network's estimate, kept within what is certain."""
    return min(max((1 + value) / 2, least), most)
