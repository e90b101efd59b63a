"""Actions, observations and payoffs as the toolkits number them.

With K kinds of card, an action is a card's place in `rules.kinds`, and K plays nothing.
"""

from littlegames.bots.facts import places_in, position_of
from littlegames.mindreader import Card, Game, Rules, View

PILES, SINGLE_NUMBERS = 5, 8


def action_count(rules: Rules) -> int:
    return len(rules.kinds) + 1


def observation_size(rules: Rules) -> int:
    return PILES * len(rules.kinds) + SINGLE_NUMBERS


def observation_of(view: View) -> list[int]:
    return position_of(view, slots=len(view.rules.kinds))


def action_of(rules: Rules, card: Card | None) -> int:
    return places_in(rules)[card.id] if card else len(rules.kinds)


def legal_actions(game: Game, seat: int) -> list[int]:
    return sorted({action_of(game.rules, card) for card in game.players[seat].legal or [None]})


def card_of(rules: Rules, action: int) -> Card | None:
    choices = (*rules.kinds, None)
    if not 0 <= action < len(choices):
        raise ValueError(f"an action is a number from 0 to {len(choices) - 1}, not {action}")
    return choices[action]


def payoffs(game: Game) -> list[float]:
    if game.result is None or game.result.winner is None:
        return [0.0, 0.0]
    return [1.0 if seat == game.result.winner else -1.0 for seat in (0, 1)]
