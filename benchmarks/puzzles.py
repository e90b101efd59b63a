"""The bank of puzzles, and how often a puzzle's answer holds when played out with fresh luck.

python benchmarks/puzzles.py remake [--puzzles N]
python benchmarks/puzzles.py check [--puzzles N] [--games N]
"""

import argparse
import gzip
import json
import time
from itertools import count, islice
from random import Random
from statistics import fmean

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots import make_bot
from littlegames.bots.coach import puzzles
from littlegames.bots.coach.judging import appraise
from littlegames.bots.coach.puzzles import Puzzle
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.outlook import Outlook
from littlegames.lab.kernels import duel as d
from littlegames.lab.kernels import rows  # noqa: F401 (it lets `hard_mix` take arrays)
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.kernels.rule_arrays import as_piles
from littlegames.lab.training.batches import payoffs_of
from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.records import record_of
from littlegames.support.seeds import stream

DEALS = 1_000  # on each of which every card is played out
REMAKING, CHECKING = 1, 2  # the two never share luck
FEWEST_CARDS = 3
EQUAL = 0.02  # In the bank, every right card is this near the best.
GAMES_A_BAN = 4  # Only one in so many may give a puzzle in which they are banned, or most would.


def played_out(view, key):
    """Each legal card's score when `hard` plays all the others, to the game's end."""
    cards, places = list(dict.fromkeys(view.legal)), f.places_in(view.rules)
    duels = Duels([view.rules], DEALS * len(cards), key)
    deals = duels.lanes % DEALS
    duels.reset(duels.lanes, deals)
    set_position(duels._state, view, deals, np.random.default_rng(key))
    lanes, first = duels.lanes, np.repeat([places[card.id] for card in cards], DEALS)
    while len(lanes):
        mixes = np.stack([hard_mix(facts) for facts in duels.observe(lanes)])
        chosen = duels.choose(lanes, mixes)
        if first is not None:
            chosen[0], first = first, None
        lanes = lanes[~duels.step(lanes, chosen)]
    scores = (1 + payoffs_of(duels, True).reshape(len(cards), DEALS).mean(axis=1)) / 2
    return dict(zip(cards, scores.tolist(), strict=True))


def set_position(state, view, deals, rng):
    facts, them = np.array(f.facts_of(view)), view.opponent

    def pile(start):
        return facts[start : start + f.SLOTS]

    hidden = them.hand_size - len(them.known)
    held = rng.multivariate_hypergeometric(pile(f.THEIR_UNSEEN), hidden, DEALS)[deals]
    piles = {
        d.HAND: pile(f.HAND),
        d.DECK: pile(f.DECK),
        d.KNOWN: pile(f.MY_KNOWN),
        d.SIDE + d.HAND: pile(f.THEIR_KNOWN) + held,
        d.SIDE + d.DECK: pile(f.THEIR_UNSEEN) - held,
        d.SIDE + d.KNOWN: pile(f.THEIR_KNOWN),
    }
    for start, copies in piles.items():
        state.piles[:, start : start + d.WIDTH] = as_piles(copies)
    state.numbers[:, d.TURNS] = len(view.history)
    for seat, side in enumerate((view.me, them)):
        ban = f.type_number(side.banned)
        banned = facts[f.FIRST_OF_TYPE + ban :][:2] if side.banned else (0, 0)
        columns = np.add([d.LIFE, d.BAN, d.BAN_FROM, d.BAN_TO], seat)
        state.numbers[:, columns] = side.life, ban, *banned


def positions(levels, *purpose):
    """One game, before each turn and at its end."""
    rng = stream(*purpose)
    bots = [make_bot(level, rng) for level in levels]
    game = Game(Rules(), (Player("Player 1"), Player("Player 2")), RandomChance(rng))
    yield game
    while not game.result:
        seats = zip(bots, game.views(), strict=True)
        game.step(*(bot.choose(view) if view.legal else None for bot, view in seats))
        yield game


def line_for(game, seat, key):
    """The bank's line, if the coach and then the playing out both find the same clear answer."""
    view = game.view(seat)
    if len(set(view.legal)) < FEWEST_CARDS:
        return None
    judged = Puzzle(game, seat, appraise(view).after, "")
    if not judged.is_clear or len(judged.right) > len(judged.wrong):
        return None
    if Outlook(view).wins_for_sure(judged.right[0]):
        return None
    played = judged._replace(chances=played_out(view, key))
    spread = played.chances[played.right[0]] - played.chances[played.right[-1]]
    if spread > EQUAL or set(played.right) != set(judged.right):
        return None
    chances = {card.id: round(chance, 4) for card, chance in played.chances.items()}
    return json.dumps(record_of(game) | {"seat": seat, "chances": chances})


def lines():
    """At most one from a game."""
    for number in count():
        for game in positions(("hard", "normal"), REMAKING, number):
            key = stream(REMAKING, number, len(game.turns)).getrandbits(63)
            seats = [
                seat
                for seat in (0, 1)
                if number % GAMES_A_BAN == 0 or not game.players[1 - seat].banned
            ]
            if line := next(filter(None, (line_for(game, seat, key) for seat in seats)), None):
                yield line
                break


def remake(size):
    text = "\n".join(islice(lines(), size))
    puzzles.BANK.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"Wrote {size} puzzles to {puzzles.BANK}.")


def report(name, found):
    """An answer holds if every right card beats every wrong one."""
    margins, unfair = [], 0
    for number, puzzle in enumerate(found):
        scores = played_out(puzzle.view, stream(CHECKING, name, number).getrandbits(63))
        right, wrong = ([scores[card] for card in cards] for cards in (puzzle.right, puzzle.wrong))
        margins.append(min(right) - max(wrong))
        unfair += max(wrong) >= max(right) - EQUAL
    print(
        f"{name}: the answer holds in {sum(margin > 0 for margin in margins)} of {len(margins)}, "
        f"by {100 * fmean(margins):.1f} points on average; an equal card is refused in {unfair}"
    )


def check(size, games):
    numbers = Random(CHECKING).sample(range(len(puzzles.bank())), size)
    report("bank", [puzzles.banked(number, "") for number in numbers])
    for level in ("easy", "normal"):
        costly, kept, seconds = [], [], []
        for number in range(games):
            *_, game = positions((level, "hard"), CHECKING, level, number)
            costly += puzzles.costly_choices(record_of(game), 0)
        for puzzle in costly:
            began = time.process_time()
            kept += filter(None, [puzzles.confirmed(puzzle)])
            seconds.append(time.process_time() - began)
        print(
            f"{level}: {len(costly)} costly choices in {games} games, {len(kept)} confirmed, "
            f"in {fmean(seconds):.1f} s each and {max(seconds):.1f} s at most"
        )
        if kept:
            report(level, kept)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("remake", "check"))
    parser.add_argument("--puzzles", type=int, default=400)
    parser.add_argument("--games", type=int, default=60)
    args = parser.parse_args()
    if args.job == "remake":
        remake(args.puzzles)
    else:
        check(args.puzzles, args.games)
