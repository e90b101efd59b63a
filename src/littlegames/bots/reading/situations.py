"""The situations that an opponent's habit may depend on, as `psychic` sees them.

A cue is one fact about the game, such as who leads. A pattern is two cues and a pivot, where ALWAYS
stands for none. The values of the cues pick a cell, in which the opponent's plays are tallied.

The pivot is a cue whose value is a type. Plays are tallied relative to it (the same type, the one
that beats it, the one that it beats), so that "repeats their last type" is one habit and not three.
"""

from collections.abc import MutableSequence

from .. import facts as f
from ..facts import Facts

Cues = MutableSequence[int]  # what is kept during one game, laid out as below

UNKNOWN = -1
# Each cue is a small number. The first nine are types.
ALWAYS, THEIR_MOST_HELD, THEIR_LAST, MY_LAST, THEIR_EARLIER, MY_EARLIER = range(6)
THEIR_EARLIEST, MY_EARLIEST, MY_USUAL = range(6, 9)
OUTCOME, LEAD, DANGER, MY_BAN, MY_SHOWN, THEIR_LIVES, THEIR_HAND = range(9, 16)
EVERY_2, EVERY_3, EVERY_4, EVERY_5, EVERY_6, CUES = range(16, 22)
# A taste is a liking for cards of one type and one damage, up to HEAVIEST. It names no card, so it
# carries over from one set to another.
HEAVIEST = 3
TASTES = 3 * (HEAVIEST + 1)
# What else is kept during a game: three numbers, two for each type, and two for each taste.
TURNS, THEIR_LAST_DAMAGE, THEIR_EARLIER_DAMAGE, MY_COUNTS = range(CUES, CUES + 4)
THEIR_HELD, FIRST_BY_TASTE = MY_COUNTS + 3, MY_COUNTS + 6
HELD_BY_TASTE, GAME = FIRST_BY_TASTE + TASTES, FIRST_BY_TASTE + 2 * TASTES
TIED, THEY_WON, THEY_LOST = range(3)
OUTCOME_CUES = (THEY_WON, TIED, THEY_LOST, UNKNOWN)  # indexed by THEIR_LAST_RESULT in the facts
LOW_LIFE = 4
TENTHS = 10  # What they hold is kept in tenths of a card.

CELLS = 12
PATTERNS = (
    (ALWAYS, ALWAYS, ALWAYS),
    (ALWAYS, ALWAYS, THEIR_LAST),
    (ALWAYS, ALWAYS, MY_LAST),
    (ALWAYS, ALWAYS, THEIR_EARLIER),
    (ALWAYS, ALWAYS, MY_EARLIER),
    (ALWAYS, ALWAYS, MY_USUAL),
    (OUTCOME, ALWAYS, THEIR_LAST),
    (OUTCOME, ALWAYS, ALWAYS),
    (THEIR_LAST, ALWAYS, ALWAYS),
    (MY_LAST, ALWAYS, ALWAYS),
    (LEAD, ALWAYS, ALWAYS),
    (DANGER, ALWAYS, ALWAYS),
    (MY_BAN, ALWAYS, ALWAYS),
    (MY_SHOWN, ALWAYS, ALWAYS),
    (EVERY_2, ALWAYS, ALWAYS),
    (EVERY_3, ALWAYS, ALWAYS),
    (EVERY_4, ALWAYS, ALWAYS),
    (EVERY_5, ALWAYS, ALWAYS),
    (EVERY_6, ALWAYS, ALWAYS),
    (THEIR_LAST, MY_LAST, ALWAYS),
    (THEIR_LAST, THEIR_EARLIER, ALWAYS),
    (MY_LAST, MY_EARLIER, ALWAYS),
    (ALWAYS, ALWAYS, THEIR_EARLIEST),
    (ALWAYS, ALWAYS, MY_EARLIEST),
    (ALWAYS, ALWAYS, THEIR_MOST_HELD),
    (THEIR_LIVES, ALWAYS, ALWAYS),
    (THEIR_HAND, ALWAYS, ALWAYS),
)


