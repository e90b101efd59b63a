"""Cards beyond the classic twelve, on the engine."""

import json
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from helpers import card, cards, doc_example, ids, position, set_rules, step
from hypothesis import given

from littlegames.mindreader import CARDS, CardSet, Game, RandomChance, Rules, Throw, wording
from littlegames.mindreader.cards import Ban, Damage, Draw, ForceDiscard, Heal, StakeHand, Steal
from littlegames.records import record_of
from littlegames.silly import GameModel


class BodySlam(Throw):
    name = "Body Slam"
    effects = (Damage(3), ForceDiscard(), Ban("attack"))


def odd_card(**body):
    return type("Odd", (Throw,), {"name": "Odd", **body})()


def with_cards(*extra):
    return CardSet([*CARDS, *extra])


def test_a_few_lines_give_a_card_its_id_text_figures_and_behaviour():
    slam = BodySlam()
    assert (slam.id, slam.figures.damage, slam.figures.disarm, slam.figures.ban) == (
        "body-slam",
        3,
        True,
        "attack",
    )
    told = "3 damage; opponent discards a random card; opponent may not attack next turn"
    assert slam.text == told
    assert slam == card("Body Slam", "throw", damage=3, disarm=True, ban="attack")
    game = position(["body-slam", "guard jab"], cards=with_cards(slam))
    assert step(game, "body-slam", "guard").life == (10, 7)
    view = game.view(1)
    assert ids(view.me.discards) == "jab guard"
    assert wording.ban_reason(view, view.me) == "Body Slam bans attacks this turn"


def test_the_card_in_the_docs_prints_its_text_and_starts_a_game():
    command = [sys.executable, "-c", doc_example("docs/code.md", index=1)]
    out = subprocess.run(command, input=b"cards\n", capture_output=True, check=True).stdout.decode()
    assert out.splitlines()[0] == doc_example("docs/code.md", "text").strip()
    assert "Body Slam" in out.split("Your card")[1]


def test_a_card_with_code_of_its_own_acts_through_the_play():
    class Leech(Throw):
        name, text = "Leech", "take 2 lives"

        def play_card(self, play):
            play.hurt(2)
            play.heal(2)

    game = position(["leech", "guard"], cards=with_cards(Leech()))
    assert step(game, "leech", "guard").life == (12, 8)
    with pytest.raises(ValueError, match="code of its own"):
        record_of(game)


@pytest.mark.parametrize("effects", [(Damage(1),) * 11, (Damage(21),)])
def test_effects_that_no_table_could_state_count_as_code_and_do_as_they_say(effects):
    odd = odd_card(effects=effects)
    said = sum(int(clause.split()[0]) for clause in odd.text.split("; "))
    game = position(["odd", "guard"], cards=with_cards(odd))
    assert step(game, "odd", "guard").life == (10, 10 - said)
    assert (odd.has_own_code, odd.figures.damage) == (True, said)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (lambda: {"effects": (Ban("attack"), Ban("throw"))}, "only one Ban"),
        (lambda: {"effects": (StakeHand(1, 2), StakeHand(1, 1))}, "only one StakeHand"),
        (lambda: {"effects": (Heal(-2),)}, "Heal's heal must be a whole number from 1 up, not -2"),
        (lambda: {"effects": (Draw(0),)}, "not 0"),
        (lambda: {"effects": (Damage(1.5),)}, "not 1.5"),
        (lambda: {"effects": (Damage(True),)}, "not True"),
        (lambda: {"effects": (StakeHand(1, 0),)}, "all_in must be"),
        (lambda: {"effects": (Steal(False),)}, "leave it out"),
        (lambda: {"effects": (Ban("kick"),)}, "or .throw., not 'kick'"),
        (lambda: {"effects": Damage(3)}, "with its comma"),
        (lambda: {"effects": (Steal,)}, r"Steal\(\)"),
        (lambda: {"damage": 4}, r"effects = \(Damage\(4\),\)"),
        (lambda: {"heals": 2, "effects": (Damage(1),)}, r"effects = \(Heal\(2\),\)"),
    ],
)
def test_a_card_that_could_not_do_as_it_says_is_refused_where_it_is_defined(body, why):
    with pytest.raises(ValueError, match=why):
        odd_card(**body())


@pytest.mark.parametrize(
    "deed",
    [
        lambda card, play: play.hurt(-1),
        lambda card, play: play.heal(0.5),
        lambda card, play: play.draw("2"),
        lambda card, play: play.ban(None),
        lambda card, play: (play.ban("attack"), play.ban("throw")),
    ],
)
def test_a_bad_action_in_a_cards_own_code_is_refused(deed):
    game = position(["odd", "guard"], cards=with_cards(odd_card(play_card=deed)))
    with pytest.raises(ValueError, match=r"^play\."):
        step(game, "odd", "guard")


def test_a_ban_in_a_cards_own_code_holds_and_is_told():
    odd = odd_card(play_card=lambda card, play: (play.ban("block"), play.draw(0)))
    game = position(["odd", "guard"], cards=with_cards(odd))
    told = wording.tell_effects(step(game, "odd", "guard"), ["Ann", "Bob"])
    assert (told, game.players[1].banned) == (["Bob may not block for one turn."], "block")
    assert odd.text == "has rules of its own"


