from random import Random

import pytest
from helpers import any_rules, card, ids, position, random_play, seeds
from hypothesis import given, settings

from littlegames.bots import LEVELS, make_bot
from littlegames.mindreader import CARDS, Attack, Game, Rules


def choices(level, view, times=300):
    bot = make_bot(level, Random(1))
    return [bot.choose(view) for _ in range(times)]


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=15)
@given(any_rules, seeds)
def test_a_level_plays_only_legal_cards(level, rules, seed):
    bot = make_bot(level, Random(seed))
    for game in random_play(rules, seed):
        view = game.view(0)
        assert not view.legal or bot.choose(view) in view.legal


@pytest.mark.parametrize("level", ["normal", "hard", "psychic"])
def test_a_card_with_code_of_its_own_is_refused_and_not_guessed_at(level):
    class Gamble(Attack):
        name = "Gamble"

        def play_card(self, play):
            play.hurt(9)

    view = Game(Rules(cards=[*CARDS, Gamble()])).view(0)
    assert make_bot("easy", Random(1)).choose(view) in view.legal
    with pytest.raises(ValueError, match="Gamble has code of its own"):
        make_bot(level, Random(1)).choose(view)


@pytest.mark.parametrize("level", ["normal", "hard", "psychic"])
def test_a_level_goes_by_what_a_card_does_and_not_by_its_name_or_place(level):
    def played(weak, strong):
        cards = [card(weak, "attack", damage=1), card(strong, "attack", damage=6), *CARDS[4:]]
        decks = ["guard trip suplex disarm armlock"] * 2
        game = position([f"{weak} {strong}", "trip suplex"], decks, (None, "block"), cards=cards)
        return ids(choices(level, game.view(0))).split().count(strong)

    assert min(played("aa", "zz"), played("zz", "aa")) > 200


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
