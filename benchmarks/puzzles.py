"""The bank of puzzles, and how often a puzzle's answer holds when played out with fresh luck.

python benchmarks/puzzles.py remake [--puzzles N] [--afresh]
python benchmarks/puzzles.py check [--puzzles N] [--games N]
python benchmarks/puzzles.py margins [--games N]
"""

import argparse
import gzip
import json
import time
from itertools import chain, count, islice, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots import make_bot
from littlegames.bots.coach import puzzles
from littlegames.bots.coach.puzzles import Puzzle
from littlegames.bots.coach.verdict import CLEARLY, verdict_on
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.outlook import Outlook
from littlegames.lab.kernels import duel as d
from littlegames.lab.kernels import rows  # noqa: F401 (it lets `hard_mix` take arrays)
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.training.batches import payoffs_of
from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.records import record_of
from littlegames.support.seeds import stream

DEALS = 1_000  # on each of which every card is played out
CHECKING, MARGINS, REMAKING = 2, 3, 4  # no two jobs share luck
FEWEST_CARDS = 3
EQUAL = 0.02  # In checking, a card that scores this near the best is counted as its equal.
GAMES_AN_ENDGAME = 4  # One game in so many may give only an endgame, or hardly any would.
GAMES_A_BAN = 4  # Only one in so many may give a puzzle in which they are banned, or most would.


class Entry(NamedTuple):
    puzzle: Puzzle
    scores: dict  # each card's, from playing it out


def played_out(view, key):
    """Each legal card's score when `hard` plays all the others, to the game's end."""
    cards, places = list(dict.fromkeys(view.legal)), f.places_in(view.rules)
    duels = Duels([view.rules], DEALS * len(cards), key)
    deals = duels.lanes % DEALS
    duels.reset(duels.lanes, deals)
    set_position(duels._state, view, deals, np.random.default_rng(key))
    seen = duels.observe(duels.lanes[:1])[0, 0, : f.MY_COUNTERS]
    if seen.tolist() != f.position_of(view)[: f.MY_COUNTERS]:
        raise RuntimeError("the kernels were not put in the puzzle's position")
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
    """Put every lane in the view's position. Lanes with the same deal hide the same cards."""
    places, them = f.places_in(view.rules), view.opponent

    def pile(cards):
        """These cards, in a row for each lane."""
        return np.tile(np.array([places[card.id] for card in cards], np.uint8), (len(deals), 1))

    unseen = rng.permuted(pile(them.unseen)[:DEALS], axis=1)[deals]
    held, undrawn = np.hsplit(unseen, [them.hand_size - len(them.known)])
    hands = pile(view.hand), np.hstack([pile(them.known), held])
    decks = pile(view.deck), undrawn
    for seat, side in enumerate((view.me, them)):
        piles = {d.HAND: hands[seat], d.DECK: decks[seat], d.DISCARDS: pile(side.discards)}
        for which, cards in piles.items():
            state.piles[:, seat, which, : cards.shape[1]] = cards
            state.sides[:, seat, which] = cards.shape[1]
        state.known[:, seat] = np.bincount(pile(side.known)[0], minlength=f.SLOTS)
        # The classic cards have no counters, and never ask about the last turn.
        state.sides[:, seat, [d.LIVES, d.BAN]] = side.life, f.type_number(side.banned)
    state.progress[:, d.TURNS] = len(view.history)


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


def is_wanted(puzzle):
    """Whether the verdict makes a puzzle for the bank. A win on the spot is too easy."""
    if len(puzzle.chances) < FEWEST_CARDS or not puzzle.is_fit:
        return False
    return not Outlook(puzzle.view).wins_for_sure(puzzle.verdict.best)


def is_borne_out(entry):
    """Whether the scores would make a puzzle too, with the same right cards."""
    puzzle, scores = entry
    ranked = dict(sorted(scores.items(), key=lambda pair: -pair[1]))
    played = puzzle._replace(verdict=puzzle.verdict._replace(chances=ranked))
    return played.is_fit and set(played.right) == set(puzzle.right)


