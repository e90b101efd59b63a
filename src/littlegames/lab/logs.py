"""From a kernel's log of a duel to an ordinary record."""

from collections.abc import Sequence

from littlegames.mindreader import CARDS, Rules
from littlegames.records import Record, mindreader

from .kernels import duel
from .kernels.jit import Array
from .tally import DRAWN, ENDINGS

IDS = [*(card.id for card in CARDS), None]


def record_of(log: Array, outcome: Array, rules: Rules, names: Sequence[str]) -> Record:
    winner, ending, turns, _ = outcome.tolist()
    seats = log[: duel.FIRST_ENTRY].reshape(2, -1).tolist()
    draws = [[CARDS[card].id for card in cards[:count]] for count, *cards in seats]
    entries = [
        {"played": [IDS[a], IDS[b]], "disarmed": [IDS[lost_a], IDS[lost_b]], "life": life}
        for a, b, lost_a, lost_b, *life in log[duel.FIRST_ENTRY :]
        .reshape(-1, duel.ENTRY)[:turns]
        .tolist()
    ]
    result = {
        "winner": None if winner == DRAWN else winner,
        "reason": ENDINGS["mindreader"][ending],
    }
    return mindreader.build(rules, names, draws, entries, result)
