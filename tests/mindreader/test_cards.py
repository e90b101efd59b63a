"""Each card winning, losing, tying and facing no card. Every deck holds three trips."""

import copy
import pickle

import pytest
from helpers import ids, position, step

from littlegames.mindreader import CARDS
from littlegames.mindreader.cards import find_card

BEATEN = {"attack": "trip", "block": "jab", "throw": "guard"}
BEATER = {"attack": "guard", "block": "trip", "throw": "jab"}
SPARE = "haymaker haymaker haymaker"

# The lives, the winner's hand after the next draw, and the loser's ban.
WINS = {
    "jab": ((10, 9), f"{SPARE} trip", None),
    "flurry": ((10, 8), f"{SPARE} trip trip", None),
    "haymaker": ((10, 7), f"{SPARE} trip", None),
    "all-in": ((10, 8), "trip", None),
    "guard": ((10, 10), f"{SPARE} guard trip", None),
    "second-wind": ((12, 10), f"{SPARE} second-wind trip", None),
    "disarm": ((10, 10), f"{SPARE} disarm trip", None),
    "pickpocket": ((10, 10), f"jab {SPARE} pickpocket trip", None),
    "trip": ((10, 9), f"{SPARE} trip", None),
    "suplex": ((10, 8), f"{SPARE} trip trip", "block"),
    "armlock": ((12, 9), f"{SPARE} trip", "attack"),
    "mind-probe": ((10, 9), f"{SPARE} trip", "throw"),
}
UNOPPOSED = WINS | {
    "second-wind": ((10, 10), f"{SPARE} second-wind trip", None),
    "pickpocket": ((10, 10), f"{SPARE} pickpocket trip", None),
}
THEIR_DISCARDS = {"disarm": "flurry jab", "pickpocket": ""}


def play(card, against, **setup):
    game = position([f"{card.id} {SPARE}", f"{against or ''} flurry"], **setup)
    turn = step(game, card.id, against)
    me, them = game.players
    return game, turn, (turn.life, ids(me.hand), them.banned)


def left_after_failing(card):
    if card.id == "all-in":
        return "trip", f"{SPARE} all-in"
    return f"{SPARE} trip", card.id


@pytest.mark.parametrize("card", CARDS, ids=repr)
class TestEachCard:
    def test_winning(self, card):
        game, turn, outcome = play(card, BEATEN[card.type])
        assert (turn.winner, outcome) == (0, WINS[card.id])
        seen = game.view(0).opponent
        assert ids(seen.discards) == THEIR_DISCARDS.get(card.id, BEATEN[card.type])
        assert ids(seen.known) == ("flurry" if card.id == "mind-probe" else "")

    def test_losing(self, card):
        game, turn, (life, hand, ban) = play(card, BEATER[card.type])
        assert (turn.winner, life, ban) == (1, (10 if card.type == "attack" else 9, 10), None)
        assert (hand, ids(game.players[0].discards)) == left_after_failing(card)

    def test_tying(self, card):
        game, turn, (life, hand, ban) = play(card, card.id)
        assert (turn.winner, life, ban) == (None, (10, 10), None)
        assert (hand, ids(game.players[0].discards)) == left_after_failing(card)

    def test_tying_with_tie_effects(self, card):
        plain = {"attack": "jab", "block": "guard", "throw": "trip"}[card.type]
        _, turn, outcome = play(card, plain, tie_effects=True)
        (mine, theirs), hand, ban = WINS[card.id]
        nothing = ((10, 10), f"{SPARE} trip", None)
        assert outcome == (nothing if card.type == "block" else ((mine - 1, theirs), hand, ban))
        assert turn.winner is None

    def test_facing_no_card(self, card):
        game, turn, outcome = play(card, None, banned=(None, "attack"))
        assert (turn.winner, outcome) == (0, UNOPPOSED[card.id])
        assert ids(game.players[1].hand) == "flurry trip"

    def test_is_immutable_and_equal_to_its_copies(self, card):
        assert card == type(card)() == copy.deepcopy(card) == pickle.loads(pickle.dumps(card))
        with pytest.raises(AttributeError):
            card.effects = ()

    def test_is_found_as_people_type_it(self, card):
        assert find_card(card.id.upper()) == find_card(f" {card.name.lower()} ") == card


def test_cards_sort_as_in_the_rules():
    assert ids(sorted(CARDS[5:] + CARDS[:5])) == " ".join(WINS)
