"""Records of players with a habit."""

from random import Random

from littlegames.bots import make_bot
from littlegames.mindreader import Game, Player, RandomChance
from littlegames.records import record_of

BEATEN_BY = {"attack": "block", "block": "throw", "throw": "attack"}


def last(view, whose, back=1):
    card = len(view.history) >= back and getattr(view.history[-back], whose)
    return card.type if card else None


# Whether a card follows the habit.
HABITS = {
    "attacking": lambda view, card: card.type == "attack",
    "blocking": lambda view, card: card.type == "block",
    "throwing": lambda view, card: card.type == "throw",
    "repeating your last type of card": lambda view, card: card.type == last(view, "mine"),
    "copying the type of your opponent's last card": (
        lambda view, card: card.type == last(view, "theirs")
    ),
    "playing the type that beats your opponent's last card": (
        lambda view, card: card.type == BEATEN_BY.get(last(view, "theirs"))
    ),
}


def at_random(view, card):
    return True


def records_of(habit, games, seed=1, rules=None, seat=0, name="You", level="normal"):
    rng, records, step = Random(seed), [], -1 if seat else 1
    bot, players = make_bot(level, rng), (Player(name), Player("Computer"))[::step]
    for _ in range(games):
        game = Game(rules, players, RandomChance(rng))
        while not game.result:
            mine, its = game.views()[::step]
            liked = [card for card in mine.legal if habit(mine, card)]
            cards = rng.choice(liked or mine.legal or [None]), its.legal and bot.choose(its)
            game.step(*(card or None for card in cards[::step]))
        records.append(record_of(game) | {"seats": ["human", level][::step]})
    return records
