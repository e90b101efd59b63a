"""Actions, observations and payoffs as the toolkits number them.

With K kinds of card, an action is a card's place in `rules.kinds`, and K plays nothing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.facts import places_in, position_of
from littlegames.mindreader import Card, Game, Rules, View

PILES, SINGLE_NUMBERS = 5, 8
Observation = dict[str, NDArray[Any]]


def action_count(rules: Rules) -> int:
    return len(rules.kinds) + 1


def observation_size(rules: Rules) -> int:
    return PILES * len(rules.kinds) + SINGLE_NUMBERS


def numbers_of(view: View) -> list[int]:
    return position_of(view, slots=len(view.rules.kinds))[: observation_size(view.rules)]


def observe(view: View) -> Observation:
    """A bot's view as the Gymnasium and PettingZoo environments show it."""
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


def card_of(rules: Rules, action: int) -> Card | None:
    choices = (*rules.kinds, None)
    if not 0 <= action < len(choices):
        raise ValueError(f"an action is a number from 0 to {len(choices) - 1}, not {action}")
    return choices[action]


def payoffs(game: Game) -> list[float]:
    if game.result is None or game.result.winner is None:
        return [0.0, 0.0]
    return [1.0 if seat == game.result.winner else -1.0 for seat in (0, 1)]