def test_numpy_values_end_as_plain_ones_in_records():
    def records(number, switch):
        cards = with_cards(odd_card(effects=(Damage(number(2)), Steal(switch(True)))))
        rules = Rules(lives=number(3), tie_effects=switch(True), cards=cards)
        silly = GameModel(np.arange(1, 6), ranks=number(5), copies=number(1), hand=number(2))
        return json.dumps(
            [record_of(Game(rules, chance=RandomChance(Random(1)))), record_of(silly)]
        )

    assert records(np.uint8, np.bool_) == records(np.array, np.array) == records(int, bool)
    for bad in (np.float64(3), np.True_, np.array([3, 4])):
        with pytest.raises(ValueError, match="lives must be a whole number"):
            Rules(lives=bad)


def test_cards_sort_by_type_then_as_the_classic_ones_then_by_id():
    new = [card("Zap", "attack"), card("Axe", "attack"), card("Aegis", "block")]
    deck = CardSet([*new, card("Haymaker", "attack", damage=4), *cards("trip guard all-in")]).deck
    assert ids(deck) == "haymaker all-in axe zap guard aegis trip"


def test_tied_steals_swap_and_a_stolen_card_still_lands():
    grab, lift = card("Grab", "attack", steal=True, damage=1), card("Lift", "attack", steal=True)
    game = position(["lift", "grab"], ("", ""), cards=with_cards(grab, lift), tie_effects=True)
    assert step(game, "lift", "grab").life == (9, 10)
    assert [ids(player.hand) for player in game.players] == ["grab", "lift"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_disarm_waits_for_the_other_card_and_a_look_for_the_disarm(seat):
    extra = card("Rap", "attack", disarm=True, probe=True), card("Dig", "attack", draw=2)
    by_seat = slice(None, None, -1 if seat else 1)
    played = ["rap", "dig"][by_seat]
    game = position(played, ("", "jab trip")[by_seat], cards=with_cards(*extra), tie_effects=True)
    step(game, *played)
    them = game.view(seat).opponent
    assert (ids(them.discards), ids(them.known)) == ("jab dig", "trip")


def test_a_tie_that_lands_without_damage_is_told_as_landing():
    game = position(
        ["sip", "sip"], cards=with_cards(card("Sip", "throw", heal=1)), tie_effects=True
    )
    assert wording.tell_verdict(step(game, "sip", "sip"), "AB") == "Two throws tie, and both land."


def test_one_name_for_two_cards_makes_a_kind_of_its_own_for_seat_1():
    theirs = [
        card("JAB", "attack", damage=2),
        card("Jab B", "throw"),
        card("trip", "throw", damage=1),
    ]
    rules = Rules(cards=("classic", theirs), hand=1)
    assert [each.name for each in rules.swapped().deck()] == ["JAB C", "Trip", "Jab B"]
    assert (len(rules.kinds), rules.swapped().swapped()) == (14, rules)


def test_two_full_decks_meet_even_if_every_name_clashes():
    names = ["Zap", *(f"Zap {letter}" for letter in "BCDEFGHIJKLMNOPQRSTUVWX")]
    long_names = [f"{'Z' * 22}{number:02}" for number in range(24)]
    for each in (names, long_names):
        decks = [[card(name, "attack", damage=damage) for name in each] for damage in (1, 2)]
        assert len({kind.id for kind in Rules(cards=decks).kinds}) == 48
    first, second = ([card(name, "block", heal=heal) for name in names] for heal in (1, 2))
    second[-2:] = card("Zap Y", "block"), card("Zap Z", "block")
    assert len(Rules(cards=[first, second]).kinds) == 48


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"cards": {card("12", "attack"): 9}}, "needs a letter"),
        ({"cards": {card("!?", "attack"): 9}}, "needs a letter"),
        ({"cards": {card("Re-sign", "attack"): 9}}, "as a command"),
        ({"cards": [*CARDS, card("Allin", "attack")]}, "typed the same way"),
        ({"cards": {CARDS[0]: 21}}, "limit is 20"),
        ({"cards": dict.fromkeys([*CARDS, BodySlam()], 20)}, "limit is 240"),
        ({"cards": ("classic", [card(f"n{n}", "block") for n in range(25)])}, "25 kinds"),
        ({"cards": CARDS, "basics": 1}, "only the classic"),
        ({"cards": CARDS[:3]}, "larger than the starting hand"),
        ({"cards": [*CARDS, BodySlam]}, "not a card"),
        ({"cards": [CARDS] * 3}, "one for each seat"),
        ({"cards": 3}, "no deck"),
    ],
)
def test_a_set_that_cannot_be_played_is_refused(setting, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**setting)


@given(set_rules)
def test_rules_with_sets_can_be_pickled(rules):
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize("seat", [0, 1])
def test_the_conditional_card_in_the_docs_does_the_same_from_either_seat(seat):
    exec(doc_example("docs/code.md", index=2), names := {"__name__": "example"})
    told = []

    class Watched(names["Payback"]):
        def play_card(self, play):
            told.append((play.life, play.opponent_life, play.opposing_card, play.last_exchange))
            super().play_card(play)

    payback, (jab, trip, haymaker) = Watched(), cards("jab trip haymaker")
    deck = [payback, jab, trip, haymaker] * 2
    game, order = Game(Rules(cards=deck, hand=7, tie_effects=True)), -1 if seat else 1
    for pair in (payback, trip), (trip, jab), (payback, haymaker):
        game.step(*pair[::order])
    # The Haymaker lands too, but cannot put its victim behind in time to count.
    assert told == [(10, 10, trip, None), (9, 9, haymaker, (trip, jab, "lost", (9, 9)))]
    assert game.turns[-1].life[::order] == (6, 8)
