"""From a kernel's log of a duel to an ordinary record."""

from collections.abc import Sequence

from littlegames.lab.kernels import duel
from littlegames.lab.kernels.jit import Array
from littlegames.lab.statistics.tally import DRAWN, ENDINGS
from littlegames.mindreader import Rules
from littlegames.records import Record, mindreader


def record_of(log: Array, outcome: Array, rules: Rules, names: Sequence[str]) -> Record:
    winner, ending, turns, _ = outcome.tolist()
    ids = {place: card.id for place, card in enumerate(rules.kinds)}
    seats = log[: duel.FIRST_ENTRY].reshape(2, -1).tolist()
    draws = [[ids[card] for card in cards[:count]] for count, *cards in seats]
    entries = [
        {
            "played": [ids.get(a), ids.get(b)],
            "disarmed": [ids.get(lost_a), ids.get(lost_b)],
            "life": life,
        }
        for a, b, lost_a, lost_b, *life in log[duel.FIRST_ENTRY :]
        .reshape(-1, duel.ENTRY)[:turns]
        .tolist()
    ]
    result = {
        "winner": None if winner == DRAWN else winner,
        "reason": ENDINGS["mindreader"][ending],
    }
    return mindreader.build(rules, names, draws, entries, result)
