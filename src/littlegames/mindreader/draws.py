"""Which cards a player has just drawn, so that a screen can mark them."""

from collections import Counter

from .cards import Card
from .game import Game


def just_drawn(game: Game, seat: int) -> list[Card]:
    """The cards in a hand that were drawn since its last choice. The first hand has none."""
    if not game.turns:
        return []
    # Before that choice came the starting hand, a card for each turn, and what cards had drawn.
    drawn_by_cards = sum(
        event.amount
        for turn in game.turns[:-1]
        for event in turn.events
        if event.kind == "drew" and event.seat == seat
    )
    earlier_draws = game.rules.hand + len(game.turns) + drawn_by_cards
    player = game.players[seat]
    still_held = Counter(player.drawn[earlier_draws:]) & Counter(player.hand)
    return list(still_held.elements())
