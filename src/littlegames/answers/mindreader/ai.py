"""Mind Reading Card Game: how the computer chooses its card.

It guesses what the opponent might play, scores each of its own cards
against those guesses, and picks among them with some randomness. It is
told only what a person in its seat would know, so it cannot cheat.
"""

from __future__ import annotations

import random
from collections import Counter

from .card import Card
from .deck import COPIES, AllIn, one_of_each

# Roughly what each card gains when it lands, in lives. A card drawn, kept,
# stolen or knocked away counts as half a life, and so does a ban.
WORTH = {
    "Jab": 1.0,
    "Flurry": 2.5,
    "Haymaker": 3.0,
    "All-In": 2.0,
    "Guard": 0.5,
    "Second Wind": 2.5,
    "Disarm": 1.0,
    "Pickpocket": 1.0,
    "Trip": 1.0,
    "Suplex": 3.0,
    "Armlock": 3.5,
    "Mind Probe": 1.5,
}
CARD_WORTH = 0.5  # in lives, of each card that All-In would throw away
BOLDNESS = 8.0  # how many times likelier a card is for scoring 1 life more


def choose_card(legal: list[Card], hand_size: int, replies: list[Card]) -> Card:
    """Choose the computer's card.

    Args:
        legal: The cards that it may play. There is at least one.
        hand_size: How many cards it holds, banned ones included.
        replies: What the opponent might play, from likely_replies.

    Returns:
        One of the legal cards.
    """
    # Always playing the best card would let a person predict it and play
    # its counter. So better cards are only likelier, never certain.
    weights = [BOLDNESS ** _score(card, hand_size, replies) for card in legal]
    return random.choices(legal, weights)[0]


def likely_replies(
    discards: list[Card], shown: list[Card], banned: type[Card] | None
) -> list[Card]:
    """Guess the opponent's next card from what is public.

    Args:
        discards: The opponent's discard pile.
        shown: Their hand, if a Mind Probe has just shown it.
        banned: The type that they may not play, or None.

    Returns:
        The cards that they might play. A likelier one is there more often.
    """
    # A hand that was seen a moment ago is the best evidence there is.
    # Failing that, count cards: what is not yet discarded is still to come.
    replies = shown or _not_yet_discarded(discards)
    if banned is None:
        return replies
    return [card for card in replies if not isinstance(card, banned)]


def _not_yet_discarded(discards: list[Card]) -> list[Card]:
    """Count cards. To keep it simple, stolen cards are not followed.

    Args:
        discards: A player's discard pile.

    Returns:
        What is left of a whole deck without those cards.
    """
    used = Counter(card.name for card in discards)
    left = []
    for card in one_of_each():
        left.extend([card] * (COPIES - used[card.name]))
    return left


def _score(card: Card, hand_size: int, replies: list[Card]) -> float:
    """Estimate how well a card would do.

    Args:
        card: A card that the computer could play.
        hand_size: How many cards it holds.
        replies: What the opponent might play.

    Returns:
        The lives that it gains on the opponent, on average.
    """
    # If no reply is expected, any card wins, and the strongest gains most.
    score = 0.0 if replies else WORTH[card.name]
    for reply in replies:
        if card.beats(reply):
            score += WORTH[card.name] / len(replies)
        elif reply.beats(card):
            score -= WORTH[reply.name] / len(replies)
    # All-In costs the hand even when it loses, and a player with few cards
    # has no answer to a ban. So it waits until there is little to lose.
    if isinstance(card, AllIn):
        score -= CARD_WORTH * (hand_size - 1)
    return score
