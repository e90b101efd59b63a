"""A card that wins the game against every reply, checked against the engine."""

from itertools import product
from random import Random

import pytest
from helpers import (
    ROOT,
    FirstCard,
    any_rules,
    position,
    random_play,
    random_set_rules,
    replies_allowed_by,
    seeds,
)
from hypothesis import given

from littlegames.bots import make_bot
from littlegames.bots.coach.hints import hint
from littlegames.bots.outlook import Outlook
from littlegames.mindreader import Game
from littlegames.mindreader.cards import TYPES
from littlegames.records import read_record, replay


class Disarming(FirstCard):
    """Takes the card at one place in the hand, so that every disarm can be tried."""

    def __init__(self, place):
        self.place = place

    def disarm(self, seat, hand):
        return hand[self.place % len(hand)]


def endings_on_the_engine(game, card):
    replies = replies_allowed_by(game.view(0)).items()
    for (reply, hand), place in product(replies, range(3)):
        twin = game.copy(Disarming(place))
        twin.players[1].hand[:] = sorted(hand)
        twin.step(card, reply)
        yield twin.result


def wins_on_the_engine(game, card):
    wins = [(0, "knockout"), (0, "turn-limit")]
    wins += [] if any(player.deck for player in game.players) else [(0, "no-plays")]
    return all(ending in wins for ending in endings_on_the_engine(game, card))


def check_sure_wins(game):
    """Return the cards that are."""
    view = game.view(0)
    sure = set(filter(Outlook(view).wins_for_sure, view.legal))
    assert sure == {card for card in set(view.legal) if wins_on_the_engine(game, card)}
    return sure


@given(any_rules, seeds)
def test_a_sure_win_is_one_that_wins_against_every_reply(rules, seed):
    positions = [game.copy(FirstCard()) for game in random_play(rules, seed)]
    for game in positions[-4:-1]:
        check_sure_wins(game)


def test_so_is_one_that_wins_as_the_cards_run_out():
    rng, found = Random(1), 0
    for seed in range(40):
        game = Game(rules := random_set_rules(seed))
        for _ in range(20):
            for player, sizes in zip(game.players, ((1, 3), (0, 3)), strict=True):
                player.hand[:] = sorted(rng.choices(rules.kinds, k=rng.randint(*sizes)))
                player.deck.clear()
                player.life, player.banned = rng.randint(30, 40), rng.choice([None, *TYPES])
            found += len(check_sure_wins(game))
    assert found > 50


def test_the_hint_names_a_card_that_ends_the_game_by_emptying_the_hand():
    game = position(("all-in suplex disarm", ""), decks=("", ""))
    assert hint(game.view(0)).sentence == "All-In wins the game now, whatever they play."


@pytest.mark.parametrize("level", ["hard", "psychic"])
def test_the_strong_levels_never_pass_up_a_sure_win(level):
    game = replay(read_record(ROOT / "tests/cases/win-on-the-spot.json"))
    bot, view = make_bot(level, Random(1)), game.view(0)
    assert not all(wins_on_the_engine(game, card) for card in view.legal)
    assert all(wins_on_the_engine(game, card) for card in {bot.choose(view) for _ in range(200)})
