"""Playing the ladder's games without a screen."""

from random import Random

from littlegames.bots.rivals.roster import RUNGS
from littlegames.bots.rivals.tells import TELLS
from littlegames.ladder.climb import new_climb, start_game
from littlegames.ladder.games import SeededRival, record_keys, rules_for
from littlegames.mindreader import Game, Player, RandomChance
from littlegames.mindreader.cards import BEATEN_BY, BEATS
from littlegames.records import record_of


def climb_at(rival, tell=None, seed=1):
    """A climb that has beaten everybody below this rival."""
    ids = [rung.id for rung in RUNGS]
    climb = new_climb(seed) | {"beaten": ids[: ids.index(rival)]}
    return climb | {"tells": climb["tells"] | {rival: tell}} if tell else climb


def card_for(view, tell, answers, rng):
    """A card of the type with which `answers` meets the tell's call, or failing that any."""
    coming = TELLS[tell].calls_for([exchange.from_other_seat() for exchange in view.history])
    cards = [card for card in view.legal if card.id != "all-in"] or view.legal
    return rng.choice([card for card in cards if card.type == answers.get(coming)] or cards)


def play(climb, answers, seed=1, turns=None):
    """The record of the game in play. After so many `turns` the player resigns."""
    rng, rival, tell = Random(seed), SeededRival(climb), climb["tells"][climb["playing"]]
    game = Game(rules_for(climb), (Player("You"), Player("Rival")), RandomChance(rng))
    while not game.result and len(game.turns) != turns:
        mine, its = game.views()
        game.step(
            card_for(mine, tell, answers, rng) if mine.legal else None,
            rival.choose(its) if its.legal else None,
        )
    if not game.result:
        game.resign(0)
    return record_of(game) | record_keys(climb)


def started_and_played(climb, *, win, rival=None):
    """The climb with a game in play, and a record of it that ends so and lasts some turns."""
    climb = start_game(climb, rival)
    for seed in range(50):
        record = play(climb, BEATEN_BY if win else BEATS, seed)
        if record["result"]["winner"] == (0 if win else 1) and len(record["turns"]) >= 5:
            return climb, record
    raise AssertionError("no such game came up")
