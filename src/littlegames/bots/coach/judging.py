"""Winning chances, and what each choice costs."""

from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from littlegames.mindreader import Card, Game, RandomChance, View

from .. import facts as f
from ..levels.hard import hard_mix
from ..outlook import Outlook
from .values import values_of

POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
NOTABLE = 0.02  # A smaller loss is within the coach's own error.
REPLIES = 3  # of `hard`'s likeliest, when a turn is played out
LONG_HAND = 16  # With more cards the end is far off, and trying each would take long.


class Appraisal(NamedTuple):
    """Chances are expected scores: a draw counts half."""

    chance: float  # the mean of `after` over `mix`, if any card is legal
    after: dict[Card, float]  # the chance with each legal card
    mix: dict[Card, float]  # how often `hard` plays each, likeliest first


def appraise(view: View) -> Appraisal:
    """The network misjudges the race to run out. Their hand is known by then, so it looks ahead."""
    estimate = _estimate(view)
    if view.opponent.deck_size or not estimate.after or len(view.hand) > LONG_HAND:
        return estimate
    game = Game.from_view(view, Random(0))
    likeliest = islice(mix_for(game.view(1)).items(), REPLIES)
    replies: list[tuple[Card | None, float]] = [*likeliest] or [(None, 1.0)]
    shares = [share for _, share in replies]
    after = {
        card: fmean([_chance_after(game, card, reply) for reply, _ in replies], shares)
        for card in estimate.after
    }
    return Appraisal(fmean(after.values(), list(estimate.mix.values())), after, estimate.mix)


def mix_for(view: View) -> dict[Card, float]:
    """An appraisal's `mix`, without the work of its chances."""
    return _by_card(view, hard_mix(Outlook(view).facts))


def _by_card(view: View, mix: f.Rows) -> dict[Card, float]:
    places = f.places_in(view.rules)
    legal = sorted(dict.fromkeys(view.legal), key=lambda card: -mix[places[card.id]])
    return {card: mix[places[card.id]] for card in legal}


def _chance_after(game: Game, card: Card, reply: Card | None) -> float:
    trial = game.copy(RandomChance(Random(0)))
    trial.step(card, reply)
    return _estimate(trial.view(0)).chance


def _estimate(view: View) -> Appraisal:
    if view.result:
        return Appraisal(POINTS[view.result], {}, {})
    facts = (outlook := Outlook(view)).facts
    mix, places = hard_mix(facts), f.places_in(view.rules)
    position, after = (values.tolist() for values in values_of(facts, mix))
    shares = _by_card(view, mix)
    if not shares:
        return Appraisal(_chance(position, *_bounds(outlook, None)), {}, {})
    chances = {card: _chance(after[places[card.id]], *_bounds(outlook, card)) for card in shares}
    if outlook.last_turn:  # A card that ends no worse than another, ever, is worth as much.
        chances = {
            card: max(chances[other] for other in shares if _no_worse(outlook, card, other))
            for card in shares
        }
    return Appraisal(fmean(chances.values(), list(shares.values())), chances, shares)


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


def gain_of(card: Card, after: dict[Card, float], mix: dict[Card, float]) -> float:
    """Signed, and against the whole mix, since in a guessing game no one card is the answer."""
    return after[card] - sum(mix[each] * after[each] for each in mix)


def cost_of(card: Card, after: dict[Card, float], mix: dict[Card, float]) -> float:
    return max(0.0, -gain_of(card, after, mix))
