"""A card that wins the game against every reply, checked against the engine."""

from random import Random

import pytest
from helpers import ROOT, FirstCard, any_rules, random_play, replies_allowed_by, seeds
from hypothesis import given

from littlegames.bots import make_bot
from littlegames.bots.facts import facts_of, places_in
from littlegames.bots.mixes import wins_for_sure
from littlegames.records import read_record, replay


def wins_on_the_engine(game, card):
    for reply, hand in replies_allowed_by(game.view(0)).items():
        twin = game.copy(FirstCard())
        twin.players[1].hand[:] = sorted(hand)
        twin.step(card, reply)
        if twin.result not in ((0, "knockout"), (0, "turn-limit")):
            return False
    return True


@given(any_rules, seeds)
def test_a_sure_win_is_one_that_wins_against_every_reply(rules, seed):
    positions = [game.copy(FirstCard()) for game in random_play(rules, seed)]
    for game in positions[-4:-1]:
        view = game.view(0)
        for card in dict.fromkeys(view.legal):
            sure = wins_for_sure(facts_of(view), places_in(rules)[card.id], len(view.hand))
            assert sure == wins_on_the_engine(game, card)


@pytest.mark.parametrize("level", ["hard", "psychic"])
def test_the_strong_levels_never_pass_up_a_sure_win(level):
    game = replay(read_record(ROOT / "tests/cases/win-on-the-spot.json"))
    bot, view = make_bot(level, Random(1)), game.view(0)
    assert not all(wins_on_the_engine(game, card) for card in view.legal)
    assert all(wins_on_the_engine(game, card) for card in {bot.choose(view) for _ in range(200)})
