"""Which of a player's earlier games `psychic` remembers when it starts a new one.

It is shown old games only as the other seat saw them, so it plays as if it had sat there.
"""

from collections.abc import Iterable, Sequence
from random import Random

from littlegames.bots.levels.psychic import Psychic
from littlegames.records import Record
from littlegames.records.mindreader import views_in

REMEMBERED = 10  # finished games; within them, its tallies fade play by play
ENOUGH_TURNS = 500  # Recalling takes time, and ten usual games have about half as many.


def remembered(newest_first: Iterable[tuple[Record, int]]) -> list[tuple[Record, int]]:
    """The games that `psychic` starts from, oldest first. No older game is even read."""
    games, turns = [], 0
    for record, seat in newest_first:
        games.append((record, seat))
        turns += len(record["turns"])
        if len(games) == REMEMBERED or turns >= ENOUGH_TURNS:
            break
    return games[::-1]


def psychic_for(
    earlier: Sequence[tuple[Record, int]], rng: Random, since: Sequence[tuple[Record, int]] = ()
) -> Psychic:
    """A `psychic` that has recalled the player's `earlier` games, and then those `since`.

    Each is a finished record with the player's seat, oldest first. It is always made from records,
    so a restart does not change how it plays.
    """
    psychic = Psychic(rng)
    for record, seat in [*remembered(reversed(earlier)), *since]:
        psychic.recall(views_in(record)[1 - seat])
    return psychic
