"""Actions, observations and payoffs as the toolkits number them.

With K kinds of card, an action is a card's place in `rules.kinds`, and K plays nothing.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.facts import CARD_TABLE, MY_COUNTERS, MY_LIFE, places_in, position_of
from littlegames.mindreader import Card, Game, Rules, View
from littlegames.mindreader.cards.clauses import Action, clauses_for_type, meaning_of
from littlegames.mindreader.cards.figures import clauses_of

PILES, SINGLE_NUMBERS = 5, MY_COUNTERS - MY_LIFE
# An extended observation goes on with these: first the single numbers, then both discard piles.
MORE_NUMBERS, MORE_PILES = CARD_TABLE - MY_COUNTERS, 2
Observation = dict[str, NDArray[Any]]


def action_count(rules: Rules) -> int:
    return len(rules.kinds) + 1


@lru_cache
def is_extended(rules: Rules) -> bool:
    """Whether any card has a clause that its figures leave out, so that an agent must see more.

    Unlike `rules.needs_text`, a card's own code does not count, as it cannot use the extra numbers.
    """
    return any(
        meaning_of(card.clauses)
        != meaning_of(clauses_for_type(card.type, clauses_of(card.figures)))
        for card in rules.kinds
    )


def observation_size(rules: Rules) -> int:
    kinds = len(rules.kinds)
    more = MORE_NUMBERS + MORE_PILES * kinds if is_extended(rules) else 0
    return PILES * kinds + SINGLE_NUMBERS + more


def numbers_of(view: View) -> list[int]:
    kinds = view.rules.kinds
    numbers = position_of(view, slots=len(kinds))
    if not is_extended(view.rules):
        return numbers[:-MORE_NUMBERS]
    for side in (view.me, view.opponent):
        copies = Counter(card.id for card in side.discards)
        numbers += [copies[card.id] for card in kinds]
    return numbers


def observe(view: View) -> Observation:
    """Turn a bot's view into what the Gymnasium and PettingZoo environments show an agent.

    The result has two arrays: "observation", and "action_mask" with a 1 for each legal action.
    """
    mask = np.zeros(action_count(view.rules), np.int8)
    allowed = [card for card in view.hand if card.type != view.me.banned]
    mask[actions_for(view.rules, allowed)] = 1
    return {"observation": np.array(numbers_of(view), np.float32), "action_mask": mask}


def action_of(rules: Rules, card: Card | None) -> int:
    return places_in(rules)[card.id] if card else len(rules.kinds)


def actions_for(rules: Rules, playable: Sequence[Card]) -> list[int]:
    places = places_in(rules)
    return sorted({places[card.id] for card in playable}) or [len(places)]


def legal_actions(game: Game, seat: int) -> list[int]:
    return actions_for(game.rules, game.players[seat].legal)


def total_of(card: Card, *actions: Action) -> int:
    """The most that these actions of a card can come to, which is if every clause acts."""
    return sum(clause.amount for clause in card.clauses if clause.action in actions)


def card_of(rules: Rules, action: int) -> Card | None:
    choices = (*rules.kinds, None)
    if not 0 <= action < len(choices):
        raise ValueError(f"an action is a number from 0 to {len(choices) - 1}, not {action}")
    return choices[action]


def payoffs(game: Game) -> list[float]:
    if game.result is None or game.result.winner is None:
        return [0.0, 0.0]
    return [1.0 if seat == game.result.winner else -1.0 for seat in (0, 1)]