def start_game(game: Cues) -> None:
    for place in range(GAME):
        game[place] = UNKNOWN if THEIR_LAST <= place <= OUTCOME else 0


def look(game: Cues, facts: Facts) -> None:
    """Update the cues that can be read from the present position."""
    life, their_life = facts[f.MY_LIFE], facts[f.THEIR_LIFE]
    game[OUTCOME] = OUTCOME_CUES[facts[f.THEIR_LAST_RESULT]]
    if their_life == life:
        game[LEAD] = 0
    else:
        game[LEAD] = 1 if their_life > life else 2
    # DANGER is two bits: 1 if they are low on lives, plus 2 if I am.
    game[DANGER] = (their_life <= LOW_LIFE) + 2 * (life <= LOW_LIFE)
    game[MY_BAN], game[MY_SHOWN] = facts[f.MY_BAN], f.of_type(facts, f.MY_KNOWN, f.BLOCK) > 0
    game[THEIR_LIVES] = min(max(their_life, 1), CELLS) - 1
    game[THEIR_HAND] = min(facts[f.THEIR_HAND], CELLS - 1)
    guess_their_hand(game, facts)


def guess_their_hand(game: Cues, facts: Facts) -> None:
    """Estimate how many cards of each taste the opponent holds.

    Their deck should hold each taste in the proportion that it began with. Whatever else is left of
    a taste is probably in their hand.
    """
    for taste in range(TASTES):
        game[HELD_BY_TASTE + taste] = 0
    for card in range(facts[f.KINDS]):
        left = facts[f.THEIR_KNOWN + card] + facts[f.THEIR_UNSEEN + card]
        game[HELD_BY_TASTE + taste_of(facts[f.TYPE + card], facts[f.DAMAGE + card])] += left
    at_first = 0
    for taste in range(TASTES):
        if game[HELD_BY_TASTE + taste] > game[FIRST_BY_TASTE + taste]:
            game[FIRST_BY_TASTE + taste] = game[HELD_BY_TASTE + taste]
        at_first += game[FIRST_BY_TASTE + taste]
    undrawn = facts[f.THEIR_DECK] / max(at_first, 1)
    game[THEIR_HELD + f.ATTACK] = game[THEIR_HELD + f.BLOCK] = game[THEIR_HELD + f.THROW] = 0
    for taste in range(TASTES):
        held = game[HELD_BY_TASTE + taste] - undrawn * game[FIRST_BY_TASTE + taste]
        game[HELD_BY_TASTE + taste] = int(TENTHS * held)
        game[THEIR_HELD + taste // (HEAVIEST + 1)] += game[HELD_BY_TASTE + taste]
    game[THEIR_MOST_HELD] = commonest(game, THEIR_HELD)


def taste_of(card_type: int, damage: int) -> int:
    return (HEAVIEST + 1) * card_type + min(damage, HEAVIEST)


def remember(game: Cues, mine: int, theirs: int, their_damage: int) -> None:
    """Move the cues on by one exchange, given the type that each side played."""
    game[THEIR_EARLIER_DAMAGE], game[THEIR_LAST_DAMAGE] = game[THEIR_LAST_DAMAGE], their_damage
    game[THEIR_EARLIEST], game[MY_EARLIEST] = game[THEIR_EARLIER], game[MY_EARLIER]
    game[THEIR_EARLIER], game[MY_EARLIER] = game[THEIR_LAST], game[MY_LAST]
    game[THEIR_LAST] = UNKNOWN if theirs == f.NO_TYPE else theirs
    game[MY_LAST] = UNKNOWN if mine == f.NO_TYPE else mine
    game[TURNS] += 1
    for period in range(2, 7):
        game[EVERY_2 + period - 2] = game[TURNS] % period
    if mine != f.NO_TYPE:
        game[MY_COUNTS + mine] += 1
        game[MY_USUAL] = commonest(game, MY_COUNTS)


def commonest(game: Cues, counts: int) -> int:
    most = f.ATTACK
    for card_type in (f.BLOCK, f.THROW):
        if game[counts + card_type] > game[counts + most]:
            most = card_type
    return most
