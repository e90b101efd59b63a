"""What knowing each tell is worth to a casual player, at its rung's deck, lives and follow rate.

The casual player plays any card but All-In. The same player, knowing the tell, plays a card of the
type that beats the one called for, when they have one. A draw counts as half a win.
"""

import argparse
from statistics import fmean

from littlegames.bots.rivals.rival import Rival
from littlegames.bots.rivals.roster import RIVALS
from littlegames.bots.rivals.tells import TELLS
from littlegames.ladder.evidence import wrong_guesses
from littlegames.ladder.games import rules_at
from littlegames.mindreader import Game, RandomChance
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.support.seeds import stream

LEAST_GAIN, LEAST_SCORE = 0.25, 0.65
SCORES = {"won": 1, "drawn": 0.5, "lost": 0}


def casual_card(view, rng, tell):
    cards = [card for card in view.legal if card.id != "all-in"] or view.legal
    if tell:
        coming = TELLS[tell].calls_for([exchange.from_other_seat() for exchange in view.history])
        if coming and coming != view.opponent.banned:
            cards = [card for card in cards if card.type == BEATEN_BY[coming]] or cards
    return rng.choice(cards)


def play(rung, tell, rules, rng, *, knowing):
    """The player's score, and the rival's view at the deal and after each turn."""
    game, rival = Game(rules, chance=RandomChance(rng)), Rival(rung, rng, tell)
    views = [game.view(1)]
    while not game.result:
        mine, theirs = game.view(0), views[-1]
        game.step(
            casual_card(mine, rng, tell if knowing else None) if mine.legal else None,
            rival.choose(theirs) if theirs.legal else None,
        )
        views.append(game.view(1))
    return SCORES[game.view(0).result], views


def row(rung, tell, rules, games, seed):
    blind, knowing = (
        [
            play(rung, tell, rules, stream(seed, rung.id, tell, n), knowing=knows)
            for n in range(games)
        ]
        for knows in (False, True)
    )
    before, after = (fmean(score for score, _ in played) for played in (blind, knowing))
    turns = [fmean(len(views) - 1 for _, views in played) for played in (blind, knowing)]
    offered = fmean(bool(wrong_guesses(tell, TELLS, views)) for _, views in blind)
    verdict = "" if after - before >= LEAST_GAIN and after > LEAST_SCORE else " FAILS"
    return (
        f"| {rung.name} | `{tell}` | {before:.0%} | {after:.0%} | {100 * (after - before):.0f} "
        f"| {turns[0]:.0f}, {turns[1]:.0f} | {offered:.0%} |{verdict}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="*", default=list(RIVALS))
    parser.add_argument("--games", type=int, default=400, help="for each tell, either way")
    parser.add_argument("--seed", type=int, default=1, help="the rungs were tuned with seed 0")
    parser.add_argument("--deck", default="classic", help="the player's")
    args = parser.parse_args()
    print("| Rival | Tell | Not knowing | Knowing | Points | Turns | Guess offered |")
    for rung in (RIVALS[rival] for rival in args.rivals):
        for tell in rung.tells:
            print(row(rung, tell, rules_at(rung, args.deck), args.games, args.seed), flush=True)
