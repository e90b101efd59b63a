"""Measure the lessons of strategy, with the classic cards. It takes about a minute of CPU time.

python benchmarks/strategy.py            print each figure, with its 95% interval
python benchmarks/strategy.py --write    also save them for the product, and remake docs/strategy.md
"""

import argparse
import json
from functools import partial
from pathlib import Path

import numpy as np
from habits import KINDS, LISTED, TYPE_OF, Habitual, pile, shifted
from matches import outcomes

from littlegames.bots import facts as f
from littlegames.bots.coach import strategy
from littlegames.lab.kernels import duel as d
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import Hard, Psychic
from littlegames.lab.playing.on_kernels import play_matches
from littlegames.lab.reports.page import percent
from littlegames.lab.statistics.intervals import share_interval
from littlegames.lab.statistics.tally import OUTCOME, Tally
from littlegames.mindreader import CARDS, Rules

SEED = 2  # The lessons were chosen by trying ideas on seed 1.
GAMES, WATCHED_GAMES = 20_000, 80_000
LEAD, FEW_CARDS_SHORT, MANY_CARDS_SHORT = 5, 5, 10
PAGE = Path(__file__).parents[1] / "docs/strategy.md"
IDS = np.array([card.id for card in CARDS])


# A piece of advice says which cards it favours, for each game that is in play.
def save_all_in(past):
    return IDS != "all-in"


def use_bans(past):
    """The type that only the banned type could beat."""
    banned = past.facts[:, [f.THEIR_BAN]]
    return (banned != f.NO_TYPE) & (shifted(banned, 2) == TYPE_OF)


def specials_first(past):
    return ~np.isin(IDS, ["jab", "guard", "trip"])


def beat_their_last_card(past):
    return LISTED["beats your last card"](past)[:, None] == TYPE_OF


def following(*advice):
    """A player that follows each piece of advice in turn, and picks at random from what is left."""

    def ranks(past):
        total = np.zeros((len(past.facts), KINDS))
        for favours in advice:
            total = 2 * total + favours(past)  # Earlier advice outweighs all that comes after it.
        return total

    return partial(Habitual, habit=ranks)


class UnevenDuels(Duels):
    """Games in which the first player starts with other lives or cards than the second."""

    def __init__(self, games, change=None):
        super().__init__([Rules()], games, SEED)
        self.change = change

    def reset(self, lanes, games):
        super().reset(lanes, games)
        if self.change:
            for lane in lanes:
                self.change(self._state.sides[lane, 0], self._state.piles[lane, 0])


def lose_two_lives(side, piles):
    side[d.LIVES] -= 2


def lose_a_card(side, piles):
    side[d.HAND] -= 1  # The hand was drawn at random, so its last card is a random one.


def draw_a_card(side, piles, rng):
    deck, place = piles[d.DECK], rng.integers(side[d.DECK])
    piles[d.HAND, side[d.HAND]] = deck[place]
    side[d.HAND] += 1
    side[d.DECK] -= 1
    deck[place] = deck[side[d.DECK]]


def hard_against_hard(games, change=None, watch=lambda games, facts: None):
    """Each game's outcome, as a match of one game."""
    duels = UnevenDuels(games, change)
    for _ in play_matches(duels, [Hard(games), Hard(games)], games, per_lane=1, watch=watch):
        pass
    return duels.outcomes[:, None]


def leads_in_lives():
    """The games in which the first player was ever `LEAD` lives ahead, by the cards left then."""
    names = "ahead_with_equal_cards", "ahead_but_five_cards_short", "ahead_but_ten_cards_short"
    met = {name: np.zeros(WATCHED_GAMES, bool) for name in names}

    def watch(games, both):
        mine, theirs = (pile(each, f.HAND).sum(1) + pile(each, f.DECK).sum(1) for each in both)
        leads, short = both[0][:, f.MY_LIFE] - both[0][:, f.THEIR_LIFE] == LEAD, theirs - mine
        cases = short == 0, short == FEW_CARDS_SHORT, short >= MANY_CARDS_SHORT
        for name, case in zip(names, cases, strict=True):
            met[name][games[leads & case]] = True

    played = hard_against_hard(WATCHED_GAMES, watch=watch)
    return [(name, played[games]) for name, games in met.items()]


def experiments():
    """Yield the name of each figure, and the matches that measure it."""
    advice = save_all_in, use_bans, specials_first
    for followed, name in enumerate(["at_random", "saving_all_in", "using_bans", "specials_first"]):
        yield name, outcomes(following(*advice[:followed]), Hard, seed=SEED)
    yield "no_habit_against_psychic", outcomes(following(*advice), Psychic, seed=SEED)
    patterned = following(save_all_in, use_bans, beat_their_last_card, specials_first)
    yield "habit_against_hard", outcomes(patterned, Hard, seed=SEED)
    yield "habit_against_psychic", outcomes(patterned, Psychic, seed=SEED)
    yield "two_lives_fewer", hard_against_hard(GAMES, lose_two_lives)
    yield "one_card_lost", hard_against_hard(GAMES, lose_a_card)
    draw = partial(draw_a_card, rng=np.random.default_rng(SEED))
    yield "one_card_drawn", hard_against_hard(GAMES, draw)
    yield from leads_in_lives()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    args, figures = parser.parse_args(), {}
    for name, played in experiments():
        points = Tally.of("mindreader", played.reshape(-1, OUTCOME), played.shape[1])["half-points"]
        score, interval = points.total / 2 / points.games, share_interval(points, out_of=2)
        print(f"{name}: {percent(score, interval)} in {points.games:,} games", flush=True)
        low, high = (round(end, 4) for end in interval)
        figures[name] = {"score": round(score, 4), "low": low, "high": high, "games": points.games}
    if args.write:
        strategy.FIGURES.write_text(json.dumps(figures, indent=2) + "\n", "utf-8")
        PAGE.write_text(strategy.as_markdown(), "utf-8")
