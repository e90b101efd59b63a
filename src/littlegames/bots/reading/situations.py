"""The situations that a habit may depend on, as seen by the one who is reading it.

A pattern is up to two cues, which pick one of its cells, and a pivot. With a pivot, types are
counted from it (the same, what beats it, what it beats), so "repeats" is one habit and not three.
"""

from littlegames.bots import facts as f
from littlegames.bots.facts import Row
from littlegames.bots.networks.features import of_type

UNKNOWN = -1
# Each cue is a small number. The first six are types.
ALWAYS, THEIR_LAST, MY_LAST, THEIR_EARLIER, MY_EARLIER, MY_USUAL = range(6)
OUTCOME, LEAD, DANGER, MY_BAN, MY_SHOWN, EVERY_2, EVERY_3, EVERY_4, EVERY_5, EVERY_6 = range(6, 16)
CUES = 16
TURNS, MY_COUNTS, GAME = CUES, CUES + 1, CUES + 4  # what else is kept during a game
LOW_LIFE = 4

CELLS = 9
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
)


def start_game(game: Row) -> None:
    for place in range(GAME):
        game[place] = UNKNOWN if THEIR_LAST <= place <= OUTCOME else 0


def look(game: Row, facts: Row) -> None:
    """Bring up to date the cues that are on the table."""
    life, their_life = facts[f.MY_LIFE], facts[f.THEIR_LIFE]
    game[LEAD] = (their_life > life) + 2 * (their_life < life)
    game[DANGER] = (their_life <= LOW_LIFE) + 2 * (life <= LOW_LIFE)
    game[MY_BAN], game[MY_SHOWN] = facts[f.MY_BAN], of_type(facts, f.MY_KNOWN, f.BLOCK) > 0


def remember(game: Row, mine: int, theirs: int) -> None:
    """Move the cues on by one exchange of cards."""
    game[THEIR_EARLIER], game[MY_EARLIER] = game[THEIR_LAST], game[MY_LAST]
    game[THEIR_LAST] = UNKNOWN if theirs == f.NO_CARD else theirs // f.PER_TYPE
    game[MY_LAST] = UNKNOWN if mine == f.NO_CARD else mine // f.PER_TYPE
    game[OUTCOME] = (game[THEIR_LAST] - game[MY_LAST]) % 3  # they tied, won or lost
    if theirs == f.NO_CARD or mine == f.NO_CARD:
        game[OUTCOME] = 2 if theirs == f.NO_CARD else 1
    game[TURNS] += 1
    for period in range(2, 7):
        game[EVERY_2 + period - 2] = game[TURNS] % period
    if mine != f.NO_CARD:
        game[MY_COUNTS + game[MY_LAST]] += 1
        game[MY_USUAL] = 0
        for kind in range(1, 3):
            if game[MY_COUNTS + kind] > game[MY_COUNTS + game[MY_USUAL]]:
                game[MY_USUAL] = kind
