"""Makes the Silly answer deal chosen decks, by scripting the random numbers of its shuffle."""

from unittest.mock import patch

from littlegames.answers.silly.game_model import COPIES, RANKS


def shuffling_into(decks):
    """A context in which the answer's shuffles give these decks, one after another."""
    picks = (pick for deck in decks for pick in picks_for(deck))
    return patch("random.randint", lambda low, high: next(picks))


def picks_for(deck):
    """The numbers with which a Fisher-Yates shuffle turns a new deck into this one."""
    cards = list(range(1, RANKS + 1)) * COPIES
    assert sorted(cards) == sorted(deck)
    for last in range(len(cards) - 1, 0, -1):
        chosen = cards.index(deck[last])
        cards[last], cards[chosen] = cards[chosen], cards[last]
        yield chosen
