"""Whether the computer's claims are true: habits reported, and the coach's winning chances."""

from functools import partial

import habits
import numpy as np
from matches import MATCH, MATCHES, outcomes

from littlegames.bots.networks.layers import shipped
from littlegames.bots.reading.habits import strongest_habits
from littlegames.lab.kernels.networks import Network, encoded
from littlegames.lab.playing.batched_levels import Easy, Hard, Psychic
from littlegames.lab.statistics.tally import WINNER
from littlegames.mindreader import Rules


class Reporting(Psychic):
    """Notes in which matches any report, after any game, claims a habit."""

    def __init__(self, lanes, claimed):
        super().__init__(lanes)
        self.claimed = claimed

    def see(self, lanes, facts, mine, theirs, ended):
        super().see(lanes, facts, mine, theirs, ended)
        for lane in lanes[ended]:
            if lane not in self.claimed and strongest_habits(self.readers.memories[lane].tolist()):
                self.claimed.add(lane)


def claims(name, opponent, rules=None, matches=MATCHES):
    outcomes(partial(Reporting, claimed=(claimed := set())), opponent, rules, 3, matches)
    print(f"A habit is claimed in {len(claimed) / matches:.1%} of {matches} matches: {name}")


def calibration():
    coach, seen = Network(shipped("coach")), []

    def watch(games, facts):
        seen.append((games, (1 + np.tanh(coach(encoded(facts[0]))[:, -1])) / 2))

    winners = outcomes(Hard, Hard, matches=5_000, watch=watch)[..., WINNER].ravel()
    games, given = map(np.concatenate, zip(*seen, strict=True))
    scored, deciles = np.array([1, 0, 0.5])[winners[games]], np.minimum(9, (10 * given).astype(int))
    print(f"Calibration over {5_000 * MATCH:,} games")
    for decile in range(10):
        some = deciles == decile
        print(f"| {given[some].mean():.1%} | {scored[some].mean():.1%} | {some.sum():,} |")


claims("random", Easy)
for rules in ({"tie_effects": True}, {"lives": 20}, {"basics": 1, "specials": 1}):
    claims(f"random, {rules}", Easy, Rules(**rules))
for name, habit in habits.LISTED.items():
    claims(name, partial(habits.Habitual, habit=habit), matches=200)
calibration()
