"""Whether the coach's costs add up to a player's score against `hard`, and its chances are true.

python benchmarks/coach.py [--tuning] [--games N] [--cards SET ...]
"""

import argparse

import numpy as np
from matches import column, liking

from littlegames.bots import facts as f
from littlegames.bots.coach.judging import LONG_HAND, REPLIES
from littlegames.bots.coach.values import values_of
from littlegames.bots.levels.hard import hard_logits, hard_mix
from littlegames.bots.mixes import mix_of
from littlegames.bots.outcomes import outcome_of
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import Batched, Easy, Hard, Normal
from littlegames.lab.playing.on_kernels import play_matches
from littlegames.lab.statistics.tally import WINNER
from littlegames.lab.training.lookahead import look_ahead
from littlegames.mindreader import Rules
from littlegames.mindreader.cards.resolve import NO_EXCHANGE, WINS, Stats

SETS = ["classic", "brawler", "trickster"]


class Answering(Batched):
    """Likes the type that beats the opponent's last card."""

    def __init__(self, lanes):
        self.last = np.full(lanes, f.NO_TYPE)

    def mix(self, lanes, facts):
        last = self.last[lanes, None]
        beats = (last != f.NO_TYPE) & (column(facts, f.TYPE) == (last + 1) % f.NO_TYPE)
        return mix_of(facts, np.where(beats, 3, 0))

    def see(self, lanes, facts, mine, theirs, ended):
        types = facts[np.arange(len(lanes)), f.TYPE + theirs]
        self.last[lanes] = np.where(ended | (theirs == f.NO_CARD), f.NO_TYPE, types)


def panicking(facts):
    behind = facts[:, [f.MY_LIFE]] < facts[:, [f.THEIR_LIFE]]
    for_blocks = np.where(column(facts, f.TYPE) == f.BLOCK, 5, 0)
    return np.where(behind, for_blocks, hard_logits(facts))


def careless(facts):
    ahead = facts[:, [f.MY_LIFE]] > facts[:, [f.THEIR_LIFE]]
    return np.where(ahead, 0, hard_logits(facts))


def rhythmic(facts):
    due = facts[:, [f.TURNS_LEFT]] % 3 == 0
    return hard_logits(facts) + np.where(due & (column(facts, f.TYPE) == f.THROW), 30, 0)


def heals_and_draws(facts):
    """The lives and cards that each card gains if it wins. The rows all have the same cards."""
    row, stats = facts[0].tolist(), Stats(1, 0, 0, 0, 0, NO_EXCHANGE, f.NO_TYPE)
    gains = np.zeros((len(facts), f.SLOTS))
    for card in range(row[f.KINDS]):
        won = outcome_of(row, card, WINS, stats, stats)
        gains[:, card] = won.heal + won.draws
    return gains


TUNED_ON = {
    "hard": Hard,
    "normal": Normal,
    "easy": Easy,
    "hard, blurred": liking(lambda facts: hard_logits(facts) / 4),
    "hard, fond of attacks": liking(
        lambda facts: hard_logits(facts) + np.where(column(facts, f.TYPE) == f.ATTACK, 4, 0)
    ),
    "most damage": liking(lambda facts: 2 * column(facts, f.DAMAGE)),
    "answers the last card": Answering,
    "hard, but blocks when behind": liking(panicking),
    "hard's favourite, always": liking(lambda facts: 100 * hard_logits(facts)),
    "plays what it has most of": liking(lambda facts: 3 * column(facts, f.HAND)),
    "hard, fond of shown cards": liking(
        lambda facts: hard_logits(facts) / 2 + np.where(column(facts, f.MY_KNOWN) > 0, 6, 0)
    ),
}
# Written after the last training. Once a coach is tuned on them, move them up and write others.
HELD_OUT = {
    "hard, but careless when ahead": liking(careless),
    "hard, but throws every third turn": liking(rhythmic),
    "hard, but hoards its damage": liking(
        lambda facts: hard_logits(facts) - 3 * column(facts, f.DAMAGE)
    ),
    "heals and draws first": liking(lambda facts: 3 * heals_and_draws(facts)),
}


def judged(facts):
    """The network's value of each position, and of each card."""
    mix = hard_mix(facts)
    position, cards = values_of(facts, mix)
    return np.where(mix.any(axis=1), (mix * cards).sum(axis=1), position), cards


def appraised(duels, lanes, facts):
    """As `judged`, but once the opponent's deck is empty it looks a turn ahead, like `appraise`."""
    position, cards = judged(facts)
    mix = hard_mix(facts)
    short = column(facts, f.HAND).sum(axis=1) <= LONG_HAND
    late = np.flatnonzero((facts[:, f.THEIR_DECK] == 0) & mix.any(axis=1) & short)
    if len(late) == 0:
        return position, cards
    for rows in np.array_split(late, 1 + len(late) // 1_000):
        games = duels.copy(lanes[rows])
        replies = hard_mix(games.observe(games.lanes)[1])
        replies[replies < np.sort(replies)[:, [-REPLIES]]] = 0  # Keep only the likeliest few.
        replies /= np.maximum(replies.sum(axis=1, keepdims=True), 1e-30)
        # Every legal card gets a tiny share, so that each of them is tried.
        is_legal = Easy(0).mix(rows, facts[rows]) > 0
        tried = np.stack([mix[rows] + np.where(is_legal, 1e-6, 0), replies])
        ahead = look_ahead(lambda both: judged(both[0])[0], games, tried)
        position[rows], cards[rows] = ahead.position, ahead.values[0]
    return position, cards


def coached(player, rules, games):
    """Each game's score and sum of gains, then each position's game and chance."""
    duels, gains, positions = Duels([rules], games, key=1), np.zeros(games), []

    class Watched(player):
        def mix(self, lanes, facts):
            self.appraisal = appraised(duels, lanes, facts)
            return super().mix(lanes, facts)

        def see(self, lanes, facts, mine, theirs, ended):
            super().see(lanes, facts, mine, theirs, ended)
            (position, cards), chose = self.appraisal, mine != f.NO_CARD
            gains[lanes[chose]] += (cards[chose, mine[chose]] - position[chose]) / 2
            positions.append((lanes, (1 + position) / 2))

    for _ in play_matches(duels, [Watched(games), Hard(games)], games, per_lane=1):
        pass
    scores = np.array([1, 0, 0.5])[duels.outcomes[:, WINNER]]
    return scores, gains, *map(np.concatenate, zip(*positions, strict=True))


def report(cards, players, games):
    rules = Rules(cards=cards)
    print(f"{rules.sets[0].name}, {games:,} games each: score, coach, error, and their spreads")
    for name, player in players.items():
        scores, gains, numbers, given = coached(player, rules, games)
        score, said = scores.mean(), 0.5 + gains.mean()
        figures = score, said, said - score, scores.std(), gains.std()
        print(f"| {name} |", *(f"{100 * each:.1f} |" for each in figures), flush=True)
        if player is Hard:
            deciles = [np.minimum(9, (10 * given).astype(int)) == decile for decile in range(10)]
            for title, shares in ("Given", given), ("Scored", scores[numbers]):
                print(f"| {title} |", *(f"{100 * shares[some].mean():.1f} |" for some in deciles))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--tuning", action="store_true", help="leave out the held-out players")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--cards", nargs="+", default=SETS)
    args = parser.parse_args()
    for each in args.cards:
        report(each, TUNED_ON if args.tuning else TUNED_ON | HELD_OUT, args.games)
