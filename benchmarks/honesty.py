"""Whether the computer's claims are true: habits reported, and its guesses.

python benchmarks/honesty.py [habits] [changes] [guesses] [--sittings N]
"""

import argparse
from collections import Counter
from random import Random

import numpy as np

from littlegames.bots import make_bot
from littlegames.history.habits import RECENT, proven_habits
from littlegames.history.psychic_guesses import guess
from littlegames.history.summaries import summarise
from littlegames.mindreader import Game, RandomChance, Rules
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.records import record_of

GAMES = 3


def last(view, whose):
    card = getattr(view.history[-1], whose) if view.history else None
    return card.type if card else None


# Each is named as `history.choices` names its way, and gives the type that it wants.
HABITS = {
    "attack": lambda view: "attack",
    "block": lambda view: "block",
    "throw": lambda view: "throw",
    "repeat": lambda view: last(view, "mine"),
    "copy": lambda view: last(view, "theirs"),
    "beat": lambda view: BEATEN_BY.get(last(view, "theirs")),
}


class Habitual:
    """Follows its habit on that share of turns if it can, and otherwise plays at random."""

    def __init__(self, rng, habit, share=1.0):
        self.rng, self.habit, self.share = rng, habit, share

    def choose(self, view):
        wanted = self.habit(view) if self.rng.random() < self.share else None
        return self.rng.choice([card for card in view.legal if card.type == wanted] or view.legal)


def sitting(player, rng, games=GAMES, rules=None, before_turn=lambda psychic, game: None):
    """Play psychic, and yield each game as it ends."""
    psychic, game = make_bot("psychic", rng), Game(rules, chance=RandomChance(rng))
    for _ in range(games):
        while not game.result:
            before_turn(psychic, game)
            seats = zip((player, psychic), game.views(), strict=True)
            game.step(*(bot.choose(view) if view.legal else None for bot, view in seats))
        psychic.game_over(game.view(1))
        yield game
        game.deal()


def reads(make_player, sittings, **options):
    """For each sitting, the habits that are claimed after each game."""
    for seed in range(sittings):
        rng, summaries, claims = Random(seed), [], []
        for game in sitting(make_player(rng), rng, **options):
            summaries.append(summarise(record_of(game), 0))
            claims.append([(habit.when, habit.way) for habit in proven_habits(summaries)])
        yield claims


def named(way, sittings, share=1.0):
    found, wanted = Counter(), [("", way)]
    for claims in reads(lambda rng: Habitual(rng, HABITS[way], share), sittings):
        found.update(one=claims[0][:1] == wanted, three=claims[-1][:1] == wanted)
        found.update(other=any(claim not in wanted for claim in claims[-1]))
    figures = " | ".join(f"{found[key] / sittings:.1%}" for key in ("one", "three", "other"))
    print(f"| {way}, on {share:.0%} of turns | {figures} |", flush=True)


def claimed(level, sittings, games=GAMES, **rules):
    all_claims = reads(
        lambda rng: make_bot(level, rng), sittings, games=games, rules=Rules(**rules)
    )
    share = sum(any(claims) for claims in all_claims) / sittings
    print(f"| {level}, {games} games, {rules or 'usual rules'} | {share:.1%} |", flush=True)


def habits(sittings):
    print(f"Of {sittings} sittings: named first after one game, after three, and any other named")
    for way in HABITS:
        named(way, sittings)
    print(f"Of {sittings} sittings: any habit claimed after any game")
    for level in ("random", "hard"):
        claimed(level, sittings)
        claimed(level, sittings, tie_effects=True, lives=20)
        claimed(level, sittings, games=10)
    print("Habits that are not always followed")
    for way in HABITS:
        named(way, sittings, share=0.7)


def summaries_of(name, seed, games):
    """`name` is a level's, or a habit and the share of turns on which it is followed."""
    rng, (way, *share) = Random(f"{name} {seed}"), name.split()
    player = Habitual(rng, HABITS[way], float(*share)) if share else make_bot(way, rng)
    return [summarise(record_of(game), 0) for game in sitting(player, rng, games)]


def changed(summaries):
    return any(habit.games < min(len(summaries), RECENT) for habit in proven_habits(summaries))


def changes(sittings, games=60):
    histories = sittings // 50
    print(f"Of {histories} steady histories of {games} games: a change told ever; share of looks")
    past = {}
    for name in ("easy", "normal", "hard", "attack 1", "attack 0.7", "copy 0.85", "repeat 0.4"):
        past[name] = [summaries_of(name, seed, games) for seed in range(histories)]
        told = np.array(
            [[changed(each[:end]) for end in range(3, games + 1, 3)] for each in past[name]]
        )
        print(f"| {name} | {told.any(axis=1).sum()} | {told.mean():.1%} |", flush=True)
    print("A real change is told, 3, 5 and 10 games after it")
    for name in ("attack 1", "attack 0.7", "copy 0.85", "repeat 0.4"):
        pairs = [
            (old[start : start + RECENT], new[start:])
            for old, new in zip(past["easy"], past[name], strict=True)
            for start in range(0, games - RECENT + 1, 10)
        ]
        told = [np.mean([changed(old + new[:since]) for old, new in pairs]) for since in (3, 5, 10)]
        print(f"| easy, then {name} | {' | '.join(f'{share:.0%}' for share in told)} |", flush=True)


def guesses(sittings):
    print(f"Over {sittings} sittings: guesses right, and what chance is said to give")
    for name, habit in {"random": lambda view: None, **HABITS}.items():
        made, right, by_chance = [], 0, []

        def ask(psychic, game, made=made):
            made.append(guess(psychic, game.views(), 0))

        for rng in map(Random, range(sittings)):
            for game in sitting(Habitual(rng, habit), rng, before_turn=ask):
                for each in filter(None, made):
                    right += game.turns[each.turn - 1].played[0].type == each.expected
                    by_chance.append(each.by_chance)
                made.clear()
        print(f"| {name} | {right / len(by_chance):.1%} | {np.mean(by_chance):.1%} |", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (habits, changes, guesses)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--sittings", type=int, default=200)
    args = parser.parse_args()
    for name in args.parts:
        parts[name](args.sittings)