def kept_entries():
    """Those of the present bank that today's verdict and rules still accept."""
    for number, line in enumerate(puzzles.bank()):
        puzzle, stored = puzzles.banked(number, ""), json.loads(line)["chances"]
        scores = {card: stored[card.id] for card in puzzle.chances}
        entry = Entry(puzzle, puzzle.chances if puzzle.verdict.exact else scores)
        if is_wanted(puzzle) and is_borne_out(entry):
            yield entry


def entries_in(number):
    """The new puzzles that one game offers."""
    for game in positions(("hard", "normal"), REMAKING, number):
        if number % GAMES_AN_ENDGAME == 1 and any(player.deck for player in game.players):
            continue
        for seat in (0, 1):
            if game.players[1 - seat].banned and number % GAMES_A_BAN:
                continue
            puzzle = Puzzle(game, seat, verdict_on(game.view(seat)), "")
            if is_wanted(puzzle):
                key = stream(REMAKING, number, len(game.turns)).getrandbits(63)
                exact = puzzle.verdict.exact
                scores = puzzle.chances if exact else played_out(puzzle.view, key)
                entry = Entry(puzzle, {card: round(score, 4) for card, score in scores.items()})
                if is_borne_out(entry):
                    yield entry


def new_entries():
    """A game gives one at most."""
    for number in count():
        yield from islice(entries_in(number), 1)


def arranged(entries, size):
    """No two neighbours share a lesson. The days go round, so the ends are neighbours too."""
    chosen, waiting, ids = [], [], set()

    def may_follow(entry):
        neighbours = chosen[-1:] + (chosen[:1] if len(chosen) == size - 1 else [])
        return all(entry.puzzle.lessons.isdisjoint(each.puzzle.lessons) for each in neighbours)

    while len(chosen) < size:
        place = next((place for place, each in enumerate(waiting) if may_follow(each)), None)
        if place is not None:
            chosen.append(waiting.pop(place))
        elif (entry := next(entries)).puzzle.id not in ids:
            ids.add(entry.puzzle.id)
            waiting.append(entry)
    return chosen


def remake(size, afresh):
    kept = [] if afresh else list(kept_entries())
    print(f"{len(kept)} puzzles of the present bank may stay.", flush=True)
    lines = []
    for puzzle, scores in arranged(chain(kept, new_entries()), size):
        chances = {card.id: round(score, 4) for card, score in scores.items()}
        lines.append(json.dumps(record_of(puzzle.game) | {"seat": puzzle.seat, "chances": chances}))
    puzzles.BANK.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"Wrote {size} puzzles to {puzzles.BANK}.")


def report(name, found):
    """An answer holds if every right card beats every wrong one. An exact one needs no trial."""
    estimated = [puzzle for puzzle in found if not puzzle.verdict.exact]
    print(f"{name}: {len(found) - len(estimated)} of {len(found)} are solved endgames")
    margins, unfair = [], 0
    for number, puzzle in enumerate(estimated):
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


def margins(games):
    """How often the verdict's best card really scores more than one that it puts so far behind."""
    leads = []
    for number in range(games):
        views = [game.view(0) for game in positions(("normal", "hard"), MARGINS, number)]
        open_views = [v for v in views if len(set(v.legal)) > 1 and not verdict_on(v).exact]
        rng = stream(MARGINS, number, "position")
        verdict = verdict_on(view := rng.choice(open_views))
        scores = played_out(view, rng.getrandbits(63))
        best, *others = verdict.chances
        leads += [(verdict.behind(card), scores[best] - scores[card]) for card in others]
    for low, high in pairwise([0, 0.01, 0.02, CLEARLY, 0.05, 0.1, 1.01]):
        real = [lead for said, lead in leads if low <= said < high]
        print(
            f"{100 * low:.0f} to {100 * high:.0f} points behind: the best scored more in "
            f"{sum(lead > 0 for lead in real)} of {len(real)}, by {100 * fmean(real or [0]):.1f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("remake", "check", "margins"))
    parser.add_argument("--puzzles", type=int, default=400)
    parser.add_argument("--games", type=int, default=60)
    text = "keep no puzzle of the present bank; needed once `hard` or the classic rules change"
    parser.add_argument("--afresh", action="store_true", help=text)
    args = parser.parse_args()
    if args.job == "remake":
        remake(args.puzzles, args.afresh)
    elif args.job == "margins":
        margins(args.games)
    else:
        check(args.puzzles, args.games)
