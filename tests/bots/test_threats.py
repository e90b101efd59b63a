"""What the general networks are told of each hand's best cards."""

import pytest
from helpers import position

from littlegames.bots.facts import ATTACK, BLOCK, THROW, facts_of
from littlegames.bots.networks import threats


def told(game, hand, card_type):
    threats.encode(facts_of(game.view(0)), inputs := [0.0] * threats.INPUTS, 0)
    chances = inputs[hand + threats.THREATS * card_type :][: threats.THREATS]
    return {name: each for name, each in zip(threats.Threats._fields, chances, strict=True) if each}


def test_my_own_threats_are_certain_and_a_banned_type_poses_none():
    game = position(("jab haymaker second-wind suplex", "guard"), banned=("throw", None), lives=3)
    attacks = dict.fromkeys(["lethal", "halves_lives", "swings_1", "swings_2", "swings_3"], 1)
    assert told(game, threats.MY_HAND, ATTACK) == attacks
    assert told(game, threats.MY_HAND, BLOCK)["heals"] == 1
    assert told(game, threats.MY_HAND, THROW) == told(game, threats.MY_SEEMING_HAND, THROW) == {}


@pytest.mark.parametrize(
    ("hand", "deck"), [("haymaker", "guard trip jab"), ("jab", "guard trip haymaker")]
)
def test_a_hidden_threat_is_as_likely_wherever_the_card_really_is(hand, deck):
    mirrored = position((hand, hand), (deck, deck), lives=3)
    assert told(mirrored, threats.THEIR_HAND, ATTACK)["lethal"] == pytest.approx(1 / 4)
    assert told(mirrored, threats.MY_SEEMING_HAND, ATTACK)["lethal"] == pytest.approx(1 / 4)
