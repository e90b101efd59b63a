"""A kernel's log of one game, from which its record is made.

The first number counts the entries. Each entry packs what happened, to which seat, and a value.
Usually no record is wanted. The log then has length zero, and nothing is written to it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from littlegames.bots.arrays import Ints
from littlegames.mindreader import Rules
from littlegames.mindreader.card_set import MOST_CARDS

from .jit import inline

PLAYED, DREW, MOVED, LIFE = range(4)
ENTRY_KINDS = 8  # those four, for each seat


def new_logs(games: int, rules: Sequence[Rules], *, kept: bool) -> Ints:
    return np.zeros((games, max(map(_longest_log, rules)) if kept else 0), np.int32)


def _longest_log(rules: Rules) -> int:
    # No clause moves more cards than its number, so the sum of a card's numbers is enough.
    moved = max(sum(clause.amount for clause in card.clauses) for card in rules.kinds)
    each_turn = 2 * (2 + moved)  # for each seat: its card, its lives, and the cards that it moves
    return 1 + 2 * MOST_CARDS + rules.max_turns * each_turn


@inline
def note(log: Ints, what: int, seat: int, value: int) -> None:
    if len(log):
        log[0] += 1
        log[log[0]] = ENTRY_KINDS * value + 2 * what + seat


def entries_in(log: Ints) -> Iterator[tuple[int, int, int]]:
    """What happened, the seat and the value, for each entry in order."""
    for entry in log[1 : 1 + log[0]].tolist():
        value, kind = divmod(entry, ENTRY_KINDS)
        yield kind // 2, kind % 2, value
