from random import Random

import pytest
from helpers import house_rules, ids, position, random_play, seeds
from hypothesis import given, settings

from littlegames.bots import LEVELS, make_bot


def choices(level, view, times=300):
    bot = make_bot(level, Random(1))
    return [bot.choose(view) for _ in range(times)]


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=15)
@given(house_rules, seeds)
def test_a_level_plays_only_legal_cards(level, rules, seed):
    bot = make_bot(level, Random(seed))
    for game in random_play(rules, seed):
        view = game.view(0)
        assert not view.legal or bot.choose(view) in view.legal


def test_easy_counts_copies():
    played = ids(choices("easy", position(["jab jab jab trip", "jab"]).view(0), 2000)).split()
    assert played.count("jab") / 2000 == pytest.approx(0.75, abs=0.04)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_does_not_always_answer_a_position_the_same_way(level):
    deck = "jab flurry guard disarm trip suplex"
    view = position(["flurry guard suplex", "jab guard trip"], (deck, deck)).view(0)
    assert len(set(choices(level, view))) > 1


def test_normal_counts_cards_and_weighs_effects():
    only_throws_left = position(["jab haymaker guard trip", "trip suplex"]).view(0)
    assert ids(choices("normal", only_throws_left)).count("haymaker") > 290
