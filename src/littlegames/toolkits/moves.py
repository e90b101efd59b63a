"""Actions and payoffs as both toolkits number them."""

from littlegames.bots.facts import KINDS, NO_CARD
from littlegames.mindreader import CARDS, Card, Game

ACTIONS = KINDS + 1


def legal_actions(game: Game, seat: int) -> list[int]:
    return sorted({card.order for card in game.players[seat].legal}) or [NO_CARD]


def card_of(action: int) -> Card | None:
    if not 0 <= action < ACTIONS:
        raise ValueError(f"an action is a number from 0 to {NO_CARD}, not {action}")
    return None if action == NO_CARD else CARDS[action]


def payoffs(game: Game) -> list[float]:
    if game.result is None or game.result.winner is None:
        return [0.0, 0.0]
    return [1.0 if seat == game.result.winner else -1.0 for seat in (0, 1)]
