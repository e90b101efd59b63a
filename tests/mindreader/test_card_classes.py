"""Cards that are written as Python classes, with a text alone or with code of their own."""

import pickle
from random import Random

import pytest
from helpers import card, position, random_text_card, step

from littlegames.mindreader import CARDS, Attack, Block, wording
from littlegames.mindreader.cards import Damage, ForceDiscard
from littlegames.records import record_of


class Scorch(Attack):
    name = "Scorch"
    text = "2 Damage. \n If it loses, one damage."


class Combo(Attack):
    name, text = "Combo", "two quick hits"

    def play_card(self, play):
        play.hurt(1)
        play.hurt(2)


def game_with(mine, theirs):
    return position([mine.id, theirs], cards=[*CARDS, mine])


def test_a_class_with_a_text_alone_is_the_card_that_a_table_would_make():
    scorch = Scorch()
    assert (scorch.text, scorch.has_own_code) == ("2 damage; if it loses, 1 damage", False)
    assert scorch == card("Scorch", "attack", scorch.text)
    game = game_with(scorch, "guard")
    assert step(game, "scorch", "guard").life == (10, 9)
    assert record_of(game)["format"] == 3


def test_a_subclass_keeps_the_clauses_unless_it_gives_its_own():
    same = type("Same", (Scorch,), {"name": "Same"})
    other = type("Other", (Scorch,), {"name": "Other", "text": "fast"})
    assert (same.clauses, other.text) == (Scorch.clauses, "fast")


@pytest.mark.parametrize(
    ("text", "why"),
    [("heal 2", "nearest wording"), ("fast", "only for attacks"), ("1 damage;" * 11, "limit")],
)
def test_a_text_that_no_table_would_take_is_refused_where_the_class_is_defined(text, why):
    with pytest.raises(ValueError, match=why):
        type("Odd", (Block,), {"name": "Odd", "text": text})


def test_a_text_beside_effects_is_only_shown():
    odd = type("Odd", (Attack,), {"name": "Odd", "text": "Ouch!", "effects": (Damage(2),)})()
    assert (odd.text, odd) == ("Ouch!", card("Odd", "attack", "2 damage"))


def test_repeated_effects_are_clauses_like_any_others():
    odd = type("Odd", (Attack,), {"name": "Odd", "effects": (ForceDiscard(),) * 2})()
    assert odd == card("Odd", "attack", "opponent discards 2 random cards")


def test_damage_from_a_cards_own_code_is_one_blow_that_meets_power_and_shield():
    game = game_with(Combo(), "trip")
    game.players[0].counters, game.players[1].counters = (0, 4, 0), (5, 0, 0)
    assert step(game, "combo", "trip").life == (10, 8)
    assert [player.counters for player in game.players] == [(0, 0, 0)] * 2


@pytest.mark.parametrize("follows_its_text", [False, True])
def test_own_code_replaces_only_the_clauses_for_landing(follows_its_text):
    class Plain(Attack):
        text = "if you have 20 lives or fewer, 2 damage; if it loses, 1 damage"

    class Odd(Plain):
        name = "Odd"

        def play_card(self, play):
            if follows_its_text:
                super().play_card(play)

    turn = step(game_with(Odd(), "trip"), "odd", "trip")
    is_quoted = "2 damage" in " ".join(wording.tell_effects(turn, ["Ann", "Bob"]))
    assert (turn.life[1], is_quoted) == ((8, True) if follows_its_text else (10, False))
    assert step(game_with(Odd(), "guard"), "odd", "guard").life == (10, 9)


def test_cards_can_be_sent_to_another_process():
    rng = Random(1)
    for each in (Scorch(), Combo(), *(random_text_card(rng, "Odd") for _ in range(30))):
        again = pickle.loads(pickle.dumps(each))
        assert (again, again.text, again.script) == (each, each.text, each.script)
